"""The text of numbered messages, from the player's own game files."""

import re
import struct
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import pairwise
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

    def __init__(self, *tables: Mapping[int, str]) -> None:
        """Of the tables that have a message, the first gives its template."""
        self._tables = (*tables, _WORDLESS)

    @classmethod
    def load(cls, game_folder: Path, language: str = "enu") -> "Clilocs":
        """English fills the gaps in another language. A compressed file takes seconds to read."""
        try:
            files = {path.name.lower(): path for path in Path(game_folder).iterdir()}
            names = dict.fromkeys([f"cliloc.{language.lower()}", "cliloc.enu"])
            paths = [files[name] for name in names if name in files]
            if not paths:
                raise UserError(f"{game_folder} has no Cliloc.enu: is it the folder of the game?")
            return cls(*map(_read, paths))
        except OSError as error:
            raise UserError(f"cannot read {error.filename}: {error.strerror}") from error

    def text(self, number: int, arguments: str = "") -> str:
        """`arguments` are parted by tabs, and one such as `#1023617` is itself a message."""
        values = [self._argument(value) for value in arguments.lstrip("\t").split("\t")]
        template = self._template(number)
        if template is None:
            return " ".join([f"#{number}", *filter(None, map(str.strip, values))])
        by_position = dict(enumerate(values, 1))
        return _PLACEHOLDER.sub(lambda match: by_position.get(int(match[1]), ""), template)

    def _argument(self, value: str) -> str:
        match = _REFERENCE.fullmatch(value)
        template = self._template(int(match[1])) if match else None
        return value if template is None else template

    def _template(self, number: int) -> str | None:
        for table in self._tables:
            if (template := table.get(number)) is not None:
                return template
        return None


def is_translated(text: str) -> bool:
    """Whether `Clilocs.text` found words for all of it."""
    return not _UNKNOWN.search(text)


def _read(path: Path) -> Mapping[int, str]:
    if path.stat().st_size > MAX_FILE_SIZE:
        raise UserError(f"{path} is over {MAX_FILE_SIZE >> 20} MB, too large for a cliloc file")
    data = path.read_bytes()
    try:
        return _Entries(bwt.decompress(data) if bwt.is_compressed(data) else data)
    except (ValueError, struct.error) as error:
        raise UserError(f"{path} is damaged: let the game's patcher repair it") from error


class _Entries(Mapping[int, str]):
    """Each is decoded when it is asked for. A dict of them would take three times the room."""

    def __init__(self, data: bytes) -> None:
        index = array("Q")  # A message's number, above the offset of its entry.
        offset = _HEADER_SIZE
        while offset < len(data):
            number, length = _ENTRY.unpack_from(data, offset)
            index.append(number << 32 | offset)
            offset += _ENTRY.size + length
        if offset > len(data):
            raise ValueError("it is cut short")
        # Sorting keeps the GIL for milliseconds, even if there is nothing to do.
        in_order = all(one < other for one, other in pairwise(index))
        self._data, self._index = data, index if in_order else array("Q", sorted(index))

    def __getitem__(self, number: int) -> str:
        after = bisect_left(self._index, (number + 1) << 32)  # Of two with one number, the last.
        if not after or self._index[after - 1] >> 32 != number:
            raise KeyError(number)
        offset = self._index[after - 1] & 0xFFFF_FFFF
        start, (_, length) = offset + _ENTRY.size, _ENTRY.unpack_from(self._data, offset)
        return self._data[start : start + length].decode("utf-8", "replace")

    def __iter__(self) -> Iterator[int]:
        return iter(dict.fromkeys(entry >> 32 for entry in self._index))

    def __len__(self) -> int:
        return sum(1 for _ in self)
