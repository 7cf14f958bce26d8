"""Who gets the legs, hands and voice, and what the loser does."""

from itertools import pairwise

import pytest

from tests.reflexes.playing import DUMMY, equipped, first, leave_out, said, stack, trace
from uoplugin.api import HANDS, Interrupt, verb
from uoplugin.game.messages import Message
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import looks
from uoplugin.practice.shard.ledger import CastFate, CursorFate
from uoplugin.practice.shard.species import Build
from uoplugin.protocol.from_shard.mobiles import Mana
from uoplugin.protocol.to_shard import Cast, DoubleClick, Speak, Step
from uoplugin.reflexes.events import Signal
from uoplugin.rules.terms import Channel

HEAL = "- {name: heal, when: me.hits_percent < 60, do: [cast: greater heal]}\n"
BLAST = "- {name: blast, when: nearest(hostiles), do: [cast: fireball]}\n"


def walk_to(goal):
    return f"- {{name: walk, once: true, do: [say: off, goto: [{goal.x}, {goal.y}], say: there]}}\n"


def test_the_character_walks_and_talks():
    arena = Arena()
    goal = arena.at(20, 0)
    arena.play(
        stack(f"""
        - {{name: walk, once: true, do: [goto: [{goal.x}, {goal.y}]]}}
        - {{name: talk, do: [say: la]}}
        """)
    )
    arena.run_until(lambda: arena.me.place == goal, limit=4.6)
    times = [sent.time for sent in arena.sent(Speak)]
    assert [b - a for a, b in pairwise(times)] == pytest.approx([1.0] * 4)


def test_a_stronger_instinct_takes_the_legs_and_the_loser_resumes_at_its_step():
    arena = equipped()
    goal = arena.at(20, 0)
    arena.play(stack(HEAL + walk_to(goal)))
    arena.run(2)
    arena.hurt(45)
    wounded = arena.now
    arena.run(15)
    assert arena.sent(Cast)[0].time == pytest.approx(wounded + 0.025)
    assert f"goto {goal.x}, {goal.y}: pre-empted (heal took the legs)" in trace(arena, "walk")
    assert (said(arena), arena.me.place) == (["off", "there"], goal)


def test_a_loser_does_not_resume_if_its_target_has_gone():
    arena = equipped()
    zombie = arena.spawn(DUMMY, dx=15)
    arena.play(
        stack(HEAL + "- {name: hunt, when: nearest(hostiles), do: [goto: it, say: got you]}")
    )
    arena.run(1)
    arena.hurt(45)
    arena.run(0.5)
    arena.hurt(9999, zombie)
    arena.run(10)
    assert trace(arena, "hunt") == ["goto it: pre-empted (heal took the legs)"]


def test_a_cast_under_way_is_resolved_first_and_the_heal_goes_next():
    arena = equipped()
    arena.spawn(DUMMY, dx=5)
    arena.play(stack(HEAL + BLAST))
    arena.run_until(lambda: arena.me.casting)
    arena.me.hits = 51
    arena.me.send(status_of(arena))
    arena.run(0.2)
    assert "waits for the hands (blast)" in arena.core.why("heal")[0]
    arena.run(6)
    begun = [cast for cast in arena.ledger.casts if cast.fate is not CastFate.REFUSED]
    assert [(c.asked.by, c.fate) for c in begun[:2]] == [("blast", "done"), ("heal", "done")]
    assert trace(arena, "heal") == ["cast greater heal: done"]


def status_of(arena):
    """A wound that, unlike a blow, does not disturb a cast."""
    return looks.status(arena.me, arena.me)


def test_a_disturbed_or_fizzled_heal_keeps_its_turn():
    arena = equipped(build=Build(magery=40, intelligence=1000))
    arena.spawn(DUMMY, dx=5)
    arena.hurt(70)
    arena.play(stack(HEAL + BLAST))
    arena.run_until(lambda: arena.me.casting)
    arena.hurt(1)
    arena.run_until(lambda: arena.me.hits >= 60)
    assert {
        "cast greater heal: tried again (disturbed)",
        "cast greater heal: tried again (fizzled)",
    } <= set(trace(arena, "heal"))
    assert arena.sent(Cast, by="blast") == []


def test_a_caster_who_is_disturbed_again_and_again_tries_the_next_alternative():
    arena = equipped()
    arena.hurt(50)
    arena.play(stack("- {name: a, once: true, do: [first: [cast: greater heal, say: help]]}"))
    for _ in range(3):
        assert said(arena) == []
        arena.run_until(lambda: arena.me.casting)
        arena.hurt(1)
    arena.run(1)
    assert said(arena) == ["help"]


def test_the_recovery_is_learned_so_that_the_shard_seldom_refuses():
    arena = equipped(build=Build(intelligence=1000))
    arena.spawn(DUMMY, dx=5)
    arena.play(stack(BLAST))
    arena.run(60)
    assert trace(arena).count("blast: cast fireball: done") >= 19
    assert arena.times_told(Message.SPELL_NOT_RECOVERED) <= 2


def test_an_instinct_keeps_the_channels_that_it_has_used():
    arena = Arena()
    arena.play(
        stack("""
        - {name: speech, once: true, do: [say: first, wait: 5s, say: second]}
        - {name: aside, once: true, do: [say: aside]}
        """)
    )
    arena.run(10)
    assert said(arena) == ["first", "second", "aside"]


