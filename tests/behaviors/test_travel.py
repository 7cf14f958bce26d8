import pytest

from tests.reflexes.playing import DUMMY, once, stack, trace
from uoplugin.game.geometry import distance
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK
from uoplugin.protocol.to_shard import Step

CUP = [(4, dy) for dy in range(-3, 4)] + [(dx, dy) for dx in (1, 2, 3) for dy in (-3, 3)]
RING = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if 2 in (abs(dx), abs(dy))]


def goto(place, options=""):
    return once(f"goto: {{place: [{place.x}, {place.y}]{options}}}")


@pytest.mark.parametrize("lag", [0, 0.3])
@pytest.mark.parametrize("offset", [(20, 0), (-20, 7), (13, -20), (-20, -20)])
def test_open_ground_is_crossed_at_a_run_whatever_the_lag(lag, offset):
    arena = Arena(lag=lag)
    goal = arena.at(*offset)
    arena.play(goto(goal))
    assert arena.run_until(lambda: trace(arena)) < 20 * 0.22 + 1
    assert arena.me.place == goal


def test_walking_and_stopping_short():
    arena = Arena()
    goal = arena.at(8, 0)
    arena.play(goto(goal, ", within: 3, run: no"))
    arena.run(10)
    assert distance(arena.me.place, goal) == 3
    assert not any(sent.packet.run for sent in arena.sent(Step))


@pytest.mark.parametrize("lag", [0, 0.3])
@pytest.mark.parametrize("on_map", [True, False])
def test_it_feels_its_way_out_of_a_dead_end(lag, on_map):
    arena = Arena(lag=lag)
    arena.wall(*CUP, on_map=on_map)
    goal = arena.at(8, 0)
    arena.play(goto(goal))
    arena.run_until(lambda: trace(arena))
    assert trace(arena)[0].endswith("done") and arena.me.place == goal


def test_with_no_way_out_it_says_so_and_stops_trying_the_walls():
    arena = Arena()
    arena.wall(*RING)
    arena.play(goto(arena.at(8, 0)))
    arena.run_until(lambda: trace(arena))
    assert trace(arena)[0].endswith("failed (no path)")
    steps = len(arena.sent(Step))
    arena.run(20)
    assert len(arena.sent(Step)) == steps


def test_it_goes_round_people_and_follows_a_thing_that_moves():
    arena = Arena()
    baker = arena.spawn(TOWNSFOLK, dx=2)
    zombie = arena.spawn(DUMMY, dx=8)
    arena.play(stack("- {name: a, when: nearest(hostiles), once: true, do: [goto: it]}"))
    arena.after(1, lambda: arena.teleport(dx=5, dy=6, who=zombie))
    assert not arena.happens(lambda: arena.me.place == baker.place, 10)
    assert distance(arena.me.place, zombie.place) == 1


def test_a_far_place_is_refused():
    arena = Arena()
    arena.play(goto(arena.at(500, 0)))
    arena.run(1)
    assert trace(arena)[0].endswith("failed (it is more than 200 tiles away)")


def test_flee_goes_toward_a_compass_point():
    arena = Arena()
    goal = arena.at(0, 8)
    arena.play(once("flee: {toward: south, tiles: 8}"))
    arena.run(5)
    assert arena.me.place == goal


def test_flee_goes_away_from_the_nearest_hostile_and_round_a_wall():
    arena = Arena()
    start = arena.me.place
    arena.spawn(DUMMY, dx=1)
    arena.wall(*((-3, dy) for dy in range(-2, 3)))
    arena.run(1)
    arena.play(once("flee"))
    arena.run(15)
    assert arena.me.place.x == start.x - 8


def test_flee_with_nothing_to_flee_from_fails():
    arena = Arena()
    arena.play(once("flee"))
    arena.run(1)
    assert trace(arena, "test") == ["flee: failed (there is nothing to flee from)"]


def test_a_ghost_does_not_flee():
    arena = Arena()
    arena.hurt(999)
    arena.run(1)
    arena.play(once("flee: south"))
    arena.run(5)
    assert arena.sent(Step) == []
