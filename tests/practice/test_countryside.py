import pytest

from uoplugin.game.geometry import Direction, Spot
from uoplugin.practice.countryside import LANDMARKS, TOWN, UPSTAIRS
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.terrain.moves import Goal


def route(start, goal):
    planning = PracticeStage.open().world.footing.plan(Spot(*start, 0), goal)
    while True:
        try:
            next(planning)
        except StopIteration as done:
            return done.value


@pytest.mark.parametrize("landmark", ["rock", "tree", "water"])
def test_what_is_worked_stands_just_east_of_its_landmark(landmark):
    footing, here = PracticeStage.open().world.footing, Spot(*LANDMARKS[landmark], 0)
    assert footing.step(here, Direction.EAST) is None
    assert footing.step(here, Direction.WEST) == 0


def test_the_stairs_lead_to_the_upper_floor():
    assert route(LANDMARKS["house"], Goal(*UPSTAIRS))[-1].to == UPSTAIRS


@pytest.mark.parametrize("resident", TOWN.residents, ids=lambda resident: resident.species)
def test_the_townsfolk_are_reached_from_the_graveyard_through_one_door(resident):
    passed = {move.to.place for move in route(LANDMARKS["graveyard"], Goal(*resident.place))}
    assert len(passed & {door.place for door in TOWN.doors}) == 1


@pytest.mark.parametrize("landmark", ["tavern", "hamlet", "lair"])
def test_the_neighbourhood_is_a_short_walk_from_the_town(landmark):
    moves = route(LANDMARKS["town"], Goal(*LANDMARKS[landmark]))
    assert moves[-1].to.place == LANDMARKS[landmark]
    assert len(moves) < 100
