"""The made-up map that the practice shard and a real test server share.

It lies where a stock ServUO has no region, so there are no guards and recall works everywhere.
"""

import math
from itertools import product
from typing import NamedTuple

from uoplugin.game.geometry import Place, Spot
from uoplugin.practice.countryside_tiles import (
    FLOOR,
    GRAVE,
    ROCK,
    STAIR,
    STONE_WALL,
    TREE,
    WATER,
    tile_data,
)
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.sketch import Sketch

PLOTS = tuple(
    Place(x, y) for y in range(1000, 1400, 64) for x in (1000, 1064, 1128, 1192, 936, 872)
)
"""Open ground, each out of sight of the others."""

LANDMARKS = {
    "rock": Place(880, 900),
    "mountain": Place(886, 800),
    "tree": Place(940, 900),
    "water": Place(1000, 900),
    "house": Place(1060, 900),
    "town": Place(1135, 815),
    "bank": Place(1126, 810),
    "mage shop": Place(1137, 810),
    "healer": Place(1126, 820),
    "graveyard": Place(1210, 815),
    "hamlet": Place(1170, 875),
    "tavern": Place(1179, 870),
    "lair": Place(1110, 875),
}
"""Where to stand: just west of the first four, before a building's door, or in the middle."""

UPSTAIRS = Spot(1066, 901, 20)
"""In the house."""


class Door(NamedTuple):
    place: Place
    faces_west: bool = False
    """Otherwise its wall runs from west to east."""
    locked: bool = False

    @property
    def graphic(self) -> int:
        """When it is shut."""
        return 0x6AD if self.faces_west else 0x6A5


class Resident(NamedTuple):
    species: str
    place: Place


class Settlement(NamedTuple):
    """What a shard must add to the map, for a visit to any of the `landmarks`."""

    landmarks: tuple[str, ...]
    doors: tuple[Door, ...]
    residents: tuple[Resident, ...] = ()


HOUSE = Settlement(("house",), (Door(Place(1061, 900), faces_west=True),))
TOWN = Settlement(
    ("town", "bank", "mage shop", "healer", "graveyard"),
    (Door(Place(1126, 809)), Door(Place(1137, 809)), Door(Place(1126, 821))),
    (
        Resident("banker", Place(1126, 805)),
        Resident("mage", Place(1137, 805)),
        Resident("healer", Place(1126, 825)),
    ),
)
HAMLET = Settlement(
    ("hamlet", "tavern"),
    (Door(Place(1161, 869)), Door(Place(1179, 869))),
    (Resident("provisioner", Place(1161, 865)), Resident("tavern keeper", Place(1179, 864))),
)
"""It has a tavern and no bank, where the town has a bank and no tavern."""
SETTLEMENTS = (HOUSE, TOWN, HAMLET)

_COTTAGES = (Place(1161, 883), Place(1170, 883), Place(1179, 883))
"""The middle of each. Its doorway, which has no door, faces the hamlet's square."""
_STOREY = 20
_TOWN_GATE = {Place(1150, y) for y in (814, 815, 816)}
_DOORWAYS = {Place(x, y - 2) for x, y in _COTTAGES}
_OPENINGS = _TOWN_GATE | _DOORWAYS | {door.place for each in SETTLEMENTS for door in each.doors}


def countryside() -> Atlas:
    sketch = Sketch(tile_data())
    for x, y in product(range(881, 886), range(894, 907)):
        sketch.set_land(x, y, ROCK)
    for x, y in product(range(887, 893), range(760, 841)):
        sketch.set_land(x, y, ROCK)
    for x, y in product(range(1001, 1013), range(894, 907)):
        sketch.set_land(x, y, WATER)
    for x, y in product(range(941, 958, 4), range(892, 909, 4)):
        sketch.add(x, y, 0, TREE)
    for x, y in product(range(1204, 1217, 4), range(809, 822, 4)):
        sketch.add(x, y, 0, GRAVE)
    _build_house(sketch)
    _enclose(sketch, Place(1120, 800), Place(1150, 830))
    for x, y in ((1123, 803), (1134, 803), (1123, 821), (1158, 863), (1176, 863)):
        _enclose(sketch, Place(x, y), Place(x + 6, y + 6))
    for x, y in _COTTAGES:
        _enclose(sketch, Place(x - 2, y - 2), Place(x + 2, y + 2))
    _dig_lair(sketch)
    return sketch.atlas()


def _dig_lair(sketch: Sketch) -> None:
    """A ring of rock, open to the east."""
    middle = LANDMARKS["lair"]
    for dx, dy in product(range(-9, 10), repeat=2):
        if 7 <= math.hypot(dx, dy) < 9.5 and (dx < 0 or abs(dy) > 1):
            sketch.set_land(middle.x + dx, middle.y + dy, ROCK)


def _build_house(sketch: Sketch) -> None:
    """The stairs climb eastward along the north wall."""
    for z in (0, _STOREY):
        _enclose(sketch, Place(1061, 896), Place(1069, 904), z)
    for step, x in enumerate(range(1063, 1067)):
        sketch.add(x, 897, 5 * step, STAIR)
    for x, y in product(range(1062, 1069), range(897, 904)):
        if y > 897 or x > 1066:
            sketch.add(x, y, _STOREY, FLOOR)


def _enclose(sketch: Sketch, first: Place, last: Place, z: int = 0) -> None:
    for x, y in product(range(first.x, last.x + 1), range(first.y, last.y + 1)):
        is_edge = x in (first.x, last.x) or y in (first.y, last.y)
        if is_edge and (z or (x, y) not in _OPENINGS):
            sketch.add(x, y, z, STONE_WALL)
