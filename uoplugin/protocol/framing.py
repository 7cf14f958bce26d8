"""Cutting a stream of bytes into packets, whose lengths depend on the client's version."""

from uoplugin.protocol.version import CONTAINER_GRID, EXTENDED_CAST, HIGH_SEAS, ClientVersion

SIZED, UNKNOWN = 0, -1
"""In place of a length: the packet gives its own after its id; no client has such a packet."""

# By id, sixteen to a row, for the newest client. An id has the same length in both directions.
_TABLE = """
    104   5   7   *   2   5   5   7  15   5  11   7   *   3   *  61
    215   *   *  10   6   9   *   *   *   *   *  37   *   5   4   8
     19   8   3  26   9  21   5   2   5   1   5   2   2  17  15  10
      5   *   2   2  10 653   *   8   7   9   *   *   *   2  37   *
    201   *   * 553 713   5   *  11  73  93   5   9   *   *   6   2
      *   *   *   2  12   1  11 110 106   *   *   4   2  73   *  49
      5   9  15  13   1   4   *  21   *   *   3   9  19   3  14   *
     28   *   5   2   *  35  16  17   *   9   *   2   *  13   2   *
     62   *   2  39  69   2   *   *  66   *   *   *  11   *   *   *
     19  65   *  99   *   9   *   2   *  30   * 258 309  51   *   *
      3   9   9   9 149   *   *   4   *   *   5   *   *   *   *  13
      *   *   *   *   *  64   9   *   *   5  10   9   3   *   *   *
     36   *   *   *   6 203   1  49   2   6   6   7   *   1   *  78
      *   2  25   *   *   9   *   *   * 268   *   *   9   *   *   *
      *   *  10   *   *   *   5  12  13  75   3   *   *   *  10  21
      *   9  25  26   *  21   *   * 106   ?   1   2   ?   2   ?   ?
"""
_LENGTHS = [{"*": SIZED, "?": UNKNOWN}[n] if n in "*?" else int(n) for n in _TABLE.split()]

# What they were before each version.
_EARLIER = {
    ClientVersion(7, 0, 104): {0xD5: SIZED, 0xFD: UNKNOWN},
    HIGH_SEAS: {0x24: 7, 0x99: 26, 0xBA: 6, 0xF3: 24},
    EXTENDED_CAST: {0xB9: 3},
    CONTAINER_GRID: {0x08: 14, 0x25: 20},
    ClientVersion(5, 0, 0, 1): {0x0B: 266, 0x16: 1, 0x31: 1},
}


class FramingError(Exception):
    """Where the next packet starts cannot be known, so the stream is lost."""


class Framer:
    """It holds back at most one unfinished packet, which is under 64 KB."""

    def __init__(self, version: ClientVersion) -> None:
        self._unfinished = b""
        self.use(version)

    def use(self, version: ClientVersion) -> None:
        """A server may learn the client's version only after the first packets."""
        self._lengths = _LENGTHS.copy()
        for changed_in, lengths in _EARLIER.items():
            for id, length in lengths.items() if version < changed_in else ():
                self._lengths[id] = length

    def feed(self, data: bytes) -> list[bytes]:
        """The packets that these bytes complete."""
        data, lengths = self._unfinished + data, self._lengths
        packets, start, end = [], 0, len(data)
        while start < end:
            length = lengths[data[start]]
            if length == UNKNOWN:
                raise FramingError(f"packet 0x{data[start]:02X}, whose length is unknown")
            if length == SIZED:
                if start + 3 > end:
                    break
                length = data[start + 1] << 8 | data[start + 2]
                if length < 3:
                    raise FramingError(f"packet 0x{data[start]:02X} with a length of {length}")
            if start + length > end:
                break
            packets.append(data[start : start + length])
            start += length
        self._unfinished = data[start:]
        return packets
