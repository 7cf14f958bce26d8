"""The one queue between a cast and its model."""

import math
import threading
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import Any, NamedTuple

HOUR = 3600.0
MOST_WAITING = 16
LONGEST_WAIT = 12.0
"""A person who would have to queue for longer gets a stock line at once."""
AMBIENCE_SHARE = 0.5
"""Once so much of the hour's calls is spent, the rest is kept for people."""
REST = 30.0
"""Seconds without calls after one has failed."""
KEPT_FREE = 3
"""After an answer, a model that takes one call at a time is kept for that person's next line, for
the length of so many calls."""


class Purpose(StrEnum):
    """In the order in which they are served."""

    REPLY = auto()
    OVERSEER = auto()
    HAIL = auto()
    CHATTER = auto()
    SUMMARY = auto()
    INTENTION = auto()

    @property
    def is_for_people(self) -> bool:
        return self in (Purpose.REPLY, Purpose.OVERSEER)

    @property
    def can_wait(self) -> bool:
        """A summary cannot, as it falls due only in the middle of a talk."""
        return not self.is_for_people and self is not Purpose.SUMMARY


COOLDOWNS = {
    Purpose.REPLY: 0.0,
    Purpose.OVERSEER: 0.0,
    Purpose.HAIL: 45.0,
    Purpose.CHATTER: 45.0,
    Purpose.SUMMARY: 30.0,
    Purpose.INTENTION: 30.0,
}
"""Seconds between two calls of a kind, for the whole cast."""


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    """What stays the same from call to call, so that the endpoint can cache it."""
    user: str
    answer_limit: int
    schema: Mapping[str, Any] | None = None
    """Not every endpoint enforces it, so the prompt must say what is wanted too."""
    preamble: Sequence[tuple[str, str]] = ()
    """Made-up exchanges that come before `user`, each a prompt and its answer."""


class Silence(Exception):
    """The model cannot be used just now."""

    def __init__(self, cause: str, retry_after: float = 0.0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Voice:
    """A model, as the muse has it."""

    ask: Callable[[Prompt, Purpose], str]
    """It waits for the answer, or raises `Silence`."""
    calls_an_hour: int
    calls_at_once: int = 1


@dataclass(frozen=True, slots=True)
class MuseStatus:
    has_model: bool
    trouble: str
    """Why the latest call failed, if it did."""
    waiting: int
    most_waiting: int
    """The longest that the queue has been."""
    answered: Mapping[Purpose, int]
    turned_away: Mapping[Purpose, int]


class _Request(NamedTuple):
    purpose: Purpose
    prompt: Prompt
    answer: Future[str | None]


def _start_thread(job: Callable[[], None]) -> None:
    threading.Thread(target=job, name="uoplugin muse", daemon=True).start()


class Muse:
    """Any thread may use it, and none waits. `start` has a job run where it may wait."""

    def __init__(
        self,
        now: Callable[[], float],
        start: Callable[[Callable[[], None]], object] = _start_thread,
    ) -> None:
        self.cooldowns = dict(COOLDOWNS)
        self._voice: Voice | None = None
        self._now, self._start = now, start
        self._lock = threading.RLock()
        self._queue: list[_Request] = []
        self._under_way = self._most_waiting = 0
        self._trouble = ""
        self._usual_call, self._kept_until = 1.0, -math.inf
        self._calls: deque[float] = deque()
        self._next_allowed = dict.fromkeys(Purpose, -math.inf)
        self._answered: Counter[Purpose] = Counter()
        self._turned_away: Counter[Purpose] = Counter()

    def use(self, voice: Voice | None) -> None:
        with self._lock:
            self._voice, self._trouble = voice, ""
            self._next_allowed = dict.fromkeys(Purpose, -math.inf)
            dropped, self._queue = self._queue, []
        _give_up(dropped)

    @property
    def status(self) -> MuseStatus:
        with self._lock:
            counts = dict(self._answered), dict(self._turned_away)
            queue = len(self._queue), self._most_waiting
            return MuseStatus(self._voice is not None, self._trouble, *queue, *counts)

    def would_take(self, purpose: Purpose) -> bool:
        """Whether a prompt is worth writing. A refusal is counted as one turned away."""
        with self._lock:
            if not self._voice:
                return False
            has_room = self._has_room(purpose, self._voice)
            # An intention is only put off, and asked for again every few seconds.
            self._turned_away[purpose] += not has_room and purpose is not Purpose.INTENTION
            return has_room

    def ask(self, purpose: Purpose, prompt: Prompt) -> Future[str | None]:
        """None stands for no answer. Cancelling the future takes the prompt out of the queue."""
        request = _Request(purpose, prompt, Future())
        with self._lock:
            if not self.would_take(purpose):
                request.answer.set_result(None)
                return request.answer
            self._next_allowed[purpose] = self._now() + self.cooldowns[purpose]
            self._queue.append(request)
            self._queue.sort(key=lambda each: list(Purpose).index(each.purpose))
            self._most_waiting = max(self._most_waiting, len(self._queue))
        self._serve()
        return request.answer

    def _has_room(self, purpose: Purpose, voice: Voice) -> bool:
        now = self._now()
        self._queue = [each for each in self._queue if not each.answer.cancelled()]
        while self._calls and self._calls[0] <= now - HOUR:
            self._calls.popleft()
        if now < self._next_allowed[purpose] or (purpose.can_wait and now < self._kept_until):
            return False
        if not purpose.is_for_people:
            is_spare = len(self._calls) < AMBIENCE_SHARE * voice.calls_an_hour
            return is_spare and not self._queue and self._under_way < voice.calls_at_once
        rounds_ahead = (len(self._queue) + self._under_way) // voice.calls_at_once
        return len(self._queue) < MOST_WAITING and rounds_ahead * self._usual_call <= LONGEST_WAIT

    def _serve(self) -> None:
        while True:
            with self._lock:
                voice = self._voice
                if not (voice and self._queue and self._under_way < voice.calls_at_once):
                    return
                request = self._queue.pop(0)
                if not request.answer.set_running_or_notify_cancel():
                    continue
                self._under_way += 1
                self._calls.append(began := self._now())
            self._start(partial(self._call, voice, request, began))

    def _call(self, voice: Voice, request: _Request, began: float) -> None:
        text, dropped = None, []
        try:
            text = voice.ask(request.prompt, request.purpose)
        except Exception as error:
            dropped = self._rest(request.purpose, error)
        with self._lock:
            self._under_way -= 1
            if text is not None:
                self._trouble = ""
                self._answered[request.purpose] += 1
                self._usual_call += (self._now() - began - self._usual_call) / 4
                if request.purpose.is_for_people and voice.calls_at_once == 1:
                    self._kept_until = self._now() + KEPT_FREE * self._usual_call
        request.answer.set_result(text)
        _give_up(dropped)
        self._serve()

    def _rest(self, failed: Purpose, error: Exception) -> list[_Request]:
        """People are still tried for after ambience has failed: the budget keeps them a share."""
        until = self._now() + max(REST, error.retry_after if isinstance(error, Silence) else 0)
        resting = [each for each in Purpose if failed.is_for_people or not each.is_for_people]
        with self._lock:
            self._trouble = str(error) if isinstance(error, Silence) else repr(error)
            self._next_allowed |= dict.fromkeys(resting, until)
            dropped = [each for each in self._queue if each.purpose in resting]
            self._queue = [each for each in self._queue if each.purpose not in resting]
        return dropped


def _give_up(requests: list[_Request]) -> None:
    for request in requests:
        if request.answer.set_running_or_notify_cancel():
            request.answer.set_result(None)
