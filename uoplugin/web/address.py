"""Where the running servers are, and their tokens: `servers/PORT.json` in the home."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from uoplugin.home.folders import Home
from uoplugin.home.json_files import VERSION, read_json

LOOPBACK = "127.0.0.1"
_PATIENCE = 1.0


@dataclass(frozen=True)
class Address:
    port: int
    token: str

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"


@contextmanager
def published(home: Home, address: Address) -> Iterator[None]:
    """Only its owner may read the file. Its lock shows that the server lives. Raises `OSError`."""
    file = home.path / "servers" / f"{address.port}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    for other in file.parent.glob("*.json"):
        with suppress(OSError), _lock(other).acquire(0):  # Then its process was killed.
            _remove(other)
    record = {"version": VERSION, "url": address.url, **asdict(address)}
    with _lock(file).acquire(_PATIENCE):
        file.unlink(missing_ok=True)
        with open(file, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as writer:
            json.dump(record, writer)
        try:
            yield
        finally:
            _remove(file)


def running(home: Home) -> list[Address]:
    """By port. What a killed process has left behind does not count. Raises `UserError`."""
    found = []
    for file in (home.path / "servers").glob("*.json"):
        with suppress(OSError):
            match _is_held(file) and read_json(file):
                case {"version": 1, "port": int(port), "token": str(token)}:
                    found.append(Address(port, token))
    return sorted(found, key=lambda address: address.port)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
        file.with_suffix(".lock").unlink()


def _lock(file: Path) -> FileLock:
    return FileLock(file.with_suffix(".lock"), thread_local=False)


def _is_held(file: Path) -> bool:
    try:
        with _lock(file).acquire(0):
            return False
    except Timeout:
        return True
