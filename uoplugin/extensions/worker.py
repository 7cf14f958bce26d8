"""A thread that does jobs in order, and never keeps the process from ending."""

import contextlib
import ctypes
import logging
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from types import FrameType
from typing import Any

Job = Callable[[], object]

CLEAN_UP_LINES = 10_000

log = logging.getLogger(__name__)


class Worker:
    """A job that raises is logged and passed to `on_error`, and the next one is done."""

    def __init__(
        self, name: str, on_error: Callable[[BaseException], None] = lambda error: None
    ) -> None:
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._on_error = on_error
        self._closed = False
        self.thread = threading.Thread(target=self._work, name=f"uoplugin {name}", daemon=True)
        self.thread.start()

    @property
    def backlog(self) -> int:
        return self._jobs.qsize()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def close(self) -> None:
        """Drops the jobs that have not begun, and does not wait for one that has."""
        self._closed = True
        self._jobs.put(None)

    def abandon(self, is_users: Callable[[str], bool]) -> None:
        """Closes, and interrupts the job under way. A blocked job ends when its call returns.

        `is_users` says of a file's name whether the job may be parked in that file.
        """
        self.close()
        interruption = type("Abandoned", (Abandoned,), {"is_users": staticmethod(is_users)})
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self.thread.ident or 0), ctypes.py_object(interruption)
        )

    def _work(self) -> None:
        with contextlib.suppress(Abandoned):
            for job in iter(self._jobs.get, None):
                if self._closed:
                    return
                try:
                    job()
                except Abandoned:
                    raise
                except BaseException as error:
                    self._on_error(error)
                    log.exception("A job on %s failed", self.thread.name)


class Abandoned(BaseException):
    """Raised inside an abandoned job.

    A loop with a bare `except:` would swallow it and go on eating the GIL. Python builds the
    exception on the job's own thread, so this is the one chance to count that thread's lines,
    and to park it for good if it runs more of them than any clean-up needs. It is parked only
    in the user's own code, since a library may be holding a lock that others need.
    """

    is_users: Callable[[str], bool]

    def __init__(self) -> None:
        self._lines = 0
        frame: FrameType | None = sys._getframe().f_back
        while frame:
            frame.f_trace = self._count
            frame = frame.f_back
        sys.settrace(self._count)

    def _count(self, frame: FrameType, *_: object) -> Any:
        self._lines += 1
        if self._lines > CLEAN_UP_LINES and self.is_users(frame.f_code.co_filename):
            threading.Event().wait()
        return self._count
