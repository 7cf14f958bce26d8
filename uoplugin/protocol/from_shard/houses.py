"""What the shard changes of the game files' ground: custom houses, and patches to the maps."""

import zlib
from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.wire import U8, U32, Counted, Layout, Record


@packet(Form("bf .... 001d", "serial:u32 revision:u32"))
class HouseRevision(Packet):
    """It comes with a custom house. The design itself must be asked for."""

    serial: int
    revision: int


class Plane(NamedTuple):
    """Some of a design's parts."""

    mode: int
    """How they are listed: 0 with x, y and z, 1 with x and y, 2 as a grid of graphics."""
    level: int
    data: bytes


class _PackedPlane:
    """The sizes before and after packing have twelve bits each, whose top four share a byte."""

    _HEADER = Layout("kind:u8 size:u8 packed:u8 tops:u8")

    def read(self, data: bytes, offset: int) -> tuple[Plane, int]:
        (kind, size, packed, tops), start = self._HEADER.read(data, offset)
        size, end = size | tops >> 4 << 8, start + (packed | (tops & 0xF) << 8)
        if end > len(data):
            raise ValueError("the plane runs past the end")
        try:
            unpacked = zlib.decompressobj().decompress(data[start:end], size) if size else b""
        except zlib.error as error:
            raise ValueError(error) from None
        return Plane(kind >> 4, kind & 0xF, unpacked), end

    def write(self, value: Plane) -> bytes:
        size, packed = len(value.data), zlib.compress(value.data)
        kind, tops = value.mode << 4 | value.level, size >> 8 << 4 | len(packed) >> 8
        return self._HEADER.write((kind, size & 0xFF, len(packed) & 0xFF, tops)) + packed


@packet(
    Form("d8 ....", "0300 serial:u32 revision:u32 00000000", planes=Counted(U8, _PackedPlane()))
)
class HouseDesign(Packet):
    serial: int
    revision: int
    planes: tuple[Plane, ...]


class PatchCounts(NamedTuple):
    """Servers and clients disagree on which comes first."""

    statics: int
    land: int


_COUNTS = Record(PatchCounts, Layout("statics:u32 land:u32"))


@packet(Form("bf .... 0018", facets=Counted(U32, _COUNTS)))
class MapPatches(Packet):
    """For each facet, how many of the blocks in its patch files are in use."""

    facets: tuple[PatchCounts, ...]
