"""Reading a file as it is at one moment, and writing one whole or not at all."""

import hashlib
import os
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.rules.document import MAX_BYTES, read_source

ABANDONED_AFTER = 600.0
_BUFFER = 64 * 1024
_TEMPORARY = f".{'[0-9a-f]' * 32}.tmp"


@dataclass(frozen=True)
class Save:
    """A file as it was last saved."""

    path: Path
    time: int
    data: bytes

    @classmethod
    def read(cls, path: Path) -> "Save":
        return cls(path, path.stat().st_mtime_ns, read_source(path))

    @property
    def stamp(self) -> str:
        """Tells saves apart even where the file system's clock is too coarse to."""
        return f"{self.time} {hashlib.sha256(self.data).hexdigest()}"


@contextmanager
def staged(target: Path, data: bytes | Iterable[bytes]) -> Iterator[Path]:
    """A complete file beside `target`, ready to be renamed over it. If it is not, it is removed.

    Give a large file in pieces: glibc would keep the room that it took for the whole.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb", _BUFFER) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(target: Path, data: bytes | Iterable[bytes]) -> None:
    with staged(target, data) as temporary:
        temporary.replace(target)


def write_unless_there(
    target: Path, data: bytes | Iterable[bytes], time: int | None = None
) -> bool:
    """Says whether it did. A link, unlike a rename, never replaces what has come meanwhile."""
    with staged(target, data) as temporary:
        if time is not None:
            os.utime(temporary, ns=(time, time))
        try:
            os.link(temporary, target)
        except OSError:
            if os.path.lexists(target):
                return False
            temporary.replace(target)  # This disk has no links.
    return True


def pieces(path: Path) -> list[bytes]:
    """A large file, as `staged` would have it."""
    with path.open("rb") as file:
        return list(iter(lambda: file.read(_BUFFER), b""))


def content(path: Path) -> bytes:
    """Nothing, if there is no such file."""
    return read_source(path) if os.path.lexists(path) else b""


def replace_unless_edited(path: Path, old: bytes, new: bytes) -> bool:
    """An editor takes no turns, so the file is looked at again at the last moment."""
    if len(new) > MAX_BYTES:
        raise UserError(f"{path} is full: take something out of it.")
    target = Path(os.path.realpath(path))
    with staged(target, new) as temporary:
        if is_unedited := content(path) == old:
            temporary.replace(target)
    return is_unedited


def sweep(home: Path) -> None:
    """Removes what a process had `staged` when it was killed."""
    for folders in ("", "*/", "history/*/"):
        with suppress(OSError):
            for path in home.glob(folders + _TEMPORARY):
                if time.time() - path.stat().st_mtime > ABANDONED_AFTER:
                    path.unlink()
