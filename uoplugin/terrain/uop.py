"""UOP archives. They hold no names, only a hash of each."""

import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from uoplugin.terrain.mapped import Damaged, MappedFile

MAGIC = b"MYP\0"
HEADER = struct.Struct("<4sIIQII")
"""Magic, version, signature, the first table's place, entries to a table, entries in all."""
TABLE = struct.Struct("<IQ")
"""How many entries follow, and the next table's place."""
ENTRY = struct.Struct("<QIIIQIH")
"""Place, sizes of a preamble and of the data as stored and unpacked, hash, checksum, packing."""
ZLIB = 1

_MOST_ENTRIES = 0x2_0000
_MOST_UNPACKED = 1 << 20
_WORD = 0xFFFF_FFFF


class Entry(NamedTuple):
    start: int
    size: int
    packed: bool


class Archive:
    def __init__(self, file: MappedFile) -> None:
        self.file = file
        self._entries = dict(self._read_tables())

    def find(self, name: str) -> Entry | None:
        return self._entries.get(name_hash(name))

    def read(self, entry: Entry) -> bytes:
        """Raises `zlib.error` if it cannot be unpacked."""
        data = self.file.data[entry.start : entry.start + entry.size]
        return zlib.decompressobj().decompress(data, _MOST_UNPACKED) if entry.packed else data

    def _read_tables(self) -> Iterator[tuple[int, Entry]]:
        file = self.file
        magic, _, _, table, _, _ = HEADER.unpack(file.exactly(0, HEADER.size))
        if magic != MAGIC:
            raise Damaged(file, "is not a UOP archive")
        visited, listed = set(), 0
        while table:
            count, following = TABLE.unpack(file.exactly(table, TABLE.size))
            listed += count or 1
            if table in visited or listed > _MOST_ENTRIES:
                raise Damaged(file, "has a table of contents that makes no sense")
            visited.add(table)
            rows = ENTRY.iter_unpack(file.exactly(table + TABLE.size, count * ENTRY.size))
            for place, preamble, size, _, key, _, packing in rows:
                if place:
                    file.require(place + preamble + size)
                    yield key, Entry(place + preamble, size, packing == ZLIB)
            table = following


def name_hash(name: str) -> int:
    """Bob Jenkins's `hashlittle2`, of a name that is not empty."""
    data = name.encode("ascii")
    state = [(0xDEAD_BEEF + len(data)) & _WORD] * 3
    rounds = list(struct.iter_unpack("<3I", data + bytes(-len(data) % 12)))
    for number, words in enumerate(rounds, 1):
        state = [(value + word) & _WORD for value, word in zip(state, words, strict=True)]
        (_finish if number == len(rounds) else _mix)(state)
    return state[1] << 32 | state[2]


def _mix(state: list[int]) -> None:
    for turn, bits in enumerate((4, 6, 8, 16, 19, 4)):
        this, after, before = turn % 3, (turn + 1) % 3, (turn + 2) % 3
        state[this] = ((state[this] - state[before]) ^ _rotated(state[before], bits)) & _WORD
        state[before] = (state[before] + state[after]) & _WORD


def _finish(state: list[int]) -> None:
    for turn, bits in enumerate((14, 11, 25, 16, 4, 14, 24)):
        this, before = (turn + 2) % 3, (turn + 1) % 3
        state[this] = ((state[this] ^ state[before]) - _rotated(state[before], bits)) & _WORD


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _WORD
