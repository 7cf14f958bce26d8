"""Plays a recording through the core, as fast as it can."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from uoplugin.game.geometry import Direction
from uoplugin.hosts.recording import RecordedPacket, Recording, Truth
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.filters import Filter
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.to_shard import Speak, Step
from uoplugin.reflexes.core import Core
from uoplugin.rules.stack import Stack
from uoplugin.world.truth import truth
from uoplugin.world.world import World

# Instincts do not play on through a longer silence, such as a night between two packets.
LONGEST_GAP = 600.0


@dataclass(frozen=True, slots=True)
class Sent:
    """A packet that the stack would have sent."""

    time: float
    instinct: str
    packet: bytes


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The world from the packets alone, beside what the shard said was true."""

    world: dict[str, Any]
    recorded: Truth


class Replay:
    """Iterate over it once. The recording is fixed, so what the stack sends has no effect on it."""

    def __init__(self, recording: Recording, stack: Stack | None = None) -> None:
        self.codec = Codec(recording.version)
        self.packets = 0
        self._recording = recording
        # The core's own world also takes in what the stack sends, so the checkpoints get another.
        self._world = World()
        self._puppet = _Puppet(recording, stack) if stack else None

    def __iter__(self) -> Iterator[Sent | Checkpoint]:
        for entry in self._recording:
            if self._puppet:
                yield from self._puppet.play_until(entry.time)
            if isinstance(entry, RecordedPacket):
                self._apply(entry)
            elif isinstance(entry, Truth):
                yield Checkpoint(truth(self._world), entry)
        if self._puppet:
            yield from self._puppet.finish()

    def _apply(self, entry: RecordedPacket) -> None:
        self.packets += 1
        decode = self.codec.from_shard if entry.incoming else self.codec.to_shard
        if packet := decode(entry.data):
            self._world.apply(packet, entry.time)
        if self._puppet:
            self._puppet.feed(entry)


class _Puppet:
    """The core's host. Of all the shard's answers it makes up only the echo of speech."""

    def __init__(self, recording: Recording, stack: Stack) -> None:
        self._core = Core(recording.version, self)
        self._codec = self._core.codec
        self._core.load(stack)
        self._core.go()
        self._now = self._wake = math.inf
        self._sent: list[Sent] = []

    def feed(self, entry: RecordedPacket) -> None:
        was_in_game = self._core.world.in_game
        (self._core.receive if entry.incoming else self._core.observe)(entry.data, entry.time)
        if self._core.world.in_game and not was_in_game:
            self._core.go()
        self._now = self._wake = entry.time

    def play_until(self, time: float) -> Iterator[Sent]:
        """Packets with the same time are one batch: the core thinks after the last of them."""
        end = min(time, self._now + LONGEST_GAP)
        while self._wake < end:
            yield from self._think()

    def finish(self) -> Iterator[Sent]:
        if self._wake == self._now != math.inf:
            yield from self._think()

    def _think(self) -> Iterator[Sent]:
        self._now = now = self._wake
        self._wake = max(self._core.think(now), now + 0.001)
        sent, self._sent = self._sent, []
        for each in sent:
            self._answer(each)
        yield from sent

    def _answer(self, sent: Sent) -> None:
        packet, me = self._codec.to_shard(sent.packet), self._core.world.me
        if isinstance(packet, Speak):
            echo = Said(packet.text, me.serial, me.name, packet.kind)
            self._core.receive(echo.encode(self._codec.version), self._now)
            self._wake = self._now + 0.001

    def send(self, packet: bytes, instinct: str) -> None:
        self._sent.append(Sent(self._now, instinct, packet))

    def step(self, direction: Direction, run: bool, instinct: str) -> None:
        """It is listed, and then times out: a refusal would be taken for a wall."""
        step = Step(direction, self._core.world.steps.next_sequence, run)
        self.send(step.encode(self._codec.version), instinct)

    def show(self, packet: bytes) -> None:
        pass

    def set_filter(self, filter: Filter) -> None:
        pass

    def clear_filter(self, name: str) -> None:
        pass
