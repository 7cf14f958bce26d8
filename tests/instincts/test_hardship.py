"""The shipped stacks when things go wrong."""

from itertools import product

import pytest

from tests.instincts.evenings import Evening
from uoplugin.game.geometry import distance
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.reflexes.trace import Entry, Outcome

FOR_RECALL = {"black pearl": 9, "blood moss": 9, "mandrake root": 9}


def wall_in_a_zombie(stage):
    for dx, dy in product((-1, 0, 1), repeat=2):
        if dx or dy:
            stage.door(6 + dx, dy, locked=True)
    return stage.spawn("zombie", 6, 0, still=True)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("warrior", "no bandages"),
        ("hunter", "no bandages"),
        ("dungeon", "no rune"),
        ("tamer", "no living pet"),
        ("bard", "no instrument"),
        ("healer", "lack a reagent"),
        ("mage", "lack a reagent"),
        ("training", "lack a reagent"),
        ("shopper", "not done"),
    ],
)
def test_a_stack_says_once_what_it_lacks(name, words):
    evening = Evening(name)
    stage = evening.begin(pack={}, bank={}, runes={})
    stage.give("pouch")  # Unopened, it leaves every count in doubt.
    stage.hurt(25)
    stage.run(150)
    assert sum(words in alert for alert in evening.alerts) == 1
    assert len(set(evening.alerts)) == len(evening.alerts)


@pytest.mark.parametrize("name", ["warrior", "dungeon", "tamer", "bard", "healer", "miner"])
def test_a_ghost_is_not_nagged(name):
    evening = Evening(name)
    stage = evening.begin()
    stage.run(6)
    before = len(evening.alerts)
    stage.kill()
    stage.run(60)
    assert all("died" in alert or "ghost" in alert for alert in evening.alerts[before:])
    assert len(set(evening.alerts)) == len(evening.alerts)


@pytest.mark.parametrize(("name", "instinct"), [("hunter", "roam"), ("dungeon", "explore")])
def test_a_monster_out_of_reach_is_left_for_other_things(name, instinct):
    evening = Evening(name)
    stage = evening.begin()
    stage.core.stop()
    wall_in_a_zombie(stage)
    stage.core.go()
    stage.run(55)
    assert len(evening.entries(instinct)) >= 3


@pytest.mark.parametrize("name", ["warrior", "mage", "tamer", "bard"])
def test_monsters_behind_a_wall_are_left_alone(name):
    evening = Evening(name)
    stage = evening.begin()
    stage.spawn("grizzly bear", 0, 1, tame=True)
    wall_in_a_zombie(stage)
    stage.spawn("zombie", 6, 0, still=True)
    stage.run(30)
    steps = {event.instinct for event in stage.events if isinstance(event, Entry)}
    assert steps <= {"call them back", "no pet"}


def test_the_crawler_goes_round_a_wall_to_a_monster():
    stage = Evening("dungeon").begin()
    stage.core.stop()
    for dy in range(-2, 3):
        stage.door(3, dy, faces_west=True, locked=True)
    zombie = stage.spawn("zombie", 5, 0, still=True)
    stage.core.go()
    stage.run_until(lambda: zombie.dead, 60)


def test_the_warrior_bandages_without_leaving_the_fight():
    evening = Evening("warrior")
    stage = evening.begin()
    place, ogre = stage.at(), stage.spawn("ogre", 1, 0)
    stage.hurt(15)
    stage.run_until(lambda: ogre.dead, 90)
    assert stage.at() == place and evening.entries("patch up")


def test_the_hunter_restocks_though_a_pouch_is_unopened():
    stage = Evening("hunter").begin(pack={"bandage": 3})
    stage.give("pouch")
    stage.core.stop()
    stage.core.go()
    stage.run_until(lambda: stage.count("bandage") == 50, 150)


def test_the_hunter_buys_bandages_when_the_bank_has_none():
    stage = Evening("hunter").begin(pack={"gold": 200}, bank={})
    stage.run_until(lambda: stage.count("bandage") >= 20, 60)


