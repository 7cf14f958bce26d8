"""Reads a step's argument as the type that the verb declares for it."""

import re
from collections.abc import Callable
from typing import Any, get_args

from uoplugin.game.geometry import Direction, Place, Spot
from uoplugin.game.items import ItemKind
from uoplugin.rules import kinds, registry, serials, values
from uoplugin.rules.computed import (
    VARIES,
    Argument,
    as_condition,
    as_item_test,
    as_thing,
    composed,
    computed,
    kinds_in,
)
from uoplugin.rules.context import Context
from uoplugin.rules.kinds import Kind, a, is_choice
from uoplugin.rules.nodes import Node, Scalar, Sequence, Table, is_blank, is_null
from uoplugin.rules.notes import Author
from uoplugin.rules.problems import Mistake, Unknown, quote
from uoplugin.rules.scope import Scope
from uoplugin.rules.signature import Parameter
from uoplugin.rules.template import Template
from uoplugin.rules.terms import Condition, ItemTest, Name, Search, Seconds
from uoplugin.text import folded
from uoplugin.world.things import Item, Mobile, Player

_READERS: dict[Kind, Callable[[Node], Any]] = {
    bool: values.read_boolean,
    int: values.read_integer,
    float: values.read_number,
    Seconds: values.read_seconds,
    **kinds.BY_NAME,
}
_COMPUTABLE = (bool, int, float, Seconds, Direction, Place, Spot, Search)
_FIRST_WORD = re.compile(r"[\s(+-]*(\w*)")
_CALL_OR_ATTRIBUTE = re.compile(r"[^\W\d][.(]")
_SUM = re.compile("[-+*/]")
_WORDS = re.compile(r"\w+")
_NOT_A_NAME = re.compile(r"\w\(|^nearest ", re.IGNORECASE)
_FIELD_OR_ATTRIBUTE = re.compile(r"\{[^{}]*|\b(\w+)\.(\w+)")
_STARTS_EXPRESSION = re.compile(r"\(*(\w+)($|\.| or )")
_COORDINATES = re.compile(r"\(? *([0-9]+)[ ,]+([0-9]+)(?:[ ,]+(-?[0-9]+))? *\)?")
_LAST_TILE = 0xFFFF
_LONGEST_GRAPHIC = len("0xFFFF")


def read_argument(node: Node, parameter: Parameter, context: Context) -> Argument:
    wanted = parameter.kinds
    if parameter.accepts_none and (is_blank(node) if str in wanted else is_null(node)):
        return Argument.of(None)
    return _read(node, wanted, context)


def _read(node: Node, wanted: tuple[Kind, ...], context: Context) -> Argument:
    """A value that is written out comes first, then an expression; anything can be text."""
    source = node.text if isinstance(node, Scalar) else ""
    name = folded(source)
    if serials.SERIAL.fullmatch(name) and (thing := _by_serial(name, wanted, context)):
        return thing
    mistakes = []
    is_pronoun = name in ("me", "it") and _is_computable(wanted)
    if is_pronoun or (context.declares(name) and str not in wanted and Condition not in wanted):
        try:
            return computed(source, wanted, context)
        except Mistake as mistake:  # A variable named `heal` does not hide the spell.
            mistakes.append(mistake)
    for kind in sorted(wanted, key=lambda kind: _unlikeliness(kind, node)):
        try:
            if argument := _written(node, kind, wanted, context):
                return argument
        except Mistake as mistake:
            mistakes.append(mistake)
    if argument := _free_form(node, wanted, context, is_all_left=not mistakes):
        return argument
    if not mistakes:
        example = ", such as `me` or `it`" if any(map(kinds.is_thing, wanted)) else ""
        raise values.unexpected(node, a(*wanted) + example)
    if isinstance(mistakes[0], Unknown) and any(map(kinds.is_thing, wanted)):
        raise mistakes[0].among(["me", "it", *context.names, *context.variables])
    raise mistakes[0]


