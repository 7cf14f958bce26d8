"""Sets the home up, and again if it is deleted."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from enum import StrEnum

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.kept import Spares
from uoplugin.remote.finding import Finding
from uoplugin.session.checks import check_home

SETTLING = 0.5
"""For whoever is deleting it to finish, or to put a backup in its place."""


class HomeFate(StrEnum):
    """What became of a home that went, in the words that the player is told."""

    REBUILT = (
        "The home was deleted or moved. Its settings, stacks, personas, verbs and hooks are written"
        " back, with the places, variables and memory in use at the last login. The rest is gone."
    )
    REPLACED = "Another home has taken the old one's place, and its files are in force."
    BACK = "The home is back."


class HomeKeeper:
    """For one thread, which is not the core's."""

    def __init__(self, home: Home, report: Callable[[Finding], None]) -> None:
        self.spares = Spares(home)
        self.is_lost = False
        """It has gone, and cannot be set up again yet."""
        self._home, self._report = home, report
        self._identity, self._inode = b"", 0
        self._finding: Finding | None = None
        self._held = ExitStack()

    def tend(self) -> HomeFate | None:
        """Gives a fate once, when a home that went has been set up again."""
        was_down = self._finding is not None and not self._finding.ok
        if self._identity and not was_down:
            if not self.has_changed():
                return None
            time.sleep(SETTLING)
            self.is_lost = self.has_changed()
        was_deleted = self._home.was_deleted(self._identity)
        finding = self._rebuild() if was_deleted else check_home(self._home)
        if finding != self._finding:
            self._finding = finding
            self._report(finding)
        if not finding.ok:
            return None
        fate = HomeFate.BACK if self.is_lost or was_down else None
        if self.has_changed():
            fate = HomeFate.REBUILT if was_deleted else HomeFate.REPLACED
        self._hold()
        self.is_lost, (self._identity, self._inode) = False, marks_of(self._home)
        return fate

    def has_changed(self) -> bool:
        """Whether it is no longer the home that `tend` last set up. Any thread may ask."""
        is_same = marks_of(self._home) == (self._identity, self._inode)
        return bool(self._identity) and (not is_same or self._home.is_gone())

    def close(self) -> None:
        self._held.close()

    def _hold(self) -> None:
        """Or a backup could get the freed inode. Windows opens no folder, and reuses no number."""
        self._held.close()
        with suppress(OSError):
            self._held.callback(os.close, os.open(self._home.path, os.O_RDONLY))

    def _rebuild(self) -> Finding:
        try:
            self.spares.rebuild(self._identity)
        except UserError as error:
            return Finding("home", False, f"The home has gone. {error}\nWhat is in force plays on.")
        return check_home(self._home)


def marks_of(home: Home) -> tuple[bytes, int]:
    """A copy has the same identity, but the watches and open files stay with the original."""
    try:
        return home.identity(), home.path.stat().st_ino
    except OSError:
        return b"", 0
