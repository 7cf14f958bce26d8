from tests.world.scene import (
    BAG,
    COINS,
    GEM,
    HUMAN,
    ME,
    PACK,
    POUCH,
    Scene,
    X,
    Y,
    inside,
    opening,
    serials,
)
from uoplugin.protocol.from_shard.items import (
    ContainedItem,
    ContainerContents,
    Equipped,
    GroundItem,
    LiftRefused,
    Removed,
)
from uoplugin.protocol.from_shard.mobiles import MobileShown, PlayerPlaced, Worn
from uoplugin.protocol.to_shard import Drop, Lift
from uoplugin.world import item_tree
from uoplugin.world.inventory import CORPSE
from uoplugin.world.things import Layer


def with_gem_in_bag():
    scene = Scene()
    scene.play(*opening(PACK, BAG, COINS), *opening(BAG, GEM))
    return scene


def test_nested_containers():
    world = with_gem_in_bag().world
    assert serials(world.contents(world.backpack)) == {BAG, COINS}
    assert serials(world.carried()) == {BAG, COINS, GEM}
    assert world.root(world.items[GEM]) is world.me


def test_items_sent_unasked_do_not_make_a_container_known():
    world = Scene().play(inside(GEM, PACK))
    assert serials(world.carried()) == {GEM}
    assert not world.backpack.opened
    assert world.snapshot().carried is None


def test_an_empty_container_is_known_to_be_empty():
    world = Scene().play(inside(GEM, PACK), *opening(PACK))
    assert world.snapshot().carried == ()


def test_an_empty_list_that_comes_unasked_empties_nothing():
    assert len(with_gem_in_bag().play(ContainerContents(())).carried()) == 3


def test_reopening_replaces_the_contents_but_keeps_those_of_bags_inside():
    scene = with_gem_in_bag()
    opened, contents = opening(PACK, BAG, POUCH)
    assert len(scene.play(opened).carried()) == 3
    assert serials(scene.play(contents).carried()) == {BAG, POUCH, GEM}


def test_the_clothes_on_a_corpse_are_not_all_of_its_contents():
    scene = Scene()
    opened, contents = opening(BAG, GEM)
    corpse = scene.play(GroundItem(BAG, CORPSE, X, Y), contents).items[BAG]
    assert not corpse.opened
    scene.play(opened, contents)
    assert corpse.opened


def test_spells_in_an_old_spellbook_are_not_items():
    spell = ContainedItem(0x7FFF_FFFF, 0, BAG, amount=4)
    assert serials(Scene().play(inside(BAG, PACK), ContainerContents((spell,))).carried()) == {BAG}


def test_a_lifted_bag_is_nowhere_and_comes_back_with_its_contents():
    scene = with_gem_in_bag()
    world = scene.play(Lift(BAG), Removed(BAG), Removed(BAG), PlayerPlaced(ME, HUMAN, X + 1, Y))
    assert world.held.serial == BAG
    assert serials(world.carried()) == {COINS}
    assert scene.play(Drop(BAG, PACK)).held is None
    assert serials(scene.play(inside(BAG, PACK)).carried()) == {BAG, COINS, GEM}
    assert world.items[BAG].opened


def test_a_bag_that_another_took_comes_back_unknown():
    world = with_gem_in_bag().play(Removed(BAG), inside(BAG, PACK))
    assert not world.items[BAG].opened
    assert GEM not in world.items


def test_a_refused_lift_leaves_the_hand_as_it_was():
    scene = with_gem_in_bag()
    assert scene.play(Lift(GEM), LiftRefused(5)).held is None
    assert scene.play(Lift(GEM), Removed(GEM), Lift(COINS), LiftRefused(4)).held.serial == GEM


def test_equipment_follows_the_latest_word():
    scene = Scene()
    world = scene.play(Equipped(GEM, 0x13FF, Layer.ONE_HANDED, ME))
    assert world.worn(Layer.ONE_HANDED).serial == GEM
    assert scene.play(inside(GEM, PACK)).worn(Layer.ONE_HANDED) is None
    assert world.items[GEM].layer is None

    outfit = (Worn(PACK, 0x0E75, Layer.BACKPACK), Worn(POUCH, 1, 5))
    scene.play(Equipped(COINS, 1, 4, ME), MobileShown(ME, HUMAN, X, Y, equipment=outfit))
    assert serials(world.equipment(world.me)) == {PACK, POUCH}


def test_a_trade_window_is_not_worn():
    world = Scene().play(inside(BAG, ME))
    assert serials(world.equipment(world.me)) == {PACK}


def test_containers_cannot_hold_each_other():
    world = with_gem_in_bag().play(inside(BAG, GEM), inside(COINS, COINS))
    assert world.root(world.items[BAG]).serial == BAG
    assert serials(world.carried()) == {COINS}


def test_a_long_chain_closed_into_a_ring_hangs_nothing():
    ring = range(0x4100_0000, 0x4100_0000 + 3000)
    world = Scene().play(*(inside(serial, ring[n - 1]) for n, serial in enumerate(ring)))
    assert world.root(world.items[ring[-1]]).serial in ring


def test_the_number_of_items_is_bounded(monkeypatch):
    monkeypatch.setattr(item_tree, "MAX_ITEMS", 10)
    world = Scene().play(*(GroundItem(0x4100_0000 + n, 1, X, Y) for n in range(20)))
    assert len(world.items) == 10


def test_a_snapshot_does_not_change_afterwards():
    scene = with_gem_in_bag()
    snapshot = scene.world.snapshot()
    scene.play(inside(COINS, PACK, amount=99), PlayerPlaced(ME, HUMAN, X + 1, Y))
    assert {item.amount for item in snapshot.carried} == {1}
    assert snapshot.me.x == X
