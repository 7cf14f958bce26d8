"""Runs a user's verb one slice at a time under the guard, while the core's thread waits."""

import inspect
import sys
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Any

from uoplugin.extensions.guard import Guard, TooSlow
from uoplugin.reflexes.waiting import Steps, Wait

SLICE_BUDGET = 0.2


def guarded_steps(start: Callable[[], object], guard: Guard) -> Steps:
    """`yield from start()`, except that no part of it can hold the caller past the budget."""
    run = partial(guard.run, budget=SLICE_BUDGET)
    steps = run(start)
    if not isinstance(steps, Generator):
        return
    resume: Callable[[], Any] = partial(steps.send, None)
    try:
        while True:
            try:
                wait = run(resume)
            except StopIteration:
                return
            if isinstance(wait, Wait) and wait.until:
                wait = replace(wait, until=partial(run, wait.until))
            try:
                resume = partial(steps.send, (yield wait))
            except (GeneratorExit, TooSlow):  # A verb gets no chance to catch its own overrun.
                raise
            except BaseException as error:
                resume = partial(steps.throw, error)
    finally:
        # No other thread runs once Python is finalizing.
        if inspect.getgeneratorstate(steps) == inspect.GEN_SUSPENDED and not sys.is_finalizing():
            run(steps.close)
