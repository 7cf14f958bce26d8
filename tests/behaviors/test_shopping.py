import pytest

from tests.behaviors.errands import do, fill, last, townsfolk, under_a_heal
from tests.practice.wire import seen_by_client
from tests.reflexes.playing import leave_out, said
from uoplugin.game.dealings import Dealing
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import bank, weight
from uoplugin.practice.shard.species import SPECIES, Build
from uoplugin.protocol.from_shard.commerce import Bids, Prices
from uoplugin.protocol.from_shard.dialogs import MenuShown
from uoplugin.protocol.from_shard.items import ContainerOpened
from uoplugin.protocol.from_shard.talk import Property, Tooltip
from uoplugin.protocol.to_shard import Buy, MenuRequest


@pytest.fixture(params=[True, False], ids=["batched", "unbatched"])
def arena(request):
    arena = Arena(lag=0.05, batched=request.param)
    townsfolk(arena, "healer", 1)
    townsfolk(arena, "blacksmith", 3)
    townsfolk(arena, "mage", 5)
    arena.give("gold", 1000)
    return arena


def test_it_goes_round_the_vendors_with_no_speech_or_window(arena):
    shown = seen_by_client(arena)
    arena.give("dagger")
    assert do(arena, "buy: {garlic: 30, katana: 2}") == "done"
    assert do(arena, "sell: dagger") == "done"
    assert (arena.count("garlic"), arena.count("katana"), said(arena)) == (30, 2, [])
    assert arena.count("gold") == 1000 - 30 * 3 - 2 * 33 + 11
    assert not any(isinstance(packet, Prices | Bids | ContainerOpened) for packet in shown)


def test_it_buys_the_stock_and_says_what_is_missing(arena):
    assert do(arena, "buy: {bandage: 25}") == "the vendor has no more: still short of 5 bandage"
    assert arena.count("bandage") == 20


def test_with_enough_already_it_asks_nobody(arena):
    arena.give("bandage", 5)
    assert do(arena, "buy: {up_to: {bandage: 5}}") == "done"
    assert not arena.sent(MenuRequest)


def test_a_budget_is_shared_out_and_never_passed(arena):
    step = "buy: {up_to: {reagents: 20}, budget: 140, from: 'nearest(people, named=\"Mira\")'}"
    assert do(arena, step).startswith("over the budget: still short of 15 black pearl")
    assert {arena.count(kind.name) for kind in ITEM_KINDS["reagents"].each} == {5}
    assert arena.count("gold") == 860


def test_the_bank_is_not_touched_unasked(arena):
    account = arena.me.state(bank.Account)
    account.balance = 9000
    assert do(arena, "buy: {plate chest: 5}").startswith("not enough gold in the backpack")
    assert (arena.count("plate chest"), account.balance) == (4, 9000)


def test_it_buys_nothing_that_would_fall_to_the_ground(arena):
    fill(arena, arena.me.backpack, free=2)
    assert do(arena, "buy: {dagger: 5}") == "the backpack is full: still short of 3 dagger"
    assert not arena.core.world.ground()


def test_it_does_not_overload_the_character():
    arena = Arena(build=Build(strength=10))
    townsfolk(arena, "blacksmith")
    arena.give("gold", 1000)
    assert do(arena, "buy: {halberd: 20}").startswith("too heavy to carry more")
    assert arena.count("halberd") > 0
    assert not weight.is_overloaded(arena.me)


def test_a_heal_in_mid_purchase_does_not_double_it(arena):
    under_a_heal(arena, "buy: {bandage: 10, katana: 1}")
    arena.run_until(lambda: arena.sent(Buy))
    arena.hurt(60)
    arena.run(10)
    assert (last(arena).outcome, arena.count("heal potion")) == ("done", 4)
    assert (arena.count("bandage"), arena.count("katana")) == (10, 1)


def test_a_vendor_who_has_walked_off_sells_nothing():
    arena = Arena(lag=0.1)
    healer = townsfolk(arena, "healer")
    arena.give("gold", 100)
    under_a_heal(arena, "buy: {bandage: 10}")
    arena.run_until(lambda: arena.sent(Buy))
    arena.teleport(15, 0, healer)
    arena.run_until(lambda: last(arena))
    assert (last(arena).cause, arena.count("gold")) == ("the vendor handed nothing over", 100)


def test_without_menus_it_speaks(arena):
    leave_out(arena, lambda packet: isinstance(packet, MenuShown))
    name = SPECIES["healer"].name
    assert do(arena, "buy: {bandage: 4}") == "done"
    assert do(arena, "sell: bandage") == "done"
    assert (arena.count("bandage"), said(arena)) == (0, [f"{name} buy", f"{name} sell"])


def test_it_never_sells_what_is_worn_was_worn_or_is_blessed(arena):
    arena.wield("katana")
    do(arena, "unequip: hands")
    arena.wield("mace")
    blessed = arena.give("longsword")
    arena.give("club")
    arena.me.send(Tooltip(blessed.serial, (Property(1023937), Property(Dealing.BLESSED))))
    leave_out(arena, lambda packet: isinstance(packet, Tooltip))
    assert do(arena, "sell: [weapons, katana]") == "done"
    assert [arena.count(kind) for kind in ("katana", "longsword", "club")] == [1, 1, 0]


def test_it_holds_out_for_a_price(arena):
    arena.give("garlic", 5)
    assert do(arena, "sell: {items: garlic, min_price: 3}") == "no vendor here will buy it"


def test_nothing_to_sell_is_no_failure(arena):
    arena.give("garlic", 5)
    assert do(arena, "sell: {items: [garlic, gems], keep: {garlic: 5}}") == "done"
    assert not arena.sent(MenuRequest)


@pytest.mark.parametrize("step", ["buy: {bandage: -1}", "bank: {withdraw: -1}"])
def test_a_negative_amount_is_refused(arena, step):
    assert do(arena, step) == "an amount cannot be negative"
