"""One map: its land and its statics, which are kept in blocks of 8 by 8 tiles as in the files."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Container
from copy import copy
from functools import lru_cache, partial
from typing import NamedTuple, Self

from uoplugin.game.geometry import Place, Tile, distance
from uoplugin.terrain.column import Column, Piece, Slope, slope_of
from uoplugin.terrain.moves import Sliced
from uoplugin.terrain.tile_data import HOLES, TileData

BLOCK = 8
LAND_HEADER = 4
LAND_CELL = struct.Struct("<Hb")
"""Id and height. A block has a header that means nothing, then its cells row by row."""
LAND_BLOCK_SIZE = LAND_HEADER + BLOCK * BLOCK * LAND_CELL.size
STATIC_RECORD = struct.Struct("<HBBb2x")
"""Graphic, x and y within the block, and height. The hue follows."""

_KEPT_BLOCKS = 256
_KEPT_BARE_COLUMNS = 256
_LAND_BLOCK = struct.Struct(f"<{LAND_HEADER}x" + "Hb" * BLOCK * BLOCK)


class Land(NamedTuple):
    id: int
    z: int


class _Block(NamedTuple):
    land: tuple[int, ...]
    """Ids and heights in turn."""
    statics: dict[int, tuple[tuple[int, int], ...]]
    """Graphics and heights, by the cell's number."""
    columns: dict[int, Column]


_NOWHERE = Column(TileData(), min(HOLES), Slope(0, 0, 0))
_OFF_THE_MAP = _Block((0, 0) * BLOCK * BLOCK, {}, dict.fromkeys(range(BLOCK * BLOCK), _NOWHERE))


class Facet(ABC):
    def __init__(self, width: int, height: int, tile_data: TileData) -> None:
        self.width, self.height = width, height
        self.tile_data = tile_data
        self.revision = 0
        """Goes up when the map changes."""
        self.charted: dict[tuple[int, int], tuple[int, int]] = {}
        """Kept for `Chart`."""
        self._blocks: dict[int, _Block] = {}
        self._bare_column = lru_cache(_KEPT_BARE_COLUMNS)(partial(Column, tile_data))
        """Open ground is much alike, so its tiles share their columns."""

    @abstractmethod
    def land_blocks(self, block_x: int, block_y: int, count: int) -> bytes:
        """So many blocks from this one southward, all of them on the map."""

    @abstractmethod
    def static_blocks(self, block_x: int, block_y: int, count: int) -> list[bytes]:
        """The records of each of those blocks."""

    def apart(self) -> Self:
        """The same map for another thread, which may not share what has been worked out."""
        twin = copy(self)
        twin.charted, twin._blocks = {}, {}
        return twin

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def land(self, x: int, y: int) -> Land:
        """The height is that of the tile's north-west corner."""
        at = 2 * _cell(x, y)
        return Land(*self._block(x, y).land[at : at + 2])

    def slope(self, x: int, y: int) -> Slope:
        if x & 7 < 7 and y & 7 < 7:
            land, at = self._block(x, y).land, 2 * _cell(x, y) + 1
            return slope_of(land[at], land[at + 2], land[at + 16], land[at + 18])
        corners = (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
        return slope_of(*[self._block(x, y).land[2 * _cell(x, y) + 1] for x, y in corners])

    def statics(self, x: int, y: int) -> list[Tile]:
        found = self._block(x, y).statics.get(_cell(x, y), ())
        return [Tile(x, y, z, graphic) for graphic, z in found]

    def nearest_static(
        self, graphics: Container[int], to: Place, reach: int
    ) -> Sliced[Tile | None]:
        west, east = max(to.x - reach, 0) >> 3, min(to.x + reach, self.width - 1) >> 3
        north, south = max(to.y - reach, 0) >> 3, min(to.y + reach, self.height - 1) >> 3
        found = []
        for block_x in range(west, east + 1) if north <= south else ():
            strip = self.static_blocks(block_x, north, south - north + 1)
            found += [
                Tile(block_x * BLOCK + x, block_y * BLOCK + y, z, graphic)
                for block_y, records in enumerate(strip, north)
                for graphic, x, y, z in STATIC_RECORD.iter_unpack(records)
                if graphic in graphics
            ]
            yield
        near = (tile for tile in found if distance(to, tile) <= reach)
        return min(near, key=lambda tile: distance(to, tile), default=None)

    def column(self, x: int, y: int) -> Column:
        block, cell = self._block(x, y), _cell(x, y)
        column = block.columns.get(cell)
        if column is None:
            data = self.tile_data
            pieces = [Piece(z, data.static(graphic)) for graphic, z in block.statics.get(cell, ())]
            land = block.land[2 * cell], self.slope(x, y)
            column = Column(data, *land, pieces) if pieces else self._bare_column(*land)
            block.columns[cell] = column
        return column

    def _changed(self) -> None:
        self.revision += 1
        self._blocks.clear()
        self.charted.clear()

    def _block(self, x: int, y: int) -> _Block:
        key = (x >> 3 << 16) + (y >> 3)
        block = self._blocks.get(key)
        if block is None:
            if len(self._blocks) >= _KEPT_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
            block = self._blocks[key] = self._read(x, y)
        return block

    def _read(self, x: int, y: int) -> _Block:
        if not self.contains(x, y):
            return _OFF_THE_MAP
        statics: dict[int, tuple[tuple[int, int], ...]] = {}
        (records,) = self.static_blocks(x >> 3, y >> 3, 1)
        for graphic, dx, dy, z in STATIC_RECORD.iter_unpack(records):
            cell = _cell(dx, dy)
            statics[cell] = (*statics.get(cell, ()), (graphic, z))
        return _Block(_LAND_BLOCK.unpack(self.land_blocks(x >> 3, y >> 3, 1)), statics, {})


def _cell(x: int, y: int) -> int:
    return (y & 7) << 3 | x & 7
