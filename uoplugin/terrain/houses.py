"""Houses and ships: things that are sent as one item, and stand on the map as many statics."""

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from uoplugin.game.geometry import Tile
from uoplugin.protocol.from_shard.houses import Plane

REACH = 24
"""No part is farther than this from the centre. A castle's are up to 16 tiles away."""

_FIRST_FLOOR, _STOREY, _STOREYS = 7, 20, 4
_WITH_HEIGHTS, _WITH_PLACES, _GRID = range(3)


class Shape:
    """Its parts are not listed until somebody comes near."""

    def __init__(self, parts: Callable[[], Iterable[Tile]]) -> None:
        self._parts = parts

    @cached_property
    def by_place(self) -> dict[tuple[int, int], list[tuple[int, int]]]:
        found: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for x, y, z, graphic in self._parts():
            found.setdefault((x, y), []).append((z, graphic))
        return found


class House(NamedTuple):
    x: int
    y: int
    z: int
    shape: Shape

    def parts_at(self, x: int, y: int) -> list[Tile]:
        dx, dy = x - self.x, y - self.y
        if abs(dx) > REACH or abs(dy) > REACH:
            return []
        parts = self.shape.by_place.get((dx, dy), ())
        return [Tile(x, y, self.z + z, graphic) for z, graphic in parts]


def design_parts(planes: Iterable[Plane], foundation: Sequence[Tile]) -> Iterator[Tile]:
    """They take the place of the foundation's own parts, which give the grids their size."""
    if not foundation:
        return
    west, north = min(part.x for part in foundation), min(part.y for part in foundation)
    depth = max(part.y for part in foundation) - north + 1
    for plane in planes:
        yield from (part for part in _parts(plane, west, north, depth) if part.graphic)


def _parts(plane: Plane, west: int, north: int, depth: int) -> Iterator[Tile]:
    def records(layout: str) -> Iterator[tuple[int, ...]]:
        size = struct.calcsize(layout)
        return struct.iter_unpack(layout, plane.data[: len(plane.data) // size * size])

    z = _FIRST_FLOOR + (plane.level - 1) % _STOREYS * _STOREY if plane.level else 0
    if plane.mode == _WITH_HEIGHTS:
        yield from (Tile(x, y, z, graphic) for graphic, x, y, z in records(">Hbbb"))
    elif plane.mode == _WITH_PLACES:
        yield from (Tile(x, y, z, graphic) for graphic, x, y in records(">Hbb"))
    elif plane.mode == _GRID:
        if not plane.level:  # The ground has a row more, for the front steps.
            depth += 1
        elif plane.level <= _STOREYS:  # Floors lie inside the north and west walls.
            west, north, depth = west + 1, north + 1, max(depth - 1, 1)
        for number, (graphic,) in enumerate(records(">H")):
            yield Tile(west + number // depth, north + number % depth, z, graphic)
