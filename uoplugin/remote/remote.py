"""The one door to a running session, for every view that is not on the core's thread."""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, Protocol, TypeVar

from uoplugin.errors import UserError
from uoplugin.futures import fulfil
from uoplugin.home.settings import Settings
from uoplugin.mind.mind import Mind, MindStatus
from uoplugin.mind.news import News
from uoplugin.mind.surroundings import Job, Surroundings
from uoplugin.mind.view.situation import Situation, Statuses, look, statuses_ahead
from uoplugin.reflexes.errands import Deed
from uoplugin.reflexes.events import Event, Notice
from uoplugin.remote.errors import Conflict, NotFound, Unresponsive
from uoplugin.remote.feed import Feed, Held, Told
from uoplugin.remote.finding import Finding
from uoplugin.remote.stacks import Stacks
from uoplugin.remote.steps import one_step, written
from uoplugin.rules.parse import parse_errand
from uoplugin.rules.problems import Unknown
from uoplugin.rules.terms import Channel
from uoplugin.world.things import Line, LineKind

T = TypeVar("T")

GLANCE_LIFE = 0.2
PATIENCE = 5.0
"""Seconds for which a job may wait for the core's thread."""
CLOSED = "The session has closed."

_KEPT = Told | News


class Cockpit(Surroundings, Protocol):
    """What a remote needs of a session. The methods that it adds are for the core's thread."""

    @property
    def settings(self) -> Settings: ...

    def mind_status(self) -> MindStatus | None: ...

    def mind_for_an_agent(self) -> Mind | None: ...

    def findings(self) -> list[Finding]: ...

    def obey(self, command: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Playhead:
    """Where a recording is, in seconds."""

    name: str
    at: float
    length: float
    holders: Mapping[Channel, str] | None = None
    """Those of the time, where they stand in for the core's."""


@dataclass(frozen=True, slots=True)
class Glance:
    """One moment, shared by all who ask at about that time."""

    time: float
    """As `time.time` gives it. The core's clock then read `situation.now`."""
    in_game: bool
    situation: Situation
    mind: MindStatus | None
    findings: tuple[Finding, ...]
    settings: Settings
    recording: Playhead | None
    last: int
    """The number of the feed's latest happening."""
    stacks: tuple[str, ...] = ()
    revision: str | None = None
    """Of the player's file for the stack in play."""
    rewrite: int | None = None
    """The number in the feed of the rewrite that is in force."""


class Performance(Future[Deed]):
    def __init__(self, errand: str) -> None:
        super().__init__()
        self.errand = errand
        """Its name in the trace and the feed."""


class Remote:
    """It acts for the player. Its methods raise `UserError`, and may wait or read the disk, so
    they are for any thread but the core's, except where they say so.
    """

    def __init__(self, around: Cockpit) -> None:
        self.around = around
        self.started = time.time()
        self.feed = Feed()
        self.stacks = Stacks(around)
        self.recording: Playhead | None = None
        """A host that plays a recording keeps it up to date. Then nothing may act."""
        self.closed = False
        self._promises: set[Future[Any]] = set()
        self._errands = count(1)
        self._looking = threading.Lock()
        self._glance: Glance | None = None
        self._stale_at = 0.0
        self._holders: Mapping[Channel, str] = {}
        self._replies: list[str] | None = None

    @property
    def was_watched(self) -> bool:
        return self._glance is not None

    def ask(self, job: Callable[[], T]) -> T:
        """Has the job run on the core's thread, and waits for its result."""
        return self._await(self.around.post, job)

    def peek(self, job: Callable[[], T]) -> T:
        """`ask` for a job that only reads, which costs the reflexes less."""
        return self._await(self.around.peek, job)

    def glance(self) -> Glance:
        """It is made only when asked for, and anew only when the last is old or we have acted."""
        with self._looking:
            if not self._glance or self.closed or time.monotonic() >= self._stale_at:
                seen = self.peek(partial(self._look, statuses_ahead(self.around.core, self.peek)))
                self._glance = replace(
                    seen,
                    stacks=self.stacks.names(),
                    revision=self.stacks.revision(seen.situation.stack_name),
                    rewrite=self.feed.rewrite_to(seen.situation.stack.text),
                )
            return self._glance

    def perform(self, steps: str | list[Any]) -> Performance:
        """Starts the steps, which may use the player's routines. Their deed is in the feed too."""
        return self._perform(steps if isinstance(steps, str) else written(steps))

    def _perform(self, text: str, *, with_routines: bool = True) -> Performance:
        core = self.around.core
        if not core.world.in_game or not (stack := core.stack):
            raise Conflict("No character is in the game.")
        deed = Performance(f"request {next(self._errands)}")
        verbs, find = self.around.verbs, self.around.store.includes
        known = stack.trusted if with_routines else replace(stack.trusted, routines={})
        errand = parse_errand(text, "steps", deed.errand, known, verbs, includes=find)
        errand = replace(errand, from_outside=True)
        self.ask(lambda: core.bidding.take(errand, partial(self._done, self._promise(deed))))
        return deed

    def perform_verb(self, name: str, arguments: Mapping[str, Any]) -> Performance:
        """Unlike in `perform`, braces in text are only braces, and no routine hides the verb."""
        verbs = self.around.verbs
        if name not in verbs:
            raise NotFound(str(Unknown("verb", name, verbs)))
        return self._perform(one_step(verbs[name], arguments), with_routines=False)

    def command(self, text: str) -> list[str]:
        """As if `@text` were typed. Gives the replies that come at once; all are in the feed."""

        def obey() -> list[str]:
            replies: list[str] = []
            self._replies = replies
            try:
                self.around.obey(text)
            finally:
                self._replies, self._stale_at = None, 0.0
            return replies

        return self.ask(obey)

    def why(self, name: str = "") -> list[str]:
        """What `@why` says, but not in the game."""
        return self.peek(partial(self.around.core.why, name))

    def undo(self, rewrite: int | None = None) -> str:
        """Takes back the last rewrite: with a number in the feed, only if it is that one."""
        self._stale_at = 0.0
        around, glance = self.around, self.glance()
        if rewrite not in (None, glance.rewrite):
            raise Conflict("That rewrite is not the one in force.")
        situation = glance.situation
        only = None if rewrite is None else situation.stack.text
        try:
            words = around.store.undo(situation.stack_name, situation.character, around.verbs, only)
        except UserError as error:
            raise Conflict(str(error)) from error
        around.post(partial(around.core.tell, words))
        around.reload()
        return words

    # For the session, on the core's thread

    def notice(self, event: Event | News) -> None:
        if isinstance(event, Notice) and self._replies is not None:
            self._replies.append(event.text)
        is_label = isinstance(event, Line) and event.kind is LineKind.LABEL
        if isinstance(event, _KEPT) and not is_label:
            self.feed.add(event, self.around.core.now)

    def follow_channels(self, holders: Mapping[Channel, str]) -> None:
        """Call it after each `Core.think`, while anyone may be watching."""
        if holders != self._holders:
            self._holders = holders
            self.feed.add(Held(holders), self.around.core.now)

    def close(self) -> None:
        self.closed = True
        for future in list(self._promises):
            with suppress(InvalidStateError):
                future.set_exception(Unresponsive(CLOSED))

    def _await(self, hand_over: Callable[[Job], None], job: Callable[[], T]) -> T:
        future: Future[T] = self._promise(Future())
        hand_over(partial(fulfil, future, job))
        if not wait([future], PATIENCE).done and future.cancel():
            raise Unresponsive(f"The session has not answered for {PATIENCE:.0f} s.")
        return future.result()

    def _promise(self, future: Future[T]) -> Future[T]:
        """A future that fails if the session closes first."""
        self._promises.add(future)
        future.add_done_callback(self._promises.discard)
        if self.closed:
            self.close()
        return future

    def _look(self, known: Statuses) -> Glance:
        around, core = self.around, self.around.core
        self._stale_at = time.monotonic() + GLANCE_LIFE
        name, verbs = around.stack_name, around.verbs
        situation = look(core, core.world.me.name, name, verbs, core.now, known=known)
        parts = around.mind_status(), tuple(around.findings()), around.settings, self.recording
        return Glance(time.time(), core.world.in_game, situation, *parts, self.feed.last)

    def _done(self, future: Future[Deed], deed: Deed) -> None:
        self._stale_at = 0.0
        self.feed.add(deed, self.around.core.now)
        with suppress(InvalidStateError):
            future.set_result(deed)
