"""The character, as the mind's thread reaches it."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import TypeVar

from uoplugin.futures import fulfil
from uoplugin.home.names import owner_of
from uoplugin.mind.models.model import Superseded
from uoplugin.mind.surroundings import Job, Surroundings
from uoplugin.mind.turn import Postponed
from uoplugin.mind.view.logbook import Logbook
from uoplugin.mind.view.situation import Situation, look, statuses_ahead
from uoplugin.rules.stack import Instinct, Stack

T = TypeVar("T")

_GLANCE = 0.25


class Body:
    """Its methods wait for the core's thread, and raise `Superseded` once it is `gone`."""

    def __init__(
        self,
        around: Surroundings,
        now: Callable[[], float],
        steer: Callable[[Sequence[Instinct]], None],
    ) -> None:
        self.character = around.core.world.me.name
        self.owner = owner_of(around.core.world.me)
        self.gone = threading.Event()
        self.logbook = Logbook(around.core)
        """For the core's thread to feed."""
        self._around, self._now, self._steer = around, now, steer

    def look(self) -> Situation:
        known = statuses_ahead(self._around.core, self._peek)

        def see() -> Situation:
            core, name, verbs = self._around.core, self._around.stack_name, self._around.verbs
            if core.stack is None:
                raise Postponed
            return look(core, self.character, name, verbs, self._now(), self.logbook, known)

        return self._peek(see)

    def is_playing(self) -> bool:
        return self._peek(lambda: self._around.core.playing)

    def stack_name(self) -> str:
        return self._peek(lambda: self._around.stack_name)

    def has_loaded(self, stack: Stack) -> bool:
        loaded = self._peek(lambda: self._around.core.stack)
        return loaded is not None and loaded.text == stack.text

    def why(self, instinct: str) -> list[str]:
        return self._peek(partial(self._around.core.why, instinct))

    def act(self, errands: Sequence[Instinct]) -> None:
        """Only starts them. Their deeds come with a later turn."""
        self._await(self._around.post, partial(self._steer, errands))

    def leave_reply(self, text: str) -> bool:
        return self._await(self._around.post, partial(self._around.core.wheel.leave_reply, text))

    def tell(self, text: str) -> None:
        """Any thread may call it, and it does not wait."""
        if not self.gone.is_set():
            self._around.post(partial(self._around.core.tell, text))

    def _peek(self, job: Callable[[], T]) -> T:
        return self._await(self._around.peek, job)

    def _await(self, hand_over: Callable[[Job], None], job: Callable[[], T]) -> T:
        def unless_gone() -> T:
            if self.gone.is_set():
                raise Superseded
            return job()

        future: Future[T] = Future()
        hand_over(partial(fulfil, future, unless_gone))
        while not wait([future], _GLANCE).done:
            if self.gone.is_set():
                raise Superseded
        return future.result()
