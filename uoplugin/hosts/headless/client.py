"""The `Host` that stands in for a client. It has no sockets: a `Driver` feeds it."""

import math
from collections import deque
from collections.abc import Callable

# On Windows before Python 3.13, `monotonic` moves in steps of 15.6 ms.
from time import perf_counter
from typing import Any, Generic, Protocol, TypeVar

from uoplugin.game.geometry import Direction
from uoplugin.hosts.core_thread import RETRY_AFTER
from uoplugin.hosts.headless.chores import Chores
from uoplugin.protocol.filters import Filter
from uoplugin.protocol.from_shard.items import Removed
from uoplugin.protocol.from_shard.login import Pong, TooltipRevision
from uoplugin.protocol.from_shard.mobiles import Damage, HealthBars, Hits, MobileMoved, MobileShown
from uoplugin.protocol.from_shard.player import StepAccepted
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.serials import is_mobile
from uoplugin.protocol.sieve import Sieve
from uoplugin.protocol.to_shard import Ping, Speak, Step
from uoplugin.protocol.version import ClientVersion
from uoplugin.protocol.wire import U32
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.legs import step_time

SILENCE = 60.0
"""Seconds that a ping may go unanswered. A shard that saves its world is silent for a while."""
PING_INTERVAL = 10.0
MOST_STEPS_AHEAD = 5
MOST_PUT_OFF = 256
LONGEST_HEARING = 0.002
"""Seconds of one think. The first of a cast to hear a line does much for all the others."""

_MOVED, _REMOVED, _PONG = (each.FORMS[0].id for each in (MobileMoved, Removed, Pong))
_SPEECH = frozenset(form.id for form in Said.FORMS)
_SOUND, _ANIMATIONS = 0x54, (0x6E, 0xE2)
_OF_A_CROWD = MobileMoved, MobileShown, Hits, HealthBars, Damage, TooltipRevision, StepAccepted
_BUSTLE = frozenset({_SOUND, *_ANIMATIONS, *(each.FORMS[0].id for each in _OF_A_CROWD)})
"""The ids of what comes all the time in a crowd."""


class Link(Protocol):
    """The way to a shard on which the character has logged in."""

    early: list[bytes]
    """What came during the login, for the core to catch up on."""

    def send(self, packet: bytes) -> None: ...
    def close(self) -> None: ...


class Driver(Protocol):
    """It passes the shard's packets to `Client.take`, and calls `Client.think` when that is due."""

    def wake(self, client: "Client[Any]") -> None:
        """Any thread may call it."""

    def unplug(self, client: "Client[Any]") -> None:
        """Its link is about to close."""


class Plugin(Protocol):
    """What thinks in the core's place, such as a session."""

    @property
    def core(self) -> Core: ...
    def think(self, now: float) -> float: ...


_Plugin = TypeVar("_Plugin", bound=Core | Plugin)


