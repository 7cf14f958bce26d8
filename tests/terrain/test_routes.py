from itertools import pairwise, product
from random import Random

import pytest

from tests.terrain.made_up_towns import build_town, generate_town
from uoplugin.game.geometry import Direction, Place, Spot, Tile, distance
from uoplugin.practice.countryside_tiles import FLOOR, STAIR, STONE_WALL, TREE, WATER, tile_data
from uoplugin.terrain.ground import Ground, Lying
from uoplugin.terrain.houses import House, Shape
from uoplugin.terrain.moves import Goal
from uoplugin.terrain.pace import finish
from uoplugin.terrain.routes import plan
from uoplugin.terrain.sketch import Sketch

WEST, EAST = Spot(20, 150, 0), Spot(380, 150, 0)


def meadow():
    """Its size is no whole number of the chart's squares."""
    return Sketch(tile_data(), (400, 296))


def river(sketch, x=200, bridges=()):
    for across, y in product(range(x, x + 5), range(sketch.height)):
        sketch.set_land(across, y, WATER)
        if y in bridges:
            sketch.add(across, y, 1, FLOOR)
    return sketch


def walk(ground, start, goal, **options):
    """The route, once each of its steps has been checked; None if there is none."""
    route, here = finish(plan(ground, start, goal, **options)), start
    for origin, direction, to in route or ():
        assert origin == here
        here = Spot(*here.place.toward(direction), ground.step(here, direction, open_doors=True))
        assert to == here
    assert route is None or goal.is_met_at(here)
    return route


def fewest_steps(ground, start):
    steps, queue = {start: 0}, [start]
    for spot, direction in ((spot, direction) for spot in queue for direction in Direction):
        z = ground.step(spot, direction, open_doors=True)
        if z is not None and (beyond := Spot(*spot.place.toward(direction), z)) not in steps:
            steps[beyond] = steps[spot] + 1
            queue.append(beyond)
    return steps


def turns(route):
    return sum(a.direction != b.direction for a, b in pairwise(route))


@pytest.mark.parametrize("seed", range(2))
def test_every_goal_in_a_town_is_reached_by_nearly_the_shortest_way(seed):
    town, random = generate_town(seed), Random(seed)
    ground, spots = town.ground, sorted(town.reachable())
    upstairs = [spot for spot in spots if spot.z == 20]
    start = random.choice(upstairs if seed % 2 else spots)
    fewest = fewest_steps(ground, start)
    for goal in random.sample(spots, 17) + random.sample(upstairs, 8):
        assert len(walk(ground, start, Goal(*goal))) <= 1.15 * fewest[goal] + 2
    assert town.sealed
    assert all(walk(ground, start, Goal(*room)) is None for room in town.sealed)


def test_the_same_seed_gives_the_same_town():
    first, again, other = (generate_town(seed) for seed in (1, 1, 2))
    assert first.doors == again.doors != other.doors


def test_a_long_way_through_woods_and_over_far_bridges_is_nearly_the_shortest():
    sketch, random = Sketch(tile_data(), (264, 136)), Random(0)
    river(river(sketch, 80, [130]), 170, [6])
    for x, y in product([*range(30, 78), *range(87, 168)], range(136)):
        if random.random() < 0.15:
            sketch.add(x, y, 0, TREE)
    ground, start, goal = Ground(sketch), Spot(5, 20, 0), Spot(260, 135, 0)
    assert len(walk(ground, start, Goal(*goal))) <= 1.05 * fewest_steps(ground, start)[goal]


@pytest.mark.parametrize("charted", [True, False])
def test_open_ground_is_crossed_with_few_turns(charted):
    ground = Ground(Sketch())
    route = walk(ground, Spot(1000, 1000, 0), Goal(1012, 1005), charted=charted)
    assert (len(route), turns(route)) == (12, 1)
    route = walk(ground, Spot(1000, 1000, 0), Goal(2500, 1600), charted=charted)
    assert len(route) <= 1520
    assert turns(route) <= 25


def test_it_is_planned_in_many_slices():
    assert sum(1 for _ in plan(Ground(Sketch()), Spot(10, 10, 0), Goal(1510, 900))) > 40


def test_there_is_no_way_over_a_river_or_off_the_map():
    ground = Ground(river(meadow()))
    assert walk(ground, WEST, Goal(*EAST)) is None
    assert walk(ground, Spot(198, 9, 0), Goal(206, 9)) is None
    assert walk(ground, WEST, Goal(202, 9)) is None
    assert walk(ground, WEST, Goal(-300, 9000)) is None
    assert walk(ground, WEST, Goal(206, 9, within=7))


