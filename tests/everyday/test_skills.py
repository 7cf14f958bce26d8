"""Skills, songs and pets, on the practice shard or with `--shard` on a real one."""

import pytest

from tests.everyday.endings import ending
from uoplugin.game.geometry import distance
from uoplugin.world.things import Layer


def bard(stage):
    for name in ("musicianship", "provocation", "peacemaking", "discordance"):
        stage.skill(name, 120)
    stage.give("lute")


def test_use_skill_waits_out_the_delay(stage):
    sheep = stage.spawn("sheep", 2, 0, still=True)
    assert [ending(stage.do("use_skill: anatomy", it=sheep)) for _ in range(2)] == ["done"] * 2
    stage.teleport(12, 0, sheep)
    assert ending(stage.do("use_skill: anatomy", it=sheep)) == "too far away"
    assert ending(stage.do("use_skill: tactics")) == "that skill cannot be used by itself"


def test_use_skill_is_done_however_the_dice_fall(stage):
    stage.skill("hiding", 0)
    assert ending(stage.do("use_skill: hiding")) == "done"


def test_hide(stage):
    stage.skill("hiding", 100)
    assert ending(stage.do("hide: {}")) == "done"
    assert stage.world.me.hidden


def test_hide_fails_beside_an_opponent(stage):
    stage.skill("hiding", 100)
    stage.do("attack: it", it=stage.spawn("zombie", 3, 0, still=True))
    assert ending(stage.do("hide: {}")) == "an opponent is near"


def test_meditate_lasts_until_the_mana_is_back_and_takes_up_the_weapon(stage):
    stage.skill("meditation", 100)
    sword = stage.wear("katana")
    stage.set(mana=85)
    assert ending(stage.do("meditate: {}")) == "done"
    assert stage.world.me.mana_percent == 100
    assert stage.world.worn(Layer.ONE_HANDED).serial == sword.serial


def test_meditate_fails_without_the_skill(stage):
    stage.set(mana=5)
    assert ending(stage.do("meditate: {}")) == "the attempt failed"


def test_provoke_sets_it_on_the_nearest_other_hostile(stage):
    bard(stage)
    first = stage.spawn("zombie", 6, 0, still=True)
    assert ending(stage.do("provoke: {}", it=first)) == "there is nobody to set it on"
    second = stage.spawn("skeleton", 7, 0, still=True)
    assert ending(stage.do("provoke: {}", it=first)) == "done"
    stage.run_until(lambda: first.hits_percent + second.hits_percent < 200, 40)


def test_provoke_fails_on_a_pet_and_leaves_no_cursor(stage):
    bard(stage)
    stage.spawn("zombie", 8, 0, still=True)
    dog = stage.spawn("dog", 1, 0, tame=True, still=True)
    assert ending(stage.do("provoke: it", it=dog)) == "it does not work on that"
    assert stage.world.cursor is None


def test_peace(stage):
    bard(stage)
    zombie = stage.spawn("zombie", 4, 0, still=True)
    stage.run_until(lambda: zombie.war, 15)
    assert ending(stage.do("peace: it", it=zombie)) == "done"
    assert not zombie.war


def test_peace_fails_with_nobody_near(stage):
    bard(stage)
    assert ending(stage.do("peace: me")) == "there is nobody to calm"


def test_discord(stage):
    zombie = stage.spawn("zombie", 4, 0, still=True)
    assert ending(stage.do("discord: it", it=zombie)) == "no instruments"
    bard(stage)
    assert ending(stage.do("discord: me")) == "it does not work on that"
    assert ending(stage.do("discord: it", it=zombie)) == "done"


def test_tame(stage):
    horse = stage.spawn("horse", 1, 0, still=True)
    assert ending(stage.do("tame: it", it=horse)) == "not enough skill"
    stage.skill("animal taming", 100)
    assert ending(stage.do("tame: it", it=horse)) == "done"
    assert horse.pet


def test_command_fails_without_a_pet(stage):
    stage.spawn("dog", 2, 0)
    assert ending(stage.do("command: come")) == "no pet is near"


def test_pets_kill_and_are_called_off(stage):
    dog = stage.spawn("dog", 1, 0, tame=True)
    sheep = stage.spawn("sheep", 5, 0, still=True)
    assert ending(stage.do("command: kill", it=sheep)) == "done"
    stage.run_until(lambda: distance(dog, sheep) <= 1, 10)
    assert ending(stage.do("command: follow")) == "done"
    stage.run_until(lambda: distance(dog, stage.world.me) <= 2, 10)


@pytest.mark.parametrize("order", ["come", "stay", "stop"])
def test_one_pet_is_ordered_by_name(stage, order):
    dog, horse = stage.spawn("dog", 1, 0, tame=True), stage.spawn("horse", 0, 1, tame=True)
    assert ending(stage.do("command: guard")) == "done"
    stage.do("command: kill", it=stage.spawn("grizzly bear", 9, 0, still=True))
    assert dog.war and horse.war
    assert ending(stage.do(f"command: {{order: {order}, pet: a dog}}")) == "done"
    assert (dog.war, horse.war) == (False, True)


def test_pets_follow_someone_else(stage):
    dog = stage.spawn("dog", 1, 0, tame=True)
    sheep = stage.spawn("sheep", 8, 0, still=True)
    assert ending(stage.do("command: {order: follow, at: it}", it=sheep)) == "done"
    stage.run_until(lambda: distance(dog, sheep) <= 2, 10)


def test_feed_finds_what_the_pet_eats(stage):
    stage.spawn("dog", 1, 0, tame=True, still=True)
    stage.give("apple", 3)
    assert ending(stage.do("feed: {}")) == "it will not eat that"
    stage.give("raw ribs", 3)
    assert ending(stage.do("feed: {}")) == "done"
    assert (stage.count("apple"), stage.count("raw ribs")) == (3, 2)
