"""Made-up towns to get lost in: the same seed gives the same town.

A town lies in a ring of rock, with a river through it. Some of its streets are walled off, and
each lot holds a house, a sealed room, a maze, a terrace or a wooded hill.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from random import Random

from uoplugin.game.geometry import Direction, Place, Spot
from uoplugin.practice.countryside_tiles import (
    FLOOR,
    ROCK,
    STAIR,
    STONE_WALL,
    TREE,
    WATER,
    tile_data,
)
from uoplugin.terrain.ground import Ground, Lying
from uoplugin.terrain.sketch import GRASS, Sketch

LOT, STREET = 13, 3
STOREY = 20
CORNER = Place(2000, 3000)
DOOR_IN_A_WALL_RUNNING_EAST, DOOR_IN_A_WALL_RUNNING_SOUTH = 0x6A5, 0x6AD
_PITCH = LOT + STREET
_STAIR_HEIGHT = 5


@dataclass
class Town:
    sketch: Sketch
    start: Spot
    doors: list[Lying] = field(default_factory=list)
    """Shut. They are items, which a shard must add to the map."""
    sealed: list[Spot] = field(default_factory=list)
    """One spot in each room that has no way in."""

    @property
    def ground(self) -> Ground:
        return Ground(self.sketch, self.doors)

    def reachable(self) -> set[Spot]:
        """Where one can walk from the start and back again, found by trying every step."""
        ground, ways_in = self.ground, dict[Spot, list[Spot]]({self.start: []})
        queue = [self.start]
        for spot in queue:
            for direction in Direction:
                if (z := ground.step(spot, direction, open_doors=True)) is not None:
                    beyond = Spot(*spot.place.toward(direction), z)
                    if beyond not in ways_in:
                        queue.append(beyond)
                    ways_in.setdefault(beyond, []).append(spot)
        leading_back = [self.start]
        for spot in leading_back:
            leading_back += ways_in.pop(spot, ())
        return set(leading_back)


def generate_town(seed: int, corner: Place = CORNER, lots: int = 5) -> Town:
    """So many lots to a side, on a map that is otherwise level grass."""
    sketch, size = Sketch(tile_data()), lots * _PITCH + STREET
    for x, y in _edge(corner.x - 1, corner.y - 1, size + 2, size + 2):
        sketch.set_land(x, y, ROCK)
    return build_town(sketch, Random(seed), corner, lots)


def build_town(sketch: Sketch, random: Random, corner: Place, lots: int) -> Town:
    """On land that is level and clear, and open to whatever lies around it."""
    town = Town(sketch, Spot(corner.x + 1, corner.y + 1, 0))
    river = random.randrange(1, lots - 1)
    kinds = [_house, _tall_house, _tall_house, _tall_house, _sealed_room, _maze, _terrace, _hill]
    deck = [kinds[number % len(kinds)] for number in range(lots * (lots - 1))]
    random.shuffle(deck)
    for column, row in product(range(lots), repeat=2):
        x, y = corner.x + STREET + column * _PITCH, corner.y + STREET + row * _PITCH
        if column != river:
            deck.pop()(_Lot(town, random, x, y))
            if column not in (river - 1, lots - 1) and random.random() < 0.3:
                for across in range(-1, STREET + 1):
                    sketch.add(x + LOT + across, y + LOT - 1, 0, STONE_WALL)
    _dig_river(sketch, random, corner.x + STREET + river * _PITCH + 4, corner.y, lots)
    return town


class _Lot:
    """Builds in a lot's own coordinates, which are mirrored at random."""

    def __init__(self, town: Town, random: Random, x: int, y: int) -> None:
        self.town, self.random = town, random
        self._x, self._y = x, y
        self._swapped, self._flipped = random.random() < 0.5, random.random() < 0.5

    def place(self, u: int, v: int) -> Place:
        v = LOT - 1 - v if self._flipped else v
        return Place(self._x + v, self._y + u) if self._swapped else Place(self._x + u, self._y + v)

    def add(self, u: int, v: int, z: int, graphic: int) -> None:
        self.town.sketch.add(*self.place(u, v), z, graphic)

    def door(self, u: int, v: int, z: int) -> None:
        """In a wall that runs along u."""
        graphic = DOOR_IN_A_WALL_RUNNING_SOUTH if self._swapped else DOOR_IN_A_WALL_RUNNING_EAST
        self.town.doors.append(Lying(*self.place(u, v), z, graphic))

    def storey(self, width: int, depth: int, z: int, door: int | None) -> None:
        """Four walls, with a door in the first."""
        for u, v in _edge(1, 1, width, depth):
            if (u, v) == (door, 1):
                self.door(u, v, z)
            else:
                self.add(u, v, z, STONE_WALL)

    def partition(self, width: int, v: int, z: int) -> None:
        door = self.random.randint(3, width - 2)
        self.door(door, v, z)
        for u in range(2, width):
            if u != door:
                self.add(u, v, z, STONE_WALL)


