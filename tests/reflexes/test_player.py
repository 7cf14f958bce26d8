"""The player outranks every instinct, but only on the channels that they use."""

import pytest

from tests.reflexes.playing import DUMMY, equipped, first, once, said, stack, trace
from uoplugin.game.geometry import Direction
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.ledger import CLIENT, PLAYER, CursorFate
from uoplugin.protocol.from_shard.dialogs import TargetRequest
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.from_shard.mobiles import Swing
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Cast, DoubleClick, Lift, Resync, Speak, Step, TargetAnswer
from uoplugin.reflexes.events import Command

SURVIVE = """
- name: survive
  when: me.hits_percent < 50
  until: me.hits_percent > 80
  do: [first: [drink: heal potion, cast: greater heal]]
"""


def fates(arena):
    return [(c.purpose, c.asked.by, c.fate, c.ended and c.ended.by) for c in arena.ledger.cursors]


def test_the_legs_are_the_players_until_a_second_after_their_last_step():
    arena = Arena()
    goal = arena.at(30, 0)
    arena.play(once(f"goto: [{goal.x}, {goal.y}]"))
    arena.run(1)
    arena.player.walk(Direction.NORTH, 3)
    arena.run(20)
    theirs = [sent.time for sent in arena.sent(Step, by=PLAYER)]
    resumed = min(sent.time for sent in arena.sent(Step, by="test") if sent.time > theirs[0])
    assert resumed == pytest.approx(theirs[-1] + 1, abs=0.03)
    assert arena.me.place == goal


def test_the_clients_own_turn_towards_an_opponent_does_not_take_the_legs():
    arena = equipped(lag=0)
    zombie = arena.spawn(DUMMY, dx=1)
    arena.me.send(Swing(arena.me.serial, zombie.serial))
    arena.run(0.01)
    arena.client.step(Direction.EAST, False, CLIENT)
    arena.play(once("cast: heal"))
    assert arena.run_until(lambda: arena.sent(Cast)) == 0


def test_running_away_does_not_stop_the_healing():
    arena = equipped()
    arena.player.walk(Direction.EAST, 120, run=True)
    arena.hurt(85)
    arena.play(stack(SURVIVE))
    arena.run(22)
    assert arena.count("heal potion") == 7
    assert arena.sent(Cast) == []


def test_the_hands_are_the_players_until_their_cursor_closes():
    arena = equipped()
    zombie = arena.spawn(DUMMY, dx=4)
    arena.hurt(60)
    arena.player.cast("fireball", zombie, after=8)
    arena.play(stack(SURVIVE + "- {name: talk, once: true, do: [say: still here]}"))
    arena.run(9)
    assert (arena.sent(Packet, by="survive"), said(arena)) == ([], ["still here"])
    assert "waits for the hands (the player)" in arena.core.why("survive")[0]
    arena.run(1)
    assert fates(arena)[0] == ("fireball", PLAYER, CursorFate.ANSWERED, PLAYER)
    assert arena.count("heal potion") == 9


def test_the_hands_are_the_players_while_they_hold_an_item():
    arena = equipped()
    arena.run(1)
    arena.player.send(Lift(first(arena, "bandage").serial, 10))
    arena.hurt(60)
    arena.play(stack(SURVIVE))
    arena.run(10)
    assert arena.sent(Packet, by="survive") == []


def test_our_cursors_never_reach_the_screen():
    arena = equipped()
    arena.hurt(50)
    arena.play(once("cast: heal", "bandage: me"))
    arena.run(15)
    assert [fate[2] for fate in fates(arena)] == [CursorFate.ANSWERED] * 2
    assert arena.client.cursors_shown == []


@pytest.mark.parametrize("lag", [0, 0.1, 0.3])
@pytest.mark.parametrize("delay", [step / 10 for step in range(22)])
def test_a_bandage_by_hand_in_the_middle_of_our_cast(lag, delay):
    arena = equipped(lag)
    zombie = arena.spawn(DUMMY, dx=4)
    arena.hurt(50)
    arena.run(1)
    arena.play(once("cast: {spell: fireball, at: nearest(hostiles)}"))
    arena.run(delay + 0.01)
    arena.player.use(first(arena, "bandage"))
    arena.run(4)
    arena.player.target(arena.me)
    arena.run(6)
    answered = [cursor for cursor in arena.ledger.cursors if cursor.fate is CursorFate.ANSWERED]
    targets = {(cursor.purpose, cursor.ended.by, cursor.target) for cursor in answered}
    assert targets == {("bandage", PLAYER, arena.me.serial), ("fireball", "test", zombie.serial)}
    assert arena.client.cursor is None


