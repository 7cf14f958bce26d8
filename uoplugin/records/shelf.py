"""The home's folder of recordings, and its limit."""

import json
import re
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.files import staged
from uoplugin.records.tape import Cut

MEGABYTE = 1_000_000

_LONGEST_META = 4096


def shelve(cut: Cut, folder: Path, label: str, limit: int, *, automatic: bool) -> Path:
    """Saves it as a new file, and keeps the folder's recordings within `limit` megabytes.

    To make room it removes only automatic files that still have the name that we gave them.
    """
    character = re.sub(r"\W+", "-", str(cut.about["character"]))
    stem = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{character}_{label}".rstrip("_")
    try:
        path = next(each for each in _names(folder, stem) if not each.exists())
        lines = cut.lines(**({"automatic": path.name} if automatic else {}))
        with staged(path, map(str.encode, lines)) as complete:
            in_the_way = _in_the_way(folder, complete.stat().st_size, limit)
            complete.rename(path)
        for each in in_the_way:
            each.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"cannot write in {folder}: {error.strerror}") from error
    return path


def _names(folder: Path, stem: str) -> Iterator[Path]:
    yield folder / f"{stem}.jsonl"
    yield from (folder / f"{stem}_{number}.jsonl" for number in count(2))


def _in_the_way(folder: Path, size: int, limit: int) -> list[Path]:
    files = {path: path.stat() for path in folder.glob("*.jsonl") if path.is_file()}
    excess = size + sum(stat.st_size for stat in files.values()) - limit * MEGABYTE
    chosen = []
    for path in sorted(files, key=lambda path: files[path].st_mtime_ns):
        if excess > 0 and _is_automatic(path):
            chosen.append(path)
            excess -= files[path].st_size
    if excess > 0:
        raise UserError(
            f"{folder} has no room for it within {limit} MB."
            " Move some recordings out, or raise `recordings_mb` in the settings"
        )
    return chosen


def _is_automatic(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(json.loads(file.readline(_LONGEST_META))["meta"]["automatic"] == path.name)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return False
