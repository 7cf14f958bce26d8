from itertools import pairwise

import pytest

from tests.behaviors.touring import Tour, do, goto, spot_of
from tests.instincts.test_hardship import wall_in_a_zombie
from tests.reflexes.playing import DUMMY, equipped, once, stack, trace
from tests.terrain.made_up_towns import DOOR_IN_A_WALL_RUNNING_SOUTH
from uoplugin.game.geometry import Direction, Spot, distance
from uoplugin.practice.arena import Arena
from uoplugin.practice.countryside_tiles import WATER, tile_data
from uoplugin.practice.shard import abilities, creatures, doors, walking
from uoplugin.practice.shard.species import SPECIES, TOWNSFOLK
from uoplugin.protocol.to_shard import OpenDoor, Resync, Step
from uoplugin.terrain.sketch import Sketch
from uoplugin.world.footing import Footing
from uoplugin.world.places import Landmark

CUP = [(4, dy) for dy in range(-3, 4)] + [(dx, dy) for dx in (1, 2, 3) for dy in (-3, 3)]
RING = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if 2 in (abs(dx), abs(dy))]


@pytest.fixture
def plans(monkeypatch):
    """The goals that have been planned for."""
    goals, plan = [], Footing.plan

    def counted(footing, start, goal, **options):
        goals.append(goal)
        return plan(footing, start, goal, **options)

    monkeypatch.setattr(Footing, "plan", counted)
    return goals


def room(arena, *gaps):
    """A ring of walls round the character."""
    arena.wall(*(offset for offset in RING if offset not in gaps))


def door(arena, dx, dy, **options):
    spot = Spot(*arena.at(dx, dy), 0)
    return doors.hang(arena.realm, spot, DOOR_IN_A_WALL_RUNNING_SOUTH, **options)


@pytest.mark.parametrize("seed", range(5))
def test_every_reachable_goal_is_reached_in_a_town_with_doors_stairs_and_walkers(seed):
    tour = Tour(seed, lag=(0.02, 0.3), shoving=seed % 2 == 1)
    assert [tour.visit(goal) for goal in tour.goals(20)] == ["done"] * 20
    assert tour.arena.sent(OpenDoor) and not tour.arena.sent(Resync)


def test_a_sealed_room_is_given_up_without_a_step():
    tour = Tour(0)
    assert tour.visit(tour.town.sealed[0]) == "no path"
    assert not tour.arena.sent(Step)


def test_a_ghost_crosses_a_town_without_opening_a_door():
    tour = Tour(1, shoving=True)
    tour.arena.hurt(999)
    tour.arena.run(1)
    assert [tour.visit(goal) for goal in tour.goals(2)] == ["done"] * 2
    assert not tour.arena.sent(OpenDoor)


@pytest.mark.parametrize("lag", [0, 0.3])
@pytest.mark.parametrize("offset", [(20, 0), (-20, 7), (13, -20), (-20, -20), (300, 0)])
def test_open_ground_is_crossed_at_a_run_whatever_the_lag(lag, offset):
    arena = Arena(lag=lag)
    goal, start = arena.at(*offset), arena.now
    assert do(arena, goto(goal)) == "done" and arena.me.place == goal
    assert arena.now - start < max(map(abs, offset)) * 0.22 + 1


def test_walking_and_stopping_short():
    arena = Arena()
    goal = arena.at(8, 0)
    assert do(arena, goto(goal, ", within: 3, run: no")) == "done"
    assert distance(arena.me.place, goal) == 3
    assert not any(sent.packet.run for sent in arena.sent(Step))


@pytest.mark.parametrize("lag", [0, 0.3])
@pytest.mark.parametrize("on_map", [True, False])
def test_it_feels_its_way_out_of_a_dead_end(lag, on_map):
    arena = Arena(lag=lag)
    arena.wall(*CUP, on_map=on_map)
    goal = arena.at(8, 0)
    assert do(arena, goto(goal)) == "done" and arena.me.place == goal
    assert not arena.sent(Resync)


