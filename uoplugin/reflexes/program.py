"""Walks the steps of one pass, deciding from each result which comes next."""

from collections.abc import Generator
from itertools import count
from typing import NamedTuple

from uoplugin.reflexes.trace import Outcome
from uoplugin.rules.stack import Call, First, Step, Try

# A caster who is being hit may be disturbed for ever, so the later alternatives get a turn.
SETBACKS_BEFORE_MOVING_ON = 3


class Turn(NamedTuple):
    call: Call
    has_alternatives: bool


Program = Generator[Turn, Outcome, Outcome]
"""Yields each call, and is sent how it ended: done, again, or any kind of failure."""


def walk(steps: tuple[Step, ...], in_first: bool = False) -> Program:
    for index, step in enumerate(steps):
        opens_alternative = in_first and index == 0
        outcome = yield from _perform(step, opens_alternative)
        while outcome is Outcome.AGAIN and not opens_alternative:
            outcome = yield from _perform(step, opens_alternative)
        if outcome is not Outcome.DONE:
            return outcome
    return Outcome.DONE


def _perform(step: Step, opens_alternative: bool) -> Program:
    match step:
        case Try():
            yield from walk(step.steps)
            return Outcome.DONE
        case First():
            return (yield from _first(step))
        case _:
            return (yield Turn(step, opens_alternative))


def _first(step: First) -> Program:
    """After a setback it starts from the top, where a potion may be ready by now."""
    setbacks = count(1)
    while True:
        worth_repeating = False
        for alternative in step.alternatives:
            outcome = yield from walk(alternative, in_first=True)
            if outcome is Outcome.DONE:
                return outcome
            if outcome is Outcome.AGAIN:
                worth_repeating = True
                if next(setbacks) % SETBACKS_BEFORE_MOVING_ON:
                    break
        if not worth_repeating:
            return Outcome.FAILED
