"""Drives any number of clients over real sockets, on one thread."""

import contextlib
import math
import selectors
import socket
from collections import deque
from collections.abc import Callable, Sequence
from time import perf_counter, sleep
from typing import Any

from uoplugin.hosts.headless.agenda import Agenda
from uoplugin.hosts.headless.client import Client
from uoplugin.hosts.headless.connection import Connection, Lost

LONGEST_SLEEP = 0.25
"""Windows hears Ctrl-C only between sleeps."""
LONGEST_ROUND = 0.004
"""Seconds of thinking, after which the sockets are read again: a wound may be waiting."""
RESEND_AFTER = 0.05


class Pump:
    """A client thinks only if it has mail, is woken or is due. Any thread may wake and ring."""

    def __init__(self, gathering: float = 0.0) -> None:
        """With no work in hand, it lets mail gather for so many seconds, to read less often."""
        self._gathering, self._next_listen = gathering, -math.inf
        self._selector = selectors.DefaultSelector()
        self._bell, self._bell_rope = socket.socketpair()
        for end in self._bell, self._bell_rope:
            end.setblocking(False)
        self._selector.register(self._bell, selectors.EVENT_READ)
        self._is_asleep = self._was_rung = False
        self._woken: deque[Client[Any]] = deque()
        self._plugged: dict[Client[Any], Connection] = {}
        self._polled: Agenda[Client[Any]] = Agenda()
        """The dormant among passers-by are not listened to, but read at these times."""
        self._due: Agenda[Client[Any]] = Agenda()

    def wake(self, client: Client[Any]) -> None:
        self._woken.append(client)
        self.ring()

    def ring(self) -> None:
        """Ends the sleep of this `turn`, or of the next."""
        self._was_rung = True
        if self._is_asleep:
            with contextlib.suppress(OSError):  # It is ringing already, or closed.
                self._bell_rope.send(b"!")

    def unplug(self, client: Client[Any]) -> None:
        self._polled.strike_off(client)
        if connection := self._plugged.pop(client, None):
            self._selector.unregister(connection)

    def turn(self, until: float) -> None:
        """Sleeps until there is work or it is `until`, and does a few milliseconds of the work."""
        now, due = perf_counter(), self._due.soonest
        if now < min(due, self._next_listen):
            sleep(self._next_listen - now)
        began_reading = self._listen(min(until, due, self._polled.soonest))
        now = perf_counter()
        # With more mail than it can handle, reading must not leave no time for thinking.
        ends = now + max(LONGEST_ROUND, now - began_reading)
        self._poll(now, ends)
        for _ in range(len(self._woken)):
            self._due.put(self._woken.popleft(), now)
        while client := self._due.take(now):
            self.serve(client)
            if perf_counter() > ends:
                break

    def serve(self, client: Client[Any]) -> None:
        """Lets it think now."""
        self._due.strike_off(client)
        due, connection = client.think(), client.connection
        if isinstance(connection, Connection):
            self._plug(client, connection)
            if connection.has_unsent or perf_counter() >= client.gives_up_at:
                self._read(client, connection)
                due = min(due, perf_counter() + RESEND_AFTER)
            if perf_counter() >= client.gives_up_at:
                silent = f"has been silent for {client.silence:g} s"
                client.on_lost(Lost(connection.address, silent))
        self._due.put(client, max(due, perf_counter()))

    def close(self) -> None:
        for part in self._selector, self._bell, self._bell_rope:
            part.close()
        self._plugged.clear()
        self._polled = Agenda()

    def _plug(self, client: Client[Any], connection: Connection) -> None:
        if client not in self._plugged:
            self._polled.strike_off(client)
            self._selector.register(connection, selectors.EVENT_READ, client)
            self._plugged[client] = connection

    def _poll(self, now: float, ends: float) -> None:
        while perf_counter() < ends and (client := self._polled.take(now)):
            connection = client.connection
            assert isinstance(connection, Connection)
            self._read(client, connection)
            if client.connection is connection and client not in self._polled.times:
                self._plug(client, connection)

    def _listen(self, until: float) -> float:
        """Returns when its sleep ended."""
        self._is_asleep = True  # Set first, so that no ring falls between this and the sleep.
        patience = 0 if self._was_rung else max(0, min(until - perf_counter(), LONGEST_SLEEP))
        ready = self._selector.select(patience)
        self._is_asleep = self._was_rung = False
        woke = perf_counter()
        self._next_listen = woke + self._gathering
        for key, _ in ready:
            if key.data is None:
                self._bell.recv(4096)
            elif connection := self._plugged.get(key.data):
                self._read(key.data, connection)
                if self._due.times.get(key.data) == -math.inf:
                    self.serve(key.data)  # It cannot wait for the others' mail.
        return woke

    def _read(self, client: Client[Any], connection: Connection) -> None:
        try:
            packets = connection.receive()
        except Lost as lost:
            client.on_lost(lost)
            return
        self._due.put(client, client.take(packets))
        is_bystander = packets and client.nap and client.has_unheeded_steps
        if is_bystander and not connection.is_behind:
            self.unplug(client)  # More of them can gather, and be read in one go.
            self._polled.put(client, perf_counter() + client.nap)


def pump(
    clients: Sequence[Client[Any]], seconds: float, until: Callable[[], object] = lambda: False
) -> bool:
    """Plays for so long, or until the condition holds, and says whether it did. Raises `Lost`."""
    deadline = perf_counter() + seconds
    with contextlib.closing(Pump()) as driver:
        for client in clients:
            client.driver = driver
            driver.serve(client)
        while not until():
            if perf_counter() >= deadline:
                return False
            driver.turn(deadline)
    return True
