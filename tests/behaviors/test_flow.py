import pytest

from tests.reflexes.playing import once, said, stack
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
