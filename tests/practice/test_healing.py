import pytest

from tests.practice.wire import outline, tap
from uoplugin.game.messages import Message
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK, Build
from uoplugin.protocol.from_shard.dialogs import TargetRequest
from uoplugin.protocol.from_shard.items import ContainedItem
from uoplugin.protocol.from_shard.player import Buff
from uoplugin.protocol.to_shard import UseOn


def bandage(arena, patient):
    arena.player.send(UseOn(arena.give("bandage").serial, patient.serial))


def drink(arena, kind):
    arena.player.use(arena.give(kind))
    arena.run(0.6)


def test_a_bandage_by_cursor_goes_as_on_a_real_shard():
    arena = Arena()
    arena.hurt(60)
    bandages = arena.give("bandage", 3)
    packets = tap(arena)
    arena.player.use(bandages, on=arena.me)
    arena.run(0.5)
    assert outline(packets) == [
        *(Message.BANDAGE_WHO, TargetRequest),
        *(Buff, Message.BANDAGE_BEGUN, ContainedItem),
    ]
    arena.run(6.1)
    assert arena.me.hits > 70
    assert arena.count("bandage") == 2


@pytest.mark.parametrize(
    ("dexterity", "on_self", "seconds"), [(100, True, 6), (20, True, 8), (100, False, 3)]
)
def test_dexterity_sets_how_long_a_bandage_takes(dexterity, on_self, seconds):
    arena = Arena(build=Build(dexterity=dexterity))
    patient = arena.me if on_self else arena.spawn(TOWNSFOLK, dx=1)
    arena.hurt(40, patient)
    bandage(arena, patient)
    took = arena.run_until(lambda: arena.times_told(Message.BANDAGE_DONE))
    assert seconds <= took <= seconds + 0.25
    assert not arena.ledger.cursors


def test_a_second_bandage_silently_cancels_the_first():
    arena = Arena()
    arena.hurt(60)
    bandage(arena, arena.me)
    arena.run(4)
    bandage(arena, arena.me)
    assert arena.run_until(lambda: arena.times_told(Message.BANDAGE_DONE)) >= 6


def test_a_bandage_fails_if_the_patient_leaves():
    arena = Arena()
    baker = arena.spawn(TOWNSFOLK, dx=1)
    arena.hurt(30, baker)
    bandage(arena, baker)
    arena.run(1)
    arena.teleport(dx=-2)
    arena.run(3)
    assert arena.times_told(Message.BANDAGE_PATIENT_LEFT) == 1


def test_a_slip_and_a_cure_do_not_end_a_bandage():
    arena = Arena()
    arena.poison(0)
    bandage(arena, arena.me)
    arena.run(1)
    arena.hurt(40)
    arena.run(6)
    assert [number for _, number in arena.ledger.messages[-3:]] == [
        Message.BANDAGE_SLIPPED,
        Message.BANDAGE_CURED,
        Message.BANDAGE_DONE,
    ]


def test_the_unhurt_keep_their_supplies():
    arena = Arena()
    bandage(arena, arena.me)
    arena.run(0.6)
    for kind in ("heal", "cure", "refresh"):
        drink(arena, kind)
    assert [arena.count(kind) for kind in ("bandage", "heal", "cure", "refresh")] == [1] * 4
    assert [number for _, number in arena.ledger.messages[-3:]] == [
        Message.BANDAGE_NOT_HURT,
        Message.POTION_FULL_HEALTH,
        Message.POTION_NOT_POISONED,
    ]


def test_heal_potions_are_ten_seconds_apart():
    arena = Arena()
    arena.hurt(80)
    drink(arena, "heal")
    assert 40 <= arena.me.hits <= 46
    arena.run(8.8)
    drink(arena, "heal")
    assert (arena.times_told(Message.POTION_TOO_SOON), arena.count("empty bottle")) == (1, 1)
    arena.run(0.1)
    drink(arena, "heal")
    assert arena.count("empty bottle") == 2


@pytest.mark.parametrize(
    ("in_hand", "drinks"),
    [(["katana"], True), (["shield"], True), (["katana", "shield"], False), (["halberd"], False)],
)
def test_a_potion_needs_a_free_hand(in_hand, drinks):
    arena = Arena()
    for kind in in_hand:
        arena.wield(kind)
    arena.drain(stamina=50)
    drink(arena, "refresh")
    assert (arena.me.stamina == 100) is drinks
    assert arena.times_told(Message.POTION_NEEDS_HAND) == (not drinks)


def test_poison_hurts_and_blocks_heal_potions_until_cured():
    arena = Arena()
    arena.poison(1)
    assert arena.run_until(lambda: arena.me.hits < 100) == pytest.approx(3)
    drink(arena, "heal")
    assert arena.core.world.me.poisoned
    assert arena.times_told(Message.CANNOT_HEAL_SELF) == 1
    drink(arena, "cure")
    hits = arena.me.hits
    arena.run(10)
    assert arena.me.hits > hits
    assert not arena.core.world.me.poisoned


def test_poison_wears_off():
    arena = Arena()
    arena.poison(0)
    arena.run(30)
    assert (arena.me.poison, arena.me.dead) == (None, False)
