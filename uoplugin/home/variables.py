"""A character's `Profile` on disk, read and written off the core's thread."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.worker import Worker
from uoplugin.home.folders import Home
from uoplugin.home.kept import KeptFile
from uoplugin.home.names import copy_stem
from uoplugin.world.profile import Profile

VERSION = 1
BETWEEN_WRITES = 1.0
"""A script may set a variable thousands of times a second."""

_SERIAL = re.compile(r"0x[0-9A-Fa-f]{1,8}")


class ProfileKeeper:
    """It lasts for one login. `post` has a job run on the core's thread, where `tell` runs."""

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
        self._file = KeptFile(home, home.variables / f"{copy_stem('variables', character)}.json")
        self._profile, self._post, self._tell = profile, post, tell
        self._unsaved: dict[str, int | None] = {}
        self._is_due = False
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._complaint = ""
        self._worker = Worker("variables")
        profile.is_loading, profile.on_change = True, self._changed
        self._worker.submit(partial(self._load, earlier))

    def retry(self) -> None:
        """Any write that has failed."""
        if self._unsaved:
            self._save_soon()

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
            serials = _parse(self._file.read(), self._file.path)
        except UserError as error:
            self._complain(error)
        finally:
            self._post(partial(self._take, _with(serials, self._unsaved.copy())))

    def _take(self, serials: dict[str, int]) -> None:
        self._profile.serials, self._profile.is_loading = serials, False

    def _save(self) -> None:
        """It starts from what the file holds now, which the player may have edited."""
        with self._lock:
            changes, self._unsaved, self._is_due = self._unsaved, {}, False
        try:
            _write(self._file, changes)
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


def _parse(source: bytes, path: Path) -> dict[str, int]:
    if not source:
        return {}
    try:
        content = json.loads(source)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not JSON ({error}). Mend or delete it.") from error
    match content:
        case {"version": version} if version != VERSION:
            raise UserError(f"{path} is not of version {VERSION}. Update uoplugin, or delete it.")
        case {"version": _, "variables": dict(variables)} if all(
            map(_is_serial, variables.values())
        ):
            return {name: int(serial, 16) for name, serial in variables.items()}
    raise UserError(
        f'{path} needs a "version", and "variables" such as "bag": "0x40001234". Mend or delete it.'
    )


def _is_serial(value: object) -> bool:
    return isinstance(value, str) and _SERIAL.fullmatch(value) is not None


def _with(serials: dict[str, int], changes: dict[str, int | None]) -> dict[str, int]:
    return {name: each for name, each in (serials | changes).items() if each is not None}


def _write(file: KeptFile, changes: dict[str, int | None]) -> None:
    is_written = False
    while not is_written:
        serials = _with(_parse(old := file.read(), file.path), changes)
        variables = {name: f"0x{each:X}" for name, each in serials.items()}
        text = json.dumps({"version": VERSION, "variables": variables}, indent=2)
        is_written = file.replace(old, f"{text}\n".encode())
