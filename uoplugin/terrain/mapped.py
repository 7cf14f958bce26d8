"""Game files as memory: nothing is read from the disk until it is looked at."""

import mmap
from pathlib import Path

from uoplugin.errors import UserError


class MappedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data: mmap.mmap | bytes = b""
        try:
            if path.stat().st_size:  # An empty file cannot be mapped.
                with path.open("rb") as file:
                    self.data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            raise Damaged(self, f"cannot be read: {error.strerror}") from None

    def __len__(self) -> int:
        return len(self.data)

    def require(self, size: int) -> None:
        if len(self.data) < size:
            raise Damaged(self, f"is cut short: it has {len(self):,} bytes, and needs {size:,}")

    def exactly(self, start: int, size: int) -> bytes:
        self.require(start + size)
        return self.data[start : start + size]


class Damaged(UserError):
    def __init__(self, file: MappedFile, how: str) -> None:
        super().__init__(f"{file.path.name} {how}.")


class Folder:
    """It finds files in any letter case, as Windows does."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._paths = {each.name.lower(): each for each in sorted(path.iterdir())}
        except OSError as error:
            raise UserError(f"{path} cannot be read: {error.strerror}.") from None

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._paths

    def open(self, name: str) -> MappedFile:
        if name not in self:
            raise UserError(f"{self.path} has no {name}.")
        return MappedFile(self._paths[name.lower()])