def test_holds_adds_channels():
    arena = Arena()
    goal = arena.at(3, 0)
    arena.play(stack("- {name: stand, once: true, holds: legs, do: [wait: 5s]}\n" + walk_to(goal)))
    arena.run(4.9)
    assert arena.sent(Step) == []
    assert arena.core.status().holders == {Channel.LEGS: "stand", Channel.VOICE: "walk"}
    arena.run(3)
    assert arena.me.place == goal


def test_a_cast_frees_the_legs_when_its_cursor_comes():
    arena = equipped(lag=0.4)
    arena.play(stack("- {name: a, once: true, do: [cast: heal]}"))
    arena.run_until(lambda: arena.me.casting)
    assert set(arena.core.status().holders) == {Channel.HANDS, Channel.LEGS}
    arena.run_until(lambda: arena.ledger.cursors and arena.ledger.cursors[0].ended)
    assert set(arena.core.status().holders) == {Channel.HANDS}


def test_the_winner_waits_while_the_loser_cleans_up():
    @verb(needs=HANDS)
    def juggle(game):
        try:
            yield from game.sleep(100)
        except Interrupt:
            yield from game.sleep(2)
            game.signal("put down")
            raise

    arena = equipped()
    arena.play(stack(HEAL + "- {name: show, once: true, do: [juggle]}", juggle))
    arena.run(1)
    arena.hurt(45)
    assert arena.run_until(lambda: arena.sent(Cast)) == pytest.approx(2.025, abs=0.01)
    assert arena.events_of(Signal) == [Signal("put down", "show")]


def test_stopping_cancels_our_cursor_and_sends_nothing_more():
    arena = equipped()
    zombie = arena.spawn(DUMMY, dx=5)
    arena.play(stack(BLAST))
    arena.run_until(lambda: arena.me.casting)
    arena.core.stop()
    arena.run(10)
    assert [cursor.fate for cursor in arena.ledger.cursors] == [CursorFate.CANCELLED]
    assert (arena.client.cursors_shown, zombie.hits) == ([], zombie.hits_max)
    assert arena.core.status().holders == {}


def test_unchanged_instincts_keep_their_state_over_a_reload():
    arena = Arena()
    kept = "- {name: kept, cooldown: 1m, do: [say: one, wait: 3s, say: two]}\n"
    arena.play(stack(kept + "- {name: changed, once: true, do: [wait: 2s, signal: old]}"))
    arena.run(1)
    arena.core.load(stack("- {name: changed, once: true, do: [signal: new]}\n" + kept))
    arena.run(20)
    assert said(arena) == ["one", "two"]
    assert arena.events_of(Signal) == [Signal("new", "changed")]


def test_a_reload_lets_a_removed_instincts_cast_finish():
    arena = equipped()
    arena.hurt(80)
    arena.play(stack(HEAL))
    arena.run_until(lambda: arena.me.casting)
    arena.core.load(stack("- {name: other, when: me.hits < 100, do: [bandage: me]}"))
    arena.run(4)
    assert [(each.purpose, each.ended.by) for each in arena.ledger.cursors] == [
        ("greater heal", "heal"),
        ("bandage", "other"),
    ]
    assert len(arena.sent(DoubleClick, by="other")) == 1


def test_speech_that_has_gone_out_is_not_repeated_after_a_preemption():
    arena = equipped(lag=0.2)
    arena.play(
        stack("""
        - {name: strong, once: true, when: me.hits < 90, do: [say: ouch]}
        - {name: weak, once: true, do: [say: hello]}
        """)
    )
    arena.hurt(30)
    arena.run(6)
    assert said(arena) == ["hello", "ouch"]


def test_a_heal_does_not_wait_for_the_outcome_of_a_spell_that_has_been_released():
    arena = equipped()
    leave_out(arena, lambda packet: isinstance(packet, Mana))
    arena.spawn(DUMMY, dx=2)
    arena.play(stack("- {name: heal, when: me.hits < 60, do: [drink: heal potion]}\n" + BLAST))
    arena.run_until(lambda: arena.ledger.cursors and arena.ledger.cursors[0].ended)
    arena.hurt(70)
    assert arena.run_until(lambda: arena.sent(DoubleClick, by="heal")) < 0.1


def test_first_needs_no_fallback_for_a_heal_that_worked_unconfirmed():
    arena = equipped()
    leave_out(arena, lambda packet: isinstance(packet, Mana))
    arena.hurt(65)
    steps = "[first: [cast: greater heal, flee: south]]"
    arena.play(stack(f"- {{name: a, when: me.hits < 40, until: me.hits > 60, do: {steps}}}"))
    arena.run_until(lambda: trace(arena))
    assert "backing off" not in arena.core.why("a")[0]
    arena.run(10)
    assert arena.me.hits > 60 and arena.sent(Step) == []


def test_an_idle_instinct_that_has_not_acted_gives_way_to_a_newcomer():
    arena = equipped()
    arena.hurt(50)
    arena.player.use(first(arena, "bandage"), arena.me)
    arena.run(1.5)
    idler = "- {name: idler, when: idle, holds: voice, do: [bandage]}\n"
    arena.play(stack(idler))
    arena.run(0.5)
    arena.core.load(stack(idler + "- {name: talk, once: true, do: [say: hi]}"))
    assert arena.run_until(lambda: said(arena)) == 0
