"""Keeps a character's named places and their file in step, off the core's thread."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.worker import Worker
from uoplugin.home.folders import Home
from uoplugin.home.places import PlaceFile
from uoplugin.home.watcher import Watcher
from uoplugin.remote.finding import Finding
from uoplugin.world.places import MOST_PLACES, Change, Places

PART = "places"
# Long enough for the watcher to tell if what was read is half of a save.
SETTLING = 0.05


class PlaceKeeper:
    """From one login to the next. `post` has a job run on the core's thread, as `report` is."""

    def __init__(
        self,
        home: Home,
        character: str,
        places: Places,
        post: Callable[[Callable[[], object]], None],
        report: Callable[[Finding], None],
        earlier: "PlaceKeeper | None",
    ) -> None:
        """What the character's `earlier` keeper could not write is taken over."""
        self._home, self._file = home, PlaceFile(home, character)
        self._places, self._post, self._report = places, post, report
        self._unsaved: deque[Change] = deque(maxlen=2 * MOST_PLACES)
        self._watcher: Watcher | None = None
        self._worker = Worker(PART)
        self._unsaved.extend(Change(landmark, present=True) for landmark in places)
        places.on_change = self._changed
        if earlier:
            self._worker.submit(partial(self._take_over, earlier))
        self._worker.submit(self._watch_and_reconcile)

    def look(self) -> None:
        """Tries again any write that has failed."""
        if self._unsaved and not self._worker.backlog:
            self._worker.submit(self._reconcile)

    def close(self) -> None:
        """What has changed is still written, but it does not wait for that."""
        self._worker.submit(self._finish)

    def await_last_writes(self, seconds: float | None = None) -> None:
        self._worker.thread.join(seconds)

    def _take_over(self, earlier: "PlaceKeeper") -> None:
        earlier.await_last_writes()
        self._unsaved.extendleft(reversed(earlier._unsaved))
        self._post(partial(self._take, list(earlier._unsaved)))

    def _changed(self, change: Change) -> None:
        self._worker.submit(partial(self._unsaved.append, change))
        self._worker.submit(self._reconcile_if_last)

    def _saved(self, paths: set[Path]) -> None:
        if not self._home.is_gone():  # Or what is written back would be in a backup's way.
            self._worker.submit(self._watch_and_reconcile)

    def _watch_and_reconcile(self) -> None:
        """The watch on the home tells when `places` has come back."""
        with suppress(OSError):  # The reloader reports a failure to watch.
            self._watcher = self._watcher or Watcher(self._saved)
            self._watcher.watch([self._home.path, self._home.places])
        self._reconcile()

    def _reconcile(self) -> None:
        """If the player is saving the file just now, the watcher calls again afterwards."""
        if self._is_being_saved():
            return
        finding = Finding(PART, True, str(self._file.path))
        try:
            if edits := self._file.read():
                self._post(partial(self._take, [*edits, *self._unsaved]))
            if self._unsaved:
                time.sleep(SETTLING)
                if not self._is_being_saved() and self._file.write(self._unsaved):
                    self._unsaved.clear()
        except UserError as error:
            text = f"{error}\nThe file is left as it is, and new places wait until it is mended."
            finding = Finding(PART, False, text)
        self._post(partial(self._report, finding))

    def _take(self, changes: list[Change]) -> None:
        for change in changes:
            self._places.apply(change)

    def _is_being_saved(self) -> bool:
        return bool(self._watcher and self._watcher.is_being_saved(self._file.path))

    def _reconcile_if_last(self) -> None:
        """A town's worth of places that are found at once is written once."""
        if not self._worker.backlog:
            self._reconcile()

    def _finish(self) -> None:
        watcher, self._watcher = self._watcher, None
        if watcher:
            watcher.close()
        if self._unsaved:
            self._reconcile()
        with suppress(UserError):
            self._file.read()  # The home may have gone.
        self._worker.close()
