import pytest

from tests.behaviors.touring import do
from tests.reflexes.playing import DUMMY
from uoplugin.game.geometry import distance
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import creatures
from uoplugin.protocol.to_shard import Step
from uoplugin.terrain.sketch import Sketch
from uoplugin.terrain.tile_data import IMPASSABLE, TileData, TileInfo

WALL = 0x80


def among(*offsets, walls=()):
    """An arena with a map, and zombies that stand still."""
    sketch = Sketch(TileData(statics={WALL: TileInfo(IMPASSABLE, 20)}))
    arena = Arena(lag=0.05, atlas=sketch.atlas())
    for offset in walls:
        sketch.add(*arena.at(*offset), 0, WALL)
    zombies = [arena.spawn(DUMMY, *offset) for offset in offsets]
    for zombie in zombies:
        creatures.root(zombie)
    arena.run(1)
    return arena, lambda: min(distance(arena.me.place, zombie.place) for zombie in zombies)


def test_toward_a_compass_point():
    arena = Arena()
    goal = arena.at(0, 8)
    assert do(arena, "flee: {toward: south, tiles: 8}") == "done" and arena.me.place == goal


def test_straight_away_from_one_threat():
    arena, _ = among((1, 0))
    goal = arena.at(-8, 0)
    assert do(arena, "flee") == "done" and arena.me.place == goal


def test_not_from_one_threat_into_another():
    arena, clearance = among((1, 0), (-6, 0), (0, 6))
    nearest = []
    arena.timeline.every(0.1, lambda: nearest.append(clearance()))
    assert do(arena, "flee") == "done"
    assert clearance() >= 8 and nearest == sorted(nearest)


def test_not_into_a_dead_end():
    alley = [(dx, dy) for dx in range(-12, -1) for dy in (-2, 2)] + [(-12, y) for y in (-1, 0, 1)]
    arena, clearance = among((2, 0), walls=alley)
    start = arena.me.place
    assert do(arena, "flee") == "done"
    assert clearance() >= 8 and abs(arena.me.place.y - start.y) > 2


def test_past_the_threat_when_that_is_the_only_way_out():
    alley = [(dx, dy) for dx in range(-3, 6) for dy in (-2, 2)] + [(-3, y) for y in (-1, 0, 1)]
    arena, clearance = among((3, 0), walls=alley)
    assert do(arena, "flee") == "done" and clearance() >= 8


def test_round_a_wall_that_is_on_no_map():
    arena = Arena(lag=0.05)
    zombie = arena.spawn(DUMMY, dx=1)
    arena.wall(*((-3, dy) for dy in range(-4, 5)), on_map=False)
    arena.run(1)
    assert do(arena, "flee") == "done" and distance(arena.me.place, zombie.place) >= 8


def test_in_a_closed_room_it_takes_the_far_side_and_says_so():
    ring = [(dx, dy) for dx in range(-4, 5) for dy in range(-4, 5) if 4 in (abs(dx), abs(dy))]
    arena, clearance = among((2, 0), walls=ring)
    assert do(arena, "flee") == "cornered" and clearance() == 5


@pytest.mark.parametrize(("dx", "gap"), [(1, 4), (5, 5), (12, 7)])
def test_keeping_a_distance_backs_away_stays_or_closes_in(dx, gap):
    arena, clearance = among((dx, 0))
    assert do(arena, "keep_distance: {tiles: 4, from: nearest(hostiles), within: 7}") == "done"
    assert clearance() == gap


def test_what_is_as_quick_cannot_be_left_behind():
    arena = Arena()
    zombie = arena.spawn(DUMMY, dx=1)
    arena.timeline.every(0.1, lambda: arena.teleport(1, 0, who=zombie))
    arena.run(1)
    assert do(arena, "keep_distance: 6") == "it cannot get away"


def test_a_ghost_does_not_flee():
    arena = Arena()
    arena.hurt(999)
    arena.run(1)
    assert do(arena, "flee: south") == "a ghost has nothing to fear" and not arena.sent(Step)
