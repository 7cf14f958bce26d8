"""`tiledata.mul`, in the format of clients before 7.0.9 and in that of later ones."""

import struct
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from uoplugin.terrain.mapped import Damaged, MappedFile
from uoplugin.terrain.tile_data import LAND_IDS, TileData, TileInfo

GROUP = 32
GROUP_HEADER = 4


class Format(NamedTuple):
    land: struct.Struct
    """Flags and name."""
    static: struct.Struct
    """Flags, weight, layer, height and name."""


OLD = Format(struct.Struct("<I2x20s"), struct.Struct("<IBB10xB20s"))
NEW = Format(struct.Struct("<Q2x20s"), struct.Struct("<QBB10xB20s"))
_FEWEST_GRAPHICS = 0x4000


def size_of(record: struct.Struct, count: int) -> int:
    return count // GROUP * (GROUP_HEADER + GROUP * record.size)


def format_of(file: MappedFile) -> tuple[Format, int]:
    """The format, which only the size tells, and the number of graphics."""
    for each in NEW, OLD:
        groups, rest = divmod(len(file) - size_of(each.land, LAND_IDS), size_of(each.static, GROUP))
        if not rest and groups * GROUP >= _FEWEST_GRAPHICS:
            return each, groups * GROUP
    raise Damaged(file, f"is damaged: no tile data has {len(file):,} bytes")


def read_tile_data(file: MappedFile) -> TileData:
    (land, static), graphics = format_of(file)
    return TileData(
        _Table(file, 0, land, LAND_IDS, _land),
        _Table(file, size_of(land, LAND_IDS), static, graphics, _static),
    )


class _Table(Mapping[int, TileInfo]):
    """Each record is read when it is first asked for."""

    def __init__(
        self,
        file: MappedFile,
        start: int,
        record: struct.Struct,
        count: int,
        make: Callable[..., TileInfo],
    ) -> None:
        self._file, self._start, self._record = file, start, record
        self._count, self._make = count, make
        self._known: dict[int, TileInfo] = {}

    def __getitem__(self, key: int) -> TileInfo:
        info = self._known.get(key)
        if info is None:
            if not 0 <= key < self._count:
                raise KeyError(key)
            at = self._start + (key // GROUP + 1) * GROUP_HEADER + key * self._record.size
            info = self._known[key] = self._make(*self._record.unpack_from(self._file.data, at))
        return info

    def __iter__(self) -> Iterator[int]:
        return iter(range(self._count))

    def __len__(self) -> int:
        return self._count


def _land(flags: int, name: bytes) -> TileInfo:
    return TileInfo(flags, name=_text(name))


def _static(flags: int, weight: int, layer: int, height: int, name: bytes) -> TileInfo:
    return TileInfo(flags, height, _text(name), weight, layer)


def _text(name: bytes) -> str:
    return name.partition(b"\0")[0].decode("utf-8", "replace")
