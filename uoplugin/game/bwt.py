"""The compression of cliloc files since client 7.0.104, which its makers call BWT.

There are two stages. The outer is move-to-front coding. Inside it are 256 counts, one for each
symbol, and then a run of ranks for each symbol, the commonest first. A run starts with the symbol's
first rank in a queue, and goes on with the rank that it falls back to after each use.
"""

import struct

_COUNTS = struct.Struct("<256I")
_HEADER_SIZE = 4


def is_compressed(data: bytes) -> bool:
    return data[3:4] == b"\x8e"


def decompress(data: bytes) -> bytes:
    """Raises ValueError if the data is damaged."""
    coded = _undo_move_to_front(data[_HEADER_SIZE:])
    if len(coded) < _COUNTS.size:
        raise ValueError("it is cut short")
    counts = _COUNTS.unpack_from(coded)
    if _COUNTS.size + sum(counts) > len(coded):
        raise ValueError("it is cut short")

    queue = bytearray(range(256))
    runs = [iter(b"")] * 256
    start = _COUNTS.size
    for symbol in sorted(range(256), key=lambda symbol: -counts[symbol]):
        if counts[symbol]:
            queue[coded[start]] = symbol
            runs[symbol] = iter(coded[start + 1 : start + counts[symbol]])
            start += counts[symbol]

    output = bytearray()
    append, insert = output.append, queue.insert
    for _ in range(sum(counts)):
        symbol = queue[0]
        append(symbol)
        if rank := next(runs[symbol], 255):  # A spent symbol goes to the back.
            del queue[0]
            insert(rank, symbol)
    return bytes(output)


def _undo_move_to_front(ranks: bytes) -> bytearray:
    table = list(range(256))
    output = bytearray()
    append, pop, insert = output.append, table.pop, table.insert
    for rank in ranks:
        symbol = pop(rank)
        insert(0, symbol)
        append(symbol)
    return output
