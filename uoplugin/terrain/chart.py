"""The map as one bit to a tile: whether there is room to stand on it.

Land can always be stepped onto from the land beside it, since the two share a corner. So the bits
say nearly all that a long route needs, and a square of them is one number that Python shifts and
masks at once. They know nothing of heights, so each step is checked by the rule afterwards.
"""

from array import array
from typing import NamedTuple

from uoplugin.terrain.column import PERSON_HEIGHT, SOLID, Column, Piece, Slope
from uoplugin.terrain.facet import BLOCK, LAND_BLOCK_SIZE, LAND_HEADER, STATIC_RECORD, Facet
from uoplugin.terrain.pace import Work
from uoplugin.terrain.tile_data import BRIDGE, HOLES, IMPASSABLE, TileData, TileInfo

SIDE = 64
"""Of a square. A tile's bit is `y * SIDE + x`."""

_STRIPS = SIDE // BLOCK
_SHUT, _OPEN, _OVER_A_WALL = 0, 1, 2
_OPEN_DIGITS, _ANY_DIGITS = (bytes.maketrans(b"\0\1\2", digits) for digits in (b"010", b"011"))
_ONLY = [bytes(value) + b"\1" + bytes(255 - value) for value in range(256)]
_SHAPE_FLAGS = SOLID | BRIDGE
_PIECE_BITS, _Z_BITS, _Z_ZERO = 29, 9, 256
_HOLE, _PLAIN_LAND, _LEVEL = min(HOLES), 3, Slope(0, 0, 0)


class Square(NamedTuple):
    open: int
    """Tiles with room at about the level of the ground."""
    passable: int
    """Those, and tiles with room only on top of a wall, which a route seldom needs."""


class Chart:
    """It reads each square when first asked, and the facet keeps what has been read."""

    def __init__(self, facet: Facet) -> None:
        self.facet = facet
        self._walkable: dict[int, bytes] = {}
        self._shapes: dict[int, int] = {}
        self._verdicts: dict[int, int] = {}

    def square(self, column: int, row: int) -> Work[Square]:
        facet = self.facet
        if not facet.contains(column * SIDE, row * SIDE):
            return Square(0, 0)
        if (column, row) not in facet.charted:
            facet.charted[column, row] = yield from self._read(column * _STRIPS, row * _STRIPS)
        return Square(*facet.charted[column, row])

    def _read(self, block_x: int, block_y: int) -> Work[tuple[int, int]]:
        """Until they are packed, tiles are in the files' order: in strips eight tiles wide."""
        facet = self.facet
        strips = range(block_x, min(block_x + _STRIPS, facet.width // BLOCK))
        count = min(_STRIPS, facet.height // BLOCK - block_y)
        # Past the edge of the map there are holes.
        beyond = bytes(LAND_HEADER) + bytes([_HOLE, 0, 0]) * BLOCK**2
        padding = beyond * (_STRIPS - count)
        land = bytearray().join([facet.land_blocks(x, block_y, count) + padding for x in strips])
        land += beyond * _STRIPS * (_STRIPS - len(strips))
        for left in range(LAND_HEADER):
            del land[:: LAND_BLOCK_SIZE - left]
        tiles = yield from self._walkable_land(land[0::3], land[1::3])
        heights = array("b", land[2::3])
        for strip, x in enumerate(strips):
            blocks = facet.static_blocks(x, block_y, count)
            yield self._add_statics(blocks, strip * SIDE * BLOCK, tiles, heights)
        street = _pack(tiles, _OPEN_DIGITS)
        return street, _pack(tiles, _ANY_DIGITS) if _OVER_A_WALL in tiles else street

    def _walkable_land(self, lows: bytearray, highs: bytearray) -> Work[bytearray]:
        """`translate` looks up one byte, so the ids are taken by their high byte in turn."""
        walkable, left = 0, highs
        while left:
            high, left = left[0], left.translate(None, bytes(left[:1]))
            if high not in self._walkable:
                ids, data = range(high << 8, high + 1 << 8), self.facet.tile_data
                shut = (each in HOLES or data.land(each).flags & IMPASSABLE for each in ids)
                self._walkable[high] = bytes(not each for each in shut)
                yield 300
            these = int.from_bytes(highs.translate(_ONLY[high]))
            walkable |= these & int.from_bytes(lows.translate(self._walkable[high]))
            yield 20
        yield 50
        return bytearray(walkable.to_bytes(len(lows)))

    def _add_statics(
        self, blocks: list[bytes], first: int, tiles: bytearray, heights: "array[int]"
    ) -> int:
        """Each tile's statics are made into one number, since few tiles are unlike all others."""
        shapes, verdicts, cost = self._shapes, self._verdicts, 4
        stacks: dict[int, int] = {}
        for records in blocks:
            cost += len(records) >> 6
            for graphic, x, y, z in STATIC_RECORD.iter_unpack(records):
                shape = shapes.get(graphic)
                if shape is None:
                    info = self.facet.tile_data.static(graphic)
                    shape = (info.flags & _SHAPE_FLAGS) << 8 | info.height
                    shape = shapes[graphic] = shape << _Z_BITS if info.flags & SOLID else 0
                    cost += 2
                if shape:
                    tile = first + (y & 7) * BLOCK + (x & 7)
                    piece = shape + z - heights[tile] + _Z_ZERO
                    stacks[tile] = stacks[tile] << _PIECE_BITS | piece if tile in stacks else piece
            first += BLOCK * BLOCK
        for tile, stack in stacks.items():
            stack = stack << 1 | tiles[tile]
            if stack not in verdicts:
                verdicts[stack] = _judge(stack)
                cost += 6
            tiles[tile] = verdicts[stack]
        return cost + (len(stacks) >> 2)


def _judge(stack: int) -> int:
    """As if the land were level, at the height of its own corner."""
    stack, walkable = divmod(stack, 2)
    pieces = []
    while stack:
        stack, piece = divmod(stack, 1 << _PIECE_BITS)
        shape, z = divmod(piece, 1 << _Z_BITS)
        pieces.append(Piece(z - _Z_ZERO, TileInfo(*divmod(shape, 1 << 8))))
    footings = Column(TileData(), _PLAIN_LAND if walkable else _HOLE, _LEVEL, pieces).footings
    if not footings:
        return _SHUT
    floors = [z + info.rise for z, info, *_ in pieces if not info.flags & IMPASSABLE]
    level, lowest = footings[0][0], 0 if walkable else min(floors)
    walled = any(info.flags & IMPASSABLE and z < level for z, info, *_ in pieces)
    return _OVER_A_WALL if walled and level >= lowest + PERSON_HEIGHT else _OPEN


def _pack(tiles: bytearray, digits: bytes) -> int:
    strips = int(tiles.translate(digits)[::-1], 2).to_bytes(len(tiles) // 8, "little")
    rows = bytearray(len(strips))
    for strip in range(_STRIPS):
        rows[strip::_STRIPS] = strips[strip * SIDE : (strip + 1) * SIDE]
    return int.from_bytes(rows, "little")
