"""The shapes of houses and ships: `MultiCollection.uop`, or `multi.idx` and `multi.mul`."""

import struct
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from uoplugin.game.geometry import Tile
from uoplugin.terrain.mapped import Folder, MappedFile
from uoplugin.terrain.uop import Archive

ARCHIVE = "MultiCollection.uop"
ARCHIVED_NAME = "build/multicollection/{:06}.bin"
ARCHIVED_HEADER = struct.Struct("<II")
"""The id, and the number of parts."""
ARCHIVED_PART = struct.Struct("<HhhhHI")
"""Graphic, x, y, z, flags, and how many numbers of four bytes follow."""
OLD_PART, NEW_PART = struct.Struct("<HhhhI"), struct.Struct("<HhhhQ")
"""Graphic, x, y, z, and whether it is really there."""
INDEX_ENTRY = struct.Struct("<ii4x")
"""Where a record starts and its size, in `multi.idx` and in the index of the statics."""
MULTIS = 0x4000
_MOST_PARTS = 0x4000
_PLACEHOLDER = 1

_Parts = Iterator[tuple[Tile, bool]]


class _Multis(Mapping[int, Sequence[Tile]]):
    """Each is read when first asked for. One that is missing or damaged has no parts."""

    def __init__(self, read: Callable[[int], _Parts]) -> None:
        self._read = read
        self._known: dict[int, Sequence[Tile]] = {}

    def __getitem__(self, key: int) -> Sequence[Tile]:
        key %= MULTIS
        if key not in self._known:
            # Doors and signs are listed as placeholders: the shard sends them as items.
            try:
                parts = [part for n, (part, real) in enumerate(self._read(key)) if real or not n]
            except (struct.error, zlib.error):
                parts = []
            self._known[key] = parts
        return self._known[key]

    def __iter__(self) -> Iterator[int]:
        return iter(range(MULTIS))

    def __len__(self) -> int:
        return MULTIS


def read_multis(folder: Folder, new_format: bool) -> Mapping[int, Sequence[Tile]]:
    if ARCHIVE in folder:
        return _Multis(partial(_archived, Archive(folder.open(ARCHIVE))))
    part = NEW_PART if new_format else OLD_PART
    return _Multis(partial(_indexed, folder.open("multi.idx"), folder.open("multi.mul"), part))


def _archived(archive: Archive, key: int) -> _Parts:
    if entry := archive.find(ARCHIVED_NAME.format(key)):
        data, at = archive.read(entry), ARCHIVED_HEADER.size
        for _ in range(min(ARCHIVED_HEADER.unpack_from(data)[1], _MOST_PARTS)):
            graphic, x, y, z, flags, extras = ARCHIVED_PART.unpack_from(data, at)
            at += ARCHIVED_PART.size + 4 * extras
            yield Tile(x, y, z, graphic), flags != _PLACEHOLDER


def _indexed(index: MappedFile, file: MappedFile, part: struct.Struct, key: int) -> _Parts:
    start, size = INDEX_ENTRY.unpack_from(index.data, key * INDEX_ENTRY.size)
    for number in range(min(size // part.size, _MOST_PARTS) if start >= 0 else 0):
        graphic, x, y, z, flags = part.unpack_from(file.data, start + number * part.size)
        yield Tile(x, y, z, graphic), flags != 0
