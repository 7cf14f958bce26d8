"""Tiles, directions and distances."""

from enum import IntEnum
from typing import NamedTuple, Protocol


class Located(Protocol):
    """Anything that has a place on the map."""

    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...


class Direction(IntEnum):
    """A compass point, numbered as on the wire. North is towards smaller y."""

    NORTH = 0
    NORTHEAST = 1
    EAST = 2
    SOUTHEAST = 3
    SOUTH = 4
    SOUTHWEST = 5
    WEST = 6
    NORTHWEST = 7

    def turned(self, eighths: int) -> "Direction":
        """The direction so many eighths of a circle clockwise."""
        return Direction((self + eighths) % 8)


DIRECTIONS = tuple(Direction(byte & 7) for byte in range(256))
"""By the byte on the wire, which is far quicker than calling the enum."""
OFFSETS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Place(NamedTuple):
    """A tile."""

    x: int
    y: int

    def toward(self, direction: int, tiles: int = 1) -> "Place":
        dx, dy = OFFSETS[direction]
        return Place(self.x + dx * tiles, self.y + dy * tiles)


class Spot(NamedTuple):
    """A tile, and the height at which one stands on it."""

    x: int
    y: int
    z: int

    @property
    def place(self) -> Place:
        return Place(self.x, self.y)


class Tile(NamedTuple):
    """Ground to aim at: the land, or with a `graphic` something that stands on the map."""

    x: int
    y: int
    z: int
    graphic: int = 0


def distance(a: Located, b: Located) -> int:
    """Steps between two places, as the server counts range: a diagonal is one."""
    dx, dy = abs(a.x - b.x), abs(a.y - b.y)
    return dx if dx > dy else dy  # `max` would double the cost


def direction_to(origin: Located, goal: Located) -> Direction:
    """The compass point nearest to the line from `origin` to `goal`; north if they coincide."""
    dx, dy = goal.x - origin.x, goal.y - origin.y
    east = (dx > 0) - (dx < 0) if 5 * abs(dx) > 2 * abs(dy) else 0
    south = (dy > 0) - (dy < 0) if 5 * abs(dy) > 2 * abs(dx) else 0
    return Direction(OFFSETS.index((east, south))) if east or south else Direction.NORTH
