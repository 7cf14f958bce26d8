import io
from itertools import pairwise

import pytest
from rich.console import Console

from uoplugin.practice.demo import drawing, screen
from uoplugin.practice.demo.fight import ROUND_TRIP, Fight
from uoplugin.practice.demo.hesitation import ASKING
from uoplugin.protocol.to_shard import Cast
from uoplugin.reflexes.trace import Entry, Outcome

SEEDS = range(20)


@pytest.fixture(scope="module")
def slow_fights():
    """Each has been played to its end."""
    fights = [Fight(seed, ROUND_TRIP) for seed in SEEDS]
    for fight in fights:
        fight.finish()
    return fights


def test_the_contrast_is_typical(slow_fights):
    assert sum(Fight(seed).finish().won for seed in SEEDS) >= 18
    assert sum(fight.finish().died for fight in slow_fights) >= 15


def test_both_fights_start_alike():
    def start(fight):
        return [(zombie.place, zombie.hits) for zombie in fight.zombies], fight.arena.realm.walls

    assert start(Fight(1)) == start(Fight(1, ROUND_TRIP)) != start(Fight(2))


def test_the_delay_comes_before_the_first_action_and_is_waited_out_one_at_a_time(slow_fights):
    gaps = []
    for fight in slow_fights[:10]:
        assert fight.since_start(fight.arena.sent(Cast)[0].time) == pytest.approx(
            ROUND_TRIP, abs=0.3
        )
        answers = [
            entry.time
            for entry in fight.arena.events_of(Entry)
            if (entry.step, entry.outcome) == (ASKING, Outcome.DONE)
        ]
        gaps += [b - a for a, b in pairwise(answers)]
    assert len(gaps) >= 15
    assert min(gaps) >= ROUND_TRIP - 1e-6


def test_every_frame_fits_a_small_terminal_and_drawing_changes_nothing():
    fight, console = Fight(0), Console(file=io.StringIO(), width=80)
    while not fight.over:
        lines = console.render_lines(screen.frame(fight, "t" * 200, "f" * 200, ascii_only=False))
        assert len(lines) <= drawing.HEIGHT
        for _ in range(20):
            if not fight.over:
                fight.advance()
    assert fight.finish() == Fight(0).finish()
