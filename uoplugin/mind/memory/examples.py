"""One-line examples, found in the shipped stacks. Each has been checked by itself."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.rules.edits import without_comments
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.verb import Verb, once_for_each_verb

_IDEAL = 34
"""Characters: enough to show the form, at little cost."""


@once_for_each_verb
def of_verb(verb: Verb) -> str:
    steps = re.findall(rf"(?m)- ({verb.name}: .+)$|: \{{({verb.name}: .+)\}}$", _shipped())
    plain = [step for step in map("".join, steps) if not _names_a_variable(step)]
    return _best(plain, "when: nearest(mobiles)\n  do:\n  - {}", {verb.name: verb})


@cache
def of_condition(name: str) -> str:
    conditions = re.findall(rf"(?m)^[ -]*(?:when|until|if): (.*\b{name}\b.*)$", _shipped())
    parts = (part for condition in conditions for part in re.split(" and | or ", condition))
    naming = [f"when: {part}" for part in parts if re.search(rf"\b{name}\b", part)]
    return _best(naming, "{}\n  do: wait", {"wait": Verb("wait", lambda game: None)})


def _names_a_variable(step: str) -> bool:
    """`goto: patient` would pass the check, as the name of a place."""
    return any(f"{value}: " in _shipped() for value in re.findall(r": (\w{3,})(?:[,}]|$)", step))


def _best(lines: Iterable[str], instinct: str, verbs: Mapping[str, Verb]) -> str:
    for line in sorted(set(lines), key=lambda line: (abs(len(line) - _IDEAL), line)):
        try:
            parse_stack(f"instincts:\n- name: example\n  {instinct.format(line)}", "", verbs)
        except UserError:
            continue
        return line
    return ""


@cache
def _shipped() -> str:
    paths = sorted(shipped_folder("instincts").glob("*.yaml"))
    return "".join(without_comments(path.read_text(encoding="utf-8")) for path in paths)
