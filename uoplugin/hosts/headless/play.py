"""A whole session with no client: from login, through lost connections, to logout."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from time import perf_counter

from uoplugin.home.folders import Home
from uoplugin.hosts.core_thread import FaultLog
from uoplugin.hosts.headless.backoff import Backoff
from uoplugin.hosts.headless.client import Client
from uoplugin.hosts.headless.connection import Connection, Lost, Tap, log_in
from uoplugin.hosts.headless.errors import Unavailable
from uoplugin.hosts.headless.login import Login
from uoplugin.hosts.headless.narration import narrate, notice
from uoplugin.hosts.headless.pump import pump
from uoplugin.protocol.to_shard import LogoutRequest
from uoplugin.reflexes.channels import PLAYER
from uoplugin.reflexes.events import Event
from uoplugin.session.session import Session
from uoplugin.world.events import Entered

CLEAN_UP_PATIENCE, LOGOUT_PATIENCE = 3.0, 1.0


class Play:
    """Any thread, or a signal's handler, may call `quit`."""

    def __init__(
        self,
        home: Home,
        login: Login,
        show: Callable[[str], None],
        *,
        stack: str = "",
        trace: bool = False,
        tap: Tap | None = None,
    ) -> None:
        self.client = Client(
            login.version, lambda host: Session(home, login.version, host, host.wake)
        )
        self.has_entered = False
        self.attend: Callable[[], None] = lambda: None
        """Is called after each round of thinking, from the first login on."""
        self._session, self._core = self.client.plugin, self.client.core
        self._login, self._show, self._trace, self._tap = login, show, trace, tap
        self._quitting = self._is_new = False
        self._session.on_event = self._on_event
        self._session.login_stack = stack
        self.client.on_fault = FaultLog(self._core.tell).report

    def run(self, backoff: Backoff | None) -> None:
        """Returns after `quit`. With no `backoff`, or at the first login, any failure is raised."""
        self._core.go()
        try:
            while not self._quitting:
                self._play_once(backoff)
            self._log_out()
        finally:
            self.client.close()
            self._session.close()

    def quit(self) -> None:
        self._quitting = True
        self.client.wake()

    def _play_once(self, backoff: Backoff | None) -> None:
        began = math.inf
        try:
            self._log_in()
            began = perf_counter()
            self._pump(math.inf)
        except Unavailable as error:
            if not (backoff and self.has_entered):
                raise
            self._leave()
            wait = backoff.wait_after(perf_counter() - began)
            self._core.tell(f"Not connected: {error}. Trying again in {wait:.0f} s.")
            self._pump(wait)

    def _log_in(self) -> None:
        """On a thread, so that commands and signals are heard meanwhile."""
        attempt: Future[Connection] = Future()

        def work() -> None:
            try:
                attempt.set_result(log_in(self._login, tap=self._tap))
            except Exception as error:
                attempt.set_exception(error)
            self.client.wake()

        threading.Thread(target=work, name="uoplugin login", daemon=True).start()
        self._pump(math.inf, attempt.done)
        if self._quitting:
            return
        connection = attempt.result()
        self._login = replace(self._login, character=connection.character, create=None)
        self._is_new = connection.is_new
        self.has_entered = True
        self._core.tell(f"Logged in at {self._login.address} as {connection.character}.")
        self._core.stack = None  # Nothing plays until the character's own has loaded.
        self.client.enter(connection)

    def _leave(self) -> None:
        """The next login takes up the same stack, and plays unless play was or is then stopped."""
        was_playing = self._core.playing
        if self._core.world.in_game and self._core.stack:
            self._session.login_stack = self._session.stack_name
        self.client.leave()
        if was_playing:
            self._core.go()

    def _log_out(self) -> None:
        if not self.client.connection:
            return
        world, clients = self._core.world, [self.client]
        self._session.stop()
        try:
            pump(
                clients,
                CLEAN_UP_PATIENCE,
                lambda: {*self._core.status().holders.values()} <= {PLAYER},
            )
            self.client.send(LogoutRequest().encode(self.client.version))
            pump(clients, LOGOUT_PATIENCE, lambda: not world.in_game)
        except Lost:
            pass
        self._core.tell("Logged out.")

    def _pump(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        def is_over() -> bool:
            if self.has_entered:
                self.attend()
            return self._quitting or until()

        pump([self.client], seconds, is_over)

    def _take_given_name(self) -> None:
        """ServUO makes the character even if it dislikes the name, and calls it something else."""
        asked, given = self._login.character, self._core.world.me.name
        self._login, self._is_new = replace(self._login, character=given), False
        if given.casefold() != asked.casefold():
            self._show(notice(f"The shard has named the character {given}, not {asked}."))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Entered) and self._is_new:
            self._take_given_name()
        if isinstance(event, Entered) and not self._core.playing:
            self._session.stop()  # whatever `autostart` says
        for line in narrate(event, self._core.world, trace=self._trace):
            self._show(line)
