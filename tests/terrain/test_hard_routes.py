from functools import partial

import pytest

from tests.terrain import landscapes
from tests.terrain.test_routes import walk
from uoplugin.game.geometry import Place, Spot
from uoplugin.practice.countryside_tiles import STONE_WALL, tile_data
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import Goal
from uoplugin.terrain.routes import plan
from uoplugin.terrain.sight import line_of_sight
from uoplugin.terrain.sketch import Sketch


@pytest.mark.parametrize(
    ("landscape", "most_steps"),
    [
        (landscapes.dungeon, 2_100),
        (landscapes.maze_on_a_roof, 1_000),
        (partial(landscapes.castle, 50), 380),
        (landscapes.spiral, 5_200),
        (landscapes.long_wall, 2_950),
        (landscapes.cave, 450),
        (landscapes.canyon, 1_500),
    ],
)
def test_the_way_is_found_there_and_back(landscape, most_steps):
    sketch, start, end = landscape()
    ground = Ground(sketch)
    assert len(walk(ground, start, Goal(*end))) < most_steps
    assert len(walk(ground, end, Goal(*start))) < most_steps


def test_a_viaduct_leads_to_an_island_but_there_is_no_climbing_back():
    sketch, start, end = landscapes.viaduct()
    assert walk(Ground(sketch), start, Goal(*end))
    assert walk(Ground(sketch), end, Goal(*start)) is None


def test_ledges_are_climbed_one_after_another():
    sketch, start, end = landscapes.terraces(3)
    assert walk(Ground(sketch), start, Goal(*end))


def test_a_castle_whose_gate_is_locked_is_not_left():
    sketch, outside, top = landscapes.castle(30)

    def at_the_gate(spot, direction):
        return spot.place.toward(direction) == Place(130, 121)

    assert walk(Ground(sketch), top, Goal(*outside), blocked=at_the_gate) is None


def test_a_top_floor_is_reached_from_far_away_and_left_for_a_wide_goal():
    sketch, _, top = landscapes.castle(50)
    ground = Ground(sketch)
    assert len(walk(ground, Spot(390, 390, 0), Goal(*top))) < 450
    assert walk(ground, top, Goal(390, 390, within=20))


def test_somebody_who_is_walled_in_is_given_up_on_without_flooding_the_country():
    sketch = Sketch(tile_data(), (400, 400))
    landscapes.build(sketch, landscapes.rim(195, 195, 205, 205), 0, STONE_WALL)
    ground = Ground(sketch)

    def sees(spot):
        return line_of_sight(ground, spot._replace(z=14), Spot(200, 200, 14))

    slices = list(plan(ground, Spot(190, 200, 0), Goal(200, 200, 0, 12, sees)))
    assert len(slices) < 400
