import pytest

from tests.practice.wire import outline, tap
from uoplugin.game.geometry import Direction
from uoplugin.game.messages import Message
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.ledger import CLIENT, PLAYER, CastFate, CursorFate
from uoplugin.practice.shard.species import TOWNSFOLK, ZOMBIE, Build
from uoplugin.protocol.from_shard.dialogs import TargetRequest
from uoplugin.protocol.from_shard.items import ContainedItem
from uoplugin.protocol.from_shard.mobiles import Damage, Hits, Mana, MobileMoved
from uoplugin.protocol.from_shard.player import AbilityCleared
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.to_shard import Step, TargetAnswer


def mage(**options):
    arena = Arena(**options)
    arena.give_reagents(10)
    return arena


def hold(arena, spell):
    arena.player.cast(spell)
    return arena.run_until(lambda: arena.client.cursor)


def test_a_heal_goes_as_on_a_real_shard():
    arena = mage()
    arena.hurt(70)
    packets = tap(arena)
    assert hold(arena, "greater heal") == pytest.approx(1.65)
    arena.player.target(arena.me)
    arena.run(0)
    assert [one for one in outline(packets) if one is not Hits] == [
        *(Said, MobileMoved, AbilityCleared, TargetRequest, MobileMoved),
        *(Message.HEALED_BY, Mana, *[ContainedItem] * 4),
    ]
    assert arena.me.hits > 70
    assert (arena.me.mana, arena.count("garlic")) == (89, 9)


def test_a_refusal_names_the_cast_in_the_way():
    arena = mage()
    arena.player.cast("fireball")
    arena.run(1)
    arena.player.cast("heal")
    arena.run(1)
    arena.player.cast("heal")
    arena.run(1)
    arena.player.cast("heal")
    arena.run(0)
    fireball, busy, unrecovered, begun = arena.ledger.casts
    assert (busy.message, busy.blocked_by) == (Message.SPELL_ALREADY_CASTING, fireball)
    assert (unrecovered.message, unrecovered.blocked_by) == (Message.SPELL_NOT_RECOVERED, fireball)
    assert begun.fate is CastFate.CASTING


def test_a_blow_ruins_the_words_but_not_a_held_spell():
    arena = mage()
    arena.player.cast("greater heal")
    arena.run(1)
    packets = tap(arena)
    arena.hurt(5)
    assert outline(packets) == [Message.SPELL_DISTURBED, MobileMoved, Damage, Hits]
    hold(arena, "greater heal")
    arena.hurt(5)
    assert [cast.fate for cast in arena.ledger.casts] == [CastFate.DISTURBED, CastFate.HELD]


def test_casting_freezes_the_legs_until_the_cursor_comes():
    arena = mage(lag=0.2)
    start = arena.me.place
    arena.player.cast("fireball")
    arena.player.walk(arena.me.facing)
    arena.run_until(lambda: arena.client.cursor)
    assert (arena.me.place, arena.times_told(Message.FROZEN_CANNOT_MOVE)) == (start, 1)
    arena.player.walk(Direction.SOUTH)
    arena.run(1)
    assert arena.me.place != start


def test_the_client_sends_no_steps_while_it_knows_that_it_is_frozen():
    arena = mage()
    arena.player.cast("fireball")
    arena.run(0.1)
    arena.player.walk(Direction.SOUTH)
    arena.run(1)
    assert not arena.sent(Step)


def test_a_fizzle_costs_reagents_but_no_mana():
    arena = mage(build=Build(magery=10))
    arena.player.cast("greater heal", at=arena.me)
    arena.run(3)
    assert arena.ledger.casts[0].message is Message.SPELL_FIZZLED
    assert (arena.me.mana, arena.count("garlic")) == (100, 9)


def test_mana_is_checked_at_once_and_reagents_after_targeting():
    arena = Arena()
    arena.player.cast("heal", at=arena.me)
    arena.run(3)
    arena.drain(mana=100)
    arena.player.cast("heal")
    arena.run(0)
    assert [(cast.fate, cast.message) for cast in arena.ledger.casts] == [
        (CastFate.FAILED, Message.SPELL_NO_REAGENTS),
        (CastFate.REFUSED, Message.SPELL_NO_MANA),
    ]


def test_poison_blocks_healing_until_it_is_cured():
    arena = mage()
    hold(arena, "heal")
    arena.poison(0)
    arena.player.target(arena.me)
    arena.run(1.5)
    hold(arena, "cure")
    arena.player.target(arena.me)
    arena.run(0)
    assert arena.ledger.casts[0].message is Message.CANNOT_HEAL_SELF
    assert arena.me.poison is None


def test_an_attack_spell_turns_the_caster_and_starts_a_fight():
    arena = mage()
    baker = arena.spawn(TOWNSFOLK, dx=8)
    arena.player.cast("lightning", at=baker)
    arena.run(2.5)
    assert baker.hits < baker.hits_max
    assert (arena.me.facing, baker.opponent) == (Direction.EAST, arena.me)


def test_a_target_out_of_range_spends_the_cursor():
    arena = mage()
    arena.player.cast("fireball", at=arena.spawn(ZOMBIE, dx=12))
    arena.run(3)
    assert arena.times_told(Message.TARGET_TOO_FAR) == 1
    assert (arena.ledger.casts[0].fate, arena.me.mana) == (CastFate.ABANDONED, 100)


def test_casting_puts_the_weapon_away():
    arena = mage()
    sword = arena.wield("katana")
    hold(arena, "heal")
    assert sword.parent is arena.me.backpack


def test_an_answer_needs_the_right_id_and_a_cancel_does_not():
    arena = mage()
    hold(arena, "heal")
    [cursor] = arena.ledger.cursors
    arena.player.send(TargetAnswer(cursor.id + 1, arena.me.serial, 1, 1))
    arena.run(0)
    assert (cursor.fate, len(arena.ledger.stray_answers)) == (CursorFate.OPEN, 1)
    arena.player.send(TargetAnswer(cursor.id + 1))
    arena.run(0)
    assert cursor.fate is CursorFate.CANCELLED


def test_the_cancel_that_answers_a_withdrawal_kills_the_next_cursor():
    arena = mage(lag=0.1)
    bandages = arena.give("bandage", 5)
    hold(arena, "heal")
    arena.player.use(bandages)
    arena.run(1)
    assert [(one.purpose, one.fate, one.ended.by) for one in arena.ledger.cursors] == [
        ("heal", CursorFate.WITHDRAWN, PLAYER),
        ("bandage", CursorFate.CANCELLED, CLIENT),
    ]


def test_a_spell_replaces_a_bandage_cursor_and_times_out():
    arena = mage()
    arena.player.use(arena.give("bandage"))
    arena.player.cast("heal")
    arena.run(32)
    fates = [cursor.fate for cursor in arena.ledger.cursors]
    assert fates == [CursorFate.REPLACED, CursorFate.TIMED_OUT]
    assert arena.client.cursor is None