def test_an_unreachable_goal_is_not_retried_without_pause(plans):
    arena = Arena()
    room(arena)
    arena.play(stack(f"- {{name: a, do: [{goto(arena.at(8, 0))}]}}"))
    arena.run_until(lambda: trace(arena))
    assert trace(arena)[0].endswith("failed (no path)")
    steps, planned = len(arena.sent(Step)), len(plans)
    arena.run(9)
    assert (len(arena.sent(Step)), len(plans)) == (steps, planned)
    arena.run(300)
    assert len(arena.sent(Step)) < 6 * steps


def test_a_goal_that_was_given_up_is_reached_once_the_way_has_opened():
    arena = Arena()
    room(arena)
    goal = arena.at(8, 0)
    arena.play(stack(f"- {{name: a, do: [{goto(goal)}]}}"))
    arena.run_until(lambda: trace(arena))
    arena.realm.walls.clear()
    arena.client.walls.clear()
    arena.run_until(lambda: arena.me.place == goal, 90)


def test_a_slow_client_makes_no_burst_of_queued_steps():
    arena = Arena(lag=0.05)
    goal = arena.at(12, 0)
    arena.client.frame = 0.7
    arena.after(4, lambda: setattr(arena.client, "frame", 1 / 60))
    assert do(arena, goto(goal)) == "done" and arena.me.place == goal
    _, *strides = arena.sent(Step)
    assert len(strides) == 12
    assert min(b.time - a.time for a, b in pairwise(strides)) >= 0.199


def test_a_client_that_stalls_takes_one_step_at_most_when_it_comes_back():
    arena = Arena()
    arena.client.frame = 10
    assert do(arena, goto(arena.at(12, 0))) == "the client does not answer"
    arena.run(30)
    assert len(arena.sent(Step)) <= 1


def test_standing_still_to_heal_is_not_being_stuck():
    arena = equipped()
    goal = arena.at(40, 0)
    heal = "name: heal, when: me.hits < 60, holds: legs, do: [cast: greater heal, wait: 20s]"
    arena.play(stack(f"- {{{heal}}}\n- {{name: go, once: true, do: [{goto(goal)}]}}"))
    for seconds in (2, 26, 50):
        arena.after(seconds, lambda: arena.hurt(45))
    assert arena.run_until(lambda: arena.me.place == goal, 120) > 60
    arena.run(1)
    assert not [line for line in trace(arena, "go") if "failed" in line]
    assert all(sent.packet.direction == Direction.EAST for sent in arena.sent(Step))


def test_it_waits_for_stamina_and_gives_up_under_a_load():
    arena = Arena(lag=0.05)
    arena.drain(stamina=100)
    goal = arena.at(25, 0)
    assert do(arena, goto(goal)) == "done" and arena.me.place == goal
    arena.give("ingot", 6000)
    assert do(arena, goto(arena.at(25, 0))) == "overloaded"


def test_it_rests_until_a_step_no_longer_costs_a_point():
    arena = Arena(lag=0.05)
    arena.drain(stamina=1_000)
    arena.run(0.2)
    arena.play(once(goto(arena.at(40, 0))))
    arena.run_until(lambda: arena.sent(Step), 300)
    assert arena.me.stamina > arena.me.build.dexterity / 10


def test_being_put_back_again_and_again_is_going_in_circles():
    arena = Arena()
    start, trap = arena.at(3, 0), arena.at(5, 0)

    def spring():
        if arena.me.place == trap:
            walking.teleport(arena.realm, arena.me, start)

    arena.timeline.every(0.05, spring)
    assert do(arena, goto(arena.at(9, 0))) == "it is going in circles"


@pytest.mark.parametrize("lag", [0, 0.3])
@pytest.mark.parametrize("client_opens_doors", [False, True])
def test_a_door_is_opened_once(lag, client_opens_doors):
    arena = Arena(lag=lag)
    arena.client.opens_doors = client_opens_doors
    room(arena, (2, 0))
    door(arena, 2, 0)
    arena.run(1)
    goal = arena.at(6, 0)
    assert do(arena, goto(goal)) == "done" and arena.me.place == goal
    assert len(arena.sent(OpenDoor)) == 1


def test_a_locked_door_is_gone_round():
    arena = Arena()
    room(arena, (2, 0), (-2, 0))
    door(arena, 2, 0, locked=True)
    arena.run(1)
    goal = arena.at(6, 0)
    assert do(arena, goto(goal)) == "done" and arena.me.place == goal
    assert len(arena.sent(OpenDoor)) == 1


