"""A facet that is read from the game's files: its land as MUL or UOP, its statics, its patches."""

import struct
from collections.abc import Iterator
from itertools import count as counting
from typing import NamedTuple

from uoplugin.terrain.atlas import FACET_SIZES
from uoplugin.terrain.facet import BLOCK, LAND_BLOCK_SIZE, STATIC_RECORD, Facet
from uoplugin.terrain.mapped import Damaged, Folder, MappedFile
from uoplugin.terrain.multi_files import INDEX_ENTRY
from uoplugin.terrain.tile_data import TileData
from uoplugin.terrain.uop import Archive, Entry

ARCHIVED_NAME = "build/map{}legacymul/{:08}.dat"
BLOCKS_AN_ENTRY = 4096
_OLD_BRITANNIA = (6144, 4096)
_MOST_STATICS = 1024 * STATIC_RECORD.size
"""In a block. The client reads no more."""
_BLOCK_NUMBER = struct.Struct("<I")


class LandFile(NamedTuple):
    file: MappedFile
    pieces: list[Entry]
    """Where each 4,096 blocks lie in it."""

    @property
    def blocks(self) -> int:
        return sum(piece.size for piece in self.pieces) // LAND_BLOCK_SIZE

    def read(self, first: int, count: int) -> bytes:
        piece, within = divmod(first, BLOCKS_AN_ENTRY)
        here = min(count, BLOCKS_AN_ENTRY - within)
        start = self.pieces[piece].start + within * LAND_BLOCK_SIZE
        data = self.file.data[start : start + here * LAND_BLOCK_SIZE]
        return data if here == count else data + self.read(first + here, count - here)


class StaticFiles(NamedTuple):
    directory: MappedFile
    records: MappedFile

    def read(self, first: int, count: int) -> list[bytes]:
        """An entry that points outside the file counts as empty."""
        data, size = self.records.data, STATIC_RECORD.size
        entries = self.directory.data[first * INDEX_ENTRY.size : (first + count) * INDEX_ENTRY.size]
        last = len(data)
        return [
            data[start : start + min(length - length % size, _MOST_STATICS)]
            if 0 <= start < start + length <= last
            else b""
            for start, length in INDEX_ENTRY.iter_unpack(entries)
        ]

    def check(self, blocks: int) -> None:
        """Records are written in the order of their blocks, so a cut shows in the last ones."""
        self.directory.require(blocks * INDEX_ENTRY.size)
        passing = MappedFile(self.directory.path)  # So that the pages read here are let go again.
        words = memoryview(passing.data)[: blocks * INDEX_ENTRY.size].cast("i")
        starts, sizes = words[::3], words[1::3]
        for block in range(blocks - 1, -1, -1):
            if starts[block] >= 0 and sizes[block] > 0:
                self.records.require(starts[block] + sizes[block])
                return


class Patches(NamedTuple):
    """Blocks that take the place of a map's own, by their numbers."""

    land: dict[int, bytes]
    statics: dict[int, bytes]


