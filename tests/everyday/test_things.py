"""Each verb for things succeeds and fails as its page says, here or on a real shard."""

import pytest

from tests.everyday.eras import needs
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.layers import Layer
from uoplugin.practice.shard.weight import Heft
from uoplugin.protocol import to_shard as packets


def done(stage, step, it=None):
    entry = stage.do(step, it)
    assert (entry.outcome, entry.cause) == ("done", "")
    assert stage.world.held is None


def fails(stage, step, it=None):
    entry = stage.do(step, it)
    assert entry.outcome in ("failed", "timed out")
    assert stage.world.held is None
    return entry.cause


def amount_of(kind, items):
    return sum(item.amount for item in items if item.graphic in ITEM_KINDS[kind].graphics)


def corpse_in_view(stage):
    return next((item for item in stage.world.ground() if item.graphic == 0x2006), None)


def slay(stage, species="zombie"):
    """A corpse that the character has the right to loot."""
    victim = stage.spawn(species, 1, 0, still=True)
    stage.wear("katana")
    stage.send(packets.Attack(victim.serial))
    stage.run_until(lambda: corpse_in_view(stage), 90)
    stage.catch_up()
    return corpse_in_view(stage)


def in_bank(stage, kind):
    return amount_of(kind, stage.world.contents(stage.world.worn(Layer.BANK)))


def test_loot(stage):
    corpse = slay(stage)
    done(stage, "open: it", corpse)
    bag = stage.give("bag", into=corpse)
    stage.give("ruby", 3, into=corpse)
    stage.give("dagger", into=corpse)
    done(stage, "open: it", bag)
    stage.give("diamond", 2, into=bag)
    done(stage, "loot: {from: it, take: [gold, gems], leave: ruby}", corpse)
    assert stage.count("gold") > 0
    assert [stage.count(kind) for kind in ("diamond", "ruby", "dagger")] == [2, 0, 0]
    assert fails(stage, "loot: {}") == "no corpse is in sight"


def test_loot_leaves_what_others_have_killed(stage):
    stage.kill(stage.spawn("zombie", 1, 0, still=True))
    assert fails(stage, "loot: {}") == "no right to loot it"
    assert stage.count("gold") == 0


def test_loot_leaves_a_players_corpse(stage):
    stage.stranger(1, 0).kill()
    stage.run_until(lambda: corpse_in_view(stage), 5)
    assert fails(stage, "loot: {}") == "it is an innocent's corpse"


def test_loot_stops_before_the_character_is_overloaded(stage):
    chest = stage.lay("bag", 1, 0)
    done(stage, "open: it", chest)
    stage.give("log", 150, into=chest)
    stage.set(strength=20)
    assert fails(stage, "loot: it", chest) == "too heavy to carry more"
    assert 0 <= stage.world.me.weight_max - stage.world.me.weight < 2


def test_loot_leaves_what_is_heavier_than_it_looks(stage):
    corpse = slay(stage)
    done(stage, "open: it", corpse)
    dagger = stage.give("dagger", into=corpse)
    if stage.is_real:
        stage.command(dagger, "set Weight 450")
    else:
        stage.article(dagger).state(Heft).each = 450
    assert fails(stage, "loot: {take: dagger}") == "too heavy to carry more"
    assert dagger in stage.world.contents(corpse)


def test_bank(stage):
    assert fails(stage, "bank: {}") == "no banker is near"
    stage.spawn("banker", 3, 0, still=True)
    stage.give("gold", 900)
    stage.give("ruby", 4)
    stage.give("bandage", 5)
    done(stage, "bank: {deposit: [gold, gems], keep: {gold: 100}}")
    assert [stage.count(kind) for kind in ("gold", "ruby", "bandage")] == [100, 0, 5]
    assert in_bank(stage, "ruby") == 4
    assert stage.world.gumps == ()
    done(stage, "bank: {withdraw: 300}")
    assert stage.count("gold") == 400
    assert fails(stage, "bank: {withdraw: 501}") == "not enough gold in the bank"


