"""The part of a notebook that is worth showing now. All of it is quoted, as data."""

from collections.abc import Iterable, Iterator, Sequence

from uoplugin.mind.memory.budget import cost, fitting
from uoplugin.mind.memory.page import Aim, Page
from uoplugin.ranking import Index, keywords
from uoplugin.wording import quoted

MOST_LESSONS = 5
MOST_OF_THE_JOURNAL = 4
LONGEST_SHOWN = 200

_HALF_LIFE = 20
"""After so many newer lessons, recency counts for half."""
_RECENCY = 0.3
"""What being the newest is worth, where being the most relevant is worth 1."""
_ALIKE = 0.7


def recall(page: Page, situation: str, budget: int) -> str:
    """The goal comes first. Each later part has a share of what the earlier ones have left."""
    topic = f"{page.aim.text if page.aim.is_open else ''} {situation}"
    lines = fitting(_goal(page.aim), budget)
    for heading, texts, share in (
        ("Your plan:", page.aim.plan if page.aim.is_open else (), 0.5),
        ("The player's advice:", _best(page.advice[::-1], topic), 0.5),
        ("Lessons that you noted:", _best(page.lessons, topic), 0.7),
        ("Your journal, latest first:", page.journal[::-1][:MOST_OF_THE_JOURNAL], 1.0),
    ):
        entries = (f"- {quoted(text, LONGEST_SHOWN)}" for text in texts)
        part = fitting([heading, *entries], int((budget - cost(lines)) * share))
        lines += part if len(part) > 1 else []
    return "\n".join(lines)


def _goal(aim: Aim) -> Iterator[str]:
    if aim.order:
        yield f"Goal, from the player ({aim.state}): {quoted(aim.order, LONGEST_SHOWN)}"
    elif aim.goal:
        yield f"Goal that you set yourself ({aim.state}): {quoted(aim.goal, LONGEST_SHOWN)}"


def _best(lessons: Sequence[str], topic: str) -> list[str]:
    """By relevance and recency, of lessons that are listed oldest first."""
    relevance = dict(Index((lesson, [lesson]) for lesson in lessons).search(topic))
    worth = {
        lesson: relevance.get(lesson, 0.0) + _RECENCY * 0.5 ** (age / _HALF_LIFE)
        for age, lesson in enumerate(reversed(lessons))
    }
    return _distinct(sorted(worth, key=worth.__getitem__, reverse=True))


def _distinct(lessons: Iterable[str]) -> list[str]:
    chosen: dict[str, set[str]] = {}
    for lesson in lessons:
        words = set(keywords(lesson))
        if all(len(words & other) <= _ALIKE * len(words | other) for other in chosen.values()):
            chosen[lesson] = words
        if len(chosen) == MOST_LESSONS:
            break
    return list(chosen)
