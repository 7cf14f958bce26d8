"""Who can live on the practice shard. Vary one with `dataclasses.replace`."""

from dataclasses import dataclass

from uoplugin.world.things import Notoriety

HUMAN_BODY = 0x190
GHOST_BODY = 0x192


@dataclass(frozen=True, slots=True)
class Species:
    name: str
    body: int
    hits: tuple[int, int]
    notoriety: Notoriety = Notoriety.ATTACKABLE
    damage: tuple[int, int] = (1, 4)
    melee: float = 10
    """Its skill at hitting and at not being hit."""
    swing_time: float = 2.5
    step_time: float = 0.7
    hunts_within: int = 0
    """It attacks a player who is this near. With 0 it only defends itself."""


ZOMBIE = Species("a zombie", 3, (28, 42), damage=(3, 7), melee=42, hunts_within=10)
SPARROW = Species("a sparrow", 6, (5, 6), damage=(0, 0), melee=5)
TOWNSFOLK = Species("a baker", HUMAN_BODY, (60, 80), Notoriety.INNOCENT, melee=25)


@dataclass(frozen=True, slots=True)
class Build:
    """A player's character."""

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
