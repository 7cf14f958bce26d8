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
    """Names in `ITEM_KINDS`."""
    endangers_bystanders: bool = False
    """Area damage, fields and uncontrolled summons."""

    @property
    def circle(self) -> int:
        return _circle(self.id)


_NEUTRAL, _HARMFUL, _HELPFUL = Intent
_MANA_BY_CIRCLE = (4, 6, 9, 11, 14, 20, 40, 50)
_REAGENTS = {
    "BM": "blood moss",
    "BP": "black pearl",
    "GA": "garlic",
    "GS": "ginseng",
    "MR": "mandrake root",
    "NS": "nightshade",
    "SA": "sulfurous ash",
    "SS": "spider's silk",
}
_UNUSUAL_DELAYS = {"arch cure": 1.4, "blade spirits": 5.9, "summon creature": 9.9}
_ENDANGERING = {
    "blade spirits",
    "chain lightning",
    "earthquake",
    "energy field",
    "energy vortex",
    "fire field",
    "mass curse",
    "mass dispel",
    "meteor swarm",
    "paralyze field",
    "poison field",
}
_OTHER_NAMES = {
    "flame strike": "flamestrike",
    "magic reflect": "magic reflection",
    "magic unlock": "unlock",
    "nightsight": "night sight",
    "paralyse": "paralyze",
    "paralyse field": "paralyze field",
    "reactive armour": "reactive armor",
    "remove trap": "magic untrap",
}


def _circle(id: int) -> int:
    return (id + 7) // 8


def _magery(id: int, name: str, words: str, cursor: Intent | None, reagents: str) -> Spell:
    circle = _circle(id)
    return Spell(
        id,
        name,
        words,
        _MANA_BY_CIRCLE[circle - 1],
        _UNUSUAL_DELAYS.get(name, 0.25 * (3 + circle) - 0.1),
        cursor,
        tuple(_REAGENTS[code] for code in reagents.split()),
        name in _ENDANGERING,
    )


