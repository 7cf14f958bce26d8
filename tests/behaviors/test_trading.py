import pytest

from tests.behaviors.errands import do, last, townsfolk, under_a_heal
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import bank
from uoplugin.practice.shard.species import TOWNSFOLK, Build
from uoplugin.protocol.to_shard import CancelTrade, Drop, Lift, MarkTrade, OfferGold

APPLES_FOR_GOLD = "trade: {with: nearest(people), give: {apple: 3}, for: {gold: 30}, timeout: 20s}"


@pytest.fixture(params=[True, False], ids=["batched", "unbatched"])
def arena(request):
    arena = Arena(lag=0.05, batched=request.param)
    arena.give("apple", 5)
    return arena


@pytest.fixture
def ann(arena):
    """A person at the keyboard."""
    ann = Arena(build=Build(name="Ann"), beside=arena)
    ann.me.state(bank.Account).balance = 100
    return ann


def window(ann):
    ann.run_until(lambda: ann.core.world.commerce.trades)
    return next(iter(ann.core.world.commerce.trades))


def offer(ann, arena, kind, amount):
    goods = ann.give(kind, amount)
    ann.player.send(Lift(goods.serial, amount))
    ann.run(0.1)
    assert ann.me.held is goods
    ann.player.send(Drop(goods.serial, arena.me.serial))
    ann.run(0.6)


def test_it_accepts_only_once_the_price_is_met(arena, ann):
    under_a_heal(arena, APPLES_FOR_GOLD)
    side = window(ann)
    offer(ann, arena, "gold", 20)
    ann.player.send(MarkTrade(side, True))
    arena.run(3)
    assert not arena.sent(MarkTrade)
    offer(ann, arena, "gold", 10)
    ann.player.send(MarkTrade(side, True))
    arena.run(4)
    assert (last(arena).outcome, arena.count("gold"), ann.count("apple")) == ("done", 30, 3)


def test_the_rejection_of_an_early_lift_is_not_taken_for_that_of_the_next():
    arena = Arena(lag=0.4, batched=False)
    arena.give("apple", 5)
    Arena(build=Build(name="Ann"), beside=arena)
    under_a_heal(arena, APPLES_FOR_GOLD)
    arena.run_until(lambda: len(arena.sent(Lift)) == 2)
    arena.me.next_action = arena.now + 0.3
    arena.run(25)
    assert (last(arena).cause, arena.count("apple")) == ("they did not agree in time", 5)


def test_gold_that_is_lowered_at_the_last_moment_buys_nothing(arena, ann):
    under_a_heal(arena, APPLES_FOR_GOLD)
    side = window(ann)
    ann.player.send(OfferGold(side, 30))
    arena.run(3)
    ann.player.send(OfferGold(side, 1))
    ann.player.send(MarkTrade(side, True))
    arena.run(25)
    assert (last(arena).cause, arena.count("apple")) == ("they did not agree in time", 5)


def test_a_cancel_after_our_mark_is_not_taken_for_success(arena, ann):
    under_a_heal(arena, "trade: {with: nearest(people), give: {apple: 3}}")
    side = window(ann)
    arena.run(3)
    ann.player.send(CancelTrade(side))
    arena.run(2)
    assert (last(arena).cause, arena.count("apple")) == ("the other side cancelled", 5)


@pytest.mark.parametrize("after", [0.01, 0.06, 0.12, 2])
def test_stopping_at_any_moment_leaves_no_trade_open(arena, ann, after):
    under_a_heal(arena, APPLES_FOR_GOLD)
    arena.run_until(lambda: arena.sent(Lift))
    arena.run(after)
    arena.core.stop()
    arena.run(3)
    assert (arena.count("apple"), arena.me.held, ann.core.world.commerce.trades) == (5, None, {})


def test_a_heal_cancels_it_and_it_is_offered_again(arena, ann):
    under_a_heal(arena, APPLES_FOR_GOLD)
    first = window(ann)
    arena.hurt(60)
    arena.run(3)
    assert arena.count("heal potion") == 4
    assert window(ann) != first
    arena.run_until(lambda: last(arena).outcome == "timed out")


def test_a_gift_that_went_through_as_a_heal_came_is_not_given_twice(arena, ann):
    arena.give("apple", 5)
    under_a_heal(arena, "trade: {with: nearest(people), give: {apple: 3}}")
    side = window(ann)
    arena.run(1)
    ann.player.send(MarkTrade(side, True))
    arena.run_until(lambda: arena.sent(MarkTrade))
    arena.hurt(60)
    arena.run(10)
    assert (last(arena).outcome, ann.count("apple"), arena.count("apple")) == ("done", 3, 7)
    assert not ann.core.world.commerce.trades


def test_with_nothing_to_give_it_waits_for_a_gift(arena, ann):
    under_a_heal(arena, "trade: {with: nearest(people), for: {ruby: 1}}")
    arena.run(2)
    offer(ann, arena, "ruby", 1)
    ann.player.send(MarkTrade(window(ann), True))
    arena.run(4)
    assert (last(arena).outcome, arena.count("ruby")) == ("done", 1)


def test_it_accepts_nothing_that_the_player_has_put_on_the_table(arena, ann):
    under_a_heal(arena, APPLES_FOR_GOLD)
    side = window(ann)
    arena.run(1.2)
    offer(arena, ann, "diamond", 9)
    offer(ann, arena, "gold", 30)
    ann.player.send(MarkTrade(side, True))
    arena.run(30)
    assert not arena.sent(MarkTrade, "test")
    assert ann.count("diamond") == 0


def test_an_npc_who_passes_for_a_player_gets_at_most_one_coin(arena):
    arena.spawn(TOWNSFOLK, 1)
    arena.give("gold", 500)
    assert do(arena, "trade: {with: nearest(people), give: {gold: 500}}") != "done"
    assert [sent.packet.amount for sent in arena.sent(Lift)] == [1]


def test_nothing_is_dropped_on_a_vendor(arena):
    townsfolk(arena, "healer")
    assert do(arena, APPLES_FOR_GOLD) == "that is not a player"
    assert not arena.sent(Lift)