@pytest.mark.parametrize("delay", [step / 10 for step in range(22)])
def test_opening_a_bag_in_the_middle_of_our_heal_does_not_lose_it(delay):
    arena = equipped(0.1)
    bag = arena.give("bag")
    arena.hurt(50)
    arena.run(1)
    arena.play(once("cast: greater heal"))
    arena.run(delay + 0.01)
    arena.player.use(bag)
    arena.run(8)
    assert trace(arena, "test")[-1] == "cast greater heal: done"
    assert arena.client.cursor is None


def test_the_player_gets_a_spell_in_between_an_instincts():
    arena = equipped()
    zombie = arena.spawn(DUMMY, dx=4)
    arena.play(stack("- {name: blast, when: nearest(hostiles), do: [cast: magic arrow]}"))
    arena.run_until(lambda: arena.me.casting)
    for _ in range(5):
        if arena.me.last_cast.asked.by != PLAYER:
            arena.player.cast("lightning", zombie)
            arena.run(0.9)
    arena.run(3)
    assert ("lightning", PLAYER, CursorFate.ANSWERED, PLAYER) in fates(arena)


def test_a_cursor_that_comes_after_its_step_gave_up_is_cancelled():
    arena = equipped(lag=0)
    arena.hurt(50)
    arena.run(1)
    late = []
    deliver, arena.me.deliver = arena.me.deliver, late.append
    arena.play(once("bandage: me"))
    arena.run(5)
    arena.me.deliver = deliver
    for packet in late:
        deliver(packet)
    arena.run(2)
    assert trace(arena, "test") == ["bandage me: timed out (no answer came)"]
    assert fates(arena) == [("bandage", "test", CursorFate.CANCELLED, "test")]
    assert arena.client.cursor is None


@pytest.mark.parametrize("keywords", [(), (2,), (1, 2)])
def test_speech_that_starts_with_an_at_sign_is_a_command(keywords):
    arena = Arena()
    arena.player.type("@ go to the bank", keywords)
    arena.run(1)
    assert arena.events_of(Command) == [Command(" go to the bank")]
    assert arena.sent(Speak) == []


def test_a_second_character_starts_stopped_and_with_no_memory_of_the_first():
    arena = equipped()
    arena.hurt(80)
    arena.play(stack(SURVIVE))
    arena.run_until(lambda: arena.me.casting)
    arena.core.leave()
    before = len(arena.sent(Packet, by="survive"))
    arena.me.send(LoginConfirmed(0x77, 0x190, *arena.me.place))
    arena.run(5)
    assert arena.core.world.in_game and not arena.core.playing
    assert arena.core.status().trace == ()
    assert len(arena.sent(Packet, by="survive")) == before


def test_after_lost_packets_play_pauses_and_catches_up():
    arena = equipped()
    arena.play(stack(SURVIVE))
    arena.player.use(first(arena, "bandage"))
    arena.run(1)
    arena.client.cursor = None  # the player closed it, and that packet was among the lost
    arena.core.resync()
    arena.hurt(60)
    arena.run(0.9)
    assert (len(arena.sent(Resync)), arena.sent(DoubleClick, by="survive")) == (1, [])
    arena.run(3)
    assert arena.count("heal potion") == 9


def test_lost_packets_do_not_rearm_once():
    arena = Arena()
    arena.play(once("say: hello"))
    arena.run(2)
    arena.core.resync()
    arena.run(5)
    assert said(arena) == ["hello"]


def test_an_unasked_cursor_early_in_our_cast_is_the_players():
    arena = equipped()
    arena.play(once("cast: greater heal"))
    arena.run(0.3)
    arena.me.send(TargetRequest(777))
    arena.run(0.5)
    assert (arena.sent(TargetAnswer), arena.client.cursors_shown) == ([], [777])


