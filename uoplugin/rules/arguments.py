"""Reads a step's argument as the type that the verb declares for it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, get_args

from uoplugin.game.geometry import Direction, Place
from uoplugin.rules import kinds, registry, term, values
from uoplugin.rules.compiler import Context, mismatch
from uoplugin.rules.expression import Expression
from uoplugin.rules.kinds import Kind, a, is_choice
from uoplugin.rules.nodes import Node, Scalar, Sequence, Table, is_blank, is_null
from uoplugin.rules.problems import Mistake, Unknown
from uoplugin.rules.scope import Scope
from uoplugin.rules.signature import Parameter
from uoplugin.rules.template import Template
from uoplugin.rules.term import Run
from uoplugin.rules.terms import Seconds

_READERS: dict[Kind, Callable[[Node], Any]] = {
    bool: values.read_boolean,
    int: values.read_integer,
    float: values.read_number,
    Seconds: values.read_seconds,
    **kinds.BY_NAME,
}
_COMPUTABLE = (bool, int, float, Direction, Place)
_FIRST_WORD = re.compile(r"[\s(+-]*(\w*)")
_CALL_OR_ATTRIBUTE = re.compile(r"[^\W\d][.(]")
_COORDINATES = re.compile(r"\(? *([0-9]+)[ ,]+([0-9]+)([ ,]+-?[0-9]+)? *\)?")
_LAST_TILE = 0xFFFF


@dataclass(frozen=True, slots=True)
class Argument:
    value: Run
    text: str
    """For the trace."""
    canonical: str
    """The same for every way of writing it."""


def read_argument(node: Node, parameter: Parameter, context: Context) -> Argument:
    wanted = parameter.kinds
    if parameter.accepts_none and (is_blank(node) if str in wanted else is_null(node)):
        return _fixed(None)
    return _read(node, wanted, context)


def _read(node: Node, wanted: tuple[Kind, ...], context: Context) -> Argument:
    """A value that is written out comes first, then an expression; anything can be text."""
    computable = str not in wanted and any(
        kind in _COMPUTABLE or kinds.is_thing(kind) for kind in wanted
    )
    source = node.text if isinstance(node, Scalar) else ""
    name = source.casefold()
    if computable and (name in ("me", "it") or name in context.names):
        return _computed(source, wanted, context)
    mistakes = []
    for kind in wanted:
        try:
            if argument := _written(node, kind, context):
                return argument
        except Mistake as mistake:
            mistakes.append(mistake)
    if str in wanted:
        template = Template(values.read_text(node), context)
        return Argument(template.fill, template.source, template.canonical)
    if computable and source and (not mistakes or _is_expression(source, context)):
        return _computed(source, wanted, context)
    if not mistakes:
        raise values.unexpected(node, f"{a(*wanted)}, such as `me` or `it`")
    if isinstance(mistakes[0], Unknown) and any(map(kinds.is_thing, wanted)):
        raise mistakes[0].among(["me", "it", *context.names])
    raise mistakes[0]


def _written(node: Node, kind: Kind, context: Context) -> Argument | None:
    if kind is Place:
        return _place(node, context)
    if is_choice(kind):
        options = {kinds.show(option).casefold(): option for option in get_args(kind)}
        return _fixed(values.read_choice(node, options, "choice"))
    if kind not in _READERS:
        return None
    value = _READERS[kind](node)
    return _fixed(value, f"{value:g}s") if kind is Seconds else _fixed(value)


def _fixed(value: Any, text: str = "") -> Argument:
    canonical = repr(value) if isinstance(value, float) else kinds.show(value)
    return Argument(lambda scope: value, text or kinds.show(value), canonical)


def _is_expression(source: str, context: Context) -> bool:
    first = _FIRST_WORD.findall(source.casefold())[0]
    is_known = context.knows(first) or first in registry.FUNCTIONS or first in ("self", "not")
    return is_known or bool(_CALL_OR_ATTRIBUTE.search(source))


def _computed(source: str, wanted: tuple[Kind, ...], context: Context) -> Argument:
    expression = Expression(source, context)
    found, evaluate = expression.term.kind, expression.evaluate
    if kinds.is_thing(found):
        evaluate = term.present(replace(expression.term, run=evaluate))
    if found is float and float not in wanted and int in wanted:
        value: Run = lambda scope: round(evaluate(scope))  # noqa: E731
    elif found is float and float in wanted:
        value = lambda scope: 1.0 * evaluate(scope)  # noqa: E731
    elif kinds.fits_any(found, wanted):
        value = evaluate
    elif kinds.is_thing(found) and Place in wanted:
        value = lambda scope: Place((thing := evaluate(scope)).x, thing.y)  # noqa: E731
    else:
        raise mismatch(expression.term, tuple(kind for kind in wanted if not is_choice(kind)))
    return Argument(value, expression.source, expression.canonical)


def _place(node: Node, context: Context) -> Argument:
    """`[x, y]`, `x, y` or `{x: x, y: y}`. A height after them is allowed, and not used."""
    coordinates: tuple[Node, ...] = ()
    if isinstance(node, Sequence):
        coordinates = node.items
    elif isinstance(node, Table):
        if set(node.entries) - {"z"} == {"x", "y"}:
            coordinates = node.entries["x"].value, node.entries["y"].value
    elif match := _COORDINATES.fullmatch(node.text):
        coordinates = Scalar(node.line, match[1]), Scalar(node.line, match[2])
    if len(coordinates) not in (2, 3):
        raise values.unexpected(node, "a place such as [4410, 1098]")
    x, y, *_ = (
        _coordinate(each, axis, context) for each, axis in zip(coordinates, "xyz", strict=False)
    )

    def place(scope: Scope) -> Place:
        return Place(x.value(scope), y.value(scope))

    return Argument(place, f"{x.text}, {y.text}", f"{x.canonical}, {y.canonical}")


def _coordinate(node: Node, axis: str, context: Context) -> Argument:
    argument = _read(node, (int,), context)
    written = re.fullmatch("-?[0-9]+", argument.canonical)
    if axis != "z" and written and not 0 <= int(written[0]) <= _LAST_TILE:
        raise values.unexpected(node, f"{axis} from 0 to {_LAST_TILE}")
    return argument
