import pytest

from tests.practice.wire import outline, tap
from uoplugin.game.messages import Message
from uoplugin.practice.arena import Arena
from uoplugin.protocol.from_shard.items import ContainedItem, GroundItem, LiftRefused
from uoplugin.protocol.to_shard import Drop, Equip, Lift, SetWarMode
from uoplugin.world.things import Layer


def do(arena, *packets):
    for packet in packets:
        arena.player.send(packet)
    arena.run(0.6)


def test_a_bag_is_unknown_until_it_is_opened():
    arena = Arena()
    bag = arena.lay("bag", dx=5)
    gold = arena.give("gold", 30, into=bag)
    arena.teleport(dx=4)
    arena.run(0)
    assert arena.core.world.get(gold.serial) is None
    arena.player.use(bag)
    arena.run(0)
    assert arena.core.world.get(gold.serial).amount == 30


def test_the_lifted_part_keeps_the_serial_and_loses_it_in_a_merge():
    arena = Arena()
    gold = arena.give("gold", 500)
    do(arena, Lift(gold.serial, 120))
    [rest] = arena.me.backpack.contents
    assert (arena.me.held, gold.amount, rest.amount) == (gold, 120, 380)
    do(arena, Drop(gold.serial, arena.me.backpack.serial))
    assert [(item.serial, item.amount) for item in arena.core.world.carried()] == [
        (rest.serial, 500)
    ]


@pytest.mark.parametrize(("dx", "lands"), [(2, True), (3, False)])
def test_a_drop_out_of_reach_bounces(dx, lands):
    arena = Arena()
    apple = arena.give("apple")
    do(arena, Lift(apple.serial), Drop(apple.serial, x=arena.at(dx).x, y=arena.at(dx).y))
    assert (apple.place, arena.count("apple")) == ((arena.at(dx), 0) if lands else (None, 1))


def test_a_refused_lift_shows_the_item_again():
    arena = Arena()
    far = arena.lay("apple", dx=3)
    packets = tap(arena)
    do(arena, Lift(far.serial))
    assert (packets[0], type(packets[1])) == (LiftRefused(1), GroundItem)


def test_lifts_clicks_and_war_mode_share_a_delay():
    arena = Arena()
    ruby = arena.give("ruby")
    packets = tap(arena)
    arena.player.use(ruby)
    arena.run(0.2)
    arena.player.send(Lift(ruby.serial))
    arena.run(0.2)
    do(arena, SetWarMode(True))
    delay = Message.ACTION_DELAY
    assert outline(packets) == [delay, LiftRefused, ContainedItem, delay]
    do(arena, SetWarMode(True))
    assert arena.me.war


@pytest.mark.parametrize(("kind", "fits"), [("shield", True), ("halberd", False), ("mace", False)])
def test_what_can_be_held_beside_a_sword(kind, fits):
    arena = Arena()
    arena.wield("katana")
    other = arena.give(kind)
    do(arena, Lift(other.serial), Equip(other.serial, Layer.TWO_HANDED, arena.me.serial))
    assert other.parent is (arena.me if fits else arena.me.backpack)
    assert arena.core.world.get(other.serial).parent == other.parent.serial