# As ServUO has them in its latest era. Older eras cast faster.
_MAGERY = (
    _magery(1, "clumsy", "Uus Jux", _HARMFUL, "BM NS"),
    _magery(2, "create food", "In Mani Ylem", None, "GA GS MR"),
    _magery(3, "feeblemind", "Rel Wis", _HARMFUL, "GS NS"),
    _magery(4, "heal", "In Mani", _HELPFUL, "GA GS SS"),
    _magery(5, "magic arrow", "In Por Ylem", _HARMFUL, "SA"),
    _magery(6, "night sight", "In Lor", _HELPFUL, "SA SS"),
    _magery(7, "reactive armor", "Flam Sanct", None, "GA SS SA"),
    _magery(8, "weaken", "Des Mani", _HARMFUL, "GA NS"),
    _magery(9, "agility", "Ex Uus", _HELPFUL, "BM MR"),
    _magery(10, "cunning", "Uus Wis", _HELPFUL, "MR NS"),
    _magery(11, "cure", "An Nox", _HELPFUL, "GA GS"),
    _magery(12, "harm", "An Mani", _HARMFUL, "NS SS"),
    _magery(13, "magic trap", "In Jux", _NEUTRAL, "GA SS SA"),
    _magery(14, "magic untrap", "An Jux", _NEUTRAL, "BM SA"),
    _magery(15, "protection", "Uus Sanct", None, "GA GS SA"),
    _magery(16, "strength", "Uus Mani", _HELPFUL, "MR NS"),
    _magery(17, "bless", "Rel Sanct", _HELPFUL, "GA MR"),
    _magery(18, "fireball", "Vas Flam", _HARMFUL, "BP"),
    _magery(19, "magic lock", "An Por", _NEUTRAL, "GA BM SA"),
    _magery(20, "poison", "In Nox", _HARMFUL, "NS"),
    _magery(21, "telekinesis", "Ort Por Ylem", _NEUTRAL, "BM MR"),
    _magery(22, "teleport", "Rel Por", _NEUTRAL, "BM MR"),
    _magery(23, "unlock", "Ex Por", _NEUTRAL, "BM SA"),
    _magery(24, "wall of stone", "In Sanct Ylem", _NEUTRAL, "BM GA"),
    _magery(25, "arch cure", "Vas An Nox", _NEUTRAL, "GA GS MR"),
    _magery(26, "arch protection", "Vas Uus Sanct", _NEUTRAL, "GA GS MR SA"),
    _magery(27, "curse", "Des Sanct", _HARMFUL, "NS GA SA"),
    _magery(28, "fire field", "In Flam Grav", _NEUTRAL, "BP SS SA"),
    _magery(29, "greater heal", "In Vas Mani", _HELPFUL, "GA GS MR SS"),
    _magery(30, "lightning", "Por Ort Grav", _HARMFUL, "MR SA"),
    _magery(31, "mana drain", "Ort Rel", _HARMFUL, "BP MR SS"),
    _magery(32, "recall", "Kal Ort Por", _NEUTRAL, "BP BM MR"),
    _magery(33, "blade spirits", "In Jux Hur Ylem", _NEUTRAL, "BP MR NS"),
    _magery(34, "dispel field", "An Grav", _NEUTRAL, "BP SS SA GA"),
    _magery(35, "incognito", "Kal In Ex", None, "BM GA NS"),
    _magery(36, "magic reflection", "In Jux Sanct", None, "GA MR SS"),
    _magery(37, "mind blast", "Por Corp Wis", _HARMFUL, "BP MR NS SA"),
    _magery(38, "paralyze", "An Ex Por", _HARMFUL, "GA MR SS"),
    _magery(39, "poison field", "In Nox Grav", _NEUTRAL, "BP NS SS"),
    _magery(40, "summon creature", "Kal Xen", None, "BM MR SS"),
    _magery(41, "dispel", "An Ort", _HARMFUL, "GA MR SA"),
    _magery(42, "energy bolt", "Corp Por", _HARMFUL, "BP NS"),
    _magery(43, "explosion", "Vas Ort Flam", _HARMFUL, "BM MR"),
    _magery(44, "invisibility", "An Lor Xen", _HELPFUL, "BM NS"),
    _magery(45, "mark", "Kal Por Ylem", _NEUTRAL, "BP BM MR"),
    _magery(46, "mass curse", "Vas Des Sanct", _NEUTRAL, "GA NS MR SA"),
    _magery(47, "paralyze field", "In Ex Grav", _NEUTRAL, "BP GS SS"),
    _magery(48, "reveal", "Wis Quas", _NEUTRAL, "BM SA"),
    _magery(49, "chain lightning", "Vas Ort Grav", _NEUTRAL, "BP BM MR SA"),
    _magery(50, "energy field", "In Sanct Grav", _NEUTRAL, "BP MR SS SA"),
    _magery(51, "flamestrike", "Kal Vas Flam", _HARMFUL, "SS SA"),
    _magery(52, "gate travel", "Vas Rel Por", _NEUTRAL, "BP MR SA"),
    _magery(53, "mana vampire", "Ort Sanct", _HARMFUL, "BP BM MR SS"),
    _magery(54, "mass dispel", "Vas An Ort", _NEUTRAL, "GA MR BP SA"),
    _magery(55, "meteor swarm", "Flam Kal Des Ylem", _NEUTRAL, "BM MR SA SS"),
    _magery(56, "polymorph", "Vas Ylem Rel", None, "BM SS MR"),
    _magery(57, "earthquake", "In Vas Por", None, "BM GS MR SA"),
    _magery(58, "energy vortex", "Vas Corp Por", _NEUTRAL, "BM BP MR NS"),
    _magery(59, "resurrection", "An Corp", _HELPFUL, "BM GA GS"),
    _magery(60, "air elemental", "Kal Vas Xen Hur", None, "BM MR SS"),
    _magery(61, "summon daemon", "Kal Vas Xen Corp", None, "BM MR SS SA"),
    _magery(62, "earth elemental", "Kal Vas Xen Ylem", None, "BM MR SS"),
    _magery(63, "fire elemental", "Kal Vas Xen Flam", None, "BM MR SS SA"),
    _magery(64, "water elemental", "Kal Vas Xen An Flam", None, "BM MR SS"),
)

SPELLS: dict[str, Spell] = {spell.name: spell for spell in _MAGERY}
"""By lower-case name, other spellings included."""
SPELLS.update({other: SPELLS[name] for other, name in _OTHER_NAMES.items()})

SPELLS_BY_ID = {spell.id: spell for spell in _MAGERY}
