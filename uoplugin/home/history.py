"""Earlier versions of a character's copy, and the record of where the present one came from."""

import json
import os
import shutil
from pathlib import Path

from uoplugin.home.files import Save, write_atomically

VERSION = 1
KEPT = 50


class History:
    """One folder, of `000001.yaml` onwards and `origin.json`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._origin = folder / "origin.json"

    def keep(self, path: Path) -> Path:
        """A link where possible, so that a write still under way ends up in the kept version."""
        self._folder.mkdir(parents=True, exist_ok=True)
        versions = self._versions()
        kept = self._folder / f"{int(versions[-1].stem) + 1 if versions else 1:06}.yaml"
        try:
            os.link(path.resolve(), kept)
        except OSError:
            shutil.copy2(path, kept)
        return kept

    def prune(self) -> None:
        for path in self._versions()[:-KEPT]:
            path.unlink(missing_ok=True)

    def record_origin(self, copy: Save, players: Save | None) -> None:
        origin = {"version": VERSION, "copy": copy.stamp, "from": players.stamp if players else ""}
        write_atomically(self._origin, json.dumps(origin).encode())

    def origin(self, copy: Save) -> str | None:
        """The stamp of the player's file that the mind worked from, if the mind made this save."""
        try:
            record = json.loads(self._origin.read_bytes())
        except (OSError, ValueError):
            return None
        match record:
            case {"version": 1, "copy": copy.stamp, "from": str(stamp)}:
                return stamp
        return None

    def _versions(self) -> list[Path]:
        numbered = [path for path in self._folder.glob("*.yaml") if path.stem.isdecimal()]
        return sorted(numbered, key=lambda path: int(path.stem))
