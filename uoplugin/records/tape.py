"""The flight recorder's memory: the last minutes, as reels that each begin with a keyframe."""

import json
import math
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from mmap import mmap
from struct import Struct
from typing import Any

from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import TO_SHARD
from uoplugin.protocol.from_shard import commerce, houses, items, login, mobiles
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import ClientVersion
from uoplugin.protocol.wire import MISFITS
from uoplugin.records import lines, privacy
from uoplugin.records.keyframe import LEAD_IN, Keyframe, introduction
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Event
from uoplugin.reflexes.trace import Entry
from uoplugin.rules.terms import Channel
from uoplugin.world.events import Appeared, Entered, Left
from uoplugin.world.steps import MAX_IN_FLIGHT
from uoplugin.world.truth import truth

REELS = 6
REEL_SECONDS = 60.0
REEL_BYTES = 1 << 20
"""A reel ends at a quiet moment after either limit, or at twice the limit."""
SETTLING = 1.0

# An entry is its time, its kind and two lengths, then its sender and its data. Reels are mapped
# memory: the garbage collector has nothing in them to look at, and the system gets them back whole.
_HEAD = Struct("<dBHI")
_IN, _OUT, _NOTE = range(3)
_SPARE_BYTES = 1 << 20
"""For what comes between two looks at a reel's length. Only what is written takes memory."""
_TERMS = (login.ViewRange, houses.MapPatches)
_HALF_A_MATTER = (
    *(to_shard.Lift, to_shard.Drop, to_shard.Equip),
    *(items.ContainerOpened, items.ContainerContents, commerce.Prices),
)
_NEED_A_LOOK = {
    *(*privacy.OF_THE_ACCOUNT, *privacy.TYPED, *_TERMS, *_HALF_A_MATTER),
    *(mobiles.MobileStatus, to_shard.Step),
}


@dataclass(frozen=True)
class Cut:
    """The tape as it was at one moment. Any thread may read it."""

    version: ClientVersion
    keyframe: Keyframe
    reels: list[tuple[mmap, int]]
    """Each with the length that it had then."""
    ends: float
    world: dict[str, Any] | None
    about: Mapping[str, object]

    def lines(self, **meta: object) -> Iterator[str]:
        yield lines.meta_line(self.version, starts=LEAD_IN, **self.about, **meta)
        yield lines.other_line(0, {"note": "what was already known, as made-up packets"})
        for time, packet in self.keyframe.packets():
            if data := _written(packet, self.version):
                yield lines.packet_line(time, data, incoming=type(packet) not in TO_SHARD)
        shift = LEAD_IN - self.keyframe.time
        yield lines.other_line(LEAD_IN, {"note": "the recording begins"})
        for reel, length in self.reels:
            yield from _lines_of(reel, length, shift)
        if self.world:
            yield lines.other_line(self.ends + shift, {"truth": self.world})