def test_restock(stage):
    stage.spawn("banker", 3, 0, still=True)
    stage.bank("bandage", 70)
    stage.bank("gold", 500)
    stage.give("bandage", 10)
    done(stage, "restock: {bandage: 50, gold: 200}")
    assert (stage.count("bandage"), stage.count("gold"), in_bank(stage, "bandage")) == (50, 200, 30)
    done(stage, f"goto: {list(stage.at(0, 1))}")  # which closes the box
    assert fails(stage, "restock: {bandage: 100}") == "still short of 20 bandage"
    assert stage.count("bandage") == 80


def test_buy(stage):
    assert fails(stage, "buy: {bandage: 5}") == "no vendor is near"
    stage.spawn("healer", 2, 0, still=True)
    stage.spawn("mage", 0, 2, still=True)
    stage.give("gold", 300)
    stage.give("garlic", 2)
    done(stage, "buy: {bandage: 10}")
    assert (stage.count("bandage"), stage.count("gold")) == (10, 250)
    done(stage, "buy: {up_to: {reagents: 5}}")
    assert {stage.count(kind.name) for kind in ITEM_KINDS["reagents"].each} == {5}
    too_dear = fails(stage, "buy: {amounts: {bandage: 1}, max_price: 2}")
    assert too_dear == "the price is too high: still short of 1 bandage"


def test_buy_pays_from_the_bank_only_when_told_to(stage):
    stage.spawn("healer", 2, 0, still=True)
    assert fails(stage, "buy: {amounts: {bandage: 4}, use_bank: yes}") == "not enough gold"
    stage.bank("gold", 100)
    poor = fails(stage, "buy: {bandage: 4}")
    assert poor == "not enough gold in the backpack: still short of 4 bandage"
    done(stage, "buy: {amounts: {bandage: 4}, use_bank: yes}")
    assert stage.count("bandage") == 4


def test_sell(stage):
    stage.spawn("healer", 2, 0, still=True)
    stage.give("ginseng", 15)
    stage.give("garlic", 5)
    stage.give("dagger")
    done(stage, "sell: {items: ginseng, keep: {ginseng: 5}}")
    assert (stage.count("ginseng"), stage.count("garlic")) == (5, 5)
    assert stage.count("gold") > 0
    assert fails(stage, "sell: dagger") == "no vendor here will buy it"


def test_open(stage):
    bag = stage.lay("bag", 1, 0)
    done(stage, "open: it", bag)
    assert bag.opened
    assert fails(stage, "open: it", stage.lay("bag", 5, 0)) == "too far away"


def test_use(stage):
    bag = stage.give("bag")
    done(stage, "use: bag")
    assert bag.opened
    stage.give("bandage")
    assert fails(stage, "use: bandage") == "it asks for a target"


def test_pick_up(stage):
    stage.give("log", 1)
    stage.lay("log", 1, 0, amount=10)
    done(stage, "pick_up: {item: log, amount: 4}")
    assert (stage.count("log"), amount_of("log", stage.world.ground())) == (5, 6)
    assert fails(stage, "pick_up: it", stage.lay("anvil", 0, 1)) == "it cannot be picked up"


def test_move(stage):
    bag, chest = stage.give("bag"), stage.lay("bag", 1, 0)
    stage.give("garlic", 30)
    for _ in range(2):
        done(stage, "move: {item: garlic, to: it, amount: 10}", bag)
    assert [item.amount for item in stage.world.contents(bag)] == [20]
    done(stage, "move: {item: garlic, to: it}", chest)
    assert (stage.count("garlic"), amount_of("garlic", stage.world.contents(chest))) == (0, 30)
    done(stage, "move: {item: garlic, from: it, to: me, amount: 5}", chest)
    assert stage.count("garlic") == 5
    sheep = stage.spawn("sheep", 0, 1, still=True)
    refused = fails(stage, "move: {item: garlic, to: it, amount: 2}", sheep)
    assert (refused, stage.count("garlic")) == ("it was not accepted there", 5)


def test_drop(stage):
    stage.give("apple", 5)
    done(stage, "drop: {item: apple, amount: 2}")
    assert (stage.count("apple"), amount_of("apple", stage.world.ground())) == (3, 2)
    assert fails(stage, "drop: {item: apple, amount: 4}") == "there are only 3 to move"


