"""Python's side of the shim: the mail that it brings, and a `Host` that acts through it."""

import ctypes
import functools
import math
import mmap
import struct
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Protocol

from uoplugin.game.geometry import Direction
from uoplugin.protocol.filters import Filter, Pattern

LONGEST_WAIT = 60.0
_RUNNING = 0x80
_HEAD = struct.Struct(">BI")
_FILTER_HEAD = struct.Struct("=d??HH")


class Mail:
    """The kinds of mail, as in shim/Mailbox.cs. They are plain numbers, for speed."""

    FROM_SHARD = 0
    TO_SHARD = 1
    STEP_REFUSED = 2
    HEIGHT = 3
    LOST = 4
    LEFT = 5
    CLOSING = 6
    KEY = 7

    MARKS = 0xE0
    HALTED = 0x20
    OURS = 0x40
    HIDDEN = 0x80


class Request(IntEnum):
    """What Python asks of the shim, as in shim/Bridge.cs."""

    TAKE = 0
    WAKE = 1
    SEND = 2
    SHOW = 3
    STEP = 4
    SET_FILTER = 5
    CLEAR_FILTER = 6
    RESUME = 7
    SEND_AT_ONCE = 8
    RUNNING = 9
    BIND_KEYS = 10


class Bridge(Protocol):
    """shim/Bridge.cs, as pythonnet presents it."""

    Address: int
    MailboxSize: int
    PluginFolder: str
    ClientFolder: str
    GameFiles: str
    ClientVersion: int
    SettingsOption: str | None
    EncryptionOption: str | None


class Shim:
    """The core's `Host`, and the session's `Display`, inside ClassicUO."""

    def __init__(self, bridge: Bridge) -> None:
        signature = (ctypes.c_int, ctypes.c_int, ctypes.c_char_p, ctypes.c_int, ctypes.c_int)
        # Only waiting gives up the GIL. Getting it back from a busy hook takes a millisecond.
        self._wait = ctypes.CFUNCTYPE(*signature)(bridge.Address)
        self._call = ctypes.PYFUNCTYPE(*signature)(bridge.Address)
        self._mail = mmap.mmap(-1, bridge.MailboxSize)  # Only the pages in use take memory.
        self._address = ctypes.c_char_p(ctypes.addressof(ctypes.c_char.from_buffer(self._mail)))

    def take(self, timeout: float) -> Iterator[tuple[int, bytes]]:
        """Waits for mail or a wake. Gives each kind of mail, with its marks, and its body."""
        milliseconds = math.ceil(1000 * min(max(timeout, 0), LONGEST_WAIT))
        length = self._wait(Request.TAKE, self._address, 0, milliseconds)
        return _records(self._mail[: max(length, 0)])

    def wake(self) -> None:
        """Ends the wait in `take`, from any thread."""
        self._ask(Request.WAKE)

    def resume(self) -> None:
        """Answers mail marked `HALTED`, since which the shim has dropped our sends and steps."""
        self._ask(Request.RESUME)

    def send_at_once(self) -> None:
        """From now on sends do not wait for the client's tick. Not safe with encryption."""
        self._ask(Request.SEND_AT_ONCE)

    def report_running(self) -> None:
        self._ask(Request.RUNNING)

    def send(self, packet: bytes, instinct: str) -> None:
        self._ask(Request.SEND, packet)

    def step(self, direction: Direction, run: bool, instinct: str) -> None:
        self._ask(Request.STEP, number=direction | (_RUNNING if run else 0))

    def show(self, packet: bytes) -> None:
        """Raises `ValueError` if the client expects another length of such a packet."""
        self._ask(Request.SHOW, packet)

    def set_filter(self, filter: Filter) -> None:
        patterns, voided_by = packed(filter.patterns), packed(filter.voided_by)
        lifetime = math.inf if filter.lifetime is None else filter.lifetime
        head = _FILTER_HEAD.pack(
            lifetime, filter.incoming, filter.once, len(patterns), len(voided_by)
        )
        self._ask(Request.SET_FILTER, head + patterns + voided_by + filter.name.encode())

    def clear_filter(self, name: str) -> None:
        self._ask(Request.CLEAR_FILTER, name.encode())

    def bind_keys(self, keys: Iterable[Pattern], stops: Iterable[Pattern]) -> None:
        bound = packed(tuple(keys))
        self._ask(Request.BIND_KEYS, bound + packed(tuple(stops)), number=len(bound))

    def _ask(self, request: Request, body: bytes = b"", number: int = 0) -> None:
        if self._call(request, body, len(body), number) < 0:
            raise ValueError(
                f"The shim refused {request.name} {body[:16].hex()} ({len(body)} bytes)"
            )


@functools.lru_cache
def packed(patterns: tuple[Pattern, ...]) -> bytes:
    """Patterns as shim/Patterns.cs reads them."""
    return b"".join(bytes([len(each.value)]) + each.value + each.mask for each in patterns)


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    end = 0
    while end < len(data):
        kind, length = _HEAD.unpack_from(data, end)
        start = end + _HEAD.size
        end = start + length
        yield kind, data[start:end]