class Client(Generic[_Plugin]):
    """It outlives its connections. Any thread may call `wake`; the rest is for the driver's."""

    def __init__(
        self,
        version: ClientVersion,
        start_plugin: Callable[["Client[Any]"], _Plugin],
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        self.version = version
        self.connection: Link | None = None
        self.driver: Driver | None = None
        self.on_packet: Callable[[bytes], None] = lambda packet: None
        """Is given what a client would be: the packets that no filter has hidden."""
        self.on_fault: Callable[[Exception], None] = _raise
        """Is given what the plugin raises. If it returns, play goes on."""
        self.on_lost: Callable[[Exception], None] = _raise
        """Is told why the connection is over. If it returns, it must have called `leave`."""
        self.silence, self.ping_interval = SILENCE, PING_INTERVAL
        self.glance = 0.0
        """Seconds for which steps, others' wounds and the cast's talk may wait, outside a fight."""
        self.nap = 0.0
        """Seconds for which the driver may leave its mail unread while others walk past."""
        self._clock = clock
        self._sieve = Sieve()
        self._moves: dict[bytes, bytes] = {}
        """The latest step of each mobile, of those that a dormant character has not heeded."""
        self._put_off: deque[tuple[bytes, float]] = deque()
        """Until it thinks, so that a crowd's mail is soon read through, and any wound found."""
        self._me, self._is_fighting = U32.write(0), False
        self._step: tuple[Direction, bool] | None = None
        self._next_step = self._next_ping = -math.inf
        self._unanswered_since = math.inf
        self.plugin = start_plugin(self)
        self.core: Core = self.plugin if isinstance(self.plugin, Core) else self.plugin.core
        self._chores = Chores(self.core.world, self.core.codec)

    def enter(self, connection: Link) -> None:
        """Takes over a connection that has logged in."""
        self.connection, self._next_ping = connection, -math.inf
        self._chores = Chores(self.core.world, self.core.codec)
        self.take(connection.early)
        self._catch_up(self._clock())
        self._me = U32.write(self.core.world.me.serial)
        connection.early.clear()
        self.wake()

    def leave(self) -> None:
        """Hangs up."""
        if self.connection:
            self._catch_up(self._clock())
            if self.driver:
                self.driver.unplug(self)
            self.connection.close()
            self.connection = self._step = None
            self._unanswered_since = math.inf
            self.core.leave()

    def close(self) -> None:
        self.leave()
        self.driver = None

    def act(self, packet: Packet) -> None:
        """Does what a player would do by hand. Speech that starts with `@` is a command."""
        data, now = packet.encode(self.version), self._clock()
        self._catch_up(now)
        is_command = isinstance(packet, Speak) and packet.text.startswith("@")
        hidden = self._sieve.hides_outgoing(data, now) or is_command
        if not hidden:
            self.send(data)
        self.core.observe(data, now, hidden=hidden)
        self.wake()

    def wake(self) -> None:
        if driver := self.driver:
            driver.wake(self)

    # Host

    def send(self, packet: bytes, instinct: str = "") -> None:
        if self.connection:
            self.connection.send(packet)

    def step(self, direction: Direction, run: bool, instinct: str) -> None:
        self._step = direction, run

    def show(self, packet: bytes) -> None:
        self.on_packet(packet)

    def set_filter(self, filter: Filter) -> None:
        self._sieve.set(filter, self._clock())

    def clear_filter(self, name: str) -> None:
        self._sieve.clear(name)

    # For the driver

    @property
    def gives_up_at(self) -> float:
        """When the shard will have been silent for too long."""
        return self._unanswered_since + self.silence

    @property
    def has_unheeded_steps(self) -> bool:
        return bool(self._moves)

    def take(self, packets: list[bytes]) -> float:
        """Returns when to think about them. A wound comes before all that is merely due."""
        if not packets:
            return math.inf
        now, due, me = self._clock(), math.inf, self._me
        self._unanswered_since, at_leisure = math.inf, self._at_leisure(now)
        # The dormant give bustle no thought, but take in at once whatever might wake them.
        may_skim = self.core.dormant and at_leisure > now and not self._put_off
        may_put_off = self.glance and not self.core.dormant
        for packet in packets:
            id = packet[0]
            if id == _PONG or (id == _REMOVED and may_skim):
                pass
            elif id not in _BUSTLE and not (id in _SPEECH and self._is_fellows_talk(packet)):
                due = min(due, now)
            elif packet.startswith(me, 1) or packet.startswith(me, 3):  # with a length or not
                due = -math.inf
            elif not may_skim:
                due = min(due, at_leisure)
            elif id == _MOVED and ((walker := packet[1:5]) in self._moves or self._knows(walker)):
                self._moves[walker] = packet
                continue
            self._put_off.append((packet, now))
            if not may_put_off or len(self._put_off) > MOST_PUT_OFF:
                self._catch_up(now)
        if due == -math.inf:
            self._put_off = deque(sorted(self._put_off, key=lambda each: self._is_talk(each[0])))
        return min(due, at_leisure) if may_skim and self._chores.any_due else due

    def think(self) -> float:
        """Returns when to call it again. The reflexes come first, and then the chores."""
        now = self._clock()
        self._catch_up(now, hears_until=now + LONGEST_HEARING)
        try:
            due = self.plugin.think(now)
        except Exception as error:
            self.on_fault(error)
            due = now + RETRY_AFTER
        if self._put_off:
            due = now
        if self._step and now >= self._next_step:
            went = self._take_step(*self._step, now)
            due = min(due, self._next_step, self._at_leisure(now)) if went else now
        if not self.connection:
            return due
        for chore in self._chores.due():
            self.send(chore.encode(self.version))
        if now >= self._next_ping:
            self._next_ping = now + self.ping_interval
            self._unanswered_since = min(self._unanswered_since, now)
            self.send(Ping().encode(self.version))
        due = min(due, self._next_ping, self.gives_up_at)
        return min(due, self._next_step) if self._step else due

    def _at_leisure(self, now: float) -> float:
        return now if self._is_fighting else now + self.glance

    def _is_talk(self, packet: bytes) -> bool:
        """Whether it is speech, and neither the character's nor the shard's."""
        speaker = packet[3:7]
        return packet[0] in _SPEECH and speaker != self._me and is_mobile(int.from_bytes(speaker))

    def _is_fellows_talk(self, packet: bytes) -> bool:
        return int.from_bytes(packet[3:7]) in self.core.world.fellows and self._is_talk(packet)

    def _knows(self, walker: bytes) -> bool:
        return int.from_bytes(walker) in self.core.world.mobiles

    def _catch_up(self, now: float, hears_until: float = math.inf) -> None:
        if self._moves:
            moves, self._moves = self._moves, {}
            for packet in moves.values():
                self._receive(packet, now)
        while self._put_off:
            packet, came = self._put_off.popleft()
            self._receive(packet, came)
            if packet[0] in _SPEECH and self._clock() > hears_until and self._is_talk(packet):
                break
        self._is_fighting = bool(self.core.world.opponent)

    def _receive(self, packet: bytes, now: float) -> None:
        self._chores.notice(packet)
        hidden = self._sieve.hides_incoming(packet, now)
        try:
            self.core.receive(packet, now, hidden=hidden)
        except Exception as error:
            self.on_fault(error)
        if not hidden:
            self.on_packet(packet)

    def _take_step(self, direction: Direction, run: bool, now: float) -> bool:
        self._step, world = None, self.core.world
        if not self.connection or world.me.frozen or world.steps.pending >= MOST_STEPS_AHEAD:
            self.core.step_refused()
            return False
        self._next_step = now + step_time(world, direction, run)
        data = Step(direction, world.steps.next_sequence, run).encode(self.version)
        self.send(data)
        self.core.observe(data, now, ours=True)
        return True


def _raise(error: Exception) -> None:
    raise error