class FileFacet(Facet):
    def __init__(
        self,
        size: tuple[int, int],
        tile_data: TileData,
        land: LandFile,
        statics: StaticFiles,
        patches: Patches | None = None,
    ) -> None:
        super().__init__(*size, tile_data)
        self._land, self._statics, self._patches = land, statics, patches

    def patched(self, patches: Patches) -> "FileFacet":
        size = self.width, self.height
        return FileFacet(size, self.tile_data, self._land, self._statics, patches)

    def land_blocks(self, block_x: int, block_y: int, count: int) -> bytes:
        first = self._number(block_x, block_y)
        if not (self._patches and self._patches.land):
            return self._land.read(first, count)
        patches, numbers = self._patches.land, range(first, first + count)
        return b"".join([patches.get(each) or self._land.read(each, 1) for each in numbers])

    def static_blocks(self, block_x: int, block_y: int, count: int) -> list[bytes]:
        first = self._number(block_x, block_y)
        blocks = self._statics.read(first, count)
        if not (self._patches and self._patches.statics):
            return blocks
        return [self._patches.statics.get(*each) for each in enumerate(blocks, first)]

    def _number(self, block_x: int, block_y: int) -> int:
        return block_x * (self.height // BLOCK) + block_y


def open_facet(folder: Folder, number: int, tile_data: TileData, x: bool) -> FileFacet | None:
    """With `x`, each file's variant for Felucca's newer areas is taken where there is one."""

    def variant(name: str, source: int = number) -> str:
        return name.format(f"{source}x" if x and name.format(f"{source}x") in folder else source)

    def statics_of(source: int) -> StaticFiles:
        names = variant("staidx{}.mul", source), variant("statics{}.mul", source)
        return StaticFiles(*map(folder.open, names))

    archived, plain = variant("map{}LegacyMUL.uop"), variant("map{}.mul")
    # An installation that has been converted to UOP may still hold its outdated MUL files.
    if archived in folder and (plain not in folder or "MainMisc.uop" in folder):
        land = _archived_land(folder.open(archived), number)
    elif plain in folder and (len(file := folder.open(plain)) or number != 1):
        land = _plain_land(file)
    else:
        return open_facet(folder, 0, tile_data, x) if number == 1 else None
    statics = statics_of(0 if number == 1 and "staidx1.mul" not in folder else number)
    size = _size(number, land)
    statics.check(_blocks(size))
    return FileFacet(size, tile_data, land, statics)


def read_patches(folder: Folder, number: int) -> Patches:
    def numbers(name: str) -> list[int]:
        data = folder.open(name).data if name in folder else b""
        return [each for (each,) in _BLOCK_NUMBER.iter_unpack(data[: len(data) & ~3])]

    patches = Patches({}, {})
    if blocks := numbers(f"mapdifl{number}.mul"):
        file = folder.open(f"mapdif{number}.mul")
        for at, block in enumerate(blocks):
            patches.land[block] = file.exactly(at * LAND_BLOCK_SIZE, LAND_BLOCK_SIZE)
    if blocks := numbers(f"stadifl{number}.mul"):
        files = StaticFiles(folder.open(f"stadifi{number}.mul"), folder.open(f"stadif{number}.mul"))
        files.check(len(blocks))
        patches.statics.update(zip(blocks, files.read(0, len(blocks)), strict=True))
    return patches


def _plain_land(file: MappedFile) -> LandFile:
    size = BLOCKS_AN_ENTRY * LAND_BLOCK_SIZE
    starts = range(0, len(file), size)
    return LandFile(file, [Entry(at, min(size, len(file) - at), False) for at in starts])


def _archived_land(file: MappedFile, number: int) -> LandFile:
    def pieces() -> Iterator[Entry]:
        for piece in counting():
            names = (ARCHIVED_NAME.format(each, piece) for each in (number, f"{number}x"))
            if not (entry := next(filter(None, map(archive.find, names)), None)):
                return
            yield entry

    archive = Archive(file)
    land = LandFile(file, list(pieces()))
    whole = BLOCKS_AN_ENTRY * LAND_BLOCK_SIZE
    if any(each.packed for each in land.pieces) or any(e.size != whole for e in land.pieces[:-1]):
        raise Damaged(file, "is not laid out as a map is")
    return land


def _size(number: int, land: LandFile) -> tuple[int, int]:
    """The files do not say it. It is the facet's usual size, or else one that Britannia has had."""
    usual = FACET_SIZES[number]
    if 0 <= land.blocks - _blocks(usual) <= BLOCKS_AN_ENTRY:
        return usual
    for size in FACET_SIZES[0], _OLD_BRITANNIA:
        if 0 <= land.blocks - _blocks(size) <= 1:  # A UOP file has a block to spare.
            return size
    how = "cut short" if land.blocks < _blocks(usual) else "of a size that is not known"
    raise Damaged(land.file, f"is {how}: it has {land.blocks:,} blocks, not {_blocks(usual):,}")


def _blocks(size: tuple[int, int]) -> int:
    return size[0] * size[1] // BLOCK**2
