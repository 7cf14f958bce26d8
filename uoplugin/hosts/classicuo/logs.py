"""Where the plugin's diagnostics go. A game has no console, and on Windows no stdout at all."""

import contextlib
import io
import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from uoplugin.home.folders import Home

LOG_SIZE = 1_000_000


def log_file(home: Home) -> Path:
    return home.path / "logs" / "client.log"


def last_load_file(home: Home) -> Path:
    """The shim writes this one, since Python may be what failed."""
    return home.path / "logs" / "last-load.txt"


def start_logging(home: Home) -> None:
    """Sends our log, `print` and stray tracebacks to the log file and one older copy."""
    path = log_file(home)
    with contextlib.suppress(OSError):  # Play goes on without a log.
        path.parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(
        path, maxBytes=LOG_SIZE, backupCount=1, encoding="utf-8", errors="replace", delay=True
    )
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(process)d %(name)s: %(message)s")
    logging.getLogger("uoplugin").setLevel(logging.INFO)
    logging.raiseExceptions = False  # A failure to log would be printed, and so logged.
    sys.stdout = sys.stderr = _Printed()


class _Printed(io.TextIOBase):
    def write(self, text: str) -> int:
        if text.strip():
            logging.getLogger("uoplugin.printed").info("%s", text.rstrip())
        return len(text)
