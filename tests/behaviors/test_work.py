import pytest

from tests.behaviors.test_gumps import watch_screen
from tests.reflexes.playing import once, stack, trace
from uoplugin.game.clilocs import Clilocs
from uoplugin.game.crafts import Craft
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.resources import Work
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.shard import crafting, gumps
from uoplugin.practice.shard.ledger import CursorFate
from uoplugin.practice.shard.tools import Uses
from uoplugin.protocol.to_shard import Cast, TargetAnswer

HEAL = "- {name: heal, when: me.hits_percent < 60, do: [cast: greater heal]}\n"


def at_work(skill, tool, landmark=None, lag=0.1):
    stage = PracticeStage.open(lag=lag)
    stage.skill(skill, 100)
    stage.article(stage.give(tool)).state(Uses).left = 1000
    stage.arena.give_reagents(5)
    if landmark:
        stage.visit(landmark)
    return stage, stage.arena


def smithy(lag=0.1):
    stage, arena = at_work("blacksmithy", "tongs", lag=lag)
    stage.lay("anvil", 1, 0)
    stage.lay("forge", 0, 1)
    stage.give("ingot", 100)
    return stage, arena


def empty_the_pack(stage):
    for item in stage.world.carried():
        if stage.article(item).name == "ore":
            stage.remove(item)


@pytest.mark.parametrize(("within", "veins"), [(0, 1), (12, 3)])
def test_each_vein_is_mined_out_and_tried_no_more(within, veins):
    stage, arena = at_work("mining", "pickaxe", "rock")
    while (entry := stage.do(f"mine: {{within: {within}}}")).cause == "":
        empty_the_pack(stage)
    assert entry.cause.endswith("has anything left")
    assert arena.times_told(Work.NO_METAL) == veins
    assert arena.client.cursors_shown == []
    assert (stage.at() == LANDMARKS["rock"]) == (within == 0)

    stage.run(20 * 60)
    assert stage.do(f"mine: {{within: {within}}}").cause == ""


@pytest.mark.parametrize("delay", [0.05, 0.25, 0.6, 1.0])
def test_a_heal_goes_before_the_pick_and_no_cursor_is_left(delay):
    _, arena = at_work("mining", "pickaxe", "rock")
    arena.play(stack(HEAL + "- {name: dig, do: [mine]}"))
    arena.run(delay)
    hurt_at = arena.now
    arena.hurt(45)
    arena.run(8)
    assert arena.sent(Cast)[0].time - hurt_at < 0.45
    assert all(each.fate is CursorFate.ANSWERED for each in arena.ledger.cursors[:-1])
    assert not arena.ledger.stray_answers
    assert trace(arena, "dig")[-1] == "mine: done"


def test_fishing_that_is_interrupted_takes_up_the_line_that_is_out():
    _, arena = at_work("fishing", "fishing pole", "water")
    arena.play(stack(HEAL + "- {name: angle, once: true, do: [fish]}"))
    arena.after(1, lambda: arena.hurt(45))
    arena.run(10)
    assert trace(arena, "angle")[-1] == "fish: done"
    assert arena.times_told(Work.FISH_CAUGHT) + arena.times_told(Work.NO_FISH_CAUGHT) == 1


def test_an_axe_is_not_put_to_furniture():
    stage, arena = at_work("lumberjacking", "tongs")
    stage.wear("hatchet")
    assert stage.do("chop: it", it=stage.lay("chest", 1, 0)).cause == "that is no tree"
    assert arena.sent(TargetAnswer) == []


def test_ore_that_burns_is_tried_again_and_a_crumb_is_passed_over():
    stage, arena = at_work("mining", "pickaxe")
    stage.skill("mining", 50)
    stage.lay("forge", 1, 1)
    stage.article(stage.give("ore")).graphic = 0x19B7
    for hue in range(1, 5):
        stage.article(stage.give("ore", 4)).hue = hue
    assert stage.do("smelt").cause == ""
    assert arena.times_told(Work.ORE_BURNT) > 0
    assert arena.count("ingot") > 0
    assert {ore.graphic for ore in arena.me.carried(ITEM_KINDS["ore"])} == {0x19B7}


@pytest.mark.parametrize("lag", [0, 0.4])
def test_crafting_leaves_no_gump_and_raises_no_alarm(lag):
    stage, arena = smithy(lag)
    screen = watch_screen(arena)
    assert stage.do("craft: {item: dagger, tool: tongs, count: 3}").cause == ""
    stage.run(5)
    assert (arena.count("dagger"), screen) == (3, {})
    assert not any("attendance" in line for line in arena.shown)


def test_with_the_games_texts_anything_goes_by_its_name():
    stage, arena = smithy()
    stage.world.clilocs = Clilocs({1046431: "platemail (tunic)", 1111704: "Metal Armor"})
    stage.skill("blacksmithy", 125)
    step = "craft: {item: Platemail (Tunic), category: metal armor, tool: tongs}"
    assert (stage.do(step).cause, arena.count("plate chest")) == ("", 1)


@pytest.mark.parametrize("delay", [0.05, 0.3, 1.2, 2.0, 2.3, 3.0])
def test_a_heal_is_not_held_up_by_crafting_and_the_count_is_kept(delay):
    _, arena = smithy()
    order = "- {name: work, once: true, do: [craft: {item: dagger, tool: tongs, count: 3}]}"
    arena.play(stack(HEAL + order))
    arena.run(delay)
    hurt_at = arena.now
    arena.hurt(45)
    arena.run(20)
    assert arena.sent(Cast)[0].time - hurt_at < 0.35
    assert (arena.count("dagger"), gumps.is_open(arena.me, crafting.GUMP)) == (3, False)


@pytest.mark.parametrize("delay", [0.1, 0.3, 1.5])
def test_stopping_in_the_middle_leaves_no_gump(delay):
    stage, arena = smithy()
    screen = watch_screen(arena)
    arena.play(once("craft: {item: dagger, tool: tongs, count: 9}"))
    arena.run(delay)
    arena.core.stop()
    arena.run(5)
    assert (screen, gumps.is_open(arena.me, crafting.GUMP)) == ({}, False)
    made = arena.count("dagger")
    assert made <= 1
    stage.do("craft: {item: dagger, tool: tongs}")
    assert arena.count("dagger") == made + 1


def test_the_question_of_a_makers_mark_is_answered():
    stage, arena = smithy()
    question = gumps.text(20, 20, Craft.ASK_FOR_MARK), gumps.button(20, 100, 1)
    arena.after(1.6, lambda: gumps.show(arena.me, 5, *question))
    assert stage.do("craft: {item: dagger, tool: tongs}").cause == ""
    assert not gumps.is_open(arena.me, 5)
