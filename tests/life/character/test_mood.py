from itertools import pairwise
from types import SimpleNamespace

import pytest

from uoplugin.life.archive import Archive
from uoplugin.life.character.mood import HALF_LIFE, Mood, Moods


@pytest.fixture
def clock():
    return SimpleNamespace(now=1.8e9)


@pytest.fixture
def moods(clock):
    return Moods(Archive(None, lambda: clock.now, threaded=False))


def test_it_drifts_slowly_through_good_and_bad(clock, moods):
    mood, levels, words = Mood("Ada", moods), [], set()
    for _ in range(24 * 60):
        clock.now += 60
        levels.append(mood.level)
        words.add(mood.word)
    assert max(abs(a - b) for a, b in pairwise(levels)) < 0.02
    assert words == {"irritable", "subdued", "calm", "content", "cheerful"}


def test_neighbours_are_not_in_step(moods):
    assert len({Mood(name, moods).word for name in ("Ada", "Hugh", "Nell", "Odo", "Wat")}) > 1


def test_a_nudge_fades_and_survives_a_restart(clock, moods):
    untouched, mood = Mood("Ada", moods), Mood("Ada", moods)
    mood.nudge(-0.4)
    assert mood.level - untouched.level == pytest.approx(-0.4)
    clock.now += HALF_LIFE
    restarted = Mood("Ada", moods)
    assert restarted.level - untouched.level == pytest.approx(-0.2)
    restarted.nudge(0.1)
    assert restarted.level - untouched.level == pytest.approx(-0.1)
    assert Mood("Ada", moods).level == pytest.approx(restarted.level)


def test_a_thousand_insults_wear_off_as_soon_as_a_few(clock, moods):
    untouched, mood = Mood("Ada", moods), Mood("Ada", moods)
    for _ in range(1000):
        mood.nudge(-0.2)
    assert -1 <= mood.level < -0.4
    clock.now += 4 * HALF_LIFE
    for each in mood, Mood("Ada", moods):
        assert each.level - untouched.level == pytest.approx(-1 / 16)


def test_a_clock_that_goes_back_does_not_inflate_a_nudge(clock, moods):
    untouched, mood = Mood("Ada", moods), Mood("Ada", moods)
    mood.nudge(0.2)
    clock.now -= 1e7
    assert mood.level - untouched.level == pytest.approx(0.2)
