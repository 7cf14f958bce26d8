import pytest

from tests.reflexes.playing import DUMMY, once, said, stack
from uoplugin.practice.arena import Arena
from uoplugin.reflexes.events import Signal, StackWanted


def test_wait_then_signal():
    arena = Arena()
    arena.play(once("wait: 650ms", "signal: at {me.hits}"))
    assert arena.run_until(lambda: arena.events_of(Signal)) == pytest.approx(0.65)
    assert arena.events_of(Signal) == [Signal("at 100", "test")]


def test_stack_asks_for_another():
    arena = Arena()
    arena.play(once("stack: mage"))
    arena.run(1)
    assert arena.events_of(StackWanted) == [StackWanted("mage")]


def test_after_stop_nothing_more_is_done():
    arena = Arena()
    arena.play(stack("- {name: quit, do: [stop, say: one]}\n- {name: weaker, do: [say: two]}"))
    arena.run(5)
    assert (arena.core.playing, said(arena)) == (False, [])
    assert arena.shown == ["Stopped by quit. Type @go to play on."]


def test_an_alert_that_stays_true_is_given_once_in_ten_seconds():
    arena = Arena()
    arena.play(stack("- {name: watch, do: [alert: danger]}"))
    arena.run(25)
    assert arena.shown == ["Alert: danger"] * 3
    assert len(arena.events_of(Signal)) == 3


def test_each_newcomer_is_answered_once_unless_they_have_been_away_a_minute():
    arena = Arena()
    arena.play(stack("- {name: watch, when: newcomer(hostiles), do: [signal: new, wait: 1s]}"))
    pacer, _ = arena.spawn(DUMMY, 5, 0), arena.spawn(DUMMY, 6, 0)
    counts = []
    for away in (0, 10, 70):
        arena.teleport(40 if away else 5, 0, who=pacer)
        arena.run(away)
        arena.teleport(5, 0, who=pacer)
        arena.run(10)
        counts.append(len(arena.events_of(Signal)))
    assert counts == [2, 2, 3]
