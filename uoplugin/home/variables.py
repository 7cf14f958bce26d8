"""The variables that a character's scripts keep, in a file that the player may edit."""

import json
import re
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.json_files import VERSION, refuse_if_newer
from uoplugin.home.kept import KeptFile
from uoplugin.home.names import copy_stem

_SERIAL = re.compile(r"0x[0-9A-Fa-f]{1,8}")


Changes = dict[str, int | None]
"""A serial for each name, or None for one that has gone."""


class VariableFile:
    """All but `look` raise `UserError`."""

    def __init__(self, home: Home, character: str) -> None:
        self._file = KeptFile(home, home.variables / f"{copy_stem('variables', character)}.json")

    def read(self) -> dict[str, int]:
        return _parse(self._file.read(), self._file.path)

    def look(self) -> None:
        """So that a deleted home gets it back as the player last left it."""
        self._file.look()

    def write(self, changes: Changes) -> None:
        """It starts from what the file holds now."""
        file, is_written = self._file, False
        while not is_written:
            serials = changed(_parse(old := file.read(), file.path), changes)
            variables = {name: f"0x{each:X}" for name, each in serials.items()}
            text = json.dumps({"version": VERSION, "variables": variables}, indent=2)
            is_written = file.replace(old, f"{text}\n".encode())


def changed(serials: dict[str, int], changes: Changes) -> dict[str, int]:
    return {name: each for name, each in (serials | changes).items() if each is not None}


def _parse(source: bytes, path: Path) -> dict[str, int]:
    if not source:
        return {}
    try:
        content = json.loads(source)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not JSON ({error}). Mend or delete it.") from error
    refuse_if_newer(content, path)
    match content:
        case {"version": 1, "variables": dict(variables)} if all(
            map(_is_serial, variables.values())
        ):
            return {name: int(serial, 16) for name, serial in variables.items()}
    raise UserError(
        f'{path} needs a "version", and "variables" such as "bag": "0x40001234". Mend or delete it.'
    )


def _is_serial(value: object) -> bool:
    return isinstance(value, str) and _SERIAL.fullmatch(value) is not None
