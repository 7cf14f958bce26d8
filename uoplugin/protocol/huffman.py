"""The fixed Huffman code in which a game server sends everything.

Each packet's codes are followed by an end mark, and then padding up to a whole byte.
"""

from collections.abc import Callable
from functools import cache, lru_cache

# The code of each byte, and last the end mark's, in hex after a leading 1 bit.
_TABLE = """
    004 03f 062 0b4 0f5 068 07b 0b2 1e0 162 0d6 179 39d 197 06a 0d7
    171 15b 3cc 1a7 0a5 0cf 166 17d 391 3ce 0bf 290 159 17b 191 1c6
    06d 386 16f 293 5cc 15a 5ae 5c0 348 34a 282 59f 371 320 2e7 5f3
    34b 300 390 053 361 325 333 395 373 3ca 286 3e9 2db 3ec 28b 285
    02a 196 19c 3c3 39c 28f 38f 291 287 2c6 377 289 2d6 28c 3ee 3eb
    284 364 375 3cd 15e 288 32b 372 30a 28d 33a 31c 5e1 5e0 387 5dc
    5df 0f4 39f 18d 1e4 0f9 2ea 2e1 140 0c1 30b 2b0 16a 1c1 0f1 0f8
    1b1 34c 0c3 176 0e6 0cd 28a 06f 1c9 2ce 349 360 5ba 59e 79f 2e5
    394 384 326 0b0 16c 321 3e8 5c1 51d 563 785 7db 57d 506 797 64e
    0ae 198 73c 72e 5e9 2bf 7df 5dd 72d 6ed 70b 507 6e8 7de 525 5e8
    2e9 5cd 5b5 365 632 6e1 bae bc6 be2 605 69a 648 6cd 63b bc5 651
    6e9 652 3ea ba0 b91 63c b92 bd5 633 6cc b90 5bb ba1 bc4 611 603
    32a 631 be0 69b bd7 602 bad 613 653 72c 63d 63f 72f 51c 784 71c
    57c 70a 6e0 676 650 be3 796 58f 604 606 630 665 612 63e bac b93
    be1 5de bd6 71d be5 be4 607 bc7 677 bd4 1c0 562 7da 524 5b4 664
    73d 5d1 5af 79e 64f b73 649 b72 367 610 63a 5b8 baf 58e 6ec 0e2
    01d
"""
_CODES = [f"{int(code, 16):b}"[1:] for code in _TABLE.split()]
_END = _CODES.pop()
_Decode = Callable[[bytes, int], tuple[bytes, int]]


def compress(packet: bytes) -> bytes:
    bits = "".join([_CODES[byte] for byte in packet]) + _END
    padding = -len(bits) % 8
    return (int(bits, 2) << padding).to_bytes((len(bits) + padding) // 8)


class Decompressor:
    """It takes the stream in pieces of any size. Any bytes at all decode to something."""

    def __init__(self, *, in_a_crowd: bool = False) -> None:
        """Those `in_a_crowd` mostly get the same pieces, and decode each once for all."""
        self._decode: _Decode = _decode_once if in_a_crowd else _decode
        self._row = 0

    def feed(self, data: bytes) -> bytes:
        output, self._row = self._decode(data, self._row)
        return output


def _decode(data: bytes, row: int) -> tuple[bytes, int]:
    outputs, next_rows = _byte_table()
    pieces = []
    for byte in data:
        cell = row + byte
        pieces.append(outputs[cell])
        row = next_rows[cell]
    return b"".join(pieces), row


_decode_once = lru_cache(256)(_decode)


@cache
def _byte_table() -> tuple[list[bytes], list[int]]:
    """A row for each unfinished code, a cell for each next byte: what it gives, and the next row.

    It is put together from half bytes, which is quicker than following every bit.
    """
    prefixes = sorted({code[:n] for code in (*_CODES, _END) for n in range(len(code))})
    rows = {prefix: 256 * index for index, prefix in enumerate(prefixes)}
    symbols = {code: bytes([byte]) for byte, code in enumerate(_CODES)}
    halves = {
        prefix: [_follow(symbols, prefix, f"{half:04b}") for half in range(16)]
        for prefix in prefixes
    }
    halves[_END] = [(b"", _END)] * 16  # the rest of the byte is padding
    rows[_END] = rows[""]
    outputs, next_rows = [], []
    for prefix in prefixes:
        for first, between in halves[prefix]:
            for second, after in halves[between]:
                outputs.append(first + second)
                next_rows.append(rows[after])
    return outputs, next_rows


def _follow(symbols: dict[str, bytes], code: str, bits: str) -> tuple[bytes, str]:
    output = b""
    for bit in bits:
        code += bit
        if code == _END:
            break
        if code in symbols:
            output, code = output + symbols[code], ""
    return output, code