def _by_serial(source: str, wanted: tuple[Kind, ...], context: Context) -> Argument | None:
    """None if it is meant as something else."""
    serial = int(source, 16)
    if ItemKind not in wanted or len(source) > _LONGEST_GRAPHIC:
        return as_thing(serial, wanted)
    if not kinds.fits_any(Mobile, wanted):
        return None
    graphic = _read(Scalar(0, source), (ItemKind,), context)

    # The model copies serials from a table, and knows no graphics.
    def either(scope: Scope) -> Any:
        return (scope.author is Author.MODEL and scope.world.get(serial)) or graphic.fixed

    return Argument(either, graphic.text, graphic.canonical)


def _free_form(
    node: Node, wanted: tuple[Kind, ...], context: Context, *, is_all_left: bool
) -> Argument | None:
    """Text or an expression. Unless it `is_all_left`, an expression has to look like one."""
    source = node.text if isinstance(node, Scalar) else ""
    plain = folded(source)
    if str in wanted:
        if isinstance(node, Scalar) and not node.quoted and (value := _value_in(source, context)):
            braced = quote(f'"{{{value}}}"')
            raise Mistake(
                f"this is text, so {quote(value)} would stay as those letters; write {braced} "
                "for its value, or put the text in quotes if it is meant so",
                node.line,
            )
        return _text(node, lambda text: text, context)
    if Name in wanted and source and _is_name(plain, context):
        return _text(node, Name, context)
    if ItemTest in wanted and source and (is_all_left or "item" in plain):
        return as_item_test(source, context)
    if source and (is_all_left or _is_expression(plain, context)):
        if Condition in wanted:
            return as_condition(source, context)
        if _is_computable(wanted):
            return computed(source, wanted, context)
    return None


def _is_computable(wanted: tuple[Kind, ...]) -> bool:
    return str not in wanted and any(kind in _COMPUTABLE or kinds.is_thing(kind) for kind in wanted)


def _unlikeliness(kind: Kind, node: Node) -> bool:
    """The kind that has the node's shape is tried first, so that its mistake is the one told."""
    if isinstance(node, Scalar):
        return kinds.is_group(kind) or kinds.is_table(kind)
    has_shape = kinds.is_table if isinstance(node, Table) else kinds.is_group
    return not (has_shape(kind) or kind in (Place, Spot))


def _written(node: Node, kind: Kind, wanted: tuple[Kind, ...], context: Context) -> Argument | None:
    if kind in (Place, Spot):
        return _place(node, context, with_height=Spot in wanted)
    if kinds.is_group(kind):
        return _list(node, kinds_in(kind), context)
    if kinds.is_table(kind):
        return _table(node, kind, context)
    if is_choice(kind):
        options = {kinds.show(option).casefold(): option for option in get_args(kind)}
        return Argument.of(values.read_choice(node, options, "choice"))
    if kind not in _READERS:
        return None
    value = _READERS[kind](node)
    context.uses.mentions.add(value)
    return Argument.of(value, f"{value:g}s") if kind is Seconds else Argument.of(value)


def _text(node: Node, make: Callable[[str], str], context: Context) -> Argument:
    template = Template(values.read_text(node), context)
    fixed = VARIES if template.typed is None else make(template.typed)
    if not context.is_spoken:
        context.uses.mentions.add(template.source)
    shown = template.source, template.canonical
    return Argument(lambda s: make(template.fill(s)), *shown, fixed, template.has_reply)


def _value_in(text: str, context: Context) -> str | None:
    """What was most likely meant to be filled in, but lacks its braces."""
    whole = folded(text)
    if context.kind_of(whole) is str or whole == "reply" or (whole == "it" and context.it):
        return text
    for owner, name in _FIELD_OR_ATTRIBUTE.findall(whole):
        if context.knows(owner) and any(name in registry.attributes(k) for k in (Player, Item)):
            return f"{owner}.{name}"
    return None


def _is_expression(source: str, context: Context) -> bool:
    first = _FIRST_WORD.findall(source)[0]
    is_known = context.knows(first) or first in registry.FUNCTIONS or first in ("self", "not")
    is_sum = bool(_SUM.search(source)) and any(map(context.declares, _WORDS.findall(source)))
    return is_known or is_sum or bool(_CALL_OR_ATTRIBUTE.search(source))


