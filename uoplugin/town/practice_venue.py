"""A town on the practice shard, with no sockets and on simulated time."""

import math
from functools import partial
from typing import Any

from uoplugin.game.geometry import Place
from uoplugin.hosts.headless.client import Client
from uoplugin.practice import grounds
from uoplugin.practice.shard import login
from uoplugin.practice.shard.realm import Character
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.shard.species import Build
from uoplugin.practice.timeline import Timer
from uoplugin.protocol.version import LATEST
from uoplugin.town.member import Member

LAG = 0.01
"""Seconds each way."""


class PracticeVenue:
    """A new character stands in the middle of its town, with its persona's body."""

    version = LATEST

    def __init__(self, shard: Shard) -> None:
        self.characters: dict[str, Character] = {}
        """By the persona's name."""
        self._shard, self._timeline = shard, shard.realm.timeline

    def now(self) -> float:
        return self._timeline.now

    def log_in(self, member: Member) -> None:
        self._timeline.after(LAG, partial(self._enter, member))

    def _enter(self, member: Member) -> None:
        name = member.persona.name
        if name not in self.characters:
            me = self.characters[name] = self._shard.connect(Build(name), LATEST, lambda _: None)
            grounds.outfit(self._shard.realm, me)
            me.place, me.body = Place(*member.town.centre[:2]), member.persona.body
            me.is_staff = bool(member.life.office)
        member.enter(_Wire(self._shard, self.characters[name], member.client))


class _Wire:
    """One client's `Link` and `Driver`."""

    def __init__(self, shard: Shard, me: Character, client: Client[Any]) -> None:
        self.early: list[bytes] = []
        self._shard, self._me, self._client = shard, me, client
        self._timeline = shard.realm.timeline
        self._mail: list[bytes] = []
        self._due, self._alarm = math.inf, Timer(None)
        me.deliver = self.early.append
        login.enter(shard.realm, me)
        me.deliver, client.driver = self._deliver, self
        client.silence = math.inf  # Only the served shard answers pings.

    def send(self, packet: bytes) -> None:
        self._timeline.after(LAG, partial(self._shard.receive, self._me, packet))

    def close(self) -> None:
        login.leave(self._shard.realm, self._me)

    def wake(self, client: Client[Any]) -> None:
        self._schedule(self._timeline.now)

    def unplug(self, client: Client[Any]) -> None:
        client.driver = None
        self._alarm.cancel()

    def _deliver(self, packet: bytes) -> None:
        if not self._mail:
            self._timeline.after(LAG, self._hand_over)
        self._mail.append(packet)

    def _hand_over(self) -> None:
        mail, self._mail = self._mail, []
        if self._client.driver is self:
            self._schedule(self._client.take(mail))

    def _schedule(self, due: float) -> None:
        if due < self._due:
            self._alarm.cancel()
            self._due, self._alarm = due, self._timeline.at(due, self._think)

    def _think(self) -> None:
        self._due = math.inf
        # Time must pass, or a core that is always due would stop the clock.
        self._schedule(max(self._client.think(), self._timeline.now + 0.001))
