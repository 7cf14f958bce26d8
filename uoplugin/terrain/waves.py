"""The shortest way over a few squares of the chart, found for all their tiles at once."""

from collections.abc import Sequence
from itertools import product

from uoplugin.game.geometry import OFFSETS, Place
from uoplugin.terrain.chart import SIDE
from uoplugin.terrain.moves import Goal
from uoplugin.terrain.pace import Work
from uoplugin.terrain.regions import Regions, box_in

_ROW_BYTES = SIDE // 8
_BITS_A_MICROSECOND = 2_000


def shortest_way(
    regions: Regions, start: Place, facing: int | None, goal: Goal, by: Sequence[Place]
) -> Work[list[int] | None]:
    """Directions, with few turns. It looks in the rectangle of squares that holds `by`."""
    window = _Window([start, *by])
    rooms = []
    for square in window.squares:
        rooms.append((yield from regions.tiles(*square)))
    room = window.join(rooms)
    wave = room & window.join([box_in(*square, goal) for square in window.squares])
    width, at = window.width, window.bit_of(start)
    # A diagonal step needs all four tiles of a two-by-two; each is marked at its first tile.
    wide = room & room >> 1
    wide &= wide >> width
    waves, unreached, origin = [], room ^ wave, 1 << at
    while not wave & origin:
        if not wave:
            return None
        waves.append(wave)
        beside = wave | wave >> 1
        across = (beside | beside >> width) & wide
        across |= across << 1
        wave = (beside | wave >> width | wave << 1 | across | (wave | across) << width) & unreached
        unreached ^= wave
        yield 2 + room.bit_length() // _BITS_A_MICROSECOND
    return (yield from _descend(waves, at, facing, room, width))


def _descend(
    waves: list[int], at: int, facing: int | None, room: int, width: int
) -> Work[list[int]]:
    """Every step is to the next wave in. Of such steps it takes the longest straight run."""
    size = room.bit_length() // 8 + width
    open_tiles = room.to_bytes(size, "little")

    def is_open(bit: int) -> int:
        return bit >= 0 and open_tiles[bit >> 3] >> (bit & 7) & 1

    def run_from(bit: int, direction: int) -> int:
        (dx, dy), length = OFFSETS[direction], 0
        dy *= width
        while length < len(waves) and is_open(bit + dx) and is_open(bit + dy):
            bit += dx + dy
            if not (is_open(bit) and waves[-1 - length] >> bit & 1):
                break
            length += 1
        return length

    directions: list[int] = []
    while waves:
        runs = [run_from(at, direction) for direction in range(8)]
        if facing is None or not runs[facing]:
            facing = runs.index(max(runs))
        directions += [facing] * runs[facing]
        at += (OFFSETS[facing][0] + OFFSETS[facing][1] * width) * runs[facing]
        del waves[-runs[facing] :]
        yield 12 + sum(runs)
    return directions


class _Window:
    """Squares side by side as one number, with shut tiles between the rows."""

    def __init__(self, places: Sequence[Place]) -> None:
        columns, rows = ([at // SIDE for at in each] for each in zip(*places, strict=True))
        self._columns, self._rows = (range(min(each), max(each) + 1) for each in (columns, rows))
        self.squares = list(product(self._columns, self._rows))
        self._stride = len(self._columns) * _ROW_BYTES + 1
        self.width = 8 * self._stride

    def bit_of(self, place: Place) -> int:
        return (place.y - self._rows[0] * SIDE) * self.width + place.x - self._columns[0] * SIDE

    def join(self, squares: Sequence[int]) -> int:
        stride = self._stride
        joined = bytearray(len(self._rows) * SIDE * stride)
        for (column, row), bits in zip(self.squares, squares, strict=True):
            if bits:
                data = bits.to_bytes(SIDE * _ROW_BYTES, "little")
                first = self.bit_of(Place(column * SIDE, row * SIDE)) // 8
                for byte in range(_ROW_BYTES):
                    joined[first + byte : first + SIDE * stride : stride] = data[byte::_ROW_BYTES]
        return int.from_bytes(joined, "little")