@pytest.mark.parametrize("within", [12, 30])
def test_a_thing_that_is_walled_in_is_soon_given_up_however_wide_the_margin(stage, within):
    zombie = wall_in_a_zombie(stage)
    stage.do("goto: it", it=zombie)
    start = stage.now
    entry = stage.do(f"goto: {{place: it, within: {within}}}", it=zombie)
    assert entry.cause == "a locked door is in the way" and stage.now - start < 1


def test_a_shard_may_forbid_opening_doors():
    arena = Arena()
    room(arena, (2, 0))
    door(arena, 2, 0)
    arena.restrict(4)
    arena.run(1)
    assert "forbids" in do(arena, goto(arena.at(6, 0)))
    assert not arena.sent(OpenDoor)


@pytest.mark.parametrize(
    ("leaves_after", "outcome"), [(6, "done"), (999, "somebody is in the way")]
)
def test_somebody_in_the_only_doorway_is_waited_for(leaves_after, outcome):
    arena = Arena(lag=0.05)
    arena.realm.state(walking.Crowding).shoving = True
    room(arena, (2, 0))
    baker = arena.spawn(TOWNSFOLK, dx=2)
    arena.timeline.every(0.5, lambda: arena.drain(stamina=int(arena.me.stamina > 50)))
    arena.after(leaves_after, lambda: arena.teleport(9, 9, who=baker))
    arena.run(1)
    assert do(arena, goto(arena.at(6, 0))) == outcome


def test_it_goes_round_people_and_follows_a_thing_that_moves():
    arena = Arena()
    baker = arena.spawn(TOWNSFOLK, dx=2)
    zombie = arena.spawn(DUMMY, dx=8)
    arena.play(stack("- {name: a, when: nearest(hostiles), once: true, do: [goto: it]}"))
    arena.after(1, lambda: arena.teleport(dx=5, dy=6, who=zombie))
    assert not arena.happens(lambda: arena.me.place == baker.place, 10)
    assert distance(arena.me.place, zombie.place) == 1


def runs_east(arena, being, every):
    def stride():
        creatures.move(arena.realm, being, being.place.toward(Direction.EAST))

    arena.timeline.every(every, stride)


def test_a_chase_does_not_plan_afresh_at_each_step(plans):
    arena = Arena(lag=0.05)
    zombie = arena.spawn(DUMMY, dx=14, dy=3)
    arena.run(1)
    runs_east(arena, zombie, 0.25)
    arena.play(once("goto: nearest(hostiles)"))
    arena.run_until(lambda: distance(arena.me.place, zombie.place) <= 6)
    assert len(arena.sent(Step)) > 3 * len(plans)


def test_follow_keeps_up_until_its_condition_holds_or_the_leader_vanishes():
    arena = Arena(lag=0.05)
    baker = arena.spawn(TOWNSFOLK, dx=2)
    arena.run(1)
    runs_east(arena, baker, 0.25)
    mark = arena.me.place.x + 200
    assert do(arena, f"follow: {{who: nearest(people), until: me.x >= {mark}}}") == "done"
    assert arena.me.place.x - mark in (0, 1) and distance(arena.me.place, baker.place) < 6
    arena.after(3, lambda: arena.teleport(100, 0, who=baker))
    assert do(arena, "follow: nearest(people)") == "it is out of view"


def test_a_patrol_carries_on_where_it_was_interrupted_and_passes_over_what_is_shut():
    arena = Arena()
    arena.wall(*((dx + 6, dy - 6) for dx, dy in RING))
    first, shut, last = arena.at(6, 0), arena.at(6, -6), arena.at(-6, 0)
    step = f"patrol: {{places: {[list(first), list(shut), list(last)]}, within: 0, run: yes}}"
    arena.play(once(step))
    arena.run_until(lambda: arena.me.place == first)
    arena.run(0.5)
    arena.core.stop()
    arena.teleport(-3, -3)
    arena.run(1)
    assert do(arena, step) == "no path" and arena.me.place == last


