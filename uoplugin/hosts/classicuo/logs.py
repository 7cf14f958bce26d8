"""Where the plugin's diagnostics go. A game has no console, and on Windows no stdout at all."""

import contextlib
import io
import logging
import sys
from collections.abc import Iterator
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

from uoplugin.home.folders import Home
from uoplugin.session.loggers import unlocked_logger

LOG_SIZE = 1_000_000
LONGEST_MESSAGE = 100_000
MOST_WAITING = 1000

_printed = unlocked_logger("uoplugin.printed")


def log_file(home: Home) -> Path:
    return home.path / "logs" / "client.log"


def last_load_file(home: Home) -> Path:
    """The shim writes this one, since Python may be what failed."""
    return home.path / "logs" / "last-load.txt"


@contextlib.contextmanager
def logging_to(home: Home) -> Iterator[None]:
    """Sends the log to the log file and one older copy."""
    path = log_file(home)
    with contextlib.suppress(OSError):  # Play goes on without a log.
        path.parent.mkdir(parents=True, exist_ok=True)
    file = _LogFile(
        path, maxBytes=LOG_SIZE, backupCount=1, encoding="utf-8", errors="replace", delay=True
    )
    file.setFormatter(logging.Formatter("%(asctime)s %(process)d %(name)s: %(message)s"))
    handler = _Handover()
    ours = logging.getLogger("uoplugin")
    ours.setLevel(logging.INFO)
    ours.propagate = False  # A hook may give the root a handler that has a lock, or prints.
    for logger in (ours, logging.root):
        logger.addHandler(handler)
    logging.raiseExceptions = False  # A failure to log would be printed, and so logged.
    writer = QueueListener(handler.waiting, file)
    writer.start()
    try:
        yield
    finally:
        writer.stop()


def log_what_is_printed() -> None:
    """Stray tracebacks too."""
    sys.stdout = sys.stderr = _Printed()


class _LogFile(RotatingFileHandler):
    """Open only while it writes: the home may be deleted, or another client begin a new file."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError), contextlib.closing(self):  # The next `emit` opens it.
            Path(self.baseFilename).parent.mkdir(exist_ok=True)  # But never the home itself.
            super().emit(record)


class _Handover(QueueHandler):
    """Takes no lock, since a hook can be interrupted while it holds one, and uses no disk."""

    def __init__(self) -> None:
        self.waiting: SimpleQueue[logging.LogRecord] = SimpleQueue()
        super().__init__(self.waiting)

    def handle(self, record: logging.LogRecord) -> bool:
        if has_room := self.waiting.qsize() < MOST_WAITING:
            self.emit(record)
        return has_room

    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        """The traceback is left to the writer, since formatting it reads source files."""
        record.msg, record.args = record.getMessage()[:LONGEST_MESSAGE], None
        return record


class _Printed(io.TextIOBase):
    def write(self, text: str) -> int:
        if text.strip():
            _printed.info("%s", text.rstrip())
        return len(text)
