"""A town to start from. It lives on the practice shard, and the demo plays it."""

import secrets
import shutil
from pathlib import Path

from uoplugin.errors import UserError

EXAMPLE = Path(__file__).with_name("town.yaml")
_FOLDERS = "lore", "personas"
_PASSWORDS = "password.txt", "staff-password.txt"


def copy_to(file: Path) -> None:
    """The rest goes beside the file. Nothing is overwritten."""
    folder = file.parent
    for path in file, *(folder / name for name in (*_FOLDERS, *_PASSWORDS)):
        if path.exists():
            raise UserError(f"{path} exists already; name a new folder, as in my-town/town.yaml")
    try:
        for name in _FOLDERS:
            shutil.copytree(EXAMPLE.with_name(name), folder / name, copy_function=shutil.copyfile)
        for name in _PASSWORDS:
            (folder / name).touch(0o600)
            (folder / name).write_text(secrets.token_hex(8), "utf-8")
        shutil.copyfile(EXAMPLE, file)
    except OSError as error:
        raise UserError(f"the example cannot be written to {folder}: {error}") from error
