"""One verb under way."""

import math
from collections.abc import Callable
from contextlib import suppress
from types import GeneratorType
from typing import Any, NamedTuple

from uoplugin.reflexes.actor import Actor, LookAgain
from uoplugin.reflexes.events import VerbCrashed
from uoplugin.reflexes.game import Game
from uoplugin.reflexes.trace import Outcome
from uoplugin.reflexes.waiting import (
    Again,
    Failed,
    Forbidden,
    Interrupt,
    Steps,
    TimedOut,
    TooSoon,
    Unconfirmed,
    Wait,
)
from uoplugin.rules.notes import Author
from uoplugin.rules.scope import Scope, Unavailable, Unopened
from uoplugin.rules.stack import Call

# Longer than any cast or put-back, unless the player keeps the hands meanwhile.
LONGEST_RESISTANCE = 60.0
MOST_WAITS_AT_ONE_INSTANT = 1000
_NOT_YET = Wait()


class Ending(NamedTuple):
    outcome: Outcome
    cause: str = ""
    too_soon: bool = False
    """It only has to wait and start again, so the trace does not hear of it."""
    passes: bool = False
    """The steps go on as if it were done."""
    wants_bags: bool = False
    """An argument depends on what is in a bag that is about to be opened."""


class Action:
    """It runs up to its first wait before it has any channel.

    So a verb that cannot work fails without having disturbed a weaker instinct.
    """

    def __init__(self, call: Call, view: Callable[[], Scope], actor: Actor) -> None:
        self.call = call
        self.actor = actor
        self.wait = _NOT_YET
        self.ending: Ending | None = None
        self._interrupted_by = ""
        self._resisting_since = math.inf
        self._steps = self._perform(view)
        self._resume()

    def advance(self) -> bool:
        """Runs the verb as far as it can go now, and says whether it moved at all."""
        for resumed in range(MOST_WAITS_AT_ONE_INSTANT):
            if self.ending:
                return resumed > 0
            try:
                found = self.wait.until and self.wait.until()
            except Exception as error:
                self._resume(error=error)
                continue
            if not found and self.actor.gate.now < self.wait.deadline:
                return resumed > 0
            self._resume(found or None)
        self._resume(error=RuntimeError("it loops without ever waiting"))
        self.abandon("it loops without ever waiting")
        return True

    @property
    def can_give_way(self) -> bool:
        actor = self.actor
        return not (actor.committed or actor.gate.now < actor.busy_until or self._interrupted_by)

    def interrupt(self, cause: str) -> None:
        """Ends the verb, unless it is committed or has to clean up; then ask again later."""
        now = self.actor.gate.now
        self._resisting_since = min(self._resisting_since, now) if self.actor.resists else now
        self.actor.resists = True
        if self.can_give_way:
            self._interrupted_by = cause
            self._resume(error=Interrupt())
        elif self.actor.hindered:
            self._resisting_since = now
        elif now - self._resisting_since > LONGEST_RESISTANCE:
            self.abandon(cause)

    def abandon(self, cause: str) -> None:
        """Ends the verb with no chance to send anything more."""
        self._end(Ending(Outcome.PREEMPTED, cause))
        self.actor.gate.world.stir()
        with suppress(Exception):  # it yielded in `finally`, or raised there
            self._steps.close()

    def _perform(self, view: Callable[[], Scope]) -> Steps:
        if self.call.verb.players_only and self.actor.instinct.author is Author.MODEL:
            raise Forbidden("this verb is only for the player's own steps")
        while True:
            scope = view()
            arguments = {name: value(scope) for name, value in self.call.arguments.items()}
            try:
                result = self.call.verb.run(Game(self.actor, scope.it), **arguments)
                if isinstance(result, GeneratorType):
                    yield from result
            except LookAgain:
                continue
            return self.actor.check_started()

    def _resume(self, found: Any = None, error: BaseException | None = None) -> None:
        self.actor.gate.world.stir()  # There is no telling what a verb changes.
        try:
            wait = self._steps.throw(error) if error else self._steps.send(found)
        except (StopIteration, Interrupt):
            self._end(Ending(Outcome.DONE))
        except (Failed, Again, Unavailable) as failure:
            self._end(_ending(failure))
        except Exception as crash:
            self._end(Ending(Outcome.FAILED, f"{type(crash).__name__}: {crash}"))
            self.actor.gate.announce(VerbCrashed(self.call.verb.name, crash))
        else:
            self._note(wait)

    def _note(self, wait: object) -> None:
        self.actor.fresh = False
        if isinstance(wait, Wait):
            self.wait = wait
            return
        mistake = TypeError("a verb waits with `yield from game...`, not with a plain `yield`")
        self.wait = Wait(lambda: _raise(mistake))

    def _end(self, ending: Ending) -> None:
        if not self.ending:
            went_well = ending.outcome is Outcome.DONE or ending.passes
            self.actor.end(well=went_well and not self._interrupted_by)
            interrupted = Ending(Outcome.PREEMPTED, self._interrupted_by)
            self.ending = interrupted if self._interrupted_by else ending


def _ending(failure: Exception) -> Ending:
    if isinstance(failure, Again):
        return Ending(Outcome.AGAIN, str(failure), too_soon=isinstance(failure, TooSoon))
    if isinstance(failure, TimedOut):
        return Ending(Outcome.TIMED_OUT, str(failure), passes=isinstance(failure, Unconfirmed))
    return Ending(Outcome.FAILED, str(failure), wants_bags=isinstance(failure, Unopened))


def _raise(error: Exception) -> None:
    raise error
