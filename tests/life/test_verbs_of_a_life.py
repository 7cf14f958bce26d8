"""A `Stage` has no life, so here these verbs meet what `everyday` and `chaos` ask of others."""

import pytest

from tests.life.scenes import SCENES, once
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import looks
from uoplugin.reflexes.trace import Outcome

NEVER_CUT_SHORT = {"oversee", "rally"}
"""A duty is seen through, and `rally` takes no time."""
ARGUMENTS = {"visit": ": the well", "travel_to": ": Yew"}


def play(verb, folder, moment=None):
    """How each of its steps ended."""
    cores = []

    def begin(core, body, timeline):
        def raise_the_alarm():
            body.mana = 0
            body.send(looks.status(body, body))

        cores.append((core, len(core.status().trace)))
        if moment:
            timeline.after(moment, raise_the_alarm)

    folder.mkdir()
    SCENES[verb][0](begin, folder)
    ((core, before),) = cores
    trace, world = core.status().trace[before:], core.world
    assert any(each.instinct == "alarm" for each in trace) == bool(moment)
    assert not (world.held or world.cursor or world.commerce.trades)
    return [each.outcome for each in trace if each.step.split()[0].rstrip(":") == verb]


@pytest.mark.parametrize("verb", SCENES)
def test_it_succeeds(verb, tmp_path):
    assert set(play(verb, tmp_path / "calm")) == {Outcome.DONE}


@pytest.mark.parametrize("verb", SCENES)
def test_pre_empted_it_holds_nothing_and_has_its_effect_once(verb, tmp_path):
    outcomes = set()
    for moment in SCENES[verb][1]:
        outcomes.update(play(verb, tmp_path / str(moment), moment))
    assert (Outcome.PREEMPTED in outcomes) == (verb not in NEVER_CUT_SHORT)


@pytest.mark.parametrize("verb", SCENES)
def test_with_no_life_it_fails_and_says_why(verb):
    arena = Arena()
    Arena(beside=arena)
    arena.play(once(verb + ARGUMENTS.get(verb, ""), verb == "rejoin" or "nearest(mobiles)"))
    arena.run(2)
    entry = arena.core.status().trace[0]
    assert entry.outcome is Outcome.FAILED
    assert ("whom" if verb == "rejoin" else "persona") in entry.cause
