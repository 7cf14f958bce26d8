"""The text of numbered messages, from the player's own game files."""

import re
import struct
from collections.abc import Mapping
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.game import bwt

MAX_FILE_SIZE = 64 << 20

MOBILE_TITLE = 1050045
STACK_OF = 1050039
# These have no words of their own, so they can be filled in without game files.
_WORDLESS = {
    MOBILE_TITLE: "~1~~2~~3~",
    STACK_OF: "~1~ ~2~",
    1042971: "~1~",
    1070722: "~1~",
    1114057: "~1~",
}

_HEADER_SIZE = 6
_ENTRY = struct.Struct("<IxH")
_PLACEHOLDER = re.compile(r"~(\d{1,3})[^~]*~")
_REFERENCE = re.compile(r"#([0-9]{1,10})")
_UNKNOWN = re.compile(r"#[0-9]{6}")


class Clilocs:
    """`Clilocs()` stands for no game files: a message then reads `#1008158 12`."""

    def __init__(self, templates: Mapping[int, str] | None = None) -> None:
        self._templates = {**_WORDLESS, **(templates or {})}

    @classmethod
    def load(cls, game_folder: Path, language: str = "enu") -> "Clilocs":
        """English fills the gaps in another language. A compressed file takes seconds to read."""
        try:
            files = {path.name.lower(): path for path in Path(game_folder).iterdir()}
            names = dict.fromkeys(["cliloc.enu", f"cliloc.{language.lower()}"])
            paths = [files[name] for name in names if name in files]
            if not paths:
                raise UserError(f"{game_folder} has no Cliloc.enu: is it the folder of the game?")
            templates: dict[int, str] = {}
            for path in paths:
                templates |= _read(path)
        except OSError as error:
            raise UserError(f"cannot read {error.filename}: {error.strerror}") from error
        return cls(templates)

    def text(self, number: int, arguments: str = "") -> str:
        """`arguments` are parted by tabs, and one such as `#1023617` is itself a message."""
        values = [self._argument(value) for value in arguments.lstrip("\t").split("\t")]
        template = self._templates.get(number)
        if template is None:
            return " ".join([f"#{number}", *filter(None, map(str.strip, values))])
        by_position = dict(enumerate(values, 1))
        return _PLACEHOLDER.sub(lambda match: by_position.get(int(match[1]), ""), template)

    def _argument(self, value: str) -> str:
        match = _REFERENCE.fullmatch(value)
        return self._templates.get(int(match[1]), value) if match else value


def is_translated(text: str) -> bool:
    """Whether `Clilocs.text` found words for all of it."""
    return not _UNKNOWN.search(text)


def _read(path: Path) -> dict[int, str]:
    if path.stat().st_size > MAX_FILE_SIZE:
        raise UserError(f"{path} is over {MAX_FILE_SIZE >> 20} MB, too large for a cliloc file")
    data = path.read_bytes()
    try:
        return _entries(bwt.decompress(data) if bwt.is_compressed(data) else data)
    except (ValueError, struct.error) as error:
        raise UserError(f"{path} is damaged: let the game's patcher repair it") from error


def _entries(data: bytes) -> dict[int, str]:
    entries = {}
    offset = _HEADER_SIZE
    while offset < len(data):
        number, length = _ENTRY.unpack_from(data, offset)
        offset += _ENTRY.size + length
        entries[number] = data[offset - length : offset].decode("utf-8", "replace")
    if offset > len(data):
        raise ValueError("it is cut short")
    return entries
