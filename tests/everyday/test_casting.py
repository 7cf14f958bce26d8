"""Casting, on the practice shard or with `--shard` on a real one."""

import pytest

from tests.everyday.endings import ending
from tests.everyday.eras import needs
from tests.everyday.fighters import learn
from uoplugin.game.geometry import distance
from uoplugin.game.spells import SPELLS
from uoplugin.world.things import Layer


@pytest.mark.parametrize(
    "name",
    ["bless", "curse weapon", "divine fury", "confidence", "gift of renewal", "stone form"],
)
def test_each_school_gives_its_buff(stage, name):
    learn(stage, name)
    stage.wear("katana")
    assert ending(stage.do(f"cast: {name}")) == "done"
    needs("ML", "buff icons")
    assert name in stage.world.me.buffs


@pytest.mark.parametrize("name", ["lightning", "pain spike", "nether bolt"])
def test_a_harmful_spell_goes_at_it(stage, name):
    learn(stage, name)
    ogre = stage.spawn("ogre", 6, 0, still=True)
    assert ending(stage.do(f"cast: {name}", it=ogre)) == "done"
    stage.run_until(lambda: ogre.hits < ogre.hits_max, 5)


def test_a_move_is_readied_once_and_not_put_away_by_asking_again(stage):
    learn(stage, "focus attack")
    stage.wear("katana")
    for _ in range(2):
        assert ending(stage.do("cast: focus attack")) == "done"
        assert stage.world.stance.moves == {SPELLS["focus attack"].id}


def test_ending_a_form_is_seen_whether_or_not_it_costs_mana(stage):
    learn(stage, "stone form")
    assert [ending(stage.do("cast: stone form")) for _ in range(2)] == ["done", "done"]
    assert "stone form" not in stage.world.me.buffs


def test_a_spell_with_a_menu_is_done_when_the_menu_opens(stage):
    learn(stage, "polymorph")
    assert ending(stage.do("cast: polymorph")) == "done"
    assert stage.world.gumps


def test_teleport_goes_to_a_place_and_to_the_side_of_a_mobile(stage):
    learn(stage, "teleport")
    x, y = goal = stage.at(4, 3)
    assert ending(stage.do(f"cast: {{spell: teleport, at: [{x}, {y}]}}")) == "done"
    assert stage.at() == goal
    sheep = stage.spawn("sheep", -6, 0, still=True)
    assert ending(stage.do("cast: teleport", it=sheep)) == "done"
    assert distance(stage.world.me, sheep) == 1


def test_teleport_fails_where_somebody_stands(stage):
    learn(stage, "teleport")
    sheep = stage.spawn("sheep", 3, 0, still=True)
    step = f"cast: {{spell: teleport, at: [{sheep.x}, {sheep.y}]}}"
    assert ending(stage.do(step)) == "the place is blocked"


def test_a_field_is_cast_on_the_ground(stage):
    learn(stage, "fire field")
    x, y = stage.at(0, 5)
    assert ending(stage.do(f"cast: {{spell: fire field, at: [{x}, {y}]}}")) == "done"
    assert stage.count("black pearl") == 4


def test_a_held_spell_is_released_when_its_target_comes_near(stage):
    learn(stage, "lightning")
    ogre = stage.spawn("ogre", 14, 0, still=True)
    step = "cast: {spell: lightning, at: it, hold_until: it.distance <= 8}"
    stage.play(f"instincts:\n- {{name: a, when: nearest(hostiles), once: true, do: [{step}]}}")
    stage.run_until(lambda: stage.world.cursor, 5)
    stage.run(1)
    assert stage.world.cursor and ogre.hits == ogre.hits_max
    stage.teleport(6, 0, ogre)
    stage.run_until(lambda: ogre.hits < ogre.hits_max, 3)


def test_weapon_and_shield_are_back_in_hand_after_a_cast(stage):
    learn(stage, "night sight")
    sword, shield = stage.wear("katana"), stage.wear("buckler")
    assert ending(stage.do("cast: night sight")) == "done"
    hands = [stage.world.worn(layer) for layer in (Layer.ONE_HANDED, Layer.TWO_HANDED)]
    assert [item and item.serial for item in hands] == [sword.serial, shield.serial]


def test_rearm_takes_up_what_a_cast_was_told_to_leave(stage):
    learn(stage, "night sight")
    sword = stage.wear("katana")
    stage.do("cast: {spell: night sight, rearm: no}")
    assert stage.world.worn(Layer.ONE_HANDED) is None
    assert ending(stage.do("rearm: {}")) == "done"
    assert stage.world.worn(Layer.ONE_HANDED).serial == sword.serial


def test_rearm_fails_if_the_hands_have_been_filled_since(stage):
    learn(stage, "night sight")
    stage.wear("katana")
    stage.do("cast: {spell: night sight, rearm: no}")
    stage.wear("quarter staff")
    assert ending(stage.do("rearm: {}")) == "the shard would not let it be worn"


def test_a_weapon_spell_fails_with_bare_hands(stage):
    learn(stage, "consecrate weapon")
    assert ending(stage.do("cast: consecrate weapon")) == "it needs the right weapon or shield"


def test_a_spell_fails_without_reagents(stage):
    stage.give("spellbook")
    assert ending(stage.do("cast: heal")) == "no reagents"


@pytest.mark.parametrize("name", ["greater heal", "confidence", "lightning strike"])
def test_a_spell_beyond_the_casters_skill_is_not_tried_for_ever(stage, name):
    learn(stage, name)
    stage.skill(SPELLS[name].school, 0)
    assert ending(stage.do(f"cast: {name}")) == "not enough skill"


def test_a_refusal_in_place_of_the_words_is_heard_while_a_cursor_is_awaited(stage):
    learn(stage, "shadowjump")
    x, y = stage.at(3, 0)
    assert ending(stage.do(f"cast: {{spell: shadowjump, at: [{x}, {y}]}}")) == "not in stealth"
