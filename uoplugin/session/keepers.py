"""Keeps the places, variables and persona of whichever character is in the game."""

import time
from typing import TYPE_CHECKING

from uoplugin.home.names import owner_of
from uoplugin.session.place_keeper import PlaceKeeper
from uoplugin.session.profile_keeper import ProfileKeeper
from uoplugin.world.places import Change

if TYPE_CHECKING:
    from uoplugin.session.life_keeper import LifeKeeper, LifeThreads
    from uoplugin.session.session import Session


class Keepers:
    """For the core's thread, though any may call `close`."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._files: tuple[PlaceKeeper | ProfileKeeper, ...] = ()
        self._latest: dict[str, tuple[PlaceKeeper, ProfileKeeper]] = {}
        """By character, for the sake of what they have yet to write."""
        self._life: LifeKeeper | None = None
        self._life_threads: LifeThreads | None = None

    def open_files(self, *, in_game: bool) -> None:
        """In place of any that are open."""
        self._close_files()
        if not in_game:
            return
        session, world = self._session, self._session.core.world
        home, owner, post = session.home, owner_of(world.me), session.post
        places, profile = self._latest.get(owner, (None, None))
        self._files = self._latest[owner] = (
            PlaceKeeper(home, owner, world.places, post, session.board.report, places),
            ProfileKeeper(home, owner, world.profile, post, session.core.tell, profile),
        )

    def drop_places(self) -> None:
        """Or `open_files` would write those of one home into another's file."""
        places = self._session.core.world.places
        for landmark in list(places):
            places.apply(Change(landmark, present=False))

    def follow_persona(self) -> None:
        """The one that the settings name, if any, as its file has it now."""
        settings = self._session.settings
        if not (settings.persona and self._files):
            self.end_persona()
        elif self._life:
            self._life.follow(settings)
        else:
            # Few need its slow imports.
            from uoplugin.session.life_keeper import LifeKeeper, LifeThreads

            self._life_threads = self._life_threads or LifeThreads()
            self._life = LifeKeeper(self._session, self._life_threads)

    def end_persona(self) -> None:
        if self._life:
            self._life.close()
            self._life = self._session.core.life = None
            self._session.board.drop("persona")

    def retry(self) -> None:
        """Any write that has failed."""
        for keeper in self._files:
            keeper.retry()
        if self._life:
            self._life.look()

    def close(self) -> None:
        self._close_files()
        if life := self._life:
            life.close()

    def await_last_writes(self, deadline: float) -> None:
        """Until that time on `time.monotonic`."""
        for keepers in list(self._latest.values()):
            for keeper in keepers:
                keeper.await_last_writes(deadline - time.monotonic())
        if self._life_threads:
            self._life_threads.close(deadline)

    def _close_files(self) -> None:
        closing, self._files = self._files, ()
        for keeper in closing:
            keeper.close()