def test_equip_and_unequip(stage):
    stage.wear("katana")
    stage.wear("buckler")
    halberd = stage.give("halberd")
    stage.set(strength=100)
    done(stage, "equip: halberd")
    assert stage.world.worn(Layer.TWO_HANDED) is halberd
    assert (stage.count("katana"), stage.count("buckler")) == (1, 1)
    stage.give("apple")
    assert fails(stage, "equip: apple") == "it cannot be worn"
    assert fails(stage, "unequip: {items: hands, into: pouch}") == "no pouch"
    done(stage, "unequip: hands")
    assert stage.count("halberd") == 1


def test_dress(stage):
    worn = [stage.wear("katana"), stage.wear("leather gloves")]
    stage.give("bow")
    done(stage, "remember_outfit: Battle")
    assert fails(stage, "dress: [bow, plate helm]") == "no plate helm"
    assert stage.world.worn(Layer.ONE_HANDED) is None
    done(stage, "unequip: leather gloves")
    done(stage, "dress: {outfit: battle}")
    assert [stage.world.worn(Layer.ONE_HANDED), stage.world.worn(Layer.GLOVES)] == worn


def test_mount_and_dismount(stage):
    assert fails(stage, "mount: {}") == "nothing to ride"
    assert fails(stage, "mount: it", stage.spawn("horse", 0, 1, still=True)) == "it is not tame"
    stage.spawn("horse", 1, 0, tame=True, still=True)
    for _ in range(2):
        done(stage, "mount: {}")
        assert stage.world.worn(Layer.MOUNT)
        done(stage, "dismount: {}")
        assert not stage.world.worn(Layer.MOUNT)


@pytest.fixture
def other(stage):
    return stage.stranger(1, 0)


def partner(stage, other):
    return stage.world.mobiles[other.world.me.serial]


def answer_with(other, step):
    other.play(
        f"instincts:\n- name: deal\n  when: nearest(people, within=2)\n  once: true\n  do: [{step}]"
    )


def test_trade(stage, other):
    stage.give("apple", 5)
    other.give("gold", 50)
    answer_with(other, "trade: {give: {gold: 30}, for: {apple: 3}}")
    done(stage, "trade: {give: {apple: 3}, for: {gold: 30}}", partner(stage, other))
    other.catch_up()
    assert [stage.count("apple"), stage.count("gold")] == [2, 30]
    assert [other.count("apple"), other.count("gold")] == [3, 20]


def test_trade_for_gold_from_a_bank_balance(stage, other):
    needs("TOL", "bank balance")
    stage.give("apple", 5)
    other.bank("gold", 500)
    answer_with(other, "trade: {give: {gold: 300}, for: {apple: 5}}")
    done(stage, "trade: {give: {apple: 5}, for: {gold: 300}}", partner(stage, other))
    stage.spawn("banker", 3, 0, still=True)
    done(stage, "bank: {withdraw: 300}")
    assert [stage.count("gold"), other.count("apple")] == [300, 5]


def test_trade_is_cancelled_if_they_offer_too_little(stage, other):
    stage.give("apple", 5)
    other.give("gold", 50)
    answer_with(other, "trade: {give: {gold: 29}}")
    step = "trade: {give: {apple: 3}, for: {gold: 30}, timeout: 5s}"
    assert fails(stage, step, partner(stage, other)) == "they did not agree in time"
    stage.run(1)
    assert [stage.count("apple"), other.count("gold")] == [5, 50]
    assert not stage.world.commerce.trades


def test_a_ghost_can_neither_mount_nor_dismount(stage):
    stage.spawn("horse", 1, 0, tame=True, still=True)
    stage.kill()
    assert fails(stage, "mount: {}") == fails(stage, "dismount: {}") == "a ghost cannot do that"


def test_only_so_many_outfits_are_remembered(stage):
    for number in range(100):
        done(stage, f"remember_outfit: number {number}")
    assert fails(stage, "remember_outfit: more") == "there are 100 outfits already"
