"""A made-up facet of full size, with seas, mountain ranges, forests, rivers and towns."""

import math
from itertools import product
from random import Random

from tests.terrain.made_up_towns import LOT, STREET, Town, build_town
from uoplugin.game.geometry import Place
from uoplugin.practice.countryside_tiles import FLOOR, ROCK, TREE, WATER, tile_data
from uoplugin.terrain.facet import BLOCK, LAND_CELL, LAND_HEADER, STATIC_RECORD
from uoplugin.terrain.sketch import GRASS, Sketch

LAND_SHARE = 0.5
RIVERS, RIVER_WIDTH, BETWEEN_BRIDGES = 60, 7, 500
TOWNS, LOTS = 40, 8
TREE_SHARES = (0.01, 0.08, 0.18)
"""Of the tiles of a plain, a wood and a forest. Each tree has leaves, and there are plants too."""
LEAVES, PLANTS = 0xCCE, range(0xC83, 0xC95)
SOILS = (GRASS, 4, 5, 6, 0xC4, 0xC5, 0x11A, 0x231, 0x3C1, 0x637)

_CELLS = list(product(range(BLOCK), repeat=2))
Field = list[list[float]]


class Continents(Sketch):
    def __init__(self, seed: int) -> None:
        super().__init__(tile_data(), land_id=WATER, z=-5)
        self._random = Random(seed)
        self._columns, self._rows = self.width // BLOCK, self.height // BLOCK
        self._raise_land()
        for _ in range(RIVERS):
            self._dig_river()
        self.towns = [self._found_town() for _ in range(TOWNS)]

    def _raise_land(self) -> None:
        random = self._random
        altitude, ridges = self._noise(150, octaves=7), self._noise(110, octaves=6)
        passes, damp = self._noise(60, octaves=2), self._noise(40, octaves=3)
        samples = sorted(each for column in altitude[::8] for each in column[::8])
        sea_level = samples[int(len(samples) * (1 - LAND_SHARE))]
        stock = [[self._block_of(share) for _ in range(200)] for share in TREE_SHARES]
        for x, y in product(range(self._columns), range(self._rows)):
            corners = (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
            dry = [altitude[x][y] - sea_level for x, y in corners]
            if max(dry) < 0:
                continue
            low = [abs(ridges[x][y]) - 0.1 - 0.25 * passes[x][y] for x, y in corners]
            land, statics = random.choice(stock[(damp[x][y] > -0.15) + (damp[x][y] > 0.2)])
            self._land[x, y], self._statics[x, y] = bytearray(land), statics
            if min(dry) < 0 or min(low) < 0:
                del self._statics[x, y]
                for dx, dy in _CELLS:
                    if _between(dry, dx, dy) < 0:
                        self.set_land(x * BLOCK + dx, y * BLOCK + dy, WATER, -5)
                    elif _between(low, dx, dy) < 0:
                        self.set_land(x * BLOCK + dx, y * BLOCK + dy, ROCK, random.randrange(40))

    def _block_of(self, trees: float) -> tuple[bytes, bytes]:
        random, land, statics = self._random, bytes(LAND_HEADER), b""
        for y, x in _CELLS:
            z = random.randrange(4)
            land += LAND_CELL.pack(random.choice(SOILS), z)
            if random.random() < trees:
                statics += STATIC_RECORD.pack(TREE, x, y, z) + STATIC_RECORD.pack(LEAVES, x, y, z)
            elif random.random() < 0.08:
                statics += STATIC_RECORD.pack(random.choice(PLANTS), x, y, z)
        return land, statics

    def _noise(self, blocks: float, octaves: int) -> Field:
        """A value for each corner of a block, whose widest swells are so many blocks across."""
        field = [[0.0] * (self._rows + 1) for _ in range(self._columns + 1)]
        for octave in range(octaves):
            span, weight = blocks / 2**octave, 0.5**octave
            ys = [divmod(y / span, 1) for y in range(self._rows + 1)]
            lines = []
            for _ in range(int(self._columns / span) + 2):
                knots = [self._random.uniform(-weight, weight) for _ in range(int(ys[-1][0]) + 2)]
                lines.append([knots[int(n)] * (1 - f) + knots[int(n) + 1] * f for n, f in ys])
            for x, column in enumerate(field):
                n, f = divmod(x / span, 1)
                west, east = lines[int(n)], lines[int(n) + 1]
                column[:] = [
                    v + a + (b - a) * f for v, a, b in zip(column, west, east, strict=True)
                ]
        return field

    def _dig_river(self) -> None:
        """It winds from somewhere inland to the sea, or to the edge of the map."""
        random, half = self._random, RIVER_WIDTH // 2
        x, y = map(float, self._inland())
        course = heading = random.uniform(0, math.tau)
        places = []
        while 16 < x < self.width - 16 and 16 < y < self.height - 16 and len(places) < 2_500:
            places.append(Place(int(x), int(y)))
            if (int(x) // BLOCK, int(y) // BLOCK) not in self._land:
                break
            heading += random.gauss(0, 0.08) + (course - heading) * 0.01
            x, y = x + math.cos(heading), y + math.sin(heading)
        square = list(product(range(-half, half + 1), repeat=2))
        for x, y in {(at.x + dx, at.y + dy) for at in places for dx, dy in square}:
            self._statics.pop((x // BLOCK, y // BLOCK), None)
            self.set_land(x, y, WATER, -5)
        for n in range(random.randrange(5, BETWEEN_BRIDGES), len(places), BETWEEN_BRIDGES):
            here, before = places[n], places[n - 5]
            runs_south = abs(here.y - before.y) > abs(here.x - before.x)
            for along, across in product(range(-12, 13), range(2)):
                dx, dy = (along, across) if runs_south else (across, along)
                self.add(here.x + dx, here.y + dy, 2, FLOOR)

    def _found_town(self) -> Town:
        corner, size = self._inland(), LOTS * (LOT + STREET) + STREET
        for x, y in product(range(corner.x, corner.x + size), range(corner.y, corner.y + size)):
            self._statics.pop((x // BLOCK, y // BLOCK), None)
            self.set_land(x, y, GRASS)
        return build_town(self, self._random, corner, LOTS)

    def _inland(self) -> Place:
        while True:
            x, y = (self._random.randrange(200, size - 200) for size in (self.width, self.height))
            if self.land(x, y).id in SOILS:
                return Place(x, y)


def _between(corners: list[float], dx: int, dy: int) -> float:
    north = corners[0] + (corners[1] - corners[0]) * dx / BLOCK
    south = corners[2] + (corners[3] - corners[2]) * dx / BLOCK
    return north + (south - north) * dy / BLOCK
