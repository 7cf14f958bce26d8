"""Says who logs in next: a few at a time, and those who have dropped after a growing wait."""

import heapq
import itertools
import math
from collections.abc import Callable
from typing import Protocol

from uoplugin.errors import UserError
from uoplugin.hosts.headless.backoff import Backoff
from uoplugin.hosts.headless.errors import Banned, Refused, TurnedAway
from uoplugin.life.society import Society
from uoplugin.protocol.version import ClientVersion
from uoplugin.town.member import Member
from uoplugin.town.status import State

MOST_AT_ONCE = 8
MOST_REFUSALS = 3
"""In a row. With each, ServUO makes every login from this address wait longer."""


class Venue(Protocol):
    """Where a town plays."""

    version: ClientVersion

    def now(self) -> float: ...

    def log_in(self, member: Member) -> None:
        """It returns at once. Later, on the town's thread, it calls `enter` or `drop`."""


class Usher:
    """`replace` is offered a member who is banned, and says whether another will come."""

    def __init__(
        self, venue: Venue, society: Society, a_second: int, replace: Callable[[Member], bool]
    ) -> None:
        self._venue, self._society, self._replace = venue, society, replace
        self._gap, self._next_login = 1 / max(1, a_second), -math.inf
        self._queue: list[tuple[float, int, Member]] = []
        self._order = itertools.count()
        self._backoffs: dict[Member, Backoff] = {}
        self._entered_at: dict[Member, float] = {}
        self._under_way: set[Member] = set()
        self._refusals: list[Exception] = []
        self._has_worked = False

    def invite(self, member: Member, wait: float = 0.0) -> None:
        member.state = State.AWAY
        self._society.census.absent.add(member.persona.name)
        heapq.heappush(self._queue, (self._venue.now() + wait, next(self._order), member))

    def think(self, now: float) -> float:
        """Raises `UserError` if the shard will let nobody in."""
        is_hopeless = len(self._refusals) >= MOST_REFUSALS or not (self._queue or self._under_way)
        if self._refusals and is_hopeless and not self._has_worked:
            raise UserError(f"the shard lets none of the cast in: {self._refusals[0]}")
        # One goes ahead, so that a wrong password is not tried on eight accounts at once.
        while self._queue and len(self._under_way) < (MOST_AT_ONCE if self._has_worked else 1):
            if now < (due := max(self._queue[0][0], self._next_login)):
                return due
            self._begin(heapq.heappop(self._queue)[2], now)
        return now + self._gap if self._queue else math.inf

    def has_entered(self, member: Member) -> bool:
        return member in self._entered_at

    def entered(self, member: Member) -> None:
        self._end(member)
        if member not in self._entered_at:
            self._refusals.clear()
        self._entered_at[member], self._has_worked = self._venue.now(), True

    def dropped(self, member: Member, error: Exception) -> None:
        played = self._venue.now() - self._entered_at[member] if member.is_in else 0.0
        self._end(member)
        member.state, member.cause = State.AWAY, str(error)
        if isinstance(error, Banned) and self._replace(member):
            return
        is_over_a_limit = isinstance(error, TurnedAway) and not self.has_entered(member)
        if isinstance(error, Refused) or is_over_a_limit:
            member.state = State.REFUSED
            self._refusals.append(error)
        else:
            backoff = self._backoffs.setdefault(member, Backoff(random=self._society.random))
            self.invite(member, backoff.wait_after(played))

    def forget(self, member: Member) -> None:
        self._backoffs.pop(member, None)
        self._entered_at.pop(member, None)

    def _begin(self, member: Member, now: float) -> None:
        if len(self._refusals) >= MOST_REFUSALS and member not in self._entered_at:
            member.state = State.REFUSED
            member.cause = f"not tried, since the shard refused {MOST_REFUSALS} accounts in a row"
            return
        member.state, self._next_login = State.ENTERING, now + self._gap
        self._under_way.add(member)
        self._society.census.logins_under_way = len(self._under_way)
        self._venue.log_in(member)

    def _end(self, member: Member) -> None:
        self._under_way.discard(member)
        self._society.census.logins_under_way = len(self._under_way)
