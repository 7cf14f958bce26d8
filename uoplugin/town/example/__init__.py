"""A town to start from. It lives on the practice shard, and the demo plays it."""

import secrets
import shutil
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.practice.countryside import countryside
from uoplugin.practice.game_files import write_game_files

EXAMPLE = Path(__file__).with_name("town.yaml")
_FOLDERS = "lore", "personas"
_MAP, _PASSWORD = "map", "password.txt"
_NO_MESSAGES = bytes([2, 0, 0, 0, 1, 0])
"""The header of a cliloc file. A folder without one is taken for a mistake."""


def copy_to(file: Path) -> None:
    """The rest goes beside the file. Nothing is overwritten."""
    folder = file.parent
    for path in file, *(folder / name for name in (*_FOLDERS, _MAP, _PASSWORD)):
        if path.exists():
            raise UserError(f"{path} exists already; name a new folder, as in my-town/town.yaml")
    try:
        write_game_files(countryside(), folder / _MAP)
        (folder / _MAP / "Cliloc.enu").write_bytes(_NO_MESSAGES)
        for name in _FOLDERS:
            shutil.copytree(EXAMPLE.with_name(name), folder / name, copy_function=shutil.copyfile)
        (folder / _PASSWORD).touch(0o600)
        (folder / _PASSWORD).write_text(secrets.token_hex(8), "utf-8")
        shutil.copyfile(EXAMPLE, file)
    except OSError as error:
        raise UserError(f"the example cannot be written to {folder}: {error}") from error
