"""The JSON that uoplugin keeps for itself. A newer uoplugin's is neither read nor replaced."""

import json
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.files import write_atomically

VERSION = 1


def read_json(path: Path) -> object:
    """None if it is missing or spoilt, since it can be made anew. Raises `UserError` if newer."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    refuse_if_newer(content, path)
    return content


def write_json(path: Path, **fields: object) -> None:
    """Raises `OSError`, and what `read_json` does."""
    read_json(path)
    write_atomically(path, json.dumps({"version": VERSION, **fields}).encode())


def refuse_if_newer(content: object, path: Path) -> None:
    match content:
        case {"version": int(version)} if version > VERSION:
            advice = f"this uoplugin reads version {VERSION}; upgrade it"
            raise UserError(f"{path} is version {version}, but {advice}.")
