"""Spells by name."""

from dataclasses import dataclass
from enum import IntEnum

from uoplugin.game.spell_table import OTHER_NAMES, REAGENTS, SCHOOLS


class Intent(IntEnum):
    """What a target cursor is for, numbered as on the wire."""

    NEUTRAL = 0
    HARMFUL = 1
    HELPFUL = 2


@dataclass(frozen=True, slots=True)
class Spell:
    id: int
    name: str
    school: str
    """The skill that casts it, or `mastery`."""
    words: str
    mana: int
    delay: float
    """Seconds from the words to the cursor, before faster casting."""
    skill: int
    """With less it cannot work."""
    reagents: tuple[str, ...]
    """Names in `ITEM_KINDS`."""
    tithing: int
    cursor: Intent | None
    """None for a spell that asks for no target."""
    is_offensive: bool
    on_ground: bool
    needs_room: bool
    """It puts someone on the tile that it is aimed at."""
    endangers_bystanders: bool
    """Area damage, fields and uncontrolled summons."""
    is_move: bool
    """It is readied for the next blow rather than cast, and asking again puts it away."""
    has_menu: bool
    is_song: bool
    """It is played on an instrument."""


_CURSORS = {
    "harm": Intent.HARMFUL,
    "help": Intent.HELPFUL,
    **dict.fromkeys(("foe", "aimed", "ground", "clearing"), Intent.NEUTRAL),
}
_EARLY = 0.1
"""ServUO ends each cast this much before its nominal time."""


def _read(school: str, row: str) -> Spell:
    id, name, words, mana, seconds, skill, cost, traits = map(str.strip, row.split("|"))
    cursor = traits.partition(" ")[0]
    return Spell(
        int(id),
        name,
        school,
        words,
        int(mana),
        max(0.0, float(seconds) - _EARLY),
        int(skill),
        reagents=() if cost.isdigit() else tuple(REAGENTS[code] for code in cost.split()),
        tithing=int(cost) if cost.isdigit() else 0,
        cursor=_CURSORS.get(cursor),
        is_offensive=cursor in ("harm", "foe") or "area" in traits,
        on_ground=cursor in ("ground", "clearing"),
        needs_room=cursor == "clearing",
        endangers_bystanders="area" in traits,
        is_move="move" in traits,
        has_menu="menu" in traits,
        is_song="song" in traits,
    )


_ALL = [_read(school, row) for school, rows in SCHOOLS.items() for row in rows.strip().splitlines()]

SPELLS_BY_ID = {spell.id: spell for spell in _ALL}

SPELLS = {spell.name: spell for spell in _ALL}
"""By lower-case name, other spellings included."""
SPELLS.update({other: SPELLS[name] for other, name in OTHER_NAMES.items()})

MANTRAS = range(1060718, 1060728)
"""A paladin's words of power come as these messages, not as speech."""
