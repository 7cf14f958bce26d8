"""From the text of a stack to a checked `Stack`."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from uoplugin.rules import registry, syntax, values
from uoplugin.rules.compiler import Context
from uoplugin.rules.document import read_document
from uoplugin.rules.expression import Expression
from uoplugin.rules.nodes import Node, Scalar, Sequence, Table, identifier, is_null
from uoplugin.rules.problems import Consequence, Mistake, Problems, nearest_word, quote
from uoplugin.rules.stack import Instinct, Stack, Step
from uoplugin.rules.steps import StepReader
from uoplugin.rules.terms import Channel
from uoplugin.rules.verb import Verb

VERSION = 1
MAX_INSTINCTS = 500
MAX_NAME_LENGTH = 60

_STACK_KEYS = ("name", "version", "description", "instincts")
_INSTINCT_KEYS = ("name", "pinned", "when", "until", "let", "once", "cooldown", "holds", "do")
_CHANNELS = {channel.value: channel for channel in Channel}
_SETTINGS: dict[str, Callable[[Node], Any]] = {
    "pinned": values.read_boolean,
    "once": values.read_boolean,
    "cooldown": values.read_seconds,
    "holds": lambda node: values.read_choices(node, _CHANNELS, "channel"),
}


def parse_stack(source: bytes | str, file: str, verbs: Mapping[str, Verb]) -> Stack:
    """Raises `StackError` with what is wrong; `file` is the name to use for it there."""
    problems = Problems(file)
    document = read_document(source, problems)
    name = PurePath(file).stem
    instincts: tuple[Instinct, ...] = ()
    with problems.at(1):
        keys = _stack_keys(document.root, problems)
        if "name" in keys:
            with problems.at(keys["name"].line):
                name = _read_name(keys["name"])
        instincts = _instincts(keys["instincts"], verbs, problems)
    problems.check()
    return Stack(name, file, document.text, instincts)


def _stack_keys(root: Node | None, problems: Problems) -> dict[str, Node]:
    if root is None:
        raise Mistake("the file is empty; a stack needs `instincts:`")
    if not isinstance(root, Table):
        raise values.unexpected(root, "`instincts:` and then a list of instincts")
    # A newer stack may have any keys, so its version is all that is worth reporting.
    if "version" in root.entries:
        _check_version(root.entries["version"].value)
    keys = values.read_keys(root, _STACK_KEYS, problems)
    if "description" in keys and not isinstance(keys["description"], Scalar):
        problems.add(keys["description"].line, str(values.unexpected(keys["description"], "text")))
    _require(root, keys, "instincts", "the stack")
    return keys


def _check_version(node: Node) -> None:
    version = values.read_integer(node)
    if version > VERSION:
        advice = f"this uoplugin reads version {VERSION}; upgrade it"
        raise Mistake(f"the stack is version {version}, but {advice}", node.line)
    if version != VERSION:
        raise values.unexpected(node, f"version {VERSION}")


def _require(table: Table, keys: dict[str, Node], key: str, owner: str) -> None:
    if key in keys:
        return
    if any(nearest_word(other, [key], 0.5) for other in table.entries.keys() - keys.keys()):
        raise Consequence(key)
    raise Mistake(f"{owner} has no `{key}`", table.line)


def _instincts(node: Node, verbs: Mapping[str, Verb], problems: Problems) -> tuple[Instinct, ...]:
    if is_null(node):
        raise Mistake("`instincts` is empty; write `instincts: []` if that is meant", node.line)
    if not isinstance(node, Sequence):
        raise values.unexpected(node, "a list of instincts, each starting with `- name:`")
    if len(node.items) > MAX_INSTINCTS:
        line = node.items[MAX_INSTINCTS].line
        raise Mistake(f"there are more instincts than the limit of {MAX_INSTINCTS}", line)
    instincts = []
    lines: dict[str, int] = {}
    for item in node.items:
        with problems.at(item.line):
            instinct = _instinct(item, verbs, problems)
            instincts.append(instinct)
            name = identifier(instinct.name)
            if name in lines:
                taken = f"is already the name of the instinct on line {lines[name]}"
                raise Mistake(f"{quote(instinct.name)} {taken}")
            lines[name] = item.line
    return tuple(instincts)


def _instinct(node: Node, verbs: Mapping[str, Verb], problems: Problems) -> Instinct:
    if not isinstance(node, Table):
        raise values.unexpected(node, "an instinct, with `name` and `do`")
    keys = values.read_keys(node, _INSTINCT_KEYS, problems)
    settings: dict[str, Any] = {}
    for key in _SETTINGS.keys() & keys.keys():
        with problems.at(keys[key].line):
            settings[key] = _SETTINGS[key](keys[key])
    context = Context()
    when, let, until = _expressions(keys, context, problems)
    if keys.keys() != node.entries.keys() and not when:
        context.refused["it"] = None
    reader = StepReader(verbs, context, problems)
    do: tuple[Step, ...] = ()
    with problems.at(node.line):
        _require(node, keys, "do", "this instinct")
        do = reader.steps(keys["do"])
    _require(node, keys, "name", "this instinct")
    instinct = Instinct(_read_name(keys["name"]), node.line, "", do, when, until, let, **settings)
    return replace(instinct, fingerprint=_fingerprint(instinct, reader.canonical))


def _expressions(
    keys: dict[str, Node], context: Context, problems: Problems
) -> tuple[Expression | None, tuple[tuple[str, Expression], ...], Expression | None]:
    """`when`, `let` and `until`, each of which may use what those before it have named."""
    definitions = _definitions(keys["let"], problems) if "let" in keys else {}
    context.refused = dict.fromkeys(
        definitions, "is not set yet: `let` runs after `when`, in order"
    )
    when = until = None
    if "when" in keys:
        with problems.at(keys["when"].line):
            when = Expression(_source(keys["when"]), context, condition=True, sets_it=True)
            context.it = when.finds
        if not when:
            context.refused["it"] = None
    let = []
    for name, node in definitions.items():
        expression = None
        with problems.at(node.line):
            expression = Expression(_source(node), context)
        if expression:
            let.append((name, expression))
            context.names[name] = expression.term.kind
            del context.refused[name]
        else:
            context.refused[name] = None
    if "until" in keys:
        with problems.at(keys["until"].line):
            until = Expression(_source(keys["until"]), context, condition=True)
    return when, tuple(let), until


def _definitions(node: Node, problems: Problems) -> dict[str, Node]:
    if not isinstance(node, Table):
        problems.add(node.line, str(values.unexpected(node, "names, such as `foe: opponent`")))
        return {}
    definitions = {}
    for name, entry in node.entries.items():
        if not name.isidentifier() or name.startswith("_"):
            cause = "is not a name: use letters, digits and `_`, starting with a letter"
        elif Context().knows(name) or name in registry.FUNCTIONS or name in syntax.RESERVED:
            cause = "has a meaning already; choose another name"
        else:
            definitions[name] = entry.value
            continue
        problems.add(entry.key.line, f"{quote(entry.key.text)} {cause}")
    return definitions


def _source(node: Node) -> str:
    return values.read_word(node, "one expression, such as `me.hits < 50 and me.poisoned`")


def _read_name(node: Node) -> str:
    name = " ".join(values.read_word(node, "a name").split())
    if len(name) > MAX_NAME_LENGTH or name != values.printable(name):
        raise values.unexpected(node, f"a name of up to {MAX_NAME_LENGTH} printable characters")
    return name


def _fingerprint(instinct: Instinct, steps: list[object]) -> str:
    meaning = (
        identifier(instinct.name),
        instinct.when and instinct.when.canonical,
        instinct.until and instinct.until.canonical,
        sorted((name, expression.canonical) for name, expression in instinct.let),
        (instinct.cooldown, instinct.once, instinct.pinned, sorted(instinct.holds)),
        steps,
    )
    return hashlib.sha256(repr(meaning).encode()).hexdigest()
