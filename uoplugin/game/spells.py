"""Spells by name."""

from dataclasses import dataclass
from enum import IntEnum


class Intent(IntEnum):
    """What a target cursor is for, numbered as on the wire."""

    NEUTRAL = 0
    HARMFUL = 1
    HELPFUL = 2


@dataclass(frozen=True, slots=True)
class Spell:
    id: int
    name: str
    words: str
    mana: int
    delay: float
    """Seconds from the words to the cursor, before faster casting."""
    cursor: Intent | None
    """None for a spell that asks for no target."""
    reagents: tuple[str, ...] = ()
    endangers_bystanders: bool = False
    """Area damage, fields and uncontrolled summons."""


SPELLS: dict[str, Spell] = {}
"""By lower-case name."""

SPELLS_BY_ID = {spell.id: spell for spell in SPELLS.values()}
