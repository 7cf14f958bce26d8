"""Matches what a step gives a verb or a routine with the parameters that it declares."""

from uoplugin.game.geometry import Place, Spot
from uoplugin.rules import kinds, values
from uoplugin.rules.arguments import read_argument
from uoplugin.rules.computed import Argument
from uoplugin.rules.context import Context
from uoplugin.rules.nodes import Node, Scalar, Table, is_blank, is_null
from uoplugin.rules.problems import Consequence, Mistake, Problems, quote
from uoplugin.rules.signature import Parameter
from uoplugin.rules.terms import Name
from uoplugin.rules.yaml_errors import QUOTE_IT


def bind(
    key: Scalar,
    declared: tuple[Parameter, ...],
    value: Node,
    beside: dict[str, Node],
    context: Context,
    problems: Problems,
) -> dict[str, Argument]:
    """`value` is what stands under the step's `key`, and `beside` its other keys."""
    given = merged(_given(key.text, declared, value, problems), beside)
    arguments: dict[str, Argument] = {}
    for parameter in declared:
        node = given.get(parameter.name)
        if node is not None:
            with problems.at(node.line):
                try:
                    arguments[parameter.name] = read_argument(node, parameter, context)
                except Mistake:
                    if node is value and not parameter.required:
                        _check_other_uses(key.text, declared, value, context)
                    raise
        elif parameter.required:
            if isinstance(value, Table) and not value.entries.keys() <= given.keys():
                raise Consequence(parameter.name)  # It is most likely among the unknown keys.
            raise Mistake(f"`{key.text}` needs `{parameter.name}`{_lost(value)}", key.line)
    return arguments


def merged(under: dict[str, Node], beside: dict[str, Node]) -> dict[str, Node]:
    if twice := under.keys() & beside.keys():
        raise Mistake(f"`{min(twice)}` is given twice", beside[min(twice)].line)
    return under | beside


def in_words(name: str, declared: tuple[Parameter, ...], arguments: dict[str, Argument]) -> str:
    """`cast greater heal at me`."""
    words = [name]
    for own, argument in arguments.items():
        label = [] if own == declared[0].name else [own.replace("_", " ")]
        words += [*label, argument.text]
    return " ".join(words)


def _given(
    name: str, declared: tuple[Parameter, ...], value: Node, problems: Problems
) -> dict[str, Node]:
    if is_blank(value):
        return {}
    if isinstance(value, Table) and (handler := value.entries.get("on_failure")):
        raise Mistake(f"`on_failure` goes in line with `{name}`, not under it", handler.key.line)
    if isinstance(value, Table) and not (declared and _is_shorthand(value, declared)):
        return values.read_keys(value, [each.name for each in declared], problems)
    if declared:
        return {declared[0].name: value}
    if is_null(value):
        return {}
    raise Mistake(f"`{name}` takes no argument; write just `- {name}`", value.line)


def _check_other_uses(
    name: str, declared: tuple[Parameter, ...], value: Node, context: Context
) -> None:
    """For a value that will not do as the first argument, as in `loot: gold`."""
    for other in declared[1:]:
        if {str, Name}.isdisjoint(other.kinds) and _reads_as(value, other, context):
            shown = value.text if isinstance(value, Scalar) else "..."
            advice = f"did you mean {quote(f'{name}: {{{other.name}: {shown}}}')}?"
            raise Mistake(f"without a key, `{name}` takes its `{declared[0].name}`; {advice}")


def _reads_as(value: Node, parameter: Parameter, context: Context) -> bool:
    try:
        read_argument(value, parameter, context)
    except Mistake:
        return False
    return True


def _is_shorthand(table: Table, declared: tuple[Parameter, ...]) -> bool:
    """Whether these keys are the first argument itself: a place, a table, or misread text."""
    if not table.entries or any(each.name in table.entries for each in declared):
        return False
    if str in declared[0].kinds:
        return table.braces and all(is_blank(entry.value) for entry in table.entries.values())
    is_place = "x" in table.entries and not {Place, Spot}.isdisjoint(declared[0].kinds)
    return is_place or any(map(kinds.is_table, declared[0].kinds))


def _lost(value: Node) -> str:
    if isinstance(value, Scalar) and value.comment:
        return f": YAML drops {quote(value.comment)} as a comment; {QUOTE_IT}"
    return ""
