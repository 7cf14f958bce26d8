"""The chart's squares cut into regions, in each of which every tile leads to every other."""

from collections.abc import Callable, Iterable
from itertools import product

from uoplugin.game.geometry import Place, Spot
from uoplugin.terrain.chart import SIDE, Chart
from uoplugin.terrain.moves import Goal
from uoplugin.terrain.pace import Work

_ALL = (1 << SIDE * SIDE) - 1
_NORTH_ROW = (1 << SIDE) - 1
_WEST_COLUMN = _ALL // _NORTH_ROW
_LAST_COLUMN, _LAST_ROW = SIDE - 1, SIDE * (SIDE - 1)

Region = tuple[int, int, int]
"""The column and row of its square, and its number there."""
Gateway = tuple[int, int, Region]
"""The x and y of a tile in the middle of a border, and the region that it leads into."""


class Regions:
    def __init__(
        self, chart: Chart, over_walls: bool, opened: Iterable[Place], shut: Iterable[Place]
    ) -> None:
        """`opened` and `shut` are tiles that are known to be other than the chart shows them."""
        self._chart, self._over_walls = chart, over_walls
        self._opened, self._shut = _by_square(opened), _by_square(shut)
        self._found: dict[tuple[int, int], tuple[int, ...]] = {}

    def tiles(self, column: int, row: int) -> Work[int]:
        square = yield from self._chart.square(column, row)
        bits = square.passable if self._over_walls else square.open
        if (column, row) in self._opened:
            bits |= self._opened[column, row]
        return bits & ~self._shut[column, row] if (column, row) in self._shut else bits

    def around(self, goal: Goal) -> Work[list[Region]]:
        """Those that have a tile in the goal's margin."""
        found = []
        for square in _squares_around(goal):
            found += [
                region for region, _ in (yield from self._split(square, box_in(*square, goal)))
            ]
        return found

    def tester(self, goal: Goal) -> Work[Callable[[Spot], bool]]:
        """Tells whether a spot within the goal's margin is on an open tile."""
        rooms = {}
        for square in _squares_around(goal):
            rooms[square] = yield from self.tiles(*square)
        return lambda at: bool(
            rooms[at.x // SIDE, at.y // SIDE] >> at.y % SIDE * SIDE + at.x % SIDE & 1
        )

    def meets(self, region: Region, goal: Goal) -> bool:
        return bool(self._bits(region) & box_in(region[0], region[1], goal))

    def gateways(self, region: Region) -> Work[list[Gateway]]:
        """To its four neighbours: a diagonal step needs both straight ways to be open anyway."""
        (column, row, _), bits = region, self._bits(region)
        borders = {
            (column + 1, row): bits >> _LAST_COLUMN & _WEST_COLUMN,
            (column - 1, row): (bits & _WEST_COLUMN) << _LAST_COLUMN,
            (column, row + 1): bits >> _LAST_ROW,
            (column, row - 1): (bits & _NORTH_ROW) << _LAST_ROW,
        }
        found = []
        for square, border in borders.items():
            for beyond, crossing in (yield from self._split(square, border)) if border else ():
                middle = (_lowest(crossing) + crossing.bit_length() - 1) // 2
                y, x = divmod(middle + _lowest(crossing >> middle), SIDE)
                found.append((square[0] * SIDE + x, square[1] * SIDE + y, beyond))
        yield 10 + 4 * len(found)
        return found

    def _bits(self, region: Region) -> int:
        return self._found[region[0], region[1]][region[2]]

    def _split(self, square: tuple[int, int], tiles: int) -> Work[list[tuple[Region, int]]]:
        """The regions that these tiles lie in, each with its share of them."""
        room = yield from self.tiles(*square)
        tiles &= room
        shares = []
        number, known = 0, self._found.get(square, ())
        while tiles:
            if number == len(known):
                known = self._found[square] = (*known, (yield from _flood(tiles & -tiles, room)))
            if share := tiles & known[number]:
                shares.append(((*square, number), share))
                tiles ^= share
            number += 1
        return shares


def box_in(column: int, row: int, goal: Goal) -> int:
    """The tiles of a square that are within the goal's margin."""
    x, y = goal.x - column * SIDE, goal.y - row * SIDE
    west, east = max(x - goal.within, 0), min(x + goal.within + 1, SIDE)
    north, south = max(y - goal.within, 0), min(y + goal.within + 1, SIDE)
    if west >= east or north >= south:
        return 0
    rows = _WEST_COLUMN >> SIDE * (SIDE - south + north) << SIDE * north
    return rows * ((1 << east) - (1 << west))


def _by_square(places: Iterable[Place]) -> dict[tuple[int, int], int]:
    squares: dict[tuple[int, int], int] = {}
    for x, y in places:
        square = x // SIDE, y // SIDE
        squares[square] = squares.get(square, 0) | 1 << y % SIDE * SIDE + x % SIDE
    return squares


def _squares_around(goal: Goal) -> Iterable[tuple[int, int]]:
    x, y, _, within, _ = goal
    columns, rows = (range((at - within) // SIDE, (at + within) // SIDE + 1) for at in (x, y))
    return product(columns, rows)


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _flood(reached: int, room: int) -> Work[int]:
    """It strides 1, 2, 4 and 8 tiles each way, wherever all the tiles between are open."""
    if room == _ALL:
        return room
    strides = []
    for shift, clear in (1, room & room << 1 & ~_WEST_COLUMN), (SIDE, room & room << SIDE):
        for _ in range(4):
            strides.append((shift, clear))
            shift, clear = 2 * shift, clear & clear << shift
    before = 0
    while reached != before:
        before = reached
        for shift, clear in strides:
            reached |= reached << shift & clear | (reached & clear) >> shift
        yield 8
    return reached
