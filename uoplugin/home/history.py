"""Earlier versions of a character's copy, and the record of where the present one came from."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from uoplugin.home.files import Save
from uoplugin.home.json_files import VERSION, read_json, write_json

KEPT = 50
_BY_HAND = "-by-hand"


class History:
    """One folder, of `000001.yaml` onwards, `origin.json`, `order.json` and `undo.json`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._origin = folder / "origin.json"
        self._order = folder / "order.json"
        self._undo = folder / "undo.json"

    def check_versions(self) -> None:
        """Raises `UserError` if any of its records is a newer uoplugin's."""
        for record in self._origin, self._order, self._undo:
            read_json(record)

    def keep(self, copy: Save) -> Path:
        """A link where possible, so that a write still under way ends up in the kept version."""
        self._folder.mkdir(parents=True, exist_ok=True)
        number = max(map(_number, self._versions()), default=0) + 1
        kept = self._folder / f"{number:06}{_BY_HAND if self.origin(copy) is None else ''}.yaml"
        try:
            os.link(copy.path.resolve(), kept)
        except OSError:
            shutil.copy2(copy.path, kept)
        return kept

    def prune(self) -> None:
        for path in self._versions()[:-KEPT]:
            self.discard(path)

    def discard(self, version: Path) -> None:
        """What the player wrote stays until they delete it."""
        if not is_by_hand(version):
            version.unlink(missing_ok=True)

    def way_back(self) -> list[Path]:
        """The versions that led to the present copy, oldest first."""
        match read_json(self._undo):
            case {"version": 1, "earlier": list(names)}:
                return [path for path in self._versions() if path.name in names]
        return []

    def record_way_back(self, versions: list[Path]) -> None:
        """It follows a change that is in force by then, which must not be told as failed."""
        with suppress(OSError):
            write_json(self._undo, earlier=[path.name for path in versions])

    def record_origin(self, copy: Save, players: Save | None) -> None:
        stamps = {"copy": copy.stamp, "from": players.stamp if players else ""}
        write_json(self._origin, **stamps)

    def origin(self, copy: Save) -> str | None:
        """The stamp of the player's file that the mind worked from, if the mind made this save."""
        match read_json(self._origin):
            case {"version": 1, "copy": copy.stamp, "from": str(stamp)}:
                return stamp
        return None

    def is_later(self, copy: Save, players: Save) -> bool:
        """Whether the copy was saved last. A clock can be put back, so their times count least."""
        if (origin := self.origin(copy)) is not None:
            return origin == players.stamp
        match read_json(self._order):
            case {"version": 1, "copy": copy.stamp, "own": own, "later": bool(is_later)}:
                return is_later and own == players.stamp
            case {"version": 1, "own": players.stamp}:
                return True
        return copy.time > players.time

    def record_order(self, copy: Save, players: Save) -> None:
        """Of these two, whichever is next found to differ has been saved since."""
        later = self.is_later(copy, players)
        order = {"copy": copy.stamp, "own": players.stamp, "later": later}
        if {"version": VERSION, **order} != read_json(self._order):
            write_json(self._order, **order)

    def _versions(self) -> list[Path]:
        return sorted(filter(_number, self._folder.glob("*.yaml")), key=_number)


def is_by_hand(version: Path) -> bool:
    return version.stem.endswith(_BY_HAND)


def _number(version: Path) -> int:
    """Zero for a file that is not a version."""
    digits = version.stem.removesuffix(_BY_HAND)
    return int(digits) if digits.isdecimal() else 0
