"""From the text of a scene to a checked `Scene`."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from uoplugin.practice.link import Lag
from uoplugin.practice.scenes import expectations, fields
from uoplugin.practice.scenes.cast import CastReader
from uoplugin.practice.scenes.expectations import Expectation
from uoplugin.practice.scenes.scene import Person, Scene
from uoplugin.rules import values
from uoplugin.rules.document import read_document
from uoplugin.rules.nodes import Node, Scalar, Table, is_null
from uoplugin.rules.problems import Mistake, Problems, either
from uoplugin.text import words

VERSION = 1
LONGEST = 2 * 3600.0
MOST_LAG = 5.0
MOST_EXPECTATIONS = 100


def parse_scene(source: bytes | str, file: str) -> Scene:
    """Raises `StackError` with what is wrong; `file` is the name to use for it there."""
    problems = Problems(file)
    root = read_document(source, problems).root
    with problems.at(1):
        scene, _ = read_scene(root, problems)
    problems.check()
    return scene


def read_scene(
    root: Node | None, problems: Problems, more: Mapping[str, fields.Reader] | None = None
) -> tuple[Scene, dict[str, Any]]:
    """A format that builds on scenes has `more` keys, and gets the value of each that is there."""
    more = more or {}
    if root is None:
        raise Mistake("the file is empty; a scene needs `duration:` and `expect:`")
    entries = root.entries if isinstance(root, Table) else {}
    if "instincts" in entries:
        raise Mistake("this is a stack, where a scene was expected; the stack comes first")
    # A newer scene may have any keys, so its version is all that is worth reporting.
    if "version" in entries:
        _version(entries["version"].value)
    cast = CastReader(problems)
    readers: dict[str, fields.Reader] = {
        "version": _version,
        "description": lambda node: is_null(node) or values.read_text(node),
        "duration": _duration,
        "until": fields.condition,
        "lag": _lag,
        "character": cast.character,
        "players": cast.listed(cast.player),
        "mobiles": cast.listed(cast.spawn),
        "items": cast.listed(cast.pile),
        "events": cast.listed(cast.event),
        "expect": lambda node: _expectations(node, problems),
        **more,
    }
    found = fields.record(root, readers, problems, required=("duration", "expect"))
    duration = found["duration"]
    for expectation in found["expect"]:
        if expectation.after >= duration:
            problems.add(expectation.line, "the scene is over before this is looked at")
    setting = (*found.get("players", ()), *found.get("mobiles", ()), *found.get("items", ()))
    scene = Scene(
        problems.file,
        duration,
        found.get("character", Person()),
        setting,
        cast.cues(setting, found.get("events", ()), duration),
        found["expect"],
        found.get("until"),
        found.get("lag", 0.0),
    )
    return scene, {key: found[key] for key in more if key in found}


def _version(node: Node) -> None:
    version = values.read_integer(node)
    if version != VERSION:
        advice = f"this uoplugin reads version {VERSION}{'; upgrade it' * (version > VERSION)}"
        raise Mistake(f"the scene is version {version}, but {advice}", node.line)


def _duration(node: Node) -> float:
    if not 0 < (seconds := values.read_seconds(node)) <= LONGEST:
        raise values.unexpected(node, f"a time of more than 0 and up to {LONGEST / 3600:g}h")
    return seconds


def _lag(node: Node) -> Lag:
    times = [float(values.read_seconds(item)) for item in values.read_list(node)]
    if len(times) not in (1, 2) or max(times) > MOST_LAG:
        wanted = f"a time of up to {MOST_LAG:g}s, or a range such as [50ms, 150ms]"
        raise values.unexpected(node, wanted)
    return min(times), max(times)


def parse_lag(text: str) -> Lag:
    """Raises `Mistake`."""
    return _lag(Scalar(1, text))


def _phrase(node: Node) -> str:
    if not words(phrase := fields.text(node)).strip():
        raise values.unexpected(node, "some words")
    return phrase


_Said = partial(expectations.Worded, source=expectations.speech)
_Alerted = partial(expectations.Worded, source=expectations.alerts)
# For each key: what it makes, the field that its value goes in, and the reader of that.
_KINDS: dict[str, tuple[Any, str, fields.Reader]] = {
    "always": (expectations.Always, "condition", fields.condition),
    "never": (expectations.Never, "condition", fields.condition),
    "eventually": (expectations.Eventually, "condition", fields.condition),
    "at_the_end": (expectations.AtTheEnd, "condition", fields.condition),
    "ran": (partial(expectations.Ran, wanted=True), "instinct", fields.text),
    "did_not_run": (partial(expectations.Ran, wanted=False), "instinct", fields.text),
    "said": (partial(_Said, wanted=True), "phrase", _phrase),
    "did_not_say": (partial(_Said, wanted=False), "phrase", _phrase),
    "alerted": (partial(_Alerted, wanted=True), "phrase", _phrase),
    "answered": (expectations.Answered, "name", fields.text),
    "kills": (expectations.Kills, "least", values.between(1, 10_000)),
}


def _expectations(node: Node, problems: Problems) -> tuple[Expectation, ...]:
    if not values.read_list(node):
        raise Mistake("`expect` is empty, so the scene would test nothing", node.line)
    read = partial(_expectation, problems=problems)
    return tuple(values.read_each(node, read, problems, MOST_EXPECTATIONS))


def _expectation(node: Node, problems: Problems) -> Expectation:
    readers = {key: reader for key, (_, _, reader) in _KINDS.items()}
    window = {"after": values.read_seconds, "within": _duration}
    found = fields.record(node, readers | window, problems)
    keys = [key for key in found if key in _KINDS]
    if len(keys) != 1:
        choices = either(f"`{key.replace('_', ' ')}`" for key in _KINDS)
        raise Mistake(f"each expectation has its own `- ` and one of {choices}")
    if keys == ["at_the_end"] and len(found) > 1:
        raise Mistake("`at the end` takes no `after` or `within`")
    assert isinstance(node, Table)
    written = (
        f"{key.replace('_', ' ')}: {' '.join(values.read_word(entry.value, 'text').split())}"
        for key, entry in node.entries.items()
    )
    make, field, _ = _KINDS[keys[0]]
    expectation: Expectation = make(
        line=node.line,
        text=values.printable(", ".join(written)),
        after=found.get("after", 0.0),
        within=found.get("within", math.inf),
        **{field: found[keys[0]]},
    )
    return expectation
