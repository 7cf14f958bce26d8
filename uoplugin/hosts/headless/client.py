"""The `Host` that stands in for a client, and the loop that drives any number of them."""

import contextlib
import math
import select
import socket
from collections.abc import Callable, Sequence

# On Windows before Python 3.13, `monotonic` moves in steps of 15.6 ms.
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from uoplugin.game.geometry import Direction
from uoplugin.hosts.core_thread import RETRY_AFTER
from uoplugin.hosts.headless.chores import Chores
from uoplugin.hosts.headless.connection import Connection, Lost
from uoplugin.protocol.filters import Filter
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.sieve import Sieve
from uoplugin.protocol.to_shard import Ping, Speak, Step
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.legs import step_time

if TYPE_CHECKING:
    from uoplugin.session.session import Session

SILENCE = 60.0
"""Seconds that a ping may go unanswered. A shard that saves its world is silent for a while."""
MOST_STEPS_AHEAD = 5
LONGEST_SLEEP = 0.25
"""Windows hears Ctrl-C only between sleeps."""

_Plugin = TypeVar("_Plugin", bound="Core | Session")


class Client(Generic[_Plugin]):
    """It outlives its connections. Any thread may call `wake`; the rest is for the pump's."""

    def __init__(
        self,
        version: ClientVersion,
        start_plugin: Callable[["Client[Any]"], _Plugin],
    ) -> None:
        self.version = version
        self.connection: Connection | None = None
        self.on_packet: Callable[[bytes], None] = lambda packet: None
        """Is given what a client would be: the packets that no filter has hidden."""
        self.on_fault: Callable[[Exception], None] = _raise
        """Is given what the plugin raises. If it returns, play goes on."""
        self.silence = SILENCE
        self._sieve = Sieve()
        self._bell, self._bell_rope = socket.socketpair()
        for end in self._bell, self._bell_rope:
            end.setblocking(False)
        self._step: tuple[Direction, bool] | None = None
        self._next_step = -math.inf
        self._unanswered_since = math.inf
        self.plugin = start_plugin(self)
        self.core: Core = self.plugin if isinstance(self.plugin, Core) else self.plugin.core
        self._chores = Chores(self.core.world, version)

    def enter(self, connection: Connection) -> None:
        """Takes over a connection that has logged in."""
        self.connection = connection
        self._chores = Chores(self.core.world, self.version)
        self._take(connection.early)
        connection.early.clear()

    def leave(self) -> None:
        """Hangs up."""
        if self.connection:
            self.connection.close()
            self.connection = self._step = None
            self.core.leave()

    def close(self) -> None:
        self.leave()
        self._bell.close()
        self._bell_rope.close()

    def act(self, packet: Packet) -> None:
        """Does what a player would do by hand. Speech that starts with `@` is a command."""
        data, now = packet.encode(self.version), perf_counter()
        is_command = isinstance(packet, Speak) and packet.text.startswith("@")
        hidden = self._sieve.hides_outgoing(data, now) or is_command
        if not hidden:
            self.send(data)
        self.core.observe(data, now, hidden=hidden)

    def wake(self) -> None:
        with contextlib.suppress(OSError):  # It is ringing already, or closed.
            self._bell_rope.send(b"!")

    # Host

    def send(self, packet: bytes, instinct: str = "") -> None:
        if self.connection:
            self.connection.send(packet)

    def step(self, direction: Direction, run: bool, instinct: str) -> None:
        self._step = direction, run

    def show(self, packet: bytes) -> None:
        self.on_packet(packet)

    def set_filter(self, filter: Filter) -> None:
        self._sieve.set(filter, perf_counter())

    def clear_filter(self, name: str) -> None:
        self._sieve.clear(name)

    # For the pump

    def sources(self) -> list[socket.socket | Connection]:
        return [self._bell, self.connection] if self.connection else [self._bell]

    def listen(self, ready: Sequence[object]) -> None:
        """Raises `Lost`."""
        if self._bell in ready:
            self._bell.recv(4096)
        if not (connection := self.connection):
            return
        if connection in ready or connection.has_unsent:
            self._take(connection.receive())
        if perf_counter() > self._unanswered_since + self.silence:
            raise Lost(connection.address, f"has been silent for {self.silence:g} s")

    def think(self) -> float:
        """Returns when to call it again. The reflexes come first, and then the chores."""
        now = perf_counter()
        try:
            due = self.plugin.think(now)
        except Exception as error:
            self.on_fault(error)
            due = now + RETRY_AFTER
        if self._step and now >= self._next_step:
            self._take_step(*self._step, now)
            due = now
        for chore in self._chores.due(now):
            self.send(chore.encode(self.version))
            if isinstance(chore, Ping):
                self._unanswered_since = min(self._unanswered_since, now)
        return min(due, self._next_step) if self._step else due

    def _take(self, packets: list[bytes]) -> None:
        now = perf_counter()
        for packet in packets:
            self._unanswered_since = math.inf
            self._chores.notice(packet)
            hidden = self._sieve.hides_incoming(packet, now)
            try:
                self.core.receive(packet, now, hidden=hidden)
            except Exception as error:
                self.on_fault(error)
            if not hidden:
                self.on_packet(packet)

    def _take_step(self, direction: Direction, run: bool, now: float) -> None:
        self._step, world = None, self.core.world
        if not self.connection or world.me.frozen or world.steps.pending >= MOST_STEPS_AHEAD:
            self.core.step_refused()
            return
        self._next_step = now + step_time(world, direction, run)
        data = Step(direction, world.steps.next_sequence, run).encode(self.version)
        self.send(data)
        self.core.observe(data, now, ours=True)


def _raise(error: Exception) -> None:
    raise error


def pump(
    clients: Sequence[Client[Any]], seconds: float, until: Callable[[], object] = lambda: False
) -> bool:
    """Plays for so long, or until the condition holds, and says whether it did. Raises `Lost`."""
    deadline = perf_counter() + seconds
    while True:
        due = min([client.think() for client in clients])
        if until():
            return True
        now = perf_counter()
        if now >= deadline:
            return False
        sources = [source for client in clients for source in client.sources()]
        sleep = max(0.0, min(due - now, deadline - now, LONGEST_SLEEP))
        ready, _, _ = select.select(sources, [], [], sleep)
        for client in clients:
            client.listen(ready)
