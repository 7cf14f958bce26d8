"""Keeps a character's `Profile` and its file in step, off the core's thread."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from uoplugin.errors import UserError
from uoplugin.extensions.worker import Worker
from uoplugin.home.folders import Home
from uoplugin.home.variables import Changes, VariableFile, changed
from uoplugin.world.profile import Profile

BETWEEN_WRITES = 1.0
"""A script may set a variable thousands of times a second."""


class ProfileKeeper:
    """From one login to the next. `post` has a job run on the core's thread, as `tell` is."""

    def __init__(
        self,
        home: Home,
        character: str,
        profile: Profile,
        post: Callable[[Callable[[], object]], None],
        tell: Callable[[str], None],
        earlier: "ProfileKeeper | None" = None,
    ) -> None:
        """What the character's `earlier` keeper could not write is taken over."""
        self._file = VariableFile(home, character)
        self._profile, self._post, self._tell = profile, post, tell
        self._unsaved: Changes = {}
        self._is_due = False
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._complaint = ""
        self._worker = Worker("variables")
        profile.is_loading, profile.on_change = True, self._changed
        self._worker.submit(partial(self._load, earlier))

    def look(self) -> None:
        """At the file, or tries again any write that has failed."""
        if self._unsaved:
            self._save_soon()
        elif not self._worker.backlog:
            self._worker.submit(self._file.look)

    def close(self) -> None:
        """What has changed is still written, but it does not wait for that."""
        self._closing.set()
        self._worker.submit(self._finish)

    def await_last_writes(self, seconds: float | None = None) -> None:
        self._worker.thread.join(seconds)

    def _changed(self, name: str, serial: int | None) -> None:
        with self._lock:
            self._unsaved[name] = serial
        self._save_soon()

    def _save_soon(self) -> None:
        with self._lock:
            was_due, self._is_due = self._is_due, True
        if not was_due:
            self._worker.submit(self._save)

    def _load(self, earlier: "ProfileKeeper | None") -> None:
        serials: dict[str, int] = {}
        if earlier:
            earlier.await_last_writes()
            with self._lock:
                self._unsaved = earlier._unsaved | self._unsaved
        try:
            serials = self._file.read()
        except UserError as error:
            self._complain(error)
        finally:
            self._post(partial(self._take, changed(serials, self._unsaved.copy())))

    def _take(self, serials: dict[str, int]) -> None:
        self._profile.serials, self._profile.is_loading = serials, False

    def _save(self) -> None:
        with self._lock:
            changes, self._unsaved, self._is_due = self._unsaved, {}, False
        try:
            self._file.write(changes)
        except UserError as error:
            self._complain(error)
            with self._lock:
                self._unsaved = changes | self._unsaved
        else:
            if self._complaint:
                self._complaint = ""
                self._post(partial(self._tell, "Mended: variables."))
        self._closing.wait(BETWEEN_WRITES)

    def _finish(self) -> None:
        if self._unsaved:
            self._save()
        with suppress(UserError):
            self._file.read()  # The home may have gone.
        self._worker.close()

    def _complain(self, error: UserError) -> None:
        if str(error) != self._complaint:
            self._complaint = str(error)
            self._post(partial(self._tell, f"{error} Until that is mended, new variables wait."))
