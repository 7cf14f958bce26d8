import pytest

from tests.reflexes.playing import equipped, first, once, stack, trace
from uoplugin.practice.arena import Arena
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Drop, Lift
from uoplugin.world.things import Layer


def test_a_potion_heals_and_the_next_is_not_wasted_on_the_delay():
    arena = equipped()
    arena.hurt(70)
    arena.play(stack("- {name: test, do: [drink: heal potion]}"))
    arena.run(11)
    assert arena.count("heal potion") == 8
    assert len(arena.sent(Packet, by="test")) == 2


def test_a_potion_is_found_in_a_bag_that_was_never_opened():
    arena = Arena(lag=0.1)
    bag = arena.give("bag")
    arena.give("cure potion", into=bag)
    arena.poison()
    arena.play(once("drink: cure potion"))
    arena.run(3)
    assert arena.me.poison is None


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("drink: heal potion", "not hurt"),
        ("drink: cure potion", "not poisoned"),
        ("drink: refresh potion", "no refresh potion"),
        ("drink: bandage", "bandage is not a drink"),
    ],
)
def test_a_pointless_drink_fails_with_its_cause(step, cause):
    arena = equipped()
    arena.play(once(step))
    arena.run(2)
    assert trace(arena)[0].endswith(f"failed ({cause})")


def test_the_delay_after_a_potion_drunk_by_hand_is_a_failure_with_its_cause():
    arena = equipped()
    arena.hurt(70)
    arena.run(1)
    arena.player.use(first(arena, "heal potion"))
    arena.play(once("drink: heal potion"))
    arena.run(3)
    assert trace(arena, "test") == ["drink heal potion: failed (too soon after the last one)"]


@pytest.mark.parametrize("held", [["katana"], ["shield"], []])
def test_nothing_is_put_away_if_a_hand_is_free(held):
    arena = equipped()
    for kind in held:
        arena.wield(kind)
    arena.hurt(50)
    arena.play(once("drink: heal potion"))
    arena.run(3)
    assert (arena.count("heal potion"), arena.sent(Lift)) == (9, [])


def test_it_still_drinks_when_the_backpack_bounces_the_shield(monkeypatch):
    arena = equipped()
    arena.wield("katana")
    shield = arena.wield("shield")
    arena.hurt(50)
    receive = arena.shard.receive

    def refuse_drops(me, data, by):
        if isinstance(me.codec.to_shard(data), Drop):
            data = Drop(shield.serial, container=0x7FFF_FFFF).encode(me.codec.version)
        receive(me, data, by)

    monkeypatch.setattr(arena.shard, "receive", refuse_drops)
    arena.run(1)
    arena.play(once("drink: heal potion"))
    arena.run(5)
    assert (len(arena.sent(Drop)), arena.count("heal potion")) == (1, 9)
    assert arena.me.worn(Layer.TWO_HANDED) is shield


MISHAPS = {
    "none": lambda arena: None,
    "stopped": lambda arena: arena.core.stop(),
    "reloaded": lambda arena: arena.core.load(once("wait: 1s")),
    "outranked": lambda arena: arena.poison(),
    "the player aims": lambda arena: arena.player.use(first(arena, "bandage"), arena.me, after=5),
}


@pytest.mark.parametrize("held", [["halberd"], ["katana", "shield"]])
@pytest.mark.parametrize("lag", [0, (0, 0.3)])
@pytest.mark.parametrize("delay", [0.2, 0.5, 0.8, 1.1, 1.4])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_what_was_in_the_hand_is_always_put_back(held, lag, delay, mishap):
    arena = equipped(lag)
    left = [arena.wield(kind) for kind in held][-1]
    arena.hurt(50)
    arena.run(1)
    arena.play(
        stack("""
        - {name: cure, when: me.poisoned, do: [bandage: me]}
        - {name: test, once: true, do: [drink: heal potion]}
        """)
    )
    arena.run(delay)
    MISHAPS[mishap](arena)
    arena.run(15)
    assert arena.sent(Lift)
    assert arena.me.worn(Layer.TWO_HANDED) is left
    if mishap == "none":
        assert arena.count("heal potion") == 9
    if mishap == "the player aims":
        assert {cursor.ended.by for cursor in arena.ledger.cursors} <= {"the player"}


@pytest.mark.parametrize("delay", [0.02, 0.07, 0.3, 0.7])
def test_the_shield_comes_back_after_lost_packets(delay):
    arena = equipped()
    arena.wield("katana")
    shield = arena.wield("shield")
    arena.hurt(50)
    arena.play(once("drink: heal potion"))
    arena.run_until(lambda: arena.sent(Lift))
    arena.after(delay, arena.core.resync)
    arena.run(30)
    assert arena.me.worn(Layer.TWO_HANDED) is shield


@pytest.mark.parametrize("delay", [step / 10 for step in range(1, 15)])
def test_dying_in_mid_drink_frees_the_hands(delay):
    arena = equipped(0.3)
    arena.wield("halberd")
    arena.hurt(50)
    arena.play(once("drink: heal potion"))
    arena.run_until(lambda: arena.sent(Lift))
    arena.after(delay, lambda: arena.hurt(999))
    arena.run(delay + 1)
    assert arena.core.status().holders == {}
