"""How values lie in a packet. Each kind of value both reads and writes itself.

`read` gives the value and the offset after it. Bytes that do not fit raise one of `MISFITS`.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

MISFITS = (struct.error, ValueError, IndexError)

_CODES = {"bool": "?", "u8": "B", "i8": "b", "u16": "H", "i16": "h", "u32": "I", "u64": "Q"}
_CODE_PAGE = "cp1252"  # What the client takes "ASCII" to be.


class Kind(Protocol):
    def read(self, data: bytes, offset: int) -> tuple[Any, int]: ...
    def write(self, value: Any) -> bytes: ...


class Layout:
    """Values in a row, such as `Layout("serial:u32 0000 name:ascii30", text=UTF16)`.

    In `fields`, numbers are big-endian, `asciiN` is text padded to N bytes, and bare hex is filler:
    written as it stands and skipped when read. The keywords are values of varying size that follow.
    """

    def __init__(self, fields: str = "", **tail: Kind) -> None:
        names: list[str] = []
        codes, filler = ">", b""
        self._texts: list[int] = []
        for token in fields.split():
            name, _, kind = token.partition(":")
            if not kind:
                codes += f"{len(token) // 2}x"
                filler += bytes.fromhex(token)
                continue
            if kind.startswith("ascii"):
                self._texts.append(len(names))
            code = _CODES.get(kind) or kind.removeprefix("ascii") + "s"
            names.append(name)
            codes += code
            filler += bytes(struct.calcsize(">" + code))
        self._head = struct.Struct(codes)
        self._head_count = len(names)
        self._filler = int.from_bytes(filler)
        self._tail = tuple(tail.values())
        self.names = (*names, *tail)

    def read(self, data: bytes, offset: int) -> tuple[tuple[Any, ...], int]:
        head = self._head.unpack_from(data, offset)
        offset += self._head.size
        if not (self._texts or self._tail):
            return head, offset
        values = list(head)
        for index in self._texts:
            values[index] = ASCII.read(values[index], 0)[0]
        for kind in self._tail:
            value, offset = kind.read(data, offset)
            values.append(value)
        return tuple(values), offset

    def write(self, value: Sequence[Any]) -> bytes:
        head, tail = list(value[: self._head_count]), value[self._head_count :]
        for index in self._texts:
            head[index] = ASCII.write(head[index])
        packed = self._head.pack(*head)
        if self._filler:
            packed = (int.from_bytes(packed) | self._filler).to_bytes(len(packed))
        if self._tail:
            packed += b"".join(kind.write(v) for kind, v in zip(self._tail, tail, strict=True))
        return packed


class Number:
    def __init__(self, kind: str) -> None:
        self._struct = struct.Struct(">" + _CODES[kind])

    def read(self, data: bytes, offset: int) -> tuple[int, int]:
        return self._struct.unpack_from(data, offset)[0], offset + self._struct.size

    def write(self, value: int) -> bytes:
        return self._struct.pack(value)


U8, U16, U32 = Number("u8"), Number("u16"), Number("u32")


@dataclass(frozen=True, slots=True)
class Text:
    """It ends at a zero, or with the packet. Wide text is always the last thing in one."""

    encoding: str
    wide: bool = False

    def read(self, data: bytes, offset: int) -> tuple[str, int]:
        if self.wide:
            return data[offset:].decode(self.encoding, "replace").partition("\0")[0], len(data)
        text, zero, _ = data[offset:].partition(b"\0")
        encoding = "ascii" if text.isascii() else self.encoding  # It is several times as fast.
        return text.decode(encoding, "replace"), offset + len(text) + len(zero)

    def write(self, value: str) -> bytes:
        return (value + "\0").encode(self.encoding, "replace")


ASCII, UTF8 = Text(_CODE_PAGE), Text("utf-8")
UTF16, UTF16_LE = Text("utf-16-be", wide=True), Text("utf-16-le", wide=True)


@dataclass(frozen=True, slots=True)
class SizedText:
    """It follows its length, which is counted in units of so many bytes."""

    encoding: str
    unit: int

    def read(self, data: bytes, offset: int) -> tuple[str, int]:
        length, start = U16.read(data, offset)
        end = start + length * self.unit
        if end > len(data):
            raise ValueError("the text runs past the end")
        return data[start:end].decode(self.encoding, "replace").rstrip("\0"), end

    def write(self, value: str) -> bytes:
        encoded = value.encode(self.encoding, "replace")
        return U16.write(len(encoded) // self.unit) + encoded


SIZED_UTF16 = SizedText("utf-16-be", 2)


@dataclass(frozen=True, slots=True)
class Record:
    """A layout as one value: a named tuple with the same fields in the same order."""

    make: Callable[..., Any]
    layout: Layout

    def read(self, data: bytes, offset: int) -> tuple[Any, int]:
        values, offset = self.layout.read(data, offset)
        return self.make(*values), offset

    def write(self, value: Sequence[Any]) -> bytes:
        return self.layout.write(value[: len(self.layout.names)])


@dataclass(frozen=True, slots=True)
class Counted:
    """A tuple that follows the number of its elements."""

    count: Number
    element: Kind

    def read(self, data: bytes, offset: int) -> tuple[tuple[Any, ...], int]:
        count, offset = self.count.read(data, offset)
        return read_many(self.element, count, data, offset)

    def write(self, value: Sequence[Any]) -> bytes:
        return self.count.write(len(value)) + write_many(self.element, value)


@dataclass(frozen=True, slots=True)
class Repeated:
    """A tuple that runs to the end of the packet, but for `ending`."""

    element: Kind
    ending: bytes = b""

    def read(self, data: bytes, offset: int) -> tuple[tuple[Any, ...], int]:
        values = []
        end = len(data) - len(self.ending)
        while offset < end:
            value, offset = self.element.read(data, offset)
            values.append(value)
        if data[offset:] != self.ending:
            raise ValueError("the list does not end as it should")
        return tuple(values), len(data)

    def write(self, value: Iterable[Any]) -> bytes:
        return write_many(self.element, value) + self.ending


class _Rest:
    """Whatever is left, as bytes."""

    def read(self, data: bytes, offset: int) -> tuple[bytes, int]:
        return data[offset:], len(data)

    def write(self, value: bytes) -> bytes:
        return value


REST = _Rest()


def read_many(element: Kind, count: int, data: bytes, offset: int) -> tuple[tuple[Any, ...], int]:
    values = []
    for _ in range(count):
        value, offset = element.read(data, offset)
        values.append(value)
    return tuple(values), offset


def write_many(element: Kind, values: Iterable[Any]) -> bytes:
    return b"".join(map(element.write, values))
