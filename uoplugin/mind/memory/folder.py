"""Writing in a folder whose files the player and other clients write too."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.files import staged

PATIENCE = 2.0
"""Seconds to wait for another client."""


@contextmanager
def turn_to_write(folder: Path) -> Iterator[None]:
    """Keeps other clients out from a read to its write. An `OSError` becomes a `UserError`."""
    from filelock import FileLock, Timeout  # It imports asyncio, which would slow the start.

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=PATIENCE):
            yield
    except Timeout as error:
        raise UserError(f"{folder}: another client has it locked") from error
    except OSError as error:
        raise UserError(f"{folder}: cannot be written: {error.strerror}") from error


def try_writing(folder: Path) -> None:
    with turn_to_write(folder), staged(folder / "trial", b"trial"):
        pass
