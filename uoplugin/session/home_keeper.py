"""Sets the home up, and again if it is deleted."""

import time
from collections.abc import Callable

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.kept import Spares
from uoplugin.session.checks import Finding, check_home

SETTLING = 0.5
"""For whoever is deleting it to finish, or to put a backup in its place."""


class HomeKeeper:
    """For one thread, which is not the core's."""

    def __init__(self, home: Home, report: Callable[[Finding], None]) -> None:
        self.spares = Spares(home)
        self.is_lost = False
        """It was deleted, and cannot be set up again yet."""
        self._home, self._report = home, report
        self._identity = b""
        self._finding: Finding | None = None

    def tend(self) -> bool:
        """Says whether it has just taken the place of one that was deleted."""
        if self._finding and self._finding.ok:
            if not self._has_changed():
                return False
            time.sleep(SETTLING)
            self.is_lost = self._has_changed()
        finding = self._set_up()
        if finding != self._finding:
            self._finding = finding
            self._report(finding)
        if not finding.ok:
            return False
        was_lost, self.is_lost, self._identity = self.is_lost, False, self._home.identity()
        return was_lost

    def _has_changed(self) -> bool:
        return bool(self._identity) and self._home.identity() != self._identity

    def _set_up(self) -> Finding:
        try:
            self.spares.write_back()
        except UserError as error:
            return Finding("home", False, f"The home has gone. {error}\nWhat is in force plays on.")
        return check_home(self._home)
