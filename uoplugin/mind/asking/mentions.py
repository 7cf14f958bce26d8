"""What an order names, of the things that the game and the character know."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from uoplugin.game.bodies import AGGRESSIVE, body_name
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.landmarks import PLACE_BY_TITLE, place_key, plain_words
from uoplugin.game.skills import SKILLS
from uoplugin.game.spells import SPELLS
from uoplugin.ranking import keywords
from uoplugin.world.snapshot import Snapshot
from uoplugin.world.things import Item

MOST_WORDS = 120
LONGEST_NAME = 3
"""In words."""

_MONSTERS = frozenset(body_name(body).split()[-1] for body in AGGRESSIVE) - {*PLACE_BY_TITLE}
_WHERE_TO = re.compile(r"\b(?:to|at|from|the|my|your) (?!the |my |your )(\w+)(?= ?(\w*))")
_COORDINATES = re.compile(r"\d{3}\D{1,6}\d{3}")


@dataclass(frozen=True, slots=True)
class Mentions:
    items: tuple[str, ...]
    spells: tuple[str, ...]
    skills: tuple[str, ...]
    beings: tuple[str, ...]
    """A word of each name."""
    places: tuple[str, ...]
    """They need not be known yet."""
    sorts: frozenset[str]
    """Such as PLACE, PERSON or ITEM."""
    gist: str
    """Its words, but for the names of people, creatures and known places."""


def mentions(order: str, snapshot: Snapshot) -> Mentions:
    words = plain_words(order).split()[:MOST_WORDS]
    phrases = _phrases(words)
    items, spells, skills = (
        tuple(name for name in table if plain_words(name) in phrases)
        for table in (ITEM_KINDS, SPELLS, SKILLS)
    )
    beings = dict.fromkeys(_MONSTERS & phrases, "CREATURE")
    for mobile in snapshot.mobiles:
        name = plain_words(mobile.name)
        sort = "PET" if mobile.pet else "CREATURE" if name.startswith(("a ", "an ")) else "PERSON"
        beings |= dict.fromkeys(phrases.intersection(keywords(name)), sort)
    known = {*PLACE_BY_TITLE.values(), *(place_key(place.name) for place in snapshot.places)}
    places = {phrase for phrase in phrases if place_key(phrase) in known}
    found = {
        "PLACE": places,
        "ITEM": items,
        "CARRIED": _has_any(snapshot.carried or (), items),
        "LYING": _has_any(snapshot.ground, items),
        "SPELL": spells,
        "SKILL": skills,
        "COORDINATES" if _COORDINATES.search(order) else "NUMBER": any(map(str.isdigit, order)),
        "QUESTION": order.rstrip().endswith("?"),
    }
    sorts = frozenset([*beings.values(), *(sort for sort in found if found[sort])])
    for one, two in _WHERE_TO.findall(" ".join(words)):
        if one not in beings and one not in items:
            places |= {one, f"{one} {two}".strip()}
    own = {
        *beings,
        *(word for place in known for word in place.split() if f"the {word}" in phrases),
    }
    gist = " ".join(word for word in words if own.isdisjoint(_phrases([word])))
    return Mentions(
        items, spells, skills, tuple(sorted(beings)), tuple(sorted(places)), sorts, gist
    )


def _phrases(words: list[str]) -> set[str]:
    """Each run of words, and the same without the `s` of a plural."""
    runs = (
        " ".join(words[start : start + length])
        for start in range(len(words))
        for length in range(1, LONGEST_NAME + 1)
    )
    return {form for run in runs for form in (run, run.removesuffix("s"))}


def _has_any(things: Iterable[Item], kinds: Iterable[str]) -> bool:
    graphics = {thing.graphic for thing in things}
    return any(graphics & ITEM_KINDS[name].graphics for name in kinds)
