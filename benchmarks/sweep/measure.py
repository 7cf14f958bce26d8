"""What a job costs, in the processor's time and on the clock."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from uoplugin.home.folders import Home

ROUNDS = 9
ENOUGH = 1.5
"""Seconds after which no more rounds begin."""


class Cost(NamedTuple):
    cpu: float
    """Seconds of all our threads, and of the processes that have ended meanwhile."""
    elapsed: float


class Reading(NamedTuple):
    feature: str
    size: int | None
    cost: Cost


def once(job: Callable[[], object]) -> Cost:
    cpu, began = _cpu(), time.perf_counter()
    job()
    return Cost(_cpu() - cpu, time.perf_counter() - began)


def typical(job: Callable[[], object], before: Callable[[], object] = lambda: None) -> Cost:
    """The median of some rounds. `before` precedes each, and is not counted."""
    costs, until = [], time.perf_counter() + ENOUGH
    while len(costs) < ROUNDS and time.perf_counter() < until:
        before()
        costs.append(once(job))
    return median(costs)


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def environment(home: Home) -> dict[str, str]:
    """An installed package has its bytecode, so it may be written here."""
    return os.environ | {"UOPLUGIN_HOME": str(home.path), "PYTHONDONTWRITEBYTECODE": ""}


def python(home: Home, *arguments: str | Path) -> None:
    command = [sys.executable, *arguments]
    run = subprocess.run(command, env=environment(home), input=b"", capture_output=True)
    if run.returncode:
        sys.exit(f"{command} has failed:\n{(run.stdout + run.stderr).decode()[-2000:]}")


def command(home: Home, *arguments: str | Path) -> Cost:
    return typical(lambda: python(home, "-m", "uoplugin", *arguments))


def _cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