class Tape:
    """For the core's thread. It runs while a character is in the game, and outlasts the logout."""

    def __init__(self, core: Core) -> None:
        self.reels_begun = 0
        self._core, self._world = core, core.world
        self._reels: deque[tuple[Keyframe, mmap]] = deque(maxlen=REELS)
        self._reel: mmap | None = None
        self._terms: dict[type[Packet], Packet] = {}
        self._steps: deque[Packet] = deque(maxlen=MAX_IN_FLIGHT)
        self._quiet_from = -math.inf
        self._z = 0
        self._holders: Mapping[Channel, str] = {}
        self._character = ""

    def see(self, packet: Packet, data: bytes, by: str | None) -> None:
        """As `Core.on_packet`."""
        if self._reel is not None:
            if self._world.me.z != self._z:
                self._note_height()
            if self._reel.tell() > 2 * REEL_BYTES:
                self._begin_reel()
        if type(packet) in _NEED_A_LOOK:
            data = self._look_at(packet, data)
        self._write(_IN if by is None else _OUT, data, by or "")

    def notice(self, event: Event) -> None:
        match event:
            case Appeared(mobile) if mobile.named:
                for packet in introduction(mobile, self._world.survey.worn_title(mobile)):
                    self._write(_IN, _written(packet, self._core.codec.version))
            case Entry(instinct=by, step=step, outcome=outcome, cause=cause):
                step = privacy.step_without_secrets(step)
                self._note("a step has ended", by=by, step=step, outcome=outcome, cause=cause)
            case Entered():
                self._character = self._world.me.name
                self._reels.clear()
                self._begin_reel()
            case Left():
                self._reel = None
                self._terms.clear()

    def tend(self, now: float, holders: Mapping[Channel, str]) -> None:
        """Call it after `Core.think`, when the reflexes have had their turn."""
        if self._reel is None:
            return
        if holders != self._holders:
            self._holders = holders
            self._note_holders()
        age = now - self._reels[-1][0].time
        fullness = max(age / REEL_SECONDS, self._reel.tell() / REEL_BYTES)
        if fullness >= 2 or (fullness >= 1 and self._is_quiet(now)):
            self._begin_reel()

    def cut(self) -> Cut | None:
        """None before the first login."""
        if not self._reels:
            return None
        core, is_running = self._core, self._reel is not None
        if is_running:
            self._note_height()
        return Cut(
            core.codec.version,
            self._reels[0][0],
            [(reel, reel.tell()) for _, reel in self._reels],
            core.now,
            truth(self._world) if is_running else None,
            {"character": self._character, "stack": core.stack.name if core.stack else ""},
        )

    def _look_at(self, packet: Packet, data: bytes) -> bytes:
        """What is to be kept of it."""
        if type(packet) in privacy.OF_THE_ACCOUNT:
            return b""
        if isinstance(packet, to_shard.Step):
            self._steps.append(packet)
        elif isinstance(packet, _HALF_A_MATTER):
            self._quiet_from = self._core.now + SETTLING
        elif isinstance(packet, _TERMS) or self._is_own_status(packet):
            self._terms[type(packet)] = packet
        elif (safe := privacy.without_secrets(packet, self._world.me.serial)) is not packet:
            return _written(safe, self._core.codec.version)
        return data

    def _is_own_status(self, packet: Packet) -> bool:
        if not isinstance(packet, mobiles.MobileStatus):
            return False
        return packet.detail > 0 and self._world.me.serial in (0, packet.serial)

    def _is_quiet(self, now: float) -> bool:
        """A keyframe has no place for an item on its way, a shop's list or a trade."""
        world = self._world
        is_dealing = world.held or world.commerce.shown or world.commerce.trades
        return now >= self._quiet_from and not is_dealing

    def _begin_reel(self) -> None:
        world = self._world
        steps = list(self._steps)[len(self._steps) - world.steps.unanswered :]
        self._reel, self._z = mmap(-1, 2 * REEL_BYTES + _SPARE_BYTES), world.me.z
        keyframe = Keyframe(world, self._core.now, list(self._terms.values()), steps)
        self._reels.append((keyframe, self._reel))
        self.reels_begun += 1
        if self._holders:
            self._note_holders()

    def _note_height(self) -> None:
        """No packet says how high a step ends: that came from the client or the map."""
        self._z = self._world.me.z
        self._note("the character's height", z=self._z)

    def _note_holders(self) -> None:
        self._note("who holds each channel", holders=self._holders)

    def _note(self, text: str, **fields: object) -> None:
        self._write(_NOTE, json.dumps({"note": text, **fields}).encode())

    def _write(self, kind: int, data: bytes, by: str = "") -> None:
        if data and (reel := self._reel) is not None:
            sender = by.encode(errors="replace")
            entry = _HEAD.pack(self._core.now, kind, len(sender), len(data)) + sender + data
            if reel.tell() + len(entry) <= len(reel):
                reel.write(entry)


def _written(packet: Packet, version: ClientVersion) -> bytes:
    """Nothing if it fits no packet, as a long text may not: the rest is still worth keeping."""
    try:
        return packet.encode(version)
    except MISFITS:
        return b""


def _lines_of(reel: mmap, length: int, shift: float) -> Iterator[str]:
    end = 0
    while end < length:
        time, kind, sender_size, size = _HEAD.unpack_from(reel, end)
        start = end + _HEAD.size + sender_size
        by, end = reel[start - sender_size : start].decode(), start + size
        if kind == _NOTE:
            yield lines.other_line(time + shift, json.loads(reel[start:end]))
        else:
            yield lines.packet_line(time + shift, reel[start:end], incoming=kind == _IN, by=by)
