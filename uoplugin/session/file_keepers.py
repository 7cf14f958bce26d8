"""Keeps the places and variables of whichever character is in the game."""

import time
from typing import TYPE_CHECKING

from uoplugin.home.names import owner_of
from uoplugin.home.variables import ProfileKeeper
from uoplugin.session.place_keeper import PlaceKeeper

if TYPE_CHECKING:
    from uoplugin.session.session import Session


class FileKeepers:
    """For the core's thread."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._open: tuple[PlaceKeeper | ProfileKeeper, ...] = ()
        self._latest: dict[str, tuple[PlaceKeeper, ProfileKeeper]] = {}
        """By character, for the sake of what they have yet to write."""

    def open(self) -> None:
        session, world = self._session, self._session.core.world
        home, owner, post = session.home, owner_of(world.me), session.post
        places, profile = self._latest.get(owner, (None, None))
        self._open = self._latest[owner] = (
            PlaceKeeper(home, owner, world.places, post, session.board.report, places),
            ProfileKeeper(home, owner, world.profile, post, session.core.tell, profile),
        )

    def retry(self) -> None:
        for keeper in self._open:
            keeper.retry()

    def close(self) -> None:
        closing, self._open = self._open, ()
        for keeper in closing:
            keeper.close()

    def await_last_writes(self, deadline: float) -> None:
        """Until that time on `time.monotonic`."""
        for keepers in list(self._latest.values()):
            for keeper in keepers:
                keeper.await_last_writes(deadline - time.monotonic())
