"""Writes an atlas as game files, which a real server or client can load."""

import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from uoplugin.game.geometry import Tile
from uoplugin.terrain import map_files, multi_files, tile_data_file, uop
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.facet import BLOCK, LAND_BLOCK_SIZE, LAND_HEADER, Facet
from uoplugin.terrain.multi_files import INDEX_ENTRY
from uoplugin.terrain.tile_data import GRAPHICS, LAND_IDS, TileData

_NOTHING = INDEX_ENTRY.pack(-1, -1)
_OLD_GRAPHICS = 0x4000
_UOP_VERSION, _UOP_SIGNATURE = 5, 0xFD23_EC43
_PREAMBLE = struct.Struct("<HH8x")


def write_game_files(
    atlas: Atlas, folder: Path, *, archived: bool = False, old_format: bool = False
) -> None:
    """Writes the tile data, the multis, and the land and statics of each facet.

    `archived` puts land and multis in UOP files; `old_format` is that of clients before 7.0.9.
    The files do not hold a facet's size, so each should have its usual one.
    """
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tiledata.mul").write_bytes(b"".join(_tile_data(atlas.tile_data, old_format)))
    if archived:
        _write_archived_multis(atlas.multis, folder)
    else:
        _write_multis(atlas.multis, folder, old_format)
    for number, facet in atlas.facets.items():
        _write_facet(facet, number, folder, archived)


def _write_facet(facet: Facet, number: int, folder: Path, archived: bool) -> None:
    columns, rows = range(facet.width // BLOCK), facet.height // BLOCK
    land = b"".join(facet.land_blocks(x, 0, rows) for x in columns)
    if archived:
        size = map_files.BLOCKS_AN_ENTRY * LAND_BLOCK_SIZE
        pieces = {}
        for start in range(0, len(land), size):
            # ServUO puts the pieces in order by the header of each one's first block.
            piece = (start // LAND_BLOCK_SIZE).to_bytes(LAND_HEADER, "little")
            piece += land[start + LAND_HEADER : start + size]
            pieces[map_files.ARCHIVED_NAME.format(number, start // size)] = piece
        _write_archive(pieces, folder / f"map{number}LegacyMUL.uop", packed=False)
    else:
        (folder / f"map{number}.mul").write_bytes(land)
    statics = (block for x in columns for block in facet.static_blocks(x, 0, rows))
    _write_indexed(statics, folder / f"staidx{number}.mul", folder / f"statics{number}.mul")


def _tile_data(data: TileData, old_format: bool) -> Iterator[bytes]:
    form = tile_data_file.OLD if old_format else tile_data_file.NEW

    def header(key: int) -> bytes:
        return b"" if key % tile_data_file.GROUP else bytes(tile_data_file.GROUP_HEADER)

    for key in range(LAND_IDS):
        info = data.land(key)
        yield header(key) + form.land.pack(info.flags, info.name.encode())
    for key in range(_OLD_GRAPHICS if old_format else GRAPHICS):
        flags, height, name, weight, layer = data.static(key)
        yield header(key) + form.static.pack(flags, weight, layer, height, name.encode())


def _write_multis(multis: Mapping[int, Sequence[Tile]], folder: Path, old_format: bool) -> None:
    part = multi_files.OLD_PART if old_format else multi_files.NEW_PART
    records = (
        b"".join(part.pack(graphic, x, y, z, True) for x, y, z, graphic in multis.get(key, ()))
        for key in range(multi_files.MULTIS)
    )
    _write_indexed(records, folder / "multi.idx", folder / "multi.mul")


def _write_archived_multis(multis: Mapping[int, Sequence[Tile]], folder: Path) -> None:
    part = multi_files.ARCHIVED_PART
    entries = {
        multi_files.ARCHIVED_NAME.format(key): multi_files.ARCHIVED_HEADER.pack(key, len(parts))
        + b"".join(part.pack(graphic, x, y, z, 0, 0) for x, y, z, graphic in parts)
        for key, parts in multis.items()
    }
    _write_archive(entries, folder / multi_files.ARCHIVE, packed=True)


def _write_indexed(records: Iterable[bytes], index_path: Path, data_path: Path) -> None:
    with index_path.open("wb") as index, data_path.open("wb") as data:
        for record in records:
            index.write(INDEX_ENTRY.pack(data.tell(), len(record)) if record else _NOTHING)
            data.write(record)


def _write_archive(entries: Mapping[str, bytes], path: Path, packed: bool) -> None:
    count = len(entries)
    table = [uop.TABLE.pack(count + 1, 0)]
    with path.open("wb") as file:
        file.seek(uop.HEADER.size + uop.TABLE.size + (count + 1) * uop.ENTRY.size)
        for name, data in entries.items():
            stored = zlib.compress(data) if packed else data
            sizes, key = (_PREAMBLE.size, len(stored), len(data)), uop.name_hash(name)
            table.append(uop.ENTRY.pack(file.tell(), *sizes, key, zlib.adler32(stored), packed))
            file.write(_PREAMBLE.pack(3, _PREAMBLE.size - 4) + stored)
        file.seek(0)
        head = uop.MAGIC, _UOP_VERSION, _UOP_SIGNATURE, uop.HEADER.size, count + 1, count
        file.write(uop.HEADER.pack(*head) + b"".join(table) + bytes(uop.ENTRY.size))