def _house(lot: _Lot) -> None:
    width, depth = lot.random.randint(6, 11), lot.random.randint(9, 11)
    lot.storey(width, depth, 0, door=lot.random.randint(3, width - 2))
    lot.partition(width, 5, 0)


def _tall_house(lot: _Lot) -> None:
    """The stairs climb along the back wall, and upstairs a door leads to the front room."""
    width, depth = lot.random.randint(9, 11), lot.random.randint(9, 11)
    lot.storey(width, depth, 0, door=lot.random.randint(3, width - 2))
    lot.storey(width, depth, STOREY, door=None)
    lot.partition(width, 4, STOREY)
    for step in range(STOREY // _STAIR_HEIGHT):
        lot.add(3 + step, depth - 1, step * _STAIR_HEIGHT, STAIR)
    for u, v in product(range(1, width + 1), range(1, depth + 1)):
        if not (v == depth - 1 and 2 <= u <= 6):
            lot.add(u, v, STOREY, FLOOR)


def _sealed_room(lot: _Lot) -> None:
    width, depth = lot.random.randint(5, 11), lot.random.randint(5, 11)
    lot.storey(width, depth, 0, door=None)
    for u, v in product(range(1, width + 1), range(1, depth + 1)):
        lot.add(u, v, STOREY, FLOOR)
    lot.town.sealed.append(Spot(*lot.place(3, 3), 0))


def _maze(lot: _Lot) -> None:
    walls = set(product(range(1, LOT - 1), repeat=2)) - {(2, 1), (2, 2)}
    trail = [(2, 2)]
    while trail:
        u, v = trail[-1]
        ways = [(u + du, v + dv) for du, dv in ((2, 0), (0, 2), (-2, 0), (0, -2))]
        if ways := [way for way in ways if way in walls]:
            trail.append(lot.random.choice(ways))
            walls -= {trail[-1], ((u + trail[-1][0]) // 2, (v + trail[-1][1]) // 2)}
        else:
            trail.pop()
    for u, v in sorted(walls):
        lot.add(u, v, 0, STONE_WALL)


def _terrace(lot: _Lot) -> None:
    """One can jump off it anywhere, but get up only by its steps."""
    for u, v in product(range(2, 11), range(4, 11)):
        lot.add(u, v, 2 * _STAIR_HEIGHT, FLOOR)
    u = lot.random.randint(2, 10)
    lot.add(u, 2, 0, STAIR)
    lot.add(u, 3, _STAIR_HEIGHT, STAIR)


def _hill(lot: _Lot) -> None:
    sketch, steepness = lot.town.sketch, lot.random.randint(2, 5)
    inside = list(product(range(1, LOT - 1), repeat=2))
    for u, v in inside:
        z = steepness * (min(u, v, LOT - 1 - u, LOT - 1 - v) - 1)
        sketch.set_land(*lot.place(u, v), GRASS, z + lot.random.randint(0, 1) if z else 0)
    for u, v in lot.random.sample(inside, 18):
        lot.add(u, v, sketch.land(*lot.place(u, v)).z, TREE)


def _dig_river(sketch: Sketch, random: Random, west: int, north: int, lots: int) -> None:
    """Each of its two bridges has a step at either end."""
    for x, y in product(range(west, west + 5), range(north, north + lots * _PITCH + STREET)):
        sketch.set_land(x, y, WATER, -5 if x > west else 0)
    for row in random.sample(range(lots + 1), 2):
        first = north + row * _PITCH
        for y in range(first, first + random.randint(1, STREET)):
            sketch.add(west - 1, y, 0, STAIR)
            sketch.add(west + 5, y, 0, STAIR)
            for x in range(west, west + 5):
                sketch.add(x, y, _STAIR_HEIGHT, FLOOR)


def _edge(west: int, north: int, width: int, depth: int) -> Iterator[tuple[int, int]]:
    for x, y in product(range(west, west + width), range(north, north + depth)):
        if x in (west, west + width - 1) or y in (north, north + depth - 1):
            yield x, y