def test_exploring_a_town_sees_nearly_all_of_it():
    tour = Tour(2, crowd=0)
    arena, trail = tour.arena, set()
    arena.timeline.every(0.2, lambda: trail.add(arena.me.place))
    outcomes = iter(lambda: do(arena, "explore"), "all of it has been seen")
    assert set(outcomes) == {"done"}
    sample = tour.random.sample(tour.spots, 100)
    assert all(any(distance(spot, place) <= 12 for place in trail) for spot in sample)


def test_a_place_whose_keeper_has_gone_gives_way_to_the_next():
    arena = Arena(lag=0.05)
    places, facet = arena.core.world.places, arena.core.world.me.facet
    banker = arena.spawn(SPECIES["banker"], dx=-45)
    for place in (arena.at(30, 0), banker.place):
        places.add(Landmark("bank", facet, *place, 0, found=True))
    assert do(arena, "goto: the bank") == "done"
    assert distance(arena.me.place, banker.place) == 1 and len(places) == 1


def test_a_banker_is_spoken_to_over_his_counter():
    arena = Arena(lag=0.05)
    arena.wall(*((dx + 8, dy) for dx, dy in RING))
    banker = arena.spawn(SPECIES["banker"], dx=8)
    arena.run(1)
    assert do(arena, "goto: bank") == "done"
    assert distance(arena.me.place, banker.place) == 3


def test_naming_a_place_again_moves_it_and_a_height_is_kept():
    tour = Tour(0, crowd=0)
    upstairs = tour.goals(1)[0]
    assert do(tour.arena, "name_place: attic") == "done"
    assert do(tour.arena, f"name_place: {{name: The Attic, at: {list(upstairs)}}}") == "done"
    assert do(tour.arena, "goto: attic") == "done" and spot_of(tour.arena.me) == upstairs


def test_without_a_map_a_town_is_crossed_but_the_wrong_floor_is_not_called_done():
    tour = Tour(21, has_map=False)
    upstairs, *others = tour.goals(3)
    assert tour.visit(upstairs) == "another floor cannot be found without a map"
    assert [tour.visit(goal) for goal in others] == ["done"] * 2


@pytest.mark.parametrize("lag", [0.0, 0.4])
def test_a_teleporter_may_be_the_goal_and_is_otherwise_gone_round(lag, monkeypatch):
    arena = Arena(lag=lag)
    start, teleporter, beyond = arena.at(), arena.at(10), arena.at(20)

    def carry(realm, me, origin):
        if me.place == teleporter:
            walking.teleport(realm, me, start)

    monkeypatch.setattr(abilities, "ARRIVALS", [*abilities.ARRIVALS, carry])
    assert do(arena, goto(teleporter)) == "done" and len(arena.sent(Step)) < 12
    assert do(arena, goto(beyond)) == "done" and arena.me.place == beyond


def test_a_forge_that_is_part_of_the_map_is_found_and_an_ankh_there_raises_nobody():
    sketch = Sketch(tile_data())
    arena = Arena(atlas=sketch.atlas())
    near, far = arena.at(-60, 9), arena.at(90)
    for place, graphic in (near, 0xFB1), (far, 0xFB1), (arena.at(5, 5), 0x0002):
        sketch.add(*place, 0, graphic)
    assert do(arena, "goto: the anvil") == "no such place"
    assert do(arena, "goto: the forge") == "done" and distance(arena.me.place, near) == 1
    assert do(arena, "goto: the ankh") == "done"
    arena.hurt(1_000)
    arena.run(1)
    assert do(arena, "resurrect") == "no healer or ankh is known"


def test_game_files_of_another_world_are_given_as_the_cause():
    arena = Arena()
    arena.core.world.atlas = Sketch(tile_data(), land_id=WATER).atlas()
    assert "the game files show no ground" in do(arena, goto(arena.at(5)))


@pytest.mark.parametrize("lag", [0.0, 0.3])
def test_being_there_already_keeps_a_weaker_instinct_from_walking_off(lag):
    arena = Arena(lag=lag)
    here = arena.at()
    arena.play(f"""
instincts:
  - name: stay
    once: yes
    do: [{{goto: {list(here)}}}, {{wait: 3s}}]
  - name: roam
    do: [explore]
""")
    arena.run(2.5)
    assert arena.me.place == here
    arena.run_until(lambda: arena.me.place != here, 5)
