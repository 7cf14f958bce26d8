"""The searches of both dialects."""

from dataclasses import replace

import pytest

from tests.razor.asking import found, holds, shown
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import belongings
from uoplugin.practice.shard.species import ZOMBIE
from uoplugin.protocol.from_shard.items import ContainedItem, Equipped, GroundItem
from uoplugin.protocol.to_shard import DoubleClick
from uoplugin.razor.compiler import compile_script
from uoplugin.razor.item_types import type_named
from uoplugin.rules.problems import StackError
from uoplugin.terrain.tile_data import TileData, TileInfo

IDLE_ZOMBIE = replace(ZOMBIE, hunts_within=0)
BANDAGE, GOLD, BANK = 0xE21, 0xEED, 0x1D


@pytest.fixture
def arena():
    return Arena()


@pytest.mark.parametrize(
    ("where", "finds"),
    [
        ("", "carried worn near far"),
        ("false", "carried worn near far"),
        ("true", "carried worn near"),
        ("backpack", "carried"),
        ("self", "carried worn"),
        ("ground", "near far"),
        ("ground -1 -1 2", "near"),
        ("ground any any 1", ""),
        ("any any any 2", "carried worn near"),
    ],
)
def test_where_it_looks(arena, where, finds):
    daggers = {
        "carried": arena.give("dagger", into=arena.give("bag")),
        "worn": arena.wield("dagger"),
        "near": arena.lay("dagger", 2),
        "far": arena.lay("dagger", 9),
    }
    each = f"while findtype dagger {where} as it\nsysmsg it\n@ignore it\nendwhile"
    serials = {int(line, 0) for line in shown(arena, each, 5)}
    assert serials == {daggers[name].serial for name in finds.split()}


def test_hue_and_quantity(arena):
    few, many = 0x4100_0001, 0x4100_0002
    place = arena.at(1)
    arena.me.send(GroundItem(few, GOLD, amount=5, x=place.x, y=place.y, z=0, hue=33))
    arena.me.send(GroundItem(many, GOLD, amount=50, x=place.x, y=place.y, z=0))
    assert found(arena, "findtype 0xEED true 33") == few
    assert found(arena, "findtype 3821 ground 0") == many
    assert found(arena, "findtype 3821 ground -1 6") == many
    assert found(arena, "findtype 3821 ground 33 6") is None
    assert holds(arena, "counttype 3821 ground = 55")
    assert holds(arena, "counttype 3821 ground 33 1 = 5")
    assert holds(arena, "counttype 3821 ground any 0 = 0")


def test_the_bank_is_searched_only_by_name(arena):
    box, coins = 0x4100_0001, 0x4100_0002
    arena.me.send(Equipped(serial=box, graphic=0xE7C, layer=BANK, wearer=arena.me.serial))
    arena.me.send(ContainedItem(serial=coins, graphic=GOLD, amount=9, x=1, y=1, container=box))
    assert not holds(arena, "findtype 3821 or findtype 3821 self or findtype 3821 true")
    assert found(arena, f"findtype 3821 {box:#x}") == coins


def test_mobiles_are_found_by_body_or_part_of_the_name_but_never_in_a_bag(arena):
    zombie = arena.spawn(IDLE_ZOMBIE, 5)
    assert found(arena, "findtype 'ZOMB'") == zombie.serial
    assert found(arena, f"findtype 9999|{zombie.body} ground -1 -1 5") == zombie.serial
    assert not holds(arena, "findtype zombie true or findtype zombie backpack")
    assert holds(arena, f"find {zombie.serial} ground -1 -1 5 and not find {zombie.serial} self")
    assert not holds(arena, f"find {zombie.serial}", before=f"@ignore {zombie.serial}")
    assert holds(arena, f"find {zombie.serial}", before=f"@unignore {zombie.serial}")


def test_a_carried_bag_is_opened_before_anything_is_said_of_it(arena):
    bag = arena.give("bag")
    arena.give("bandage", 7, into=bag)
    arena.give("bandage", 3)
    assert holds(arena, "counttype 'clean bandage%s%' = 10 and count bandages = 10")
    assert holds(arena, "itemcount = 3")


def test_a_chest_is_not_opened_unasked_and_the_player_is_told_why_nothing_is_found(arena):
    chest = arena.lay("chest", 25)
    belongings.put_in(arena.realm, belongings.make(arena.realm, ITEM_KINDS["gold"], 5), chest)
    arena.teleport(24)
    search = f"if findtype 'gold coin' {chest.serial}\nsysmsg found\nendif\n"
    (line,) = shown(arena, search * 2)
    assert "unknown until it is opened" in line
    assert chest.serial not in [each.packet.serial for each in arena.sent(DoubleClick)]
    assert shown(arena, f"dclick {chest.serial}\nwait 600\n{search}") == ["found"]


def test_a_source_that_was_never_set_holds_nothing_and_the_player_is_told(arena):
    arena.give("dagger")
    (line,) = shown(arena, "if findtype dagger lootpack\nsysmsg found\nendif")
    assert "variable" in line


def test_a_list_is_filled_and_ignored_as_a_whole(arena):
    arena.give("lute"), arena.give("drum"), arena.give("dagger")
    fill = "createlist band\nfindtypelist band 'lute|drum' backpack\n@ignore band"
    assert holds(arena, "list band = 2 and not findtype 'lute|drum' and findtype dagger", fill)
    assert holds(arena, "findtype lute", before="@clearignore")


def test_findlayer(arena):
    dagger = arena.wield("dagger")
    assert found(arena, "findlayer self righthand") == dagger.serial
    assert holds(arena, "lhandempty and not rhandempty and not findlayer self gloves")


@pytest.mark.parametrize(
    ("search", "message"),
    [
        ("findtype 3821 33", "could be a hue"),
        ("findtype 3821 true -1 -1 5", "Razor CE's, but"),
        ("findtype 3821 ground -1 -1 2 1", "at most"),
        ("counttype 3821 ground -1 -1 2 > 1", "at most"),
    ],
)
def test_a_form_that_the_dialects_read_differently_is_refused(search, message):
    with pytest.raises(StackError, match=message):
        compile_script(f"if {search}\nendif\n", "x.razor")


@pytest.mark.parametrize(
    ("name", "graphic"),
    [
        ("Clean Bandage%s%", BANDAGE),
        ("bandage", BANDAGE),
        ("iron ingot%s", 0x1BF2),
        ("bread loa%ves/f%", 0x103B),
        ("yellow potion|", 0xF0C),
    ],
)
def test_without_game_files_our_names_serve(name, graphic):
    is_wanted = type_named(name).graphics(TileData())
    assert is_wanted[graphic] and not is_wanted[GOLD]


def test_the_names_in_game_files_overrule_ours():
    tiles = TileData(statics={BANDAGE: TileInfo(name="Gauze"), 0x7000: TileInfo(name="bandage")})
    assert type_named("gauze").graphics(tiles)[BANDAGE]
    assert not type_named("gau").graphics(tiles)[BANDAGE]
    is_bandage = type_named("bandage").graphics(tiles)
    assert is_bandage[0x7000] and not is_bandage[BANDAGE]


def test_a_long_list_is_ignored_to_its_last_entry(arena):
    dagger = arena.give("dagger")
    script = f"""
        createlist junk
        for 600
            @pushlist junk index
        endfor
        @pushlist junk {dagger.serial}
        @ignore junk
        if not findtype dagger
            @unignore junk
            if findtype dagger
                sysmsg "hidden, then found"
            endif
        endif
    """
    assert shown(arena, script, 60) == ["hidden, then found"]
