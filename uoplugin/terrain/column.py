"""The server's rule for a step, as far as it concerns one tile and all that stands on it.

It follows `FastMovementImpl`, which ServUO puts in force, for a player who walks or rides.
"""

from collections.abc import Sequence
from typing import NamedTuple

from uoplugin.terrain.tile_data import BRIDGE, HOLES, IMPASSABLE, SURFACE, TileData, TileInfo

PERSON_HEIGHT = 16
STEP_HEIGHT = 2
SOLID = IMPASSABLE | SURFACE
_SKY = 1_000


class Slope(NamedTuple):
    """The heights of a tile of land."""

    low: int
    middle: int
    """Where one stands."""
    high: int


def slope_of(own: int, east: int, south: int, southeast: int) -> Slope:
    """A tile's corners are at its own height and at those of three neighbours."""
    across = east + south if abs(own - southeast) > abs(east - south) else own + southeast
    return Slope(min(own, east, south, southeast), across // 2, max(own, east, south, southeast))


class Piece(NamedTuple):
    """Something that stands on a tile."""

    z: int
    info: TileInfo
    bears: bool = True
    """One cannot step onto an item that could be picked up."""
    blocks: bool = True
    """A door does not block a ghost."""


class Column:
    """A tile, worked out once so that each step onto or off it is a few comparisons."""

    __slots__ = ("_land", "_supports", "footings")

    def __init__(
        self, tile_data: TileData, land_id: int, slope: Slope, pieces: Sequence[Piece] = ()
    ) -> None:
        hole = land_id in HOLES
        self._land = None if hole or tile_data.land(land_id).flags & IMPASSABLE else slope
        footings = [(slope.middle, slope.low, _SKY)] if self._land else []
        supports, solids = [], []
        for z, info, bears, blocks in pieces:
            top = z + info.rise
            if info.flags & SOLID and blocks:
                solids.append((z, top))
            if info.flags & SURFACE:
                supports.append((z, top, z + info.height))
            if info.flags & SOLID == SURFACE and bears:
                buried = not hole and slope.middle > max(top, z + min(info.height, STEP_HEIGHT))
                sill = z if info.flags & BRIDGE else top
                footings.append((top, sill, slope.low if buried else _SKY))
        if pieces:
            footings = _with_headroom(footings, solids)
        self._supports = tuple(supports)
        self.footings = tuple(footings)
        """From the lowest up: where one would stand, the edge to be climbed, and the ceiling."""

    def leave(self, z: int) -> tuple[int, int]:
        """The base of what one stands on at this height, and the highest edge within reach."""
        land = self._land
        base, standing, high = land if land and z >= land.middle else (z, -_SKY, z)
        for bottom, top, full_top in self._supports:
            if standing <= top <= z:
                base, standing, high = bottom, top, max(high, full_top)
        return base, max(high, z) + STEP_HEIGHT

    def enter(self, z: int, base: int, reach: int) -> int | None:
        """Where a step from this height lands: on the nearest footing, or the lower of two."""
        best = None
        for level, sill, ceiling in self.footings:
            fits = sill <= reach and base + PERSON_HEIGHT <= ceiling
            if fits and (best is None or abs(level - z) < abs(best - z)):
                best = level
        return best


def _with_headroom(
    footings: list[tuple[int, int, int]], solids: list[tuple[int, int]]
) -> list[tuple[int, int, int]]:
    usable = []
    for level, sill, ceiling in sorted(footings):
        for bottom, top in solids:
            if top > level and bottom < ceiling:
                ceiling = bottom
        if level + PERSON_HEIGHT <= ceiling:
            usable.append((level, sill, ceiling))
    return usable
