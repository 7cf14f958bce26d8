"""Ground on which the chart misleads: what a route needs lies over or under something else."""

from itertools import product
from random import Random

from uoplugin.game.geometry import Spot
from uoplugin.practice.countryside_tiles import FLOOR, ROCK, STAIR, STONE_WALL, WATER, tile_data
from uoplugin.terrain.sketch import GRASS, Sketch

HOLE = 2


def box(west, north, east, south):
    return list(product(range(west, east + 1), range(north, south + 1)))


def rim(west, north, east, south):
    return [
        (x, y) for x, y in box(west, north, east, south) if x in (west, east) or y in (north, south)
    ]


def build(sketch, tiles, z, graphic):
    for x, y in tiles:
        sketch.add(x, y, z, graphic)


def lay(sketch, tiles, land, z=0):
    for x, y in tiles:
        sketch.set_land(x, y, land, z)


def flight(sketch, x, y, z, dx=1):
    """Four stairs that rise by a storey. Gives the tiles over which there can be no floor."""
    for n in range(4):
        sketch.add(x + dx * n, y, z + 5 * n, STAIR)
    return {(x + dx * n, y) for n in range(4)}


def passages(cells, seed):
    """The tiles of a maze that is one tile wide, with a cell at every second tile."""
    random, opened, trail = Random(seed), {(0, 0)}, [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [(x + dx, y + dy) for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))]
        ways = [w for w in ways if w not in opened and min(w) >= 0 and max(w) < 2 * cells]
        if not ways:
            trail.pop()
            continue
        trail.append(to := random.choice(ways))
        opened |= {to, ((x + to[0]) // 2, (y + to[1]) // 2)}
    return opened


def dungeon(cells=70, seed=1):
    sketch = Sketch(tile_data(), (320, 320), ROCK)
    lay(sketch, [(30 + x, 30 + y) for x, y in passages(cells, seed)], GRASS)
    return sketch, Spot(30, 30, 0), Spot(28 + 2 * cells, 28 + 2 * cells, 0)


def maze_on_a_roof(cells=50, seed=1):
    """Over open ground, so that the chart shows none of its walls."""
    sketch, way = Sketch(tile_data(), (320, 320)), passages(cells, seed)
    flight(sketch, 26, 30, 0)
    tiles = box(30, 30, 28 + 2 * cells, 28 + 2 * cells)
    build(sketch, tiles, 20, FLOOR)
    build(sketch, [(x, y) for x, y in tiles if (x - 30, y - 30) not in way], 20, STONE_WALL)
    return sketch, Spot(200, 200, 0), Spot(28 + 2 * cells, 28 + 2 * cells, 20)


def castle(side=80):
    """Three floors, with the gate and each flight of stairs at opposite ends."""
    sketch, far = Sketch(tile_data(), (400, 400)), 100 + side
    wells = {20: flight(sketch, 103, 103, 0), 40: flight(sketch, far - 8, far - 3, 20)}
    for z in 0, 20, 40:
        build(
            sketch,
            set(rim(100, 100, far, far)) - {(far, far - 9)} if not z else rim(100, 100, far, far),
            z,
            STONE_WALL,
        )
        if z:
            build(sketch, set(box(101, 101, far - 1, far - 1)) - wells[z], z, FLOOR)
    return sketch, Spot(20, 140, 0), Spot(110, 110, 40)


def spiral(turns=25):
    sketch = Sketch(tile_data(), (400, 400))
    for n in range(1, turns + 1):
        gap = (200 + 4 * n * (-1) ** n, 200)
        build(
            sketch,
            set(rim(200 - 4 * n, 200 - 4 * n, 200 + 4 * n, 200 + 4 * n)) - {gap},
            0,
            STONE_WALL,
        )
    return sketch, Spot(20, 20, 0), Spot(200, 200, 0)


def long_wall():
    sketch = Sketch(tile_data(), (200, 1600))
    build(sketch, [(100, y) for y in range(1600) if y != 1500], 0, STONE_WALL)
    return sketch, Spot(98, 50, 0), Spot(102, 50, 0)


def cave(length=150):
    """A tunnel under a hill that can be walked on. Its mouth is on the far side."""
    sketch, end = Sketch(tile_data(), (400, 300)), 100 + length
    for x, y in box(70, 100, end, 200):
        sketch.set_land(x, y, GRASS, min(40, 2 * (x - 70), 2 * (y - 100), 2 * (200 - y)))
    lay(sketch, box(end, 150, end, 151), HOLE, 40)
    lay(sketch, box(end + 1, 150, end + 1, 151), HOLE, 0)
    lay(sketch, [(end, y) for y in range(100, 201) if y not in (150, 151)], ROCK, 40)
    build(sketch, box(100, 150, end + 1, 151), 0, FLOOR)
    return sketch, Spot(20, 150, 0), Spot(100, 150, 0)


def viaduct(length=200):
    """It crosses a road and then a lake, to an island. Its one flight of stairs is far inland."""
    sketch, end = Sketch(tile_data(), (480, 300)), 60 + length
    lay(sketch, set(box(end - 30, 120, end + 30, 180)) - set(box(end, 145, end + 10, 155)), WATER)
    flight(sketch, 56, 150, 0)
    build(sketch, box(60, 150, end, 150), 20, FLOOR)
    return sketch, Spot(end - 40, 140, 0), Spot(end + 8, 150, 0)


def terraces(count=12):
    """Ledges one above another, each with one stair, at alternate ends."""
    sketch = Sketch(tile_data(), (320, 200), WATER)
    for n in range(count):
        stair = (20 + 20 * n, 20 if n % 2 else 170)
        build(sketch, set(box(20 + 20 * n, 20, 39 + 20 * n, 170)) - {stair}, 5 * n, FLOOR)
        sketch.add(*stair, 5 * n - 5, STAIR)
    return sketch, Spot(25, 100, 0), Spot(10 + 20 * count, 100, 5 * count - 5)


def canyon():
    """A river that runs far below the banks, under a floor of statics: only the bridge crosses."""
    sketch = Sketch(tile_data(), (400, 800))
    lay(sketch, box(200, 0, 204, 799), WATER, -15)
    build(sketch, [(x, y) for x, y in box(200, 0, 204, 799) if y % 30 == 0 and y != 750], 10, FLOOR)
    build(sketch, box(200, 750, 204, 750), 0, FLOOR)
    lay(sketch, box(200, 750, 200, 751), WATER, 0)
    return sketch, Spot(150, 20, 0), Spot(250, 20, 0)
