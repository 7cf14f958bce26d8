import math
from dataclasses import replace

import pytest

from tests.life.townsfolk import DAY, HAMLET, HOUR, LAIR, WALLED, Countryside, is_in, restless
from uoplugin.game.britannia import PUBLIC_MOONGATES
from uoplugin.game.geometry import Place
from uoplugin.life.character.persona import Kind
from uoplugin.life.days.towns import Town, britannia, town_named
from uoplugin.life.rumours.rumour import RumourKind
from uoplugin.practice.shard import moongates
from uoplugin.reflexes.trace import Entry

OMEN = "A comet was seen."


def heard_in(village, town):
    return any(OMEN in each.telling for each in village.society.rumours.board(town.name).result())


def test_it_takes_the_news_to_another_town_and_later_comes_back():
    village = Countryside([restless(WALLED), HAMLET, LAIR])
    village.society.rumours.post(WALLED.name, RumourKind.OMEN, OMEN)
    ada = village.settle("Ada")
    life = ada.core.life
    village.run_until(lambda: life.busy, 8 * HOUR)
    assert life.day.doing == "on the road from Greywall to Larkfield"
    village.run(20)
    assert not heard_in(village, HAMLET)
    village.run_until(lambda: not life.busy, 90)
    assert is_in(ada, HAMLET)
    assert heard_in(village, HAMLET)
    village.run_until(lambda: life.busy, 2 * DAY)
    assert life.day.time.part != "night"
    village.run_until(lambda: not life.busy, 90)
    assert is_in(ada, WALLED)
    journal = village.society.recall("Ada", None, "Larkfield").result().journal
    assert "I came to Larkfield from Greywall." in journal


def test_a_dormant_one_that_is_woken_when_it_is_due_sets_out():
    village = Countryside([restless(WALLED), HAMLET], hour=1)
    ada = village.settle("Ada")
    life = ada.core.life
    village.run(30)
    ada.core.stop()
    village.run(life.next_due - village.society.now())
    ada.core.go()
    village.run_until(lambda: life.busy, 1)


def test_a_departure_that_was_slept_through_is_dropped():
    village = Countryside([restless(WALLED), HAMLET], hour=1)
    ada = village.settle("Ada")
    village.run(30)
    ada.core.stop()
    village.run(16 * HOUR)
    assert ada.core.life.next_due > village.society.now() + 12 * HOUR


@pytest.mark.parametrize(
    ("towns", "traits"),
    [
        ([restless(WALLED), LAIR], {}),
        ([WALLED, restless(HAMLET)], {}),
        ([restless(WALLED), HAMLET], {"trade": "tavernkeeper"}),
        ([restless(WALLED), HAMLET], {"kind": Kind.LICH}),
    ],
)
def test_some_never_set_out(towns, traits):
    village = Countryside(towns)
    ada = village.settle("Ada", **traits)
    village.run(1)
    assert ada.core.life.next_due == math.inf


def test_a_journey_goes_on_after_a_restart(tmp_path):
    village = Countryside(memory=tmp_path / "town.db")
    village.society.rumours.post(WALLED.name, RumourKind.OMEN, OMEN)
    ada = village.settle("Ada")
    ada.core.life.day.set_out(HAMLET)
    village.run(15)
    village.restart()
    village.run_until(lambda: heard_in(village, HAMLET), 60)
    village.restart()
    village.run(2 * HOUR)
    assert is_in(ada, HAMLET)


def test_a_newcomer_walks_to_its_town_and_brings_no_news():
    village = Countryside()
    village.society.rumours.post(HAMLET.name, RumourKind.OMEN, OMEN)
    ada = village.settle("Ada", at=HAMLET.centre)
    village.run(1)
    assert ada.core.life.busy
    village.run_until(lambda: not ada.core.life.busy, 90)
    assert is_in(ada, WALLED)
    assert not heard_in(village, WALLED)


def test_with_no_way_there_it_turns_back():
    abroad = Town("Luna", Place(989, 520), facet=3)
    village = Countryside([WALLED, abroad])
    ada = village.settle("Ada")
    ada.core.life.day.set_out(abroad)
    village.run(HOUR)
    assert not ada.core.life.busy
    assert ada.core.life.day.pursuit


def test_one_that_cannot_reach_its_town_tries_ever_more_rarely():
    village = Countryside([replace(WALLED, facet=3)])
    ada = village.settle("Ada")
    village.run(700)
    assert ada.events_of(Entry)[0].cause == "it is on another facet"
    assert ada.core.life.day.moves_at > ada.now + 500
    assert not ada.core.life.busy


TO_MOONGLOW = "{name: s, instincts: [{name: go, once: true, do: [travel_to: moonglow]}]}"


def test_a_far_town_is_reached_by_moongate():
    village = Countryside(britannia(1))
    moongates.public(village.realm, PUBLIC_MOONGATES["skara brae"]._replace(z=0))
    ada = village.settle("Ada", town_named(britannia(1), "Skara Brae"), stack=TO_MOONGLOW)
    village.run_until(lambda: ada.core.life.day.town.name == "Moonglow", 150)


def test_a_newcomer_takes_the_moongate_of_the_town_that_its_own_lies_in():
    market = Town("The Market", Place(1420, 1700))
    village = Countryside([market])
    moongates.public(village.realm, PUBLIC_MOONGATES["new haven"]._replace(z=0))
    ada = village.settle("Ada", market, Place(3503, 2574))
    village.run_until(lambda: is_in(ada, market), 200)


def test_where_the_moongate_is_missing_it_walks():
    village = Countryside(britannia(1))
    stack = TO_MOONGLOW.replace("moonglow", "yew")
    ada = village.settle("Ada", town_named(britannia(1), "Skara Brae"), stack=stack)
    village.run_until(lambda: ada.core.life.day.town.name == "Yew", 600)
