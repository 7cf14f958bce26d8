"""Keeps the places, variables and persona of the character who is in the game, or was last."""

import time
from typing import TYPE_CHECKING, NamedTuple

from uoplugin.home.names import owner_of
from uoplugin.session.place_keeper import PlaceKeeper
from uoplugin.session.profile_keeper import ProfileKeeper
from uoplugin.world.places import Change, Places
from uoplugin.world.profile import Profile

if TYPE_CHECKING:
    from uoplugin.session.life_keeper import LifeKeeper, LifeThreads
    from uoplugin.session.session import Session


class _Character(NamedTuple):
    owner: str
    places: Places
    profile: Profile


class Keepers:
    """For the core's thread, though any may call `close`."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._character: _Character | None = None
        self._in_game = False
        self._files: tuple[PlaceKeeper | ProfileKeeper, ...] = ()
        self._latest: dict[str, tuple[PlaceKeeper, ProfileKeeper]] = {}
        """By character, for the sake of what they have yet to write."""
        self._life: LifeKeeper | None = None
        self._life_threads: LifeThreads | None = None

    def enter(self) -> None:
        world = self._session.core.world
        self._character = _Character(owner_of(world.me), world.places, world.profile)
        self._in_game = True
        self.open_files()

    def leave(self) -> None:
        """The files stay open, in case the home is deleted before the next login."""
        self._in_game = False

    def open_files(self) -> None:
        """In place of any that are open."""
        self._close_files()
        if not self._character:
            return
        session, (owner, places, profile) = self._session, self._character
        home, post = session.home, session.post
        earlier = self._latest.get(owner, (None, None))
        self._files = self._latest[owner] = (
            PlaceKeeper(home, owner, places, post, session.board.report, earlier[0]),
            ProfileKeeper(home, owner, profile, post, session.core.tell, earlier[1]),
        )

    def drop_places(self) -> None:
        """Or `open_files` would write those of one home into another's file."""
        if self._character:
            for landmark in list(places := self._character.places):
                places.apply(Change(landmark, present=False))

    def renew_persona(self) -> None:
        self.end_persona()
        self.follow_persona()

    def follow_persona(self) -> None:
        """The one that the settings name, if any, as its file has it now."""
        settings = self._session.settings
        if not (settings.persona and self._in_game):
            self.end_persona()
        elif self._life:
            self._life.follow(settings)
        else:
            # Few need its slow imports.
            from uoplugin.session.life_keeper import LifeKeeper, LifeThreads

            self._life_threads = self._life_threads or LifeThreads()
            self._life = LifeKeeper(self._session, self._life_threads, self.renew_persona)

    def end_persona(self) -> None:
        if self._life:
            self._life.close()
            self._life = self._session.core.life = None
            self._session.board.drop("persona")

    def look(self) -> None:
        """At the files, and tries again any write that has failed."""
        for keeper in self._files:
            keeper.look()
        if self._life:
            self._life.look()
        elif self._life_threads:
            self._life_threads.look()

    def close(self) -> None:
        self._character, self._in_game = None, False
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
