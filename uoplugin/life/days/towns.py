"""Where characters live."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from uoplugin.game.britannia import PUBLIC_MOONGATES, TOWNS
from uoplugin.game.geometry import Located, Place, Spot, distance
from uoplugin.game.landmarks import plain_words

USUAL_JOURNEYS = 0.1


class Moongate(NamedTuple):
    name: str
    """As the list of any other public moongate has it."""
    place: Place | Spot


@dataclass(frozen=True)
class Town:
    name: str
    centre: Place | Spot
    radius: int = 30
    facet: int | None = None
    """None for whichever the character is on."""
    places: Mapping[str, Place | Spot] = field(default_factory=dict, hash=False)
    """Those that the owner has named, by `place_key`."""
    moongate: Moongate | None = None
    journeys: float = USUAL_JOURNEYS
    """The chance that one resident sets out for another town on one day."""
    secluded: bool = False
    """Nobody journeys to it or from it, as with a lair or an island."""

    def contains(self, facet: int, place: Located) -> bool:
        return self.facet in (None, facet) and distance(self.centre, place) <= self.radius

    def gate(self, facet: int) -> Moongate | None:
        """Its `moongate`, or else that of the town of Britannia in which it lies."""
        around = town_at(britannia(facet), facet, self.centre)
        return self.moongate or (around.moongate if around else None)


def town_at(towns: Iterable[Town], facet: int, place: Located) -> Town | None:
    """Where two overlap, the one whose centre is nearer."""
    around = (town for town in towns if town.contains(facet, place))
    return min(around, key=lambda town: distance(town.centre, place), default=None)


def town_named(towns: Iterable[Town], name: str) -> Town | None:
    words = plain_words(name)
    return next((town for town in towns if plain_words(town.name) == words), None)


@cache
def britannia(facet: int) -> tuple[Town, ...]:
    """The game's own towns on a facet."""
    gates = {name: Moongate(name, spot) for name, spot in PUBLIC_MOONGATES.items()}
    return tuple(
        Town(name, centre, radius, facet, moongate=gates.get(gate), secluded=not gate)
        for name, (centre, radius, gate, facets) in TOWNS.items()
        if facet in facets
    )
