"""Gathering, refining and crafting, on whichever shard the stage is on."""

import pytest

from tests.everyday.endings import ending
from uoplugin.practice.countryside_tiles import TREE
from uoplugin.practice.shard.tools import Uses


def first_failure(stage, step, most):
    results = (ending(stage.do(step)) for _ in range(most))
    return next((each for each in results if each != "done"), None)


def wear_down(stage, tool, uses):
    if stage.is_real:
        stage.command(tool, f"set UsesRemaining {uses}")
    else:
        stage.article(tool).state(Uses).left = uses


def fill_backpack(stage):
    heavy = stage.give("log", 1)
    if stage.is_real:
        stage.command(heavy, "set Weight 600")
    else:
        stage.article(heavy).amount = 300


def smithy(stage, skill=100, ingots=30):
    stage.skill("blacksmithy", skill)
    stage.lay("anvil", 1, 0)
    stage.lay("forge", 0, 2)
    stage.give("ingot", ingots)
    return stage.give("tongs")


# Gathering


def test_mining(stage):
    stage.skill("mining", 100)
    assert ending(stage.do("mine")) == "no pickaxe or shovel"
    stage.give("pickaxe")
    assert ending(stage.do("mine")) == "no rock in reach"
    assert ending(stage.do("mine: east")) == "that cannot be mined"
    stage.visit("rock")
    for _ in range(5):  # a rarer ore can be missed at any skill
        assert ending(stage.do("mine")) == "done"
    assert stage.count("ore") > 0


def test_a_rider_can_neither_mine_nor_fish(stage):
    stage.give("shovel")
    stage.give("fishing pole")
    stage.do("mount", it=stage.spawn("horse", 1, 0, tame=True))
    stage.visit("rock")
    assert ending(stage.do("mine")) == "a rider cannot mine"
    stage.visit("water")
    assert ending(stage.do("fish")) == "a rider cannot fish"


def test_a_worn_out_tool_gives_way_to_the_next(stage):
    stage.skill("mining", 100)
    stage.visit("rock")
    stage.teleport(0, -5)
    for _ in range(2):
        wear_down(stage, stage.give("shovel"), 1)
    assert first_failure(stage, "mine", 12) == "no pickaxe or shovel"
    assert stage.count("ore") >= 2


def test_a_full_backpack_stops_the_miner(stage):
    stage.skill("mining", 100)
    stage.visit("rock")
    stage.teleport(0, 5)
    stage.give("pickaxe")
    fill_backpack(stage)
    assert first_failure(stage, "mine", 8) == "the backpack is full"


def test_chopping_one_tree_bare_and_walking_to_the_next(stage):
    stage.skill("lumberjacking", 100)
    stage.visit("tree")
    assert ending(stage.do("chop")) == "no axe in hand"
    stage.wear("hatchet")
    assert ending(stage.do("chop: west")) == "that is no tree"
    assert first_failure(stage, "chop", 30) == "no tree in reach has anything left"
    assert ending(stage.do("chop: east")) == "the tree has no more wood"

    start = stage.at()
    assert first_failure(stage, "chop: {within: 8}", 2) is None
    assert stage.at() != start
    assert stage.count("log") > 0


def test_without_game_files_a_tile_is_given(stage):
    stage.skill("lumberjacking", 100)
    stage.visit("tree")
    stage.teleport(0, -8)
    stage.wear("hatchet")
    stage.give("pickaxe")
    stage.world.atlas = None
    assert (
        ending(stage.do("chop: east")) == "without the game's map files, give the tree's `graphic`"
    )
    assert ending(stage.do(f"chop: {{at: east, graphic: {TREE}}}")) == "done"
    stage.visit("rock")
    assert ending(stage.do("mine")) == "without the game's map files, say where with `at`"
    assert ending(stage.do("mine: [me.x + 2, me.y - 1]")) == "done"


