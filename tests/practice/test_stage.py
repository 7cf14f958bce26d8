"""Staging does what it says, on the practice shard and with `--shard` on a real one."""

import pytest

from uoplugin.game.geometry import Direction, distance
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.protocol.to_shard import Attack, DoubleClick, Step
from uoplugin.reflexes.trace import Outcome
from uoplugin.world.things import Layer


def test_the_character_starts_fresh(stage):
    me = stage.world.me
    assert (me.strength, me.dexterity, me.intelligence) == (90, 90, 90)
    assert (me.hits, me.mana, me.stamina) == (me.hits_max, 90, 90)
    assert stage.world.backpack.opened
    assert stage.world.carried() == stage.world.ground() == []
    assert not stage.world.mobiles


def test_items_are_given_worn_laid_and_removed(stage):
    bag = stage.give("bag")
    garlic = stage.give("garlic", 7, into=bag)
    katana = stage.wear("katana")
    apples = stage.lay("apple", 2, -1, amount=3)
    assert (garlic.parent, stage.count("garlic")) == (bag.serial, 7)
    assert stage.world.worn(Layer.ONE_HANDED) is katana
    assert ((apples.x, apples.y), apples.amount) == (stage.at(2, -1), 3)
    stage.remove(apples)
    assert stage.world.ground() == []


def test_stats_and_vitals_are_set(stage):
    stage.set(hits=20, mana=5, intelligence=40)
    me = stage.world.me
    assert me.mana_max == 40
    assert 20 <= me.hits <= 21
    assert 5 <= me.mana <= 6


def test_the_character_is_hurt_poisoned_killed_and_raised(stage):
    me = stage.world.me
    stage.hurt(30)
    assert me.hits_max - me.hits in (29, 30)
    stage.poison(1)
    assert me.poisoned
    stage.kill()
    assert me.dead
    stage.resurrect()
    assert not me.dead


def test_a_still_creature_stays_where_it_is(stage):
    zombie = stage.spawn("zombie", 4, 0, still=True)
    stage.run(3)
    assert (zombie.name, (zombie.x, zombie.y)) == ("a zombie", stage.at(4, 0))
    stage.kill(zombie)
    assert not stage.world.mobiles
    assert len(stage.world.ground()) == 1


def test_a_stranger_is_seen_and_heard(stage):
    stranger = stage.stranger(3, 0, name="Wanda")
    seen = stage.world.mobiles[stranger.world.me.serial]
    assert distance(seen, stage.world.me) == 3
    assert stranger.do("say: well met").outcome is Outcome.DONE
    stage.run_until(lambda: stage.world.journal[-1].text == "well met", 5)
    assert stage.world.journal[-1].name == "Wanda"


def test_do_acts_on_the_thing_that_it_is_given(stage):
    stage.spawn("sheep", 1, 0, still=True)
    further = stage.spawn("sheep", 5, 0, still=True)
    assert stage.do("attack: it", it=further).outcome is Outcome.DONE
    assert stage.world.opponent == further.serial


def test_do_gives_the_cause_of_a_failure(stage):
    stage.hurt(30)
    entry = stage.do("drink: heal potion")
    assert entry.outcome is Outcome.FAILED
    assert "heal potion" in entry.cause


def test_the_shard_has_the_countryside(stage):
    stage.visit("rock")
    here = stage.at()
    stage.send(Step(Direction.EAST, 0))
    stage.send(Step(Direction.EAST, 1))
    stage.catch_up()
    assert stage.at() == here == LANDMARKS["rock"]
    assert stage.world.steps.refusals == 1


def test_a_pet_and_a_party_are_the_characters_own(stage):
    assert stage.spawn("dog", 1, 1, tame=True).pet
    guest = stage.stranger()
    stage.invite(guest)
    assert stage.world.party == {stage.world.me.serial, guest.world.me.serial}


def test_a_skill_is_set(stage):
    stage.skill("evaluating intelligence", 42.5)
    skills = stage.world.me.skills
    assert (skills["evaluating intelligence"].base, skills["mining"].base) == (42.5, 0)


def test_what_does_not_stack_is_given_singly(stage):
    stage.give("shovel", 3)
    assert [item.amount for item in stage.world.carried()] == [1, 1, 1]


def test_an_inscribed_rune_leaves_the_backpack(stage):
    book, rune = stage.give("runebook"), stage.give("rune")
    stage.mark(rune, 5, 5, "the field")
    stage.inscribe(book, rune)
    assert stage.world.carried() == [book]


def test_the_town_is_peopled_once(stage):
    stage.visit("bank")
    stage.visit("town")
    assert (len(stage.world.mobiles), len(stage.world.ground())) == (3, 3)


def test_a_monster_behind_a_door_can_be_neither_attacked_nor_aimed_at(stage):
    for dy in (-1, 0, 1):
        stage.door(2, dy, faces_west=True, locked=True)
    zombie = stage.spawn("zombie", 4, 0, still=True)
    stage.send(Attack(zombie.serial))
    stage.run(2)
    assert stage.world.opponent is None and not zombie.war
    stage.skill("anatomy", 100)
    assert "seen" in stage.do("use_skill: anatomy", it=zombie).cause


def test_food_is_eaten(stage):
    if stage.is_real:
        stage.command(stage.world.me, "set Hunger 0")
    stage.send(DoubleClick(stage.give("apple", 3).serial))
    stage.run_until(lambda: stage.count("apple") == 2, 5)


def test_a_slip_in_a_name_is_met_with_the_nearest():
    stage = PracticeStage.open()
    for call, slip, meant in (
        (stage.give, "bandge", "bandage"),
        (stage.spawn, "zombi", "zombie"),
        (stage.visit, "bnak", "bank"),
        (lambda name: stage.skill(name, 50), "minin", "mining"),
        (lambda name: stage.set(**{name: 5}), "hit", "hits"),
    ):
        with pytest.raises(ValueError, match=f"`{meant}`"):
            call(slip)