@pytest.mark.parametrize("we_go_first", [True, False])
def test_the_players_cursor_is_theirs_under_heavy_lag(we_go_first):
    arena = equipped(lag=1.0)
    arena.hurt(50)
    arena.run(1)
    arena.after(0.2 * we_go_first, lambda: arena.player.use(first(arena, "bandage")))
    arena.after(0.1, lambda: arena.play(once("cast: greater heal")))
    arena.run(6)
    theirs = [cursor for cursor in arena.ledger.cursors if cursor.asked.by == PLAYER]
    assert theirs[0].id in arena.client.cursors_shown
    assert theirs[0].fate is not CursorFate.ANSWERED


def test_no_potion_is_wasted_on_a_wound_that_the_player_has_just_healed():
    arena = equipped(lag=0.2)
    arena.hurt(55)
    arena.player.cast("greater heal", arena.me)
    arena.play(stack("- {name: heal, when: me.hits_percent < 50, do: [drink: heal potion]}"))
    arena.run(5)
    assert arena.me.hits > 50 and arena.count("heal potion") == 10


def test_an_unknown_backpack_is_opened_before_it_is_needed_and_shows_no_window(monkeypatch):
    arena = Arena()
    arena.me.online = False
    arena.give("heal potion")
    arena.me.online = True
    seen = []
    monkeypatch.setattr(arena.client, "handle", seen.append)
    arena.play(stack(SURVIVE))
    arena.run(1)
    arena.hurt(60)
    assert arena.run_until(lambda: not arena.count("heal potion")) == 0
    assert [data[0] for data in seen if data[0] in (0x24, 0x3C)] == [0x3C]


def test_a_cursor_that_nobody_asked_for_is_left_alone_but_frees_the_hands_in_the_end():
    arena = equipped()
    arena.hurt(50)
    arena.me.send(TargetRequest(777))
    arena.run(1)
    arena.play(once("drink: heal potion"))
    arena.run(25)
    assert arena.count("heal potion") == 10
    arena.run(10)
    assert (arena.count("heal potion"), arena.sent(TargetAnswer)) == (9, [])


@pytest.mark.parametrize("way", ["up", "down"])
@pytest.mark.parametrize("step", ["cast: greater heal", "use_skill: anatomy", "bandage: me"])
@pytest.mark.parametrize("theirs", ["spell", "bandage"])
def test_the_players_cursor_is_not_answered_after_a_stall(way, step, theirs):
    arena = equipped()
    arena.hurt(50)
    arena.run(1)
    arena.stall(**{way: 5})
    if theirs == "spell":
        arena.player.cast("cunning")
    else:
        arena.player.use(first(arena, "bandage"))
    arena.play(once(step))
    arena.run(12)
    ended = {(fate, by) for _, asker, fate, by in fates(arena) if asker == PLAYER}
    assert not ended & {(CursorFate.ANSWERED, "test"), (CursorFate.CANCELLED, "test")}


def cross_uses(step, pause, stall=4):
    """The player uses a bandage so long after the step's use, and neither has had an answer."""
    arena = equipped()
    arena.give("hatchet")
    arena.hurt(50)
    arena.player.use(arena.me.backpack)
    arena.run(2)
    arena.stall(down=stall)
    arena.play(once(step))
    arena.run(pause)
    arena.player.use(first(arena, "bandage"))
    return arena


@pytest.mark.parametrize("stall", [0.4, 4])
@pytest.mark.parametrize("step", ["use: bandage", "use: hatchet", "use: {item: hatchet, on: me}"])
def test_our_cursor_is_taken_back_once_the_players_use_is_refused(step, stall):
    arena = cross_uses(step, 0.2, stall)
    arena.run(12)
    assert {asker for _, asker, _, _ in fates(arena)} == {"test"}
    assert (arena.me.cursor, arena.client.cursor, arena.core.holders()) == (None, None, {})


def test_a_refusal_of_something_else_leaves_the_player_their_cursor():
    arena = cross_uses("use: heal potion", 0.6)
    arena.player.send(Lift(first(arena, "garlic").serial))
    arena.run(12)
    assert fates(arena) == [("bandage", PLAYER, CursorFate.OPEN, None)]
    assert arena.client.cursor
