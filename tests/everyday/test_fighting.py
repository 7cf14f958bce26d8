"""Weapons and healing, on the practice shard or with `--shard` on a real one."""

from tests.everyday.endings import ending
from tests.everyday.eras import needs
from tests.everyday.fighters import learn
from uoplugin.world.things import Layer


def test_attack(stage):
    stage.wear("katana")
    zombie = stage.spawn("zombie", 1, 0)
    assert ending(stage.do("attack: it", it=zombie)) == "done"
    assert stage.world.opponent == zombie.serial
    stage.kill(zombie)
    assert ending(stage.do("attack: it", it=zombie)) == "the target has gone"


def test_war(stage):
    assert ending(stage.do("war: on")) == "done"
    assert stage.world.me.war
    assert ending(stage.do("war: off")) == "done"
    assert not stage.world.me.war


def test_a_ghost_cannot_use_an_ability(stage):
    stage.kill()
    assert ending(stage.do("ability: primary")) == "a ghost cannot do that"


def test_an_ability_is_spent_by_the_next_blow(stage):
    needs("AOS", "weapon abilities")
    stage.wear("katana")
    ogre = stage.spawn("ogre", 1, 0, still=True)
    stage.do("attack: it", it=ogre)
    assert ending(stage.do("ability: {which: armor ignore, timeout: 40s}", limit=45)) == "done"
    assert stage.world.me.mana < stage.world.me.mana_max
    assert stage.world.stance.ability == 0


def test_an_ability_fails_for_lack_of_a_blow_of_mana_or_of_the_weapon(stage):
    needs("AOS", "weapon abilities")
    stage.wear("katana")
    assert ending(stage.do("ability: {which: secondary, timeout: 1s}")) == "no blow landed"
    assert stage.world.stance.ability == 0
    stage.set(mana=0)
    assert ending(stage.do("ability: primary")) == "not enough mana"
    assert ending(stage.do("ability: disarm")) == "the weapon in hand has no disarm"


def test_bandage(stage):
    stage.give("bandage", 5)
    assert ending(stage.do("bandage: me")) == "not hurt"
    stage.hurt(40)
    hits = stage.world.me.hits
    assert ending(stage.do("bandage: me")) == "done"
    assert (stage.count("bandage"), stage.world.me.hits > hits + 20) == (4, True)


def test_drink_frees_a_hand_and_fills_it_again(stage):
    staff = stage.wear("quarter staff")
    stage.give("heal potion", 2)
    stage.hurt(60)
    assert ending(stage.do("drink: heal potion")) == "done"
    assert stage.count("heal potion") == 1
    assert stage.world.worn(Layer.TWO_HANDED).serial == staff.serial
    assert ending(stage.do("drink: heal potion")) == "too soon after the last one"


def test_cure_prefers_a_potion(stage):
    learn(stage, "cure")
    stage.give("cure potion")
    assert ending(stage.do("cure: me")) == "not poisoned"
    stage.poison(0)
    assert ending(stage.do("cure: me")) == "done"
    assert (stage.count("cure potion"), stage.count("garlic")) == (0, 5)


def test_cure_by_spell_for_another(stage):
    learn(stage, "cure")
    stage.give("cure potion")
    friend = stage.world.mobiles[stage.stranger(4, 0).world.me.serial]
    stage.poison(0, friend)
    assert ending(stage.do("cure: {}", it=friend)) == "done"
    assert (friend.poisoned, stage.count("cure potion")) == (False, 1)


def test_cure_turns_to_a_bandage_when_the_spell_is_refused(stage):
    stage.give("bandage", 2)
    stage.poison(0)
    assert ending(stage.do("cure: me")) == "done"
    assert (stage.world.me.poisoned, stage.count("bandage")) == (False, 1)


def test_cure_fails_with_nothing_at_hand(stage):
    stage.skill("magery", 0)
    stage.poison(0)
    assert ending(stage.do("cure: me")) == "nothing to cure with"


def test_heal_bandages_a_pet_within_reach_and_casts_on_one_beyond(stage):
    learn(stage, "greater heal")
    stage.skill("veterinary", 100)
    stage.skill("animal lore", 100)
    stage.give("bandage", 2)
    bear = stage.spawn("grizzly bear", 1, 0, tame=True, still=True)
    assert ending(stage.do("heal: it", it=bear)) == "not hurt"
    for offset, left in ((1, (1, 5)), (5, (1, 4))):
        stage.teleport(offset, 0, bear)
        stage.set(bear, hits=10)
        assert ending(stage.do("heal: it", it=bear)) == "done"
        assert (stage.count("bandage"), stage.count("garlic")) == left
        assert bear.hits_percent > 30


def test_heal_offers_a_ghost_its_life_by_bandage(stage):
    stage.skill("healing", 120)
    stage.give("bandage", 2)
    other = stage.stranger(1, 0)
    other.kill()
    other.do("war: on")  # or the living cannot see it
    stage.catch_up()
    assert ending(stage.do("heal: it", it=stage.world.mobiles[other.world.me.serial])) == "done"
    other.run_until(lambda: other.world.gumps, 3)