def test_fishing(stage):
    stage.skill("fishing", 100)
    assert ending(stage.do("fish")) == "no fishing pole"
    stage.give("fishing pole")
    assert ending(stage.do("fish")) == "no water in reach"
    stage.visit("water")
    for _ in range(8):  # one in four gets away
        assert ending(stage.do("fish")) == "done"
        if stage.world.carried():
            break
    assert len(stage.world.carried()) in (1, 2)  # a few catches bring scales or a pearl as well
    assert stage.count("fishing pole") == 0


# Refining


def test_smelting(stage):
    stage.skill("mining", 100)
    stage.give("ore", 4)
    assert ending(stage.do("smelt")) == "no forge within 2 tiles"
    stage.lay("forge", 2, 1)
    assert ending(stage.do("smelt")) == "done"
    assert stage.count("ore") == 0
    assert stage.count("ingot") in (2, 4, 8)  # by the size of the lumps
    assert ending(stage.do("smelt")) == "no ore"


def test_without_skill_the_ore_burns_down_to_a_crumb(stage):
    stage.give("ore", 2)
    stage.lay("forge", 1, 0)
    assert ending(stage.do("smelt")) == "too little ore for an ingot"
    assert (stage.count("ore"), stage.count("ingot")) == (1, 0)


def test_cutting_logs(stage):
    stage.give("log", 7)
    assert ending(stage.do("cut_logs")) == "no axe"
    stage.give("hatchet")
    assert ending(stage.do("cut_logs")) == "done"
    assert (stage.count("log"), stage.count("board")) == (0, 7)


# Crafting


def test_crafting_by_name_until_the_material_runs_out(stage):
    smithy(stage, ingots=10)
    assert ending(stage.do("craft: {item: Dagger, tool: tongs, count: 2}")) == "done"
    assert (stage.count("dagger"), stage.count("ingot")) == (2, 4)
    assert ending(stage.do("craft: {item: dagger, tool: tongs, count: 2}")) == "not enough material"
    assert (stage.count("dagger"), stage.world.gumps) == (3, ())


def test_crafting_by_numbers(stage):
    smithy(stage)
    assert ending(stage.do("craft: {item: 2, category: 1011080, tool: tongs}")) == "done"
    assert ending(stage.do("craft: {item: 1027027, tool: tongs}")) == "done"
    assert stage.count("buckler") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("item: broadsword", "not enough skill"),
        ("item: dagger, material: dull copper", "not enough skill for that material"),
        ("item: dagger, material: oak", "this trade has no material oak"),
        ("item: apple", "this trade has no item apple"),
        ("item: dagger, category: 7", "this trade has no category 7"),
    ],
)
def test_what_cannot_be_crafted(stage, arguments, cause):
    smithy(stage, skill=10)
    assert ending(stage.do(f"craft: {{tool: tongs, {arguments}}}")) == cause
    assert (stage.count("ingot"), stage.world.gumps) == (30, ())


def test_a_smith_needs_an_anvil_and_a_forge(stage):
    smithy(stage)
    stage.teleport(-5, 0)
    assert (
        ending(stage.do("craft: {item: dagger, tool: tongs}"))
        == "no anvil and forge within 2 tiles"
    )


def test_failures_lose_material_and_are_not_repeated_for_ever(stage):
    smithy(stage, skill=75, ingots=100)
    entry = stage.do("craft: {item: 1046431, tool: tongs, tries: 1}")
    assert (ending(entry), stage.count("ingot")) == ("it failed, and material was lost", 75)


def test_the_last_material_chosen_is_not_used_unasked(stage):
    smithy(stage)
    precious = stage.do("craft: {item: dagger, tool: tongs, material: dull copper}")
    assert ending(precious) == "not enough material"
    assert ending(stage.do("craft: {item: dagger, tool: tongs}")) == "done"


def test_crafting_goes_on_with_the_next_tool_until_none_is_left(stage):
    wear_down(stage, smithy(stage), 1)
    wear_down(stage, stage.give("tongs"), 1)
    assert ending(stage.do("craft: {item: dagger, tool: tongs, count: 3}")) == "no tongs"
    assert stage.count("dagger") == 2
