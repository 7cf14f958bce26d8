"""What the ends of passes tell: an instinct that keeps failing, and an errand that is done."""

import math
from collections import defaultdict
from dataclasses import dataclass

from uoplugin.mind.attention.interrupts import RETELL_AFTER, Interrupt, Kind
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.trace import Finished, InstinctStatus, Outcome
from uoplugin.rules.stack import Instinct, Try

FAILURES = 3
RETRY = 10.0
"""Failures that come further apart are on different occasions, so it takes more of them."""
SCATTERED_FAILURES = 6
UNLUCKY_FAILURES = 20
FAILING_FOR = 15.0
FORGOTTEN_AFTER = 90.0
"""Failures that are further apart than this, and the cooldown, have nothing in common."""

_BAD_LUCK = ("the attempt failed", "it is angry")
_PLAYERS_DOING = "the player is walking"


@dataclass(slots=True)
class _Record:
    failures: int = 0
    """In a row."""
    first_failure: float = -math.inf
    last_failure: float = -math.inf
    is_known_to_fail: bool = False
    told_at: float = -math.inf
    was_done: bool = False
    has_signalled: bool = False
    """In the pass under way."""
    reported: str | None = None
    """The cause of a failure that the instinct has told the mind of by itself."""


class Endings:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._records: defaultdict[str, _Record] = defaultdict(_Record)
        self._errands: dict[str, Finished] = {}
        """The latest pass of each of the model's `once` instincts that may be over."""

    def signalled(self, instinct: str) -> None:
        self._records[instinct].has_signalled = True

    def is_known_to_fail(self, instinct: str) -> bool:
        return instinct in self._records and self._records[instinct].is_known_to_fail

    def forget(self, instinct: str) -> None:
        self._records.pop(instinct, None)
        self._errands.pop(instinct, None)

    def note(self, ended: Finished, instinct: Instinct) -> Interrupt | None:
        record = self._records[instinct.name]
        has_signalled, record.has_signalled = record.has_signalled, False
        if ended.outcome is Outcome.PREEMPTED or ended.cause.endswith(_PLAYERS_DOING):
            return None
        if instinct.once and instinct.by_model:
            self._errands[instinct.name] = ended
        if ended.outcome is Outcome.DONE:
            record.failures, record.is_known_to_fail = 0, False
            return None
        if has_signalled:
            record.reported = ended.cause
        record.is_known_to_fail |= record.reported == ended.cause
        if not (_is_habit(record, ended, instinct) and _tell_of_failure(record, ended.time)):
            return None
        seconds = ended.time - record.first_failure
        text = f"it has failed again and again for {seconds:.0f} s: {ended.cause}"
        # Its author expected failures, so they are no reason to roll it back.
        is_expected = all(isinstance(step, Try) and not step.fails_anyway for step in instinct.do)
        return Interrupt(Kind.NO_PROGRESS if is_expected else Kind.FAILING, text, instinct.name)

    def errands_over(self) -> list[Interrupt]:
        """With `until`, or after a failure, an errand's pass may not have been its last."""
        found = map(self._end_errand, self._core.statuses_of(self._errands).values())
        return [each for each in found if each]

    def _end_errand(self, status: InstinctStatus) -> Interrupt | None:
        if status.running:
            return None
        ended, record = self._errands.pop(status.name), self._records[status.name]
        if ended.outcome is Outcome.DONE:
            was_done, record.was_done = record.was_done, True
            return None if was_done else Interrupt(Kind.ERRAND_DONE, "it ended well", status.name)
        if status.detail.startswith("backing off"):
            self._errands[status.name] = ended
        elif status.detail == "done once" and _tell_of_failure(record, ended.time):
            text = f"it failed, and will not be tried again: {ended.cause}"
            return Interrupt(Kind.FAILING, text, status.name)
        return None


def _is_habit(record: _Record, failure: Finished, instinct: Instinct) -> bool:
    """Counts the failure."""
    is_apart = failure.time > record.last_failure + instinct.cooldown + FORGOTTEN_AFTER
    if is_apart or not record.failures:
        record.failures, record.first_failure = 0, failure.time
    record.failures, record.last_failure = record.failures + 1, failure.time
    seconds = failure.time - record.first_failure
    if failure.cause.endswith(_BAD_LUCK):
        enough = UNLUCKY_FAILURES
    elif seconds > (record.failures - 1) * (RETRY + instinct.cooldown):
        enough = SCATTERED_FAILURES
    else:
        enough = FAILURES
    return record.failures >= enough and seconds >= FAILING_FOR


def _tell_of_failure(record: _Record, now: float) -> bool:
    """Whether it is news, which from now on it is not."""
    if record.is_known_to_fail or now < record.told_at + RETELL_AFTER:
        return False
    record.is_known_to_fail, record.told_at = True, now
    return True
