"""One ranked search over all that a model may write, with no model of its own."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from uoplugin.errors import UserError
from uoplugin.mind.memory import glossary, names
from uoplugin.mind.memory.budget import cost, fitting
from uoplugin.mind.memory.skills import Skills
from uoplugin.ranking import LONGEST_QUESTION, Index
from uoplugin.rules.signature import heading
from uoplugin.rules.stack import Routine, Stack, calls_in
from uoplugin.rules.terms import Permission
from uoplugin.rules.verb import Verb, for_model
from uoplugin.wording import one_line, quoted

T = TypeVar("T")

MOST_SKILLS = 3
MOST_ROUTINES = 2
MOST_WORDS = 12

_MOST_TRIED = 20
_LONGEST_HEADING = 160

# A match that scores less than such a share of the best is noise. An order has several parts,
# each with verbs of its own, but one routine or skill for the whole of it is enough.
_CLOSE = 0.4
_LOOSE = 0.15


def look_up(
    words: str,
    verbs: Mapping[str, Verb],
    stack: Stack | None,
    skills: Skills,
    allow: Collection[Permission],
    budget: int,
) -> str:
    """Lines for a prompt, of at most `budget` tokens. Nothing, if nothing matches."""
    words = words[:LONGEST_QUESTION]
    if page := skills.scripts.page(words, budget):
        return "\n".join(page)
    usable = for_model(verbs, allow)
    barred = verbs.keys() - usable.keys()
    own = stack.routines if stack else {}
    ready = dict(islice(_saved(words, skills, usable, own), MOST_SKILLS))
    for name, line in islice(_at_hand(words, own, barred), MOST_ROUTINES):
        ready.setdefault(name, line)
    named = names.named_in(words)
    first = fitting(ready.values(), budget // 3)
    first += skills.scripts.matching(words, budget // 2 - cost(first))
    last = fitting((name.line for name in named), budget // 4)
    # A spell's name is of no use without `cast`.
    question = " ".join([words, *(name.goes_with for name in named)])
    entries = [
        entry
        for entry in _entries(question, tuple(usable.values()))
        if not any(f"`{verb}:" in entry.description for verb in barred)
    ][:MOST_WORDS]
    return "\n".join([*first, *glossary.lines(entries, budget - cost(first + last)), *last])


def _entries(question: str, verbs: tuple[Verb, ...]) -> list[glossary.Entry]:
    """A name such as `say_at`, written out, comes first."""
    words = set(re.findall(r"\w+", question.casefold()))
    spelt = [each for each in glossary.entries(verbs) if "_" in each.name and each.name in words]
    return list(dict.fromkeys(spelt + _worthy(glossary.index(verbs).search(question), _LOOSE)))


def _worthy(matches: list[tuple[T, float]], share: float) -> list[T]:
    return [thing for thing, score in matches if score >= share * matches[0][1]]


def _saved(
    words: str, skills: Skills, usable: Mapping[str, Verb], own: Mapping[str, Routine]
) -> Iterator[tuple[str, str]]:
    """Those that load with the usable verbs, and that no other routine of the stack hides."""
    least = 0.0
    for skill, score in skills.search(words)[:_MOST_TRIED]:
        if score < least:
            return
        try:
            routine = skill.routine(usable)
        except UserError:
            continue
        if own.get(skill.name, routine).fingerprint == routine.fingerprint:
            least, record = least or _CLOSE * score, skills.record(skill)
            line = _line("saved skill", routine, skill.description)
            line += f"; worked {record.successes} of {record.runs}"
            if record.failures_in_a_row:
                line += f", last failed: {quoted(record.last_failure, 60)}"
            yield skill.name, line


def _at_hand(words: str, own: Mapping[str, Routine], barred: set[str]) -> Iterator[tuple[str, str]]:
    texts = ((each, (each.name, each.description)) for each in own.values())
    for routine in _worthy(Index(texts, (1.0, 1.0)).search(words), _CLOSE):
        if barred.isdisjoint(call.verb.name for call in calls_in(routine.steps)):
            yield routine.name, _line("routine", routine, routine.description)


def _line(kind: str, routine: Routine, description: str) -> str:
    """The description may be a stranger's words."""
    line = f"{kind} {one_line(heading(routine.name, routine.parameters), _LONGEST_HEADING)}"
    return f"{line}: {quoted(description, 100)}" if description else line