def test_the_hunter_does_not_walk_away_from_a_corpse():
    evening = Evening("hunter")
    stage = evening.begin(pack={"bandage": 50})
    for _ in range(4):
        gold = stage.count("gold")
        stage.spawn("zombie", 3, 0)
        stage.run_until(lambda gold=gold: stage.count("gold") > gold, 60)
    assert evening.entries("loot", Outcome.FAILED) == []


def test_the_hunter_comes_back_from_death_for_its_things():
    stage = Evening("hunter").begin()
    stage.kill()
    stage.run_until(lambda: stage.count("gold") == 1400 and not stage.world.me.dead, 180)


@pytest.mark.parametrize(
    ("changes", "wound"),
    [({"skills": {"magery": 35}}, 75), ({"pack": FOR_RECALL}, 1)],
    ids=["through fizzles", "for want of bandages"],
)
def test_the_crawler_gets_home_and_stops(changes, wound):
    stage = Evening("dungeon").begin(**changes)
    stage.hurt(wound)
    stage.run_until(lambda: not stage.core.playing, 90)
    assert distance(stage.at(), LANDMARKS["town"]) <= 3


def test_the_crawler_says_once_that_it_cannot_get_home():
    evening = Evening("dungeon")
    stage = evening.begin(runes={}, pack=FOR_RECALL)
    stage.run(100)
    assert sum("cannot get home" in alert for alert in evening.alerts) == 1


def test_a_laden_miner_without_runes_stops_digging():
    evening = Evening("miner")
    stage = evening.begin(runes={})
    stage.run(150)
    assert sum("no such rune" in alert for alert in evening.alerts) == 1
    assert stage.world.me.weight <= stage.world.me.weight_max


def test_a_miner_waits_for_somebody_to_leave_the_spot_of_its_rune():
    stage = Evening("miner").begin(at="bank", pack={"shovel": 3, **FOR_RECALL})
    stage.core.stop()
    here, rock = stage.at(), LANDMARKS["rock"]
    sheep = stage.spawn("sheep", rock.x - here.x, rock.y - here.y)
    stage.core.go()
    stage.run(30)
    assert stage.at() == here
    stage.remove(sheep)
    stage.run_until(lambda: stage.count("ore"), 60)


def test_a_miner_recalls_from_a_murderer_who_is_upon_it():
    stage = Evening("miner").begin()
    stage.run(5)
    stage.spawn("murderer", -2, 0)
    stage.run(60)
    assert stage.at() == LANDMARKS["bank"] and not stage.world.me.dead


def test_a_miner_without_game_files_says_so_once():
    evening = Evening("miner")
    evening.stage.world.atlas = None
    evening.begin().run(30)
    assert len(evening.alerts) == 1 and "map files" in evening.alerts[0]


def test_a_tamer_whose_pet_has_died_keeps_out_of_reach():
    evening = Evening("tamer")
    stage = evening.begin()
    bear = stage.spawn("grizzly bear", 1, 0, tame=True)
    stage.spawn("ogre", 6, 0)
    stage.kill(bear)
    stage.run(60)
    assert stage.world.me.hits_percent > 75 and evening.alerts == ["I have no living pet in sight."]


def test_a_tamer_calls_its_busy_pet_to_what_attacks_it():
    stage = Evening("tamer").begin()
    bear = stage.spawn("grizzly bear", 1, 0, tame=True)
    stage.spawn("ogre", 7, 0, still=True)
    stage.run(4)
    orc = stage.spawn("orc", -1, 0)
    stage.run_until(lambda: stage.being(bear).opponent is stage.being(orc), 3)


def test_a_healer_without_spells_walks_over_with_a_bandage():
    stage = Evening("healer").begin(pack={"bandage": 10})
    friend = stage.stranger(1, 0)
    stage.invite(friend)
    friend.teleport(3, 0)
    friend.hurt(60)
    stage.run_until(lambda: friend.world.me.hits_percent >= 85, 30)


def test_a_stroller_does_not_go_back_to_what_it_ran_from():
    evening = Evening("stroll")
    stage = evening.begin()
    stage.run(1)
    stage.spawn("zombie", 3, 0, still=True)
    stage.run(60)
    assert sum("flee" in entry.step for entry in evening.entries("keep safe")) == 1
