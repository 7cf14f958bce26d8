"""Finds the names of items, spells, skills and places in a question."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from uoplugin.game.items import ITEM_KINDS, POTIONS
from uoplugin.game.landmarks import PLACE_BY_GRAPHIC, PLACE_BY_TITLE
from uoplugin.game.skills import SKILLS
from uoplugin.game.spells import SPELLS
from uoplugin.ranking import Index, keywords, words_of

MOST = 6

_LONGEST_NAME = 4
_MOST_MEMBERS = 8
_SHORT_QUESTION = 2


@dataclass(frozen=True, slots=True)
class Name:
    line: str
    goes_with: str = ""
    """A word that finds the verb that takes it."""


def named_in(question: str) -> list[Name]:
    """Those that are there in full. A question of a word or two also finds those it is part of."""
    words, found = words_of(question), list[Name]()
    while words:
        phrases = (" ".join(words[:length]) for length in range(_LONGEST_NAME, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in _by_spelling()), words[0])
        found += _by_spelling().get(phrase, ())
        words = words[phrase.count(" ") + 1 :]
    if len(keywords(question)) <= _SHORT_QUESTION:
        found += [Name(name.line) for name, score in _index().search(question) if score > 0.6]
    lines = {name.line: name for name in reversed(found)}
    return [lines[line] for line in dict.fromkeys(name.line for name in found)][:MOST]


@cache
def _by_spelling() -> dict[str, list[Name]]:
    names = defaultdict(list)
    for spelling, name in _names():
        names[" ".join(words_of(spelling))].append(name)
    return dict(names)


@cache
def _index() -> Index[Name]:
    return Index((name, [spelling]) for spelling, names in _by_spelling().items() for name in names)


def _names() -> Iterator[tuple[str, Name]]:
    for spelling, kind in ITEM_KINDS.items():
        members = [member.name for member in kind.members[:_MOST_MEMBERS]]
        more = ", ..." if len(kind.members) > _MOST_MEMBERS else ""
        line = f"item group {kind.name}: {', '.join(members)}{more}" if members else ""
        verb = "drink" if kind.graphics <= POTIONS else "equip" if kind.each[0].layer else ""
        if verb != "drink" or "potion" in spelling:  # Alone, `heal` and `cure` are verbs.
            yield spelling, Name(line or f"item {kind.name}", verb)
    for spelling, spell in SPELLS.items():
        name = Name(f"spell {spell.name} ({spell.school}, {spell.mana} mana)", "cast")
        yield from ((spelling, name), (f"{spelling}s", name))
    for skill in SKILLS:
        yield skill, Name(f"character's skill {skill}", "skill")
    places = PLACE_BY_TITLE | {p: p for p in (*PLACE_BY_TITLE.values(), *PLACE_BY_GRAPHIC.values())}
    for spelling, place in places.items():
        yield spelling, Name(f"place the {place}", "goto")