def test_an_island_is_given_up_on_without_reading_the_mainland():
    sketch = Sketch(tile_data())
    for x, y in product(range(3000, 3100), range(2000, 2100)):
        if x in (3000, 3099) or y in (2000, 2099):
            sketch.set_land(x, y, WATER)
    assert walk(Ground(sketch), Spot(1500, 2000, 0), Goal(3050, 2050)) is None
    assert len(sketch.charted) < 200


def test_a_margin_a_floor_and_a_further_test_choose_where_it_ends():
    ground = Ground(meadow())
    assert walk(ground, WEST, Goal(21, 151, within=1)) == []
    assert distance(walk(ground, WEST, Goal(*EAST, within=100))[-1].to, EAST) == 100
    assert walk(ground, WEST, Goal(*EAST, within=3, suits=lambda at: at.x > EAST.x))
    assert walk(ground, WEST, Goal(*WEST, within=999, suits=lambda at: at.y < 140))[-1].to.y == 139
    assert walk(ground, WEST, Goal(EAST.x, EAST.y, 20)) is None


def test_a_bridge_that_is_barred_is_given_up_for_another():
    sketch = river(meadow(), bridges=[150, 10])
    by_items = walk(Ground(sketch, [Lying(202, 150, 1, TREE)]), WEST, Goal(*EAST))
    by_caller = walk(Ground(sketch), WEST, Goal(*EAST), blocked=lambda at, _: at[:2] == (202, 150))
    for route in by_items, by_caller:
        assert Spot(202, 10, 1) in {move.to for move in route}


def test_a_bridge_of_items_is_taken():
    planks = [Lying(x, 160, 0, FLOOR) for x in range(200, 205)]
    assert walk(Ground(river(meadow()), planks), Spot(190, 150, 0), Goal(*EAST))


def test_a_ship_is_left_and_boarded():
    deck = Shape(lambda: [Tile(0, 0, 0, FLOOR), Tile(1, 0, 0, FLOOR), Tile(2, 0, 0, FLOOR)])
    ground, aboard = Ground(river(meadow()), houses=[House(202, 9, 0, deck)]), Spot(202, 9, 0)
    assert walk(ground, aboard, Goal(*EAST))
    assert walk(ground, Spot(220, 20, 0), Goal(*aboard))


def rampart(gate=None):
    sketch = meadow()
    for y in range(sketch.height):
        if y != gate:
            sketch.add(200, y, 0, STONE_WALL)
        sketch.add(200, y, 20, FLOOR)
    return sketch


def test_a_wall_with_a_walkway_is_passed_by_its_gate_or_else_by_its_stairs():
    assert Spot(200, 3, 0) in {move.to for move in walk(Ground(rampart(3)), WEST, Goal(*EAST))}
    sketch = rampart()
    assert walk(Ground(sketch), WEST, Goal(*EAST)) is None
    for step in range(4):
        sketch.add(196 + step, 280, 5 * step, STAIR)
    assert Spot(198, 280, 12) in {move.to for move in walk(Ground(sketch), WEST, Goal(*EAST))}


def test_a_long_ledge_is_climbed_by_its_one_ramp():
    sketch = meadow()
    for y in range(sketch.height):
        sketch.add(200, y, 5, FLOOR)
    sketch.add(199, 3, 0, STAIR)
    assert Spot(199, 3, 2) in {move.to for move in walk(Ground(sketch), WEST, Goal(*EAST))}


def test_from_upstairs_in_one_town_to_upstairs_in_another():
    sketch, random = Sketch(tile_data(), (600, 400)), Random(3)
    towns = [build_town(sketch, random, corner, 5) for corner in (Place(9, 9), Place(480, 290))]
    ground = Ground(sketch, towns[0].doors + towns[1].doors)
    landings = [[Spot(*door[:3]) for door in town.doors if door.z] for town in towns]
    for start, goal in zip(*landings, strict=False):
        assert len(walk(ground, start, Goal(*goal))) < distance(start, goal) + 150


def test_a_door_is_passed_head_on_and_only_if_there_is_no_way_round():
    sketch = meadow()
    for y in set(range(sketch.height)) - {150}:
        sketch.add(30, y, 0, STONE_WALL)
    doors = [Lying(30, 150, 0, 0x6AD), Lying(35, 150, 0, 0x6AE)]
    route = walk(Ground(sketch, doors), Spot(27, 147, 0), Goal(40, 150))
    assert [move.direction for move in route if move.to.x in (30, 31)] == [Direction.EAST] * 2
    assert Spot(35, 150, 0) not in {move.to for move in route}
