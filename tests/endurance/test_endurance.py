"""Short runs of the commands in `benchmarks/endurance`, which need glibc."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from uoplugin.home.folders import Home

if sys.platform != "linux":
    pytest.skip("the gauges read /proc", allow_module_level=True)

from benchmarks.endurance import gauges, hour, week
from benchmarks.endurance.gauges import HANDLES, KIND, MEMORY, SPARE_THREADS, THREADS
from benchmarks.endurance.trends import Trends

SAVES_OF_EACH = hour.ROUND // 4


def gain(samples, gauge):
    return samples[-1].get(gauge, 0) - samples[0].get(gauge, 0)


def test_every_fault_in_a_row_loses_nothing():
    command = sys.executable, "-m", "benchmarks.endurance.faults", "1", "all_in_a_row"
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "all_in_a_row: 1 of 1\n"), run.stdout + run.stderr


def test_reloads_through_the_shim_leave_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(hour, "BEAT", 0.05)
    samples = hour.endure(tmp_path, 0, 2 * hour.ROUND, print)
    assert gain(samples, THREADS) <= SPARE_THREADS
    assert gain(samples, HANDLES) <= 0
    for kind in ("Verb", "Plugin", "Ballast", "Stack", "FastAPI"):
        assert gain(samples, KIND + kind) < SAVES_OF_EACH, kind


def test_four_hours_of_play_leave_nothing_behind(tmp_path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as alone:
        samples, done = alone.submit(week.endure, Home(tmp_path), 4, 0.4, 1, 0, print).result()
    assert all(done[each] for each in ("deaths", "logins", "rewrites", "`converse`"))
    assert gain(samples, THREADS) <= SPARE_THREADS
    assert gain(samples, HANDLES) <= 0
    for kind in ("Mind", "Society", "Visit", "PlaceKeeper"):
        assert gain(samples, KIND + kind) <= 1, f"each login leaves a {kind}"


def test_a_handle_counts_only_if_it_stays_open(monkeypatch):
    looks = iter({HANDLES: count, THREADS: 1} for count in (5, 7, 6, 5, 6))
    samples = gauges.settled(lambda: next(looks))
    assert [next(samples)[HANDLES] for _ in range(2)] == [5, 5]
    monkeypatch.setattr(gauges, "CLOSING_PATIENCE", 0)
    assert next(samples)[HANDLES] == 6


@pytest.mark.parametrize(
    ("gauge", "values", "limits", "verdict"),
    [
        (MEMORY, (50, 1000, 1010, 1015), {}, "flat"),
        (MEMORY, (50, 1000, 1020, 1040), {}, "GROWS"),
        (THREADS, (9, 100, 100, 101), {}, "GROWS"),
        ("logs", (1, 2, 3, 9), {"logs": 10}, "bounded"),
        ("logs", (1, 11, 11, 11), {"logs": 10}, "GROWS"),
    ],
)
def test_a_verdict(gauge, values, limits, verdict):
    assert Trends([{gauge: each} for each in values], limits).gauges[gauge].verdict == verdict
