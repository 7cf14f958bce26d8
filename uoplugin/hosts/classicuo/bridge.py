"""Python's side of the shim: the mail that it brings, and a `Host` that acts through it."""

import math
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import Protocol

from uoplugin.game.geometry import Direction
from uoplugin.protocol.filters import Filter, Pattern

LONGEST_WAIT = 60.0
_HEAD = struct.Struct(">BI")


class Mail:
    """The kinds of mail, as in shim/Mailbox.cs. They are plain numbers, for speed."""

    FROM_SHARD = 0
    TO_SHARD = 1
    STEP_REFUSED = 2
    HEIGHT = 3
    LOST = 4
    HALTED = 5
    LEFT = 6
    CLOSING = 7

    # Marks on a packet.
    OURS = 0x40
    HIDDEN = 0x80


class Bridge(Protocol):
    """shim/Bridge.cs, as pythonnet presents it."""

    PluginFolder: str
    ClientFolder: str
    GameFiles: str
    ClientVersion: int
    SettingsOption: str | None
    EncryptionOption: str | None

    def Running(self) -> None: ...
    def Take(self, milliseconds: int) -> str: ...
    def Wake(self) -> None: ...
    def Resume(self) -> None: ...
    def SendAtOnce(self) -> None: ...
    def Send(self, packet: str) -> None: ...
    def Show(self, packet: str) -> None: ...
    def Step(self, direction: int, run: bool) -> None: ...
    def ClearFilter(self, name: str) -> None: ...
    def SetFilter(
        self, name: str, incoming: bool, patterns: str, once: bool, lifetime: float, voided_by: str
    ) -> None: ...


class Shim:
    """The core's `Host` inside ClassicUO."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def take(self, timeout: float) -> Iterator[tuple[int, bytes]]:
        """Waits, without the GIL, for mail or a wake. Gives each marked kind with its body."""
        milliseconds = math.ceil(1000 * min(max(timeout, 0), LONGEST_WAIT))
        return _records(b64decode(self._bridge.Take(milliseconds)))

    def resume(self) -> None:
        """Answers `HALTED` or `LEFT`, since when the shim has dropped our sends and steps."""
        self._bridge.Resume()

    def send(self, packet: bytes, instinct: str) -> None:
        self._bridge.Send(b64encode(packet).decode())

    def step(self, direction: Direction, run: bool, instinct: str) -> None:
        self._bridge.Step(int(direction), run)

    def show(self, packet: bytes) -> None:
        self._bridge.Show(b64encode(packet).decode())

    def set_filter(self, filter: Filter) -> None:
        self._bridge.SetFilter(
            filter.name,
            filter.incoming,
            spell_out(filter.patterns),
            filter.once,
            math.inf if filter.lifetime is None else float(filter.lifetime),
            spell_out(filter.voided_by),
        )

    def clear_filter(self, name: str) -> None:
        self._bridge.ClearFilter(name)


def spell_out(patterns: Iterable[Pattern]) -> str:
    """Patterns as shim/Patterns.cs reads them."""
    return " ".join(f"{pattern.value.hex()}/{pattern.mask.hex()}" for pattern in patterns)


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    end = 0
    while end < len(data):
        kind, length = _HEAD.unpack_from(data, end)
        start = end + _HEAD.size
        end = start + length
        yield kind, data[start:end]
