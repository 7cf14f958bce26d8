"""Files that outlast the deletion of the home, since what was last read of them is in memory."""

import math
import os
import threading
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from uoplugin.errors import UserError
from uoplugin.home.files import content, pieces, replace_unless_edited, write_unless_there
from uoplugin.home.folders import Home
from uoplugin.rules.document import MAX_BYTES

LONGEST_DELETION = 10.0
"""A file that went so many seconds before the home did went with it."""


class _Copy(NamedTuple):
    time: int
    pieces: Sequence[bytes]


class _Kept(ABC):
    """Deleting the file alone is an edit like any other. All but `look` raise `UserError`."""

    def __init__(self, home: Home, path: Path) -> None:
        self.path = path
        self._home, self._identity = home, b""
        self._last: _Copy | None = None
        self._missed_at = math.inf

    @property
    def is_forgotten(self) -> bool:
        return not self._last or time.monotonic() > self._missed_at + LONGEST_DELETION

    def hold_on(self) -> None:
        """The home has gone, and may be long in coming back."""
        if not self.is_forgotten:
            self._missed_at = math.inf

    def look(self) -> None:
        """`read`, unless there is no home: the player may be putting a backup in its place."""
        if not self._home.is_gone():
            with suppress(UserError):
                self.read()

    @abstractmethod
    def read(self) -> object:
        """Keeps up with the file. One that went with the home is first written back."""

    def _follow_home(self) -> None:
        identity = self._home.identity()
        if self._home.was_deleted(self._identity):
            self._write_back()
        elif identity and identity != self._identity:
            self._last = None  # It was another home's.
        self._identity = identity or self._identity

    def _miss(self) -> None:
        self._missed_at = min(self._missed_at, time.monotonic())

    def _write_back(self) -> None:
        """With its old time, which says whether a stack or its copy is in force."""
        if self.is_forgotten or os.path.lexists(self.path):
            return
        assert self._last
        self.hold_on()
        try:
            write_unless_there(self.path, self._last.pieces, self._last.time)
        except OSError as error:
            raise _unwritable(self.path, error) from error


class KeptFile(_Kept):
    """Any thread may use it."""

    def __init__(self, home: Home, path: Path) -> None:
        super().__init__(home, path)
        self._turn = threading.Lock()

    def read(self) -> bytes:
        """Nothing, if there is no such file."""
        with self._turn:
            self._follow_home()
            if data := content(self.path):
                self._remember(data)
            else:
                self._miss()
            return data

    def replace(self, old: bytes, new: bytes) -> bool:
        """False, with nothing written, if it no longer holds `old`."""
        try:
            with self._turn:
                if is_written := replace_unless_edited(self.path, old, new):
                    self._remember(new)
        except OSError as error:
            raise _unwritable(self.path, error) from error
        return is_written

    def _remember(self, data: bytes) -> None:
        saved_at = time.time_ns()
        with suppress(OSError):  # It has just gone.
            saved_at = self.path.stat().st_mtime_ns
        self._last = _Copy(saved_at, [data]) if len(data) <= MAX_BYTES else None
        self._missed_at = math.inf


class KeptDatabase(_Kept):
    """Read it only while this process has it closed: that would take SQLite's locks away."""

    def __init__(self, home: Home, path: Path) -> None:
        super().__init__(home, path)
        self._identity, self._is_owed = home.identity(), False

    def rescue(self, data: bytes) -> None:
        """What it held when it was deleted while open. `read` writes that back."""
        self._last, self._is_owed = _Copy(time.time_ns(), [data]), True

    def read(self) -> None:
        self._follow_home()
        if self._is_owed:
            self._write_back()
            self._is_owed = False
        try:
            saved_at = self.path.stat().st_mtime_ns
            if not self._last or self._last.time != saved_at:
                self._last = _Copy(saved_at, pieces(self.path))
            self._missed_at = math.inf
        except OSError:
            self._miss()


class Spares:
    """The files that the player writes: settings, stacks, personas, verbs and hooks."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._files: dict[Path, KeptFile] = {}

    def refresh(self) -> None:
        for file in self._files.values():
            with suppress(UserError):
                file.read()
        self._files = {path: file for path, file in self._files.items() if not file.is_forgotten}
        home = self._home
        folders = home.instincts, home.personas, home.behaviors, home.hooks
        self.add(
            [*home.path.glob("*.yaml"), *(p for each in folders for p in each.glob("[!.]*.*"))]
        )

    def add(self, paths: Iterable[Path | None]) -> None:
        """Those that are in the home."""
        for path in paths:
            if path and path not in self._files and path.is_relative_to(self._home.path):
                self._files[path] = file = KeptFile(self._home, path)
                with suppress(UserError):
                    file.read()

    def rebuild(self, deleted: bytes) -> None:
        """Makes the home the heir of the one of that identity. Raises `UserError`."""
        for file in self._files.values():
            file.hold_on()
        try:
            if self._home.identity() == deleted:  # It was only emptied.
                self._home.identity_file.unlink(missing_ok=True)
            write_unless_there(self._home.identity_file, deleted + uuid.uuid4().hex.encode())
        except OSError as error:
            raise _unwritable(self._home.path, error) from error
        for file in self._files.values():
            if not os.path.lexists(file.path):
                file.read()


def _unwritable(path: Path, error: OSError) -> UserError:
    return UserError(f"{path}: cannot be written: {error.strerror}.")
