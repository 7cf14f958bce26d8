"""Reading a file as it is at one moment, and writing one whole or not at all."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from uoplugin.rules.document import read_source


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
def staged(target: Path, data: bytes) -> Iterator[Path]:
    """A complete file beside `target`, ready to be renamed over it. If it is not, it is removed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(target: Path, data: bytes) -> None:
    with staged(target, data) as temporary:
        temporary.replace(target)
