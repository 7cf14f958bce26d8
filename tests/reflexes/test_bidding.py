"""The player's own errands."""

import pytest

from tests.reflexes.playing import equipped, order, said, stack
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.bans import Ban
from uoplugin.protocol.to_shard import Step
from uoplugin.reflexes.bidding import MOST_BIDS, URGENT_FOR
from uoplugin.reflexes.errands import LONGEST_ERRAND
from uoplugin.reflexes.trace import Outcome
from uoplugin.rules.parse import parse_errand
from uoplugin.rules.terms import Channel

QUIET = "- {name: quiet, when: me.dead, do: [wait: 1s]}\n"
FLEE = "- {name: flee, pinned: true, do: [goto: [me.x, me.y + 5]]}\n"


@pytest.fixture
def arena():
    arena = equipped()
    arena.play(stack(QUIET))
    arena.deeds = []
    return arena


def bid(arena, steps, name="bid", **options):
    errand = parse_errand(steps, "steps", name, arena.core.stack, shipped_verbs())
    return arena.core.bidding.take(errand, arena.deeds.append, **options)


def go(arena, dx):
    return f"goto: {list(arena.at(dx, 0))}"


def endings(arena, limit=60):
    assert arena.happens(lambda: not arena.core.bidding.busy, limit)
    return [(deed.outcome, deed.cause) for deed in arena.deeds]


def test_they_go_in_order_without_the_models_limits_and_the_mind_gets_no_deed(arena):
    for word in ("one", "two", "three"):
        bid(arena, f"say: {word}")
    assert endings(arena) == [(Outcome.DONE, "")] * 3
    assert said(arena) == ["one", "two", "three"]
    assert arena.core.wheel.collect() == [] and not arena.core.wheel.held


def test_they_play_while_the_instincts_stay_stopped(arena):
    arena.play(stack("- {name: chat, do: [say: instinct]}"))
    arena.core.stop()
    bid(arena, "[cast: greater heal, say: done]")
    assert endings(arena) == [(Outcome.DONE, "")]
    arena.run(3)
    assert said(arena) == ["done"] and not arena.core.playing


@pytest.mark.parametrize("playing", [True, False])
def test_stop_ends_them_all(arena, playing):
    arena.core.playing = playing
    bid(arena, go(arena, 30))
    bid(arena, "cast: greater heal")
    arena.run(1)
    arena.player.type("@stop")
    arena.core.stop()
    steps = len(arena.sent(Step))
    assert endings(arena) == [(Outcome.PREEMPTED, "stopped")] * 2
    arena.run(2)
    assert len(arena.sent(Step)) == steps


def test_a_logout_ends_them_and_later_ones_fail_at_once(arena):
    bid(arena, "wait: 1m")
    arena.run(1)
    arena.core.leave()
    bid(arena, "wait: 1m")
    assert [deed.cause for deed in arena.deeds] == ["logged out", "no character is in the game"]


def test_a_shard_that_forbids_scripts_ends_and_refuses_them(arena):
    arena.core.stop()
    bid(arena, "[wait: 2s, say: late]")
    arena.run(1)
    arena.core.world.restrictions = 1 << Ban.SCRIPTS
    arena.run(3)
    bid(arena, "say: never")
    assert [outcome for outcome, _ in endings(arena)] == [Outcome.PREEMPTED, Outcome.FAILED]
    assert said(arena) == []


def test_they_outlast_a_reload_and_the_models_time_limit(arena):
    bid(arena, f"wait: {LONGEST_ERRAND + 10:.0f}s")
    arena.run(1)
    arena.play(stack("- {name: other, when: me.dead, do: [wait: 1s]}"))
    assert endings(arena, 2 * LONGEST_ERRAND) == [(Outcome.DONE, "")]


def test_a_newer_walk_ends_the_older_and_outranks_the_minds(arena):
    bid(arena, go(arena, 30), "east")
    arena.run(1)
    bid(arena, go(arena, -30), "west")
    order(arena, go(arena, 20))
    arena.run(1)
    assert [deed.errand for deed in arena.deeds] == ["east"]
    assert arena.core.status().holders[Channel.LEGS] == "west"


def test_only_an_urgent_one_outranks_a_pinned_instinct_and_not_for_long(arena):
    arena.play(stack(FLEE))
    bid(arena, go(arena, 60))
    arena.run(1)
    assert arena.core.status().holders[Channel.LEGS] == "flee"
    bid(arena, go(arena, -60), "key", urgent=True)
    arena.run(URGENT_FOR - 0.5)
    assert arena.core.status().holders[Channel.LEGS] == "key"
    arena.run(1)
    assert arena.core.status().holders[Channel.LEGS] == "flee"


def test_one_that_sends_nothing_ends_at_once(arena):
    bid(arena, "alert: hello")
    assert endings(arena, 0.01) == [(Outcome.DONE, "")]


def test_too_many_are_refused(arena):
    for _ in range(MOST_BIDS + 1):
        bid(arena, "say: hello")
    assert [deed.outcome for deed in arena.deeds] == [Outcome.FAILED]
