"""Who can live on the practice shard. Vary one with `dataclasses.replace`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from uoplugin.game.skills import SKILLS
from uoplugin.world.things import Notoriety

HUMAN_BODY = 0x190
GHOST_BODY = 0x192


class Loot(NamedTuple):
    kind: str
    """A name in `ITEM_KINDS`."""
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Species:
    name: str
    body: int
    hits: tuple[int, int]
    notoriety: Notoriety = Notoriety.ATTACKABLE
    damage: tuple[int, int] = (1, 4)
    """Of a blow on someone without armor, with what its strength and tactics add."""
    melee: float = 10
    """Its skill at hitting and at not being hit."""
    swing_time: float = 2.5
    step_time: float = 0.7
    hunts_within: int = 0
    """It attacks a player who is this near. With 0 it only defends itself."""
    title: str = ""
    """What follows its name, such as `the banker`."""
    loot: tuple[Loot, ...] = ()
    taming: float | None = None
    """The least skill that can tame it. None if nobody can."""
    eats: tuple[str, ...] = ()
    """Names in `ITEM_KINDS`."""


_POOR, _MEAGER, _AVERAGE = (Loot("gold", *purse) for purse in ((12, 30), (24, 60), (55, 150)))
_MEAT, _FRUIT = ("raw meat",), ("fruit",)

# fmt: off
ZOMBIE = Species(
    "a zombie", 3, (28, 42), damage=(4, 10), melee=42, hunts_within=10, loot=(_MEAGER,))
SPARROW = Species("a sparrow", 6, (5, 6), damage=(0, 0), melee=5, taming=-6.9, eats=_FRUIT)
TOWNSFOLK = Species("a baker", HUMAN_BODY, (60, 80), Notoriety.INNOCENT, melee=25)
_KEEPERS = {
    "mage": "Mira", "healer": "Wilma", "provisioner": "Osric", "blacksmith": "Garth",
    "tinker": "Tibbs", "banker": "Percy",
}

SPECIES: dict[str, Species] = {
    "zombie": ZOMBIE,
    "skeleton": Species(
        "a skeleton", 50, (34, 48), damage=(4, 10), melee=50, hunts_within=10, loot=(_POOR,)),
    "orc": Species(
        "an orc", 17, (58, 72), damage=(8, 11), melee=60, hunts_within=10,
        loot=(_MEAGER, Loot("scimitar"))),
    "ettin": Species(
        "an ettin", 18, (82, 99), damage=(11, 26), melee=55, hunts_within=10, loot=(_AVERAGE,)),
    "ogre": Species(
        "an ogre", 1, (100, 117), damage=(16, 19), melee=75, hunts_within=10,
        loot=(_AVERAGE, Loot("club"), Loot("heal potion"))),
    "murderer": Species(
        "Mordred", HUMAN_BODY, (86, 100), Notoriety.MURDERER, damage=(18, 40), melee=75,
        step_time=0.4, hunts_within=10, title="the brigand", loot=(_AVERAGE,)),
    "sparrow": SPARROW,
    "dog": Species("a dog", 217, (17, 22), damage=(5, 9), melee=25, taming=-21.3, eats=_MEAT),
    "sheep": Species("a sheep", 207, (12, 12), damage=(1, 2), melee=5, taming=11.1, eats=_FRUIT),
    "horse": Species("a horse", 200, (28, 45), damage=(4, 5), melee=36, taming=29.1, eats=_FRUIT),
    "black bear": Species(
        "a black bear", 211, (46, 60), damage=(6, 15), melee=50, taming=35.1, eats=_MEAT + _FRUIT),
    "grizzly bear": Species(
        "a grizzly bear", 212, (76, 93), damage=(13, 21), melee=58, taming=59.1,
        eats=_MEAT + _FRUIT),
    "townsfolk": TOWNSFOLK,
    "tavern keeper": Species(
        "Dunstan", HUMAN_BODY, (60, 80), Notoriety.INVULNERABLE, title="the tavern keeper"),
    **{
        trade: replace(TOWNSFOLK, name=name, title=f"the {trade}", notoriety=Notoriety.INVULNERABLE)
        for trade, name in _KEEPERS.items()
    },
}
"""By the name that scenes use."""
# fmt: on

WEAPON_SKILLS = ("swordsmanship", "mace fighting", "fencing", "wrestling", "archery")


@dataclass(frozen=True, slots=True)
class Build:
    """A player's character, as it begins."""

    name: str = "Pupil"
    strength: int = 100
    dexterity: int = 100
    intelligence: int = 100
    anatomy: float = 100
    healing: float = 100
    magery: float = 100
    """Also stands for Evaluating Intelligence."""
    melee: float = 100
    """Stands for every weapon skill."""

    @property
    def hits(self) -> int:
        return 50 + self.strength // 2

    def skills(self) -> dict[str, float]:
        return {
            **dict.fromkeys(SKILLS, 0.0),
            **dict.fromkeys(WEAPON_SKILLS, self.melee),
            "anatomy": self.anatomy,
            "healing": self.healing,
            "magery": self.magery,
            "evaluating intelligence": self.magery,
        }
