"""A stand-in for the shim: the `Host` between a client, the shard and the core."""

import math
from collections.abc import Callable
from typing import Protocol

from uoplugin.game.geometry import Direction
from uoplugin.practice.client import Client
from uoplugin.practice.timeline import Timeline, Timer
from uoplugin.protocol.commands import COMMAND_FILTER
from uoplugin.protocol.filters import Filter
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.sieve import Sieve
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.host import Host

_SHORTEST_SLEEP = 0.001


class Plugin(Protocol):
    """A `Session`, or anything else that wraps a core."""

    @property
    def core(self) -> Core: ...

    def think(self, now: float) -> float: ...


class Shim:
    def __init__(
        self,
        timeline: Timeline,
        version: ClientVersion,
        to_shard: Callable[[bytes, str], None],
        start_plugin: Callable[[Host], Plugin],
        *,
        batched: bool,
    ) -> None:
        self.client = Client(timeline, version, self._from_client)
        self.shown: list[str] = []
        """The lines that the plugin has shown to the player."""
        self._timeline = timeline
        self._version = version
        self._to_shard = to_shard
        self._batched = batched
        self._sieve = Sieve()
        self._sieve.set(COMMAND_FILTER, timeline.now)
        self._alarm: Timer | None = None
        self._step: Timer | None = None
        self._stepping = False
        self.plugin = start_plugin(self)

    def from_shard(self, data: bytes) -> None:
        now = self._timeline.now
        hidden = self._sieve.hides_incoming(data, now)
        self.plugin.core.receive(data, now, hidden=hidden)
        if not hidden:
            self.client.handle(data)
        if self._batched:
            self.wake()
        else:
            self._think()

    def wake(self) -> None:
        """Has the plugin think, once all else that is due at this instant has happened."""
        self._set_alarm(self._timeline.now)

    # Host

    def send(self, packet: bytes, instinct: str) -> None:
        self._to_shard(packet, instinct)

    def step(self, direction: Direction, run: bool, instinct: str) -> None:
        if self._step:
            self._step.cancel()
        self._step = self._next_frame(lambda: self._take_step(direction, run, instinct))

    def show(self, packet: bytes) -> None:
        if isinstance(line := self.client.codec.from_shard(packet), Said):
            self.shown.append(line.text)
        self._next_frame(lambda: self.client.handle(packet))

    def set_filter(self, filter: Filter) -> None:
        self._sieve.set(filter, self._timeline.now)

    def clear_filter(self, name: str) -> None:
        self._sieve.clear(name)

    def _from_client(self, packet: Packet, by: str) -> None:
        data, now = packet.encode(self._version), self._timeline.now
        hidden = not self._stepping and self._sieve.hides_outgoing(data, now)
        self.plugin.core.observe(data, now, ours=self._stepping, hidden=hidden)
        if not hidden:
            self._to_shard(data, by)
        self.wake()

    def _take_step(self, direction: Direction, run: bool, instinct: str) -> None:
        self._stepping = True
        taken = self.client.step(direction, run, instinct)
        self._stepping = False
        self.client.open_door_ahead()
        if not taken:
            self.plugin.core.step_refused()
            self.wake()

    def _next_frame(self, action: Callable[[], None]) -> Timer:
        frame = self.client.frame
        frames = math.floor((self._timeline.now + _SHORTEST_SLEEP) / frame) + 1
        return self._timeline.at(frames * frame, action)

    def _think(self) -> None:
        now = self._timeline.now
        self._set_alarm(max(self.plugin.think(now), now + _SHORTEST_SLEEP))

    def _set_alarm(self, time: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._timeline.at(time, self._think) if time < math.inf else None
