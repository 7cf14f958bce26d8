"""A session as its mind and its remote have it: threads, real endpoints and the home on disk."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.home.settings import ModelSettings, Settings
from uoplugin.mind.mind import Mind, MindStatus
from uoplugin.mind.models.endpoint import Endpoint
from uoplugin.mind.models.ledger import ledger_of
from uoplugin.mind.models.meter import Meter
from uoplugin.mind.models.model import Model
from uoplugin.mind.models.wire import load_client_library
from uoplugin.mind.news import News
from uoplugin.mind.spent import Spent, leftovers
from uoplugin.mind.surroundings import Job
from uoplugin.mind.trials.rehearsal import rehearse
from uoplugin.reflexes.events import Command
from uoplugin.remote.finding import Finding
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb
from uoplugin.session.commands import obey
from uoplugin.session.reloader import Reloader
from uoplugin.session.standby import Standby

if TYPE_CHECKING:
    from uoplugin.session.session import Session


class Seat:
    """It starts and ends each mind, and outlasts it, as does what its meter has counted."""

    rehearse = staticmethod(rehearse)

    def __init__(self, session: "Session", reloader: Reloader) -> None:
        self.home, self.core, self.store = session.home, session.core, reloader.store
        self.meter = Meter(time.monotonic, ledger_of(session.home))
        self.mind: Mind | None = None
        """Only with a character in the game, and a model in the settings or an agent met."""
        self._session, self._reloader = session, reloader
        self._in_game = self._has_met_an_agent = False
        self._leftovers: list[Spent] = []
        self._put_away: list[threading.Event] = []
        # Two, since one mind is still being put away when the next takes its first turn.
        self._turns_thread, self._chores_thread = Standby("mind"), Standby("mind")
        self.muses_thread = Standby("muse")

    @property
    def stack_name(self) -> str:
        return self._session.stack_name

    @property
    def verbs(self) -> Mapping[str, Verb]:
        return self._reloader.extensions.in_force.verbs

    @property
    def game_files(self) -> Path | None:
        return self._reloader.game_files(self._session.settings)

    @property
    def settings(self) -> Settings:
        return self._session.settings

    def mind_status(self) -> MindStatus | None:
        return self.mind.status if self.mind else None

    def mind_for_an_agent(self) -> Mind | None:
        """From now on there is a mind at each login, which keeps the agent's orders and news."""
        self._has_met_an_agent = True
        if not self.mind:
            self._replace_mind()
        return self.mind

    def findings(self) -> list[Finding]:
        return self._session.findings()

    def obey(self, command: str) -> None:
        self._session.remote.notice(Command(command))
        obey(self._session, command)

    def announce(self, news: News) -> None:
        self.post(partial(self._session.remote.notice, news))

    def connect(self, settings: ModelSettings) -> Model:
        return Endpoint(settings, self.home)

    def reload(self) -> None:
        self._reloader.reload()

    def post(self, job: Job) -> None:
        self._session.post(job)

    def peek(self, job: Job) -> None:
        self._session.peek(job)

    def start(self, job: Job) -> None:
        self._chores_thread.start(job)

    def start_turn(self, job: Job) -> None:
        self._turns_thread.start(job)

    # For the session

    def enter(self, *, in_game: bool) -> None:
        self._in_game, self._leftovers = in_game, []
        self._replace_mind()

    def without_leftovers(self, name: str, stack: Stack) -> Stack:
        """They must not play before a mind has removed them, nor if there is none."""
        found = leftovers(stack, self.mind.written if self.mind else ())
        told = {each.errand.name for each in self._leftovers}
        self._leftovers = [Spent(name, each, is_leftover=True) for each in found]
        if not found:
            return stack
        if self.mind:
            self.mind.retire(self._leftovers)
        for errand in sorted({each.name for each in found} - told):
            self.core.tell(f"The mind's old one-off {errand} is dropped, so as not to repeat it.")
        kept = tuple(each for each in stack.instincts if each not in found)
        return replace(stack, instincts=kept)

    def follow_settings(self, old: Settings) -> None:
        limits, mind = self.core.model_limits, self.settings.any_mind
        limits.allow, limits.gold_an_hour = mind.allow, mind.gold_an_hour
        if self.settings.mind and not old.mind:
            self._warm_up()
        if mind != old.any_mind:
            self.core.wheel.let_go()
            if self.mind and self._wants_a_mind:
                self.mind.take_settings(mind)
            else:
                self._replace_mind()

    def close(self, deadline: float) -> None:
        """Waits for the last chores of the minds, until that time on `time.monotonic`."""
        for thread in (self._turns_thread, self._chores_thread, self.muses_thread):
            thread.close()
        for is_done in self._put_away:
            is_done.wait(deadline - time.monotonic())

    @property
    def _wants_a_mind(self) -> bool:
        return self._in_game and bool(self.settings.mind or self._has_met_an_agent)

    def _replace_mind(self) -> None:
        if self.mind:
            earlier = [each for each in self._put_away if not each.is_set()]
            self._put_away = [*earlier, self.mind.close()]
        self.mind = None
        if self._wants_a_mind:
            self.mind = Mind(self.settings.any_mind, self, self.core.now)
            self.mind.retire(self._leftovers)
            self._reloader.notebook = self.mind.notebook_file

    def _warm_up(self) -> None:
        """The import competes for the GIL: better at the login screen than in the first fight."""

        def load() -> None:
            with suppress(UserError):  # The first call reports it.
                load_client_library()

        self.start(load)
