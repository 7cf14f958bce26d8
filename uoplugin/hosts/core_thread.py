"""What every host that plays in real time does for the core's thread."""

import contextlib
import math
from collections.abc import Callable
from time import perf_counter

from uoplugin.session.loggers import unlocked_logger

SWITCH_INTERVAL = 0.0001
"""How long another thread may keep the GIL from the reflexes. Python's default is 5 ms."""
CORES_TURN = 0.001
"""How long the core may keep it from the others. A reflex is over by then."""
RETRY_AFTER = 0.25
"""Seconds until the next try, when thinking has raised."""
QUIET_FOR = 30.0
"""Seconds after a reported fault in which more are only counted."""

log = unlocked_logger(__name__)


class FaultLog:
    """A fault of ours is logged and told, and play goes on."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self.count = 0
        self._quiet_until = -math.inf

    def report(self, error: Exception) -> None:
        self.count += 1
        if perf_counter() < self._quiet_until:
            return
        self._quiet_until = perf_counter() + QUIET_FOR
        log.error("Fault number %d", self.count, exc_info=error)
        with contextlib.suppress(Exception):  # Telling may be the very thing that is broken.
            self._tell(
                f"uoplugin hit a fault ({type(error).__name__}) and plays on. "
                "The details are in logs/client.log in its home."
            )
