"""Keeps our target cursors from the client, and the player's from us."""

import math
from functools import cache

from uoplugin.protocol.filters import Filter, Pattern
from uoplugin.protocol.from_shard.dialogs import WITHDRAWN, TargetRequest
from uoplugin.protocol.to_shard import DoubleClick
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes.host import Host
from uoplugin.reflexes.requests import MAY_BRING_A_CURSOR, Request, Requests
from uoplugin.world.things import Cursor, Line
from uoplugin.world.world import World

CLAIM = "cursor claim"
MUTE = "answer to our cursor"
CLAIM_MARGIN = 3.0
MUTE_LIFETIME = 30.0
# There may be nobody at the keyboard to answer a cursor that the shard has sent of its own accord.
UNASKED_KEPT = 30.0
SHOWN_AFTER = 0.5
"""A script that has not answered its cursor by now may be leaving it for the player."""

_ANY_CURSOR = tuple(Pattern.of(f"6c .. ........ {intent:02x}") for intent in range(WITHDRAWN))
_PLAYERS_REQUESTS = tuple(pattern for kind in MAY_BRING_A_CURSOR for pattern in kind.patterns())


class Cursors:
    def __init__(
        self, world: World, requests: Requests, host: Host, version: ClientVersion
    ) -> None:
        self.displaced: DoubleClick | None = None
        """What the player used for a cursor that the end of our cast then replaced."""
        self.players_until = math.inf
        """For how long the open cursor keeps the hands, unless it is ours."""
        self._world = world
        self._requests = requests
        self._host = host
        self._version = version
        self._owner: Request | None = None
        self._ours: Cursor | None = None
        self._claimed_for: Request | None = None
        self._on_screen: Cursor | None = None
        self._shared: Cursor | None = None
        """Ours, and on the screen for the player to answer."""
        self._shared_at = math.inf
        self._owed: bytes | None = None
        """The player's cursor, which our claim has hidden. The same burst may withdraw it."""

    @property
    def ours_is_open(self) -> bool:
        return self._ours is not None and self._world.dialogs.cursor is self._ours

    @property
    def is_unwanted(self) -> bool:
        """Whether our cursor is open, and no step is going to answer it."""
        ours = self._requests.ours
        is_awaited = ours is not None and self._owner in (ours, ours.earlier) and not ours.given_up
        return self.ours_is_open and not is_awaited

    @property
    def asked_for_by(self) -> Request | None:
        """What brought the open cursor, if that is known."""
        return self._owner if self._world.cursor else None

    @property
    def players_is_open(self) -> bool:
        cursor = self._world.dialogs.cursor
        return cursor is not None and cursor is not self._ours

    def arrived(
        self, data: bytes, now: float, *, hidden: bool, replaces: Cursor | None
    ) -> Request | None:
        """The world has just taken in a cursor or its withdrawal. Gives what asked for it."""
        cursor, previous = self._world.cursor, self._owner if replaces else None
        self._owed = None
        if previous:
            previous.lost = True
        self._owner = self._requests.owner_of(cursor, now) if cursor else None
        if self._owner:
            self._owner.cursor = cursor
        if hidden:
            self._claimed_for = None
        if cursor and self._owner and (self._owner is self._requests.ours or self._owner.given_up):
            if previous and replaces is not self._ours and isinstance(previous.packet, DoubleClick):
                self.displaced = previous.packet
            self._ours = cursor
            self._shared_at = now + SHOWN_AFTER if self._owner.shared else math.inf
            if not hidden:
                self._mute(cursor)
            return self._owner
        self._on_screen = None
        if not hidden:
            self._shared = None
        is_unasked = self._owner is None and self._requests.is_unasked(now)
        self.players_until = now + UNASKED_KEPT if is_unasked else math.inf
        if cursor and self._ours:
            self._ours = None
            self._host.clear_filter(MUTE)
        self._owed = data if hidden else None
        return self._owner

    def hear(self, line: Line) -> None:
        """A refusal of the player's use shows that the cursor which came before it is ours."""
        cursor, owner = self._world.cursor, self._owner
        if cursor and owner and (ours := self._requests.reclaim(owner, line)):
            self._owner, self._ours, self._shared_at = ours, cursor, math.inf
            if not self._owed:
                self._mute(cursor)
            self._owed = None

    def share(self, now: float) -> float:
        """Shows the player a cursor that its step has left open, or says when it will."""
        cursor = self._ours if self.ours_is_open and not self.is_unwanted else None
        if self._shared and self._shared is not cursor:
            if not self.players_is_open:
                self._mute(self._shared)
            self._shared = None
        if cursor and now >= self._shared_at:
            self._shared, self._shared_at, self._on_screen = cursor, math.inf, None
            self._host.clear_filter(MUTE)
            shown = TargetRequest(cursor.id, cursor.intent, cursor.allows_ground)
            self._host.show(shown.encode(self._version))
        return self._shared_at if cursor else math.inf

    def player_answered(self) -> bool:
        """That has taken any cursor off the screen. Says whether it was ours."""
        shared, self._shared = self._shared, None
        return shared is not None

    def claim_voided(self) -> None:
        """The player sent something on which the host drops the claim."""
        if self._claimed_for:
            self._host.clear_filter(CLAIM)
            self._claimed_for = None

    def tend(self) -> None:
        """Brings the host's filters and the client's screen in line with the requests."""
        if self._owed:
            self._host.show(self._owed)
            self._owed = None
        requests = self._requests
        ours = requests.ours
        is_awaited = ours and ours.wants_cursor and ours.unanswered
        awaited = ours if is_awaited and not (requests.players or self.players_is_open) else None
        if awaited and awaited is not self._claimed_for:
            self._host.set_filter(_claim(awaited.delay))
        elif self._claimed_for and not awaited:
            self._host.clear_filter(CLAIM)
        self._claimed_for = awaited
        if self._on_screen and not self._players_is_due():
            self._host.show(TargetRequest(self._on_screen.id, WITHDRAWN).encode(self._version))
            self._on_screen = None

    def _players_is_due(self) -> bool:
        """If so, a withdrawal could cross their cursor and close the wrong one."""
        players = self._requests.players
        return bool(self.displaced) or any(not each.is_cast or each.accepted for each in players)

    def _mute(self, cursor: Cursor) -> None:
        """Our cursor got through to the client. Neither a click nor a cancel may come of it."""
        answer = Pattern.of(f"6c .. {cursor.id:08x}")
        self._host.set_filter(Filter(MUTE, False, (answer,), once=True, lifetime=MUTE_LIFETIME))
        self._on_screen = cursor


@cache
def _claim(delay: float) -> Filter:
    """The same object each time, so that a host need prepare it only once."""
    return Filter(CLAIM, True, _ANY_CURSOR, True, delay + CLAIM_MARGIN, _PLAYERS_REQUESTS)
