"""Runs users' code where it can be given up on: imports, hooks and the slices of verbs."""

import sys
import threading
from collections import deque
from collections.abc import Callable
from types import FrameType, TracebackType
from typing import Generic, TypeVar

from uoplugin.extensions.worker import Abandoned, Worker
from uoplugin.reflexes.waiting import Interrupt

T = TypeVar("T")

# A budget is waited out in parts, so that a pause of the whole process (a laptop's lid, a
# loaded machine) uses up one part and not all of it.
PARTS = 10


class TooSlow(Exception):
    """Its traceback ends where the code was when it was given up on."""


class Exited(Exception):
    """Stands in for `sys.exit()` and the like, which must not end the caller's thread."""


class Guard:
    """Any thread may use it, and several may at once. `is_users` knows their files by name."""

    def __init__(self, is_users: Callable[[str], bool]) -> None:
        self._is_users = is_users
        self._idle: deque[Worker] = deque()
        self._closed = False

    def run(self, function: Callable[[], T], budget: float) -> T:
        """Calls the function on another thread, and gives its result or raises its exception."""
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = Worker("extension")
        call = _Call(function)
        worker.submit(call)
        if not any(call.done.acquire(timeout=budget / PARTS) for _ in range(PARTS)):
            frame = sys._current_frames().get(worker.thread.ident or 0)
            error = TooSlow(f"still running after {budget:g} s").with_traceback(_traceback(frame))
            worker.abandon(self._is_users)
            worker.thread.join(budget / PARTS)  # so that its clean-up does not run beside us
            raise error
        self._idle.append(worker)
        if self._closed:
            self.close()
        if call.error is not None:
            raise call.error
        return call.result

    def close(self) -> None:
        self._closed = True
        for worker in self._idle.copy():
            worker.close()
        self._idle.clear()


class _Call(Generic[T]):
    result: T

    def __init__(self, function: Callable[[], T]) -> None:
        self._function = function
        self.error: BaseException | None = None
        self.done = threading.Lock()
        self.done.acquire()

    def __call__(self) -> None:
        try:
            self.result = self._function()
        except Abandoned:
            raise
        except (Exception, Interrupt) as error:
            self.error = error
        except BaseException as error:
            self.error = Exited(repr(error)).with_traceback(error.__traceback__)
        self.done.release()


def _traceback(frame: FrameType | None) -> TracebackType | None:
    traceback = None
    while frame:
        traceback = TracebackType(traceback, frame, frame.f_lasti, frame.f_lineno or 0)
        frame = frame.f_back
    return traceback
