import pytest

from tests.behaviors.errands import do, inside, last, townsfolk, under_a_heal
from tests.practice.wire import seen_by_client
from tests.reflexes.playing import leave_out, said
from uoplugin.game.geometry import Direction
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.keywords import Keyword
from uoplugin.practice.arena import Arena
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.shard import abilities, bank, belongings
from uoplugin.protocol.from_shard.dialogs import MenuShown
from uoplugin.protocol.from_shard.items import ContainerOpened
from uoplugin.protocol.from_shard.talk import Localized
from uoplugin.protocol.to_shard import Drop, Speak
from uoplugin.world.things import Notoriety


@pytest.fixture(params=[True, False], ids=["batched", "unbatched"])
def arena(request):
    arena = Arena(lag=0.05, batched=request.param)
    townsfolk(arena, "healer", 1)
    townsfolk(arena, "banker", 5)
    arena.box, arena.account = bank.box_of(arena.realm, arena.me), arena.me.state(bank.Account)
    return arena


def stock(arena, kind, amount):
    bank.stock(arena.realm, arena.me, belongings.make(arena.realm, ITEM_KINDS[kind], amount))


def test_a_deposit_needs_no_speech_and_leaves_no_window(arena):
    arena.give("gold", 300)
    arena.give("gold", 200, into=arena.give("bag"))
    shown = seen_by_client(arena)
    assert do(arena, "bank: {deposit: gold, keep: {gold: 50}}") == "done"
    assert (arena.account.balance, arena.count("gold"), said(arena)) == (450, 50, [])
    assert not any(isinstance(packet, ContainerOpened) for packet in shown)
    assert arena.core.world.gumps == ()


def test_with_nothing_to_do_it_shows_the_box(arena):
    shown = seen_by_client(arena)
    assert do(arena, "bank: {}") == "done"
    assert ContainerOpened(arena.box.serial) in shown


def test_a_group_to_keep_means_each_of_them(arena):
    arena.give_reagents(30)
    assert do(arena, "bank: {deposit: reagents, keep: {reagents: 20, garlic: 25}}") == "done"
    assert (arena.count("ginseng"), arena.count("garlic")) == (20, 25)


def test_where_alone_deposits_what_passes_but_no_bag_or_own_weapon(arena):
    arena.wield("katana")
    arena.give("ruby", 1, into=arena.give("bag"))
    arena.give("garlic", 9)
    do(arena, "unequip: hands")
    assert do(arena, "bank: {where: item.amount < 5}") == "done"
    assert [each.name for each in arena.box.contents] == ["ruby"]


def test_an_old_shard_has_no_menus_and_keeps_coins(arena):
    leave_out(arena, lambda packet: isinstance(packet, MenuShown))
    arena.account.keeps_coins = True
    arena.give("gold", 300)
    assert do(arena, "bank: gold") == "done"
    assert do(arena, "bank: {withdraw: 120}") == "done"
    assert (inside(arena.box, "gold"), arena.count("gold"), said(arena)) == (180, 120, ["bank"])


def test_a_large_sum_comes_in_parts_and_only_once_despite_a_heal(arena):
    stock(arena, "gold", 50_000)
    under_a_heal(arena, "bank: {deposit: gold, withdraw: 12000}")
    arena.run_until(lambda: arena.sent(Speak))
    arena.hurt(60)
    arena.run(15)
    assert (last(arena).outcome, arena.count("heal potion")) == ("done", 4)
    assert (arena.count("gold"), arena.account.balance) == (12_000, 38_000)


def test_the_players_step_closes_the_box_and_it_is_opened_again(arena):
    for kind in ("ruby", "amber", "diamond"):
        arena.give(kind)
    under_a_heal(arena, "bank: gems")
    arena.run_until(lambda: arena.sent(Drop))
    arena.player.walk(Direction.NORTH)
    arena.run(10)
    assert (last(arena).outcome, inside(arena.box, "gems")) == ("done", 3)


def test_being_moved_in_mid_lift_loses_nothing(arena):
    arena.give("ruby")
    under_a_heal(arena, "bank: gems")
    arena.run_until(lambda: arena.me.held)
    arena.teleport(0, 1)
    arena.run(10)
    assert (last(arena).outcome, inside(arena.box, "gems")) == ("done", 1)


def test_a_criminal_is_turned_away(arena):
    arena.me.notoriety = Notoriety.CRIMINAL
    assert do(arena, "bank: {}") == "the banker will not serve a criminal"


def test_restock_counts_bags_and_takes_from_bags(arena):
    arena.give("bandage", 30, into=arena.give("bag"))
    arena.give("bandage", 500, into=arena.give("bag", into=arena.box))
    stock(arena, "garlic", 3)
    assert do(arena, "restock: {garlic: 5, bandage: 100}") == "still short of 2 garlic"
    assert (arena.count("bandage"), arena.count("garlic")) == (100, 3)


def test_restock_from_a_chest(arena):
    chest = arena.lay("chest", 1)
    for kind in ITEM_KINDS["reagents"].each:
        arena.give(kind.name, 99, into=chest)
    assert do(arena, "restock: {amounts: {reagents: 10}, from: nearest(chest)}") == "done"
    assert arena.count("reagents") == 80


def test_with_enough_already_restock_needs_no_bank():
    arena = Arena()
    arena.give("bandage", 5)
    assert do(arena, "restock: {bandage: 5}") == "done"


def test_the_model_may_bank(arena):
    arena.give("gold", 300)
    stock(arena, "bandage", 10)
    assert do(arena, "bank: gold", by_model=True) == "done"
    assert do(arena, "restock: {bandage: 5}", by_model=True) == "done"


@pytest.mark.parametrize(("number", "arguments"), [(1042759, "1,250"), (1155855, "0\t1,250")])
def test_restock_takes_a_balance_that_is_too_small(number, arguments, monkeypatch):
    def tell_balance(realm, me, act, speech):
        if Keyword.BALANCE in speech.keywords:
            me.send(Localized(number, arguments))

    monkeypatch.setattr(abilities, "LISTENERS", [tell_balance, *abilities.LISTENERS])
    stage = PracticeStage.open()
    stage.spawn("banker", 3, 0, still=True)
    stage.bank("gold", 1250)
    assert stage.do("restock: {gold: 1300}").cause == "still short of 50 gold"
