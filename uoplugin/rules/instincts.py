"""Reads the list under `instincts:`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from uoplugin.rules import declarations, values
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression, read_expression
from uoplugin.rules.library import Library
from uoplugin.rules.nodes import Node, Sequence, Table, identifier, is_null
from uoplugin.rules.problems import Mistake, Problems, quote
from uoplugin.rules.stack import Block, Instinct, Try, digest
from uoplugin.rules.steps import MAX_STEPS, StepReader
from uoplugin.rules.survival import asks_about_danger
from uoplugin.rules.terms import Channel
from uoplugin.rules.verb import Verb

MAX_INSTINCTS = 500
MAX_NAME_LENGTH = 60
_INSTINCT_KEYS = (
    "name", "pinned", "when", "until", "let", "once", "cooldown", "holds", "do", "on_failure",
    "survival",
)  # fmt: skip
_CHANNELS = {channel.value: channel for channel in Channel}
_SETTINGS: dict[str, Callable[[Node], Any]] = {
    "pinned": values.read_boolean,
    "survival": values.read_boolean,
    "once": values.read_boolean,
    "cooldown": values.read_seconds,
    "holds": lambda node: values.read_choices(node, _CHANNELS, "channel"),
}


class InstinctReader:
    def __init__(self, verbs: Mapping[str, Verb], declared: Library, problems: Problems) -> None:
        self._verbs = verbs
        self._declared = declared
        self._problems = problems
        self._size = 0

    def instincts(self, node: Node) -> tuple[Instinct, ...]:
        """Those that have no problem."""
        if is_null(node):
            raise Mistake("`instincts` is empty; write `instincts: []` if that is meant", node.line)
        if not isinstance(node, Sequence):
            raise values.unexpected(node, "a list of instincts, each starting with `- name:`")
        if len(node.items) > MAX_INSTINCTS:
            line = node.items[MAX_INSTINCTS].line
            raise Mistake(f"there are more instincts than the limit of {MAX_INSTINCTS}", line)
        instincts: list[Instinct] = []
        lines: dict[str, int] = {}
        for item in node.items:
            before = self._problems.count
            with self._problems.at(item.line):
                instinct = self._instinct(item)
                name = identifier(instinct.name)
                if name in lines:
                    taken = f"is already the name of the instinct on line {lines[name]}"
                    raise Mistake(f"{quote(instinct.name)} {taken}")
                lines[name] = item.line
                if instinct.pinned:
                    _check_reply([*instincts, instinct])
                instincts += [instinct] if self._problems.count == before else []
            if self._size > MAX_STEPS:
                limit = f"more steps than the limit of {MAX_STEPS:,}"
                raise Mistake(f"with its routines written out, the stack has {limit}", item.line)
        return tuple(instincts)

    def _instinct(self, node: Node) -> Instinct:
        if not isinstance(node, Table):
            raise values.unexpected(node, "an instinct, with `name` and `do`")
        problems, context = self._problems, self._declared.context()
        keys = values.read_keys(node, _INSTINCT_KEYS, problems)
        settings: dict[str, Any] = {}
        for key in _SETTINGS.keys() & keys.keys():
            with problems.at(keys[key].line):
                settings[key] = _SETTINGS[key](keys[key])
        when, let, until = _expressions(keys, context, problems)
        if keys.keys() != node.entries.keys() and not when:
            context.refused["it"] = None
        in_danger = when is not None and asks_about_danger(when.term.node)
        settings["for_survival"] = settings.pop("survival", in_danger)
        reader = StepReader(self._verbs, self._declared.routines, context, problems)
        do: Block = ()
        with problems.at(node.line):
            do = reader.steps(values.require(node, keys, "do", "this instinct"))
            if "on_failure" in keys:
                do = (Try(do, reader.on_failure(keys["on_failure"]), fails_anyway=True),)
        self._size += reader.size
        name = read_name(values.require(node, keys, "name", "this instinct"))
        instinct = Instinct(name, node.line, "", do, when, until, let, context.uses, **settings)
        return replace(instinct, fingerprint=_fingerprint(instinct, reader.canonical))


def _expressions(
    keys: dict[str, Node], context: Context, problems: Problems
) -> tuple[Expression | None, tuple[tuple[str, Expression], ...], Expression | None]:
    """`when`, `let` and `until`, each of which may use what those before it have named."""
    table = keys.get("let", Table(0, {}))
    definitions = dict(declarations.named_entries(table, "foe: opponent", problems))
    too_early = "is not set yet: `let` runs after `when`, in order"
    context.refused |= dict.fromkeys(definitions, too_early)
    when = until = None
    if "when" in keys:
        with problems.at(keys["when"].line):
            when = read_expression(keys["when"], context, condition=True, sets_it=True)
            context.it = when.finds
        if not when:
            context.refused["it"] = None
    let = []
    for name, node in definitions.items():
        expression = None
        with problems.at(node.line):
            expression = read_expression(node, context)
        if expression:
            let.append((name, expression))
            context.names[name] = expression.term.kind
            del context.refused[name]
        else:
            context.refused[name] = None
    if "until" in keys:
        with problems.at(keys["until"].line):
            until = read_expression(keys["until"], context, condition=True)
    return when, tuple(let), until


def _check_reply(down_to_a_pin: list[Instinct]) -> None:
    *_, pin = down_to_a_pin
    if reader := next((each for each in down_to_a_pin if each.uses.reply), None):
        cure = "cannot be pinned" if reader is pin else f"must come after {quote(pin.name)}"
        cause = "reads `reply`, which the mind writes"
        raise Mistake(f"{quote(reader.name)} {cause}, so it {cure}", reader.line)


def read_name(node: Node) -> str:
    name = " ".join(values.read_word(node, "a name").split())
    if len(name) > MAX_NAME_LENGTH or name != values.printable(name):
        raise values.unexpected(node, f"a name of up to {MAX_NAME_LENGTH} printable characters")
    return name


def _fingerprint(instinct: Instinct, steps: list[object]) -> str:
    return digest(
        identifier(instinct.name),
        instinct.when and instinct.when.canonical,
        instinct.until and instinct.until.canonical,
        sorted((name, expression.canonical) for name, expression in instinct.let),
        (instinct.cooldown, instinct.once, instinct.pinned, sorted(instinct.holds)),
        instinct.for_survival,
        instinct.uses.canonical,
        steps,
    )
