"""One thread for jobs that come and go, so that they keep using the same memory.

glibc gives each new thread the next of its arenas, and keeps in each the most that it ever held.
With a thread for each job, every arena would in time grow to the size of the largest job.
"""

import threading
from collections.abc import Callable
from functools import partial

from uoplugin.extensions.worker import Worker

Job = Callable[[], object]

_IDLE = "standby"


class Standby:
    """Any thread may use it. A thread has the `name` only while it has a job."""

    def __init__(self, name: str) -> None:
        self._name = f"uoplugin {name}"
        self._worker: Worker | None = None
        self._changing = threading.Lock()
        self._is_busy = self._is_closed = False

    def start(self, job: Job) -> None:
        """At once: if the thread is taken, on one of the job's own."""
        with self._changing:
            if self._is_busy or self._is_closed:
                threading.Thread(target=job, name=self._name, daemon=True).start()
            else:
                self._is_busy = True
                self._worker = worker = self._worker or Worker(_IDLE)
                worker.thread.name = self._name
                worker.submit(partial(self._do, job, worker))

    def close(self) -> None:
        """A job that was started is still done, and so is any later one."""
        with self._changing:
            self._is_closed = True
            if self._worker:
                self._worker.submit(self._worker.close)

    def _do(self, job: Job, worker: Worker) -> None:
        try:
            job()
        finally:
            with self._changing:
                self._is_busy, worker.thread.name = False, f"uoplugin {_IDLE}"