def _is_name(source: str, context: Context) -> bool:
    if source.startswith("{") or _is_word_for_no_thing(source, context):
        return True
    start = _STARTS_EXPRESSION.match(source)
    is_known = start and (context.knows(start[1]) or start[1] == "self")
    return not (is_known or _NOT_A_NAME.search(source) or _COORDINATES.fullmatch(source))


def _is_word_for_no_thing(source: str, context: Context) -> bool:
    """Such as `night`. It would be of no use here, and a place may have had its name first."""
    word = context.word(source)
    return word is not None and word.kind in (bool, float)


def _list(node: Node, wanted: tuple[Kind, ...], context: Context) -> Argument:
    """One value or several. A group, such as `pets`, stands for its members."""
    items = values.read_list(node)
    if {Place, Spot}.isdisjoint(wanted):
        are_words = bool(items) and {str, Name}.isdisjoint(wanted)
        if are_words and isinstance(node, Scalar) and not {"(", "["} & set(node.text):
            items = values.read_words(node)
    elif items and isinstance(items[0], Scalar) and re.fullmatch(r"\d+|.*\.x\b.*", items[0].text):
        items = (node,)  # `[4410, 1098]` is one place, not two
    groups = tuple(kinds.group_of(kind) for kind in wanted if kinds.is_thing(kind))
    parts = [
        computed(item.text, groups, context)
        if groups and isinstance(item, Scalar) and _is_group(item.text, context)
        else _read(item, wanted, context)
        for item in items
    ]

    def listed(found: list[Any]) -> list[Any]:
        return [one for each in found for one in (each if type(each) is list else [each])]

    text = ("; " if any("," in part.text for part in parts) else ", ").join(p.text for p in parts)
    return composed(listed, parts, text, repr([part.canonical for part in parts]))


def _is_group(source: str, context: Context) -> bool:
    name = folded(source)
    word = context.word(name)
    return kinds.is_group(word.kind if word else context.kind_of(name))


def _table(node: Node, kind: Kind, context: Context) -> Argument:
    if not isinstance(node, Table) or not node.entries:
        raise values.unexpected(node, a(kind))
    of_keys, of_values = map(kinds.members, get_args(kind))
    pairs: dict[str, tuple[Argument, Argument]] = {}
    for entry in node.entries.values():
        key = _read(entry.key, of_keys, context)
        if key.canonical in pairs:
            raise Mistake(f"{quote(key.text)} is given twice", entry.key.line)
        pairs[key.canonical] = key, _read(entry.value, of_values, context)
    return composed(
        lambda found: dict(zip(found[::2], found[1::2], strict=True)),
        [part for pair in pairs.values() for part in pair],
        ", ".join(f"{key.text}: {value.text}" for key, value in pairs.values()),
        repr({name: value.canonical for name, (_, value) in pairs.items()}),
    )


def _place(node: Node, context: Context, *, with_height: bool) -> Argument:
    """`[x, y]`, `x, y` or `{x: x, y: y}`. A height may follow."""
    coordinates: tuple[Node, ...] = ()
    if isinstance(node, Sequence):
        coordinates = node.items
    elif isinstance(node, Table):
        if set(node.entries) - {"z"} == {"x", "y"}:
            coordinates = tuple(node.entries[axis].value for axis in "xyz" if axis in node.entries)
    elif match := _COORDINATES.fullmatch(node.text):
        coordinates = tuple(Scalar(node.line, text) for text in match.groups() if text)
    if len(coordinates) not in (2, 3):
        raise values.unexpected(node, "a place such as [4410, 1098]")
    parts = [
        _coordinate(each, axis, context) for each, axis in zip(coordinates, "xyz", strict=False)
    ][: 3 if with_height else 2]
    make = Spot if len(parts) == 3 else Place
    return composed(
        lambda found: make(*found),
        parts,
        ", ".join(part.text for part in parts),
        ", ".join(part.canonical for part in parts),
    )


def _coordinate(node: Node, axis: str, context: Context) -> Argument:
    argument = _read(node, (int,), context)
    least, most = (-128, 127) if axis == "z" else (0, _LAST_TILE)
    if argument.is_fixed and not least <= argument.fixed <= most:
        raise values.unexpected(node, f"{axis} from {least} to {most}")
    return argument
