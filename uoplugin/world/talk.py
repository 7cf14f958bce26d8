"""Telling what people say to each other from the rest of the journal, in plain English."""

from functools import lru_cache

from uoplugin.game.spells import SPELLS
from uoplugin.protocol.serials import is_mobile
from uoplugin.text import words
from uoplugin.world.things import Line, LineKind

SPOKEN = frozenset(LineKind) - {LineKind.SYSTEM, LineKind.LABEL, LineKind.SPELL}
_TITLES = frozenset(
    words("a an the lord lady sir dame mr mrs ms old young brother sister master mistress").split()
)


def phrases(text: str) -> tuple[str, ...]:
    return tuple(words(phrase) for phrase in text.split(","))


GREETINGS = phrases(
    "hail, hello, hi, hiya, hey, heya, yo, howdy, greetings, well met, good day, good morning,"
    " good morrow, good evening"
)
MANTRAS = frozenset(words(spell.words) for spell in SPELLS.values())
"""Some shards send these as plain speech."""


def is_typed(line: Line) -> bool:
    """Whether a player could have typed it. Only the shard can send a numbered line."""
    return line.kind in SPOKEN and line.cliloc is None and is_mobile(line.serial or 0)


def is_named(name: str, said: str) -> bool:
    """`Lady Ada of Yew` answers to `Ada`. `said` has been through `words`."""
    return len(first := _first_name(name)) > 1 and f" {first} " in said


@lru_cache(maxsize=4096)
def _first_name(name: str) -> str:
    return next((word for word in words(name).split() if word not in _TITLES), "")
