"""A copy of the world that other threads may keep."""

from dataclasses import dataclass

from uoplugin.world.places import Landmark
from uoplugin.world.things import Item, Line, Mobile, Player


@dataclass(frozen=True, slots=True)
class Snapshot:
    """It holds no gumps: one may be an attendance check, which the model must not see."""

    me: Player
    mobiles: tuple[Mobile, ...]
    hostiles: frozenset[int]
    """Serials."""
    ground: tuple[Item, ...]
    equipment: tuple[Item, ...]
    carried: tuple[Item, ...] | None
    """What is known to be in the backpack, at any depth; None until it has been opened."""
    journal: tuple[Line, ...]
    """The latest lines, oldest first."""
    places: tuple[Landmark, ...] = ()
    """The named places of every facet."""
