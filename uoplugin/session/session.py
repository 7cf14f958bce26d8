"""One client's life: a core, joined to the home, the hooks and the mind."""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from uoplugin.extensions.listeners import Listeners
from uoplugin.game.clilocs import Clilocs
from uoplugin.home.folders import Home
from uoplugin.home.settings import ApiSettings, Settings
from uoplugin.mind.mind import Mind
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Command, Event, Signal, StackWanted, VerbCrashed
from uoplugin.reflexes.host import Host
from uoplugin.reflexes.rules_of_play import forbids_instincts
from uoplugin.remote.finding import Finding
from uoplugin.remote.remote import Remote
from uoplugin.rules.stack import Stack
from uoplugin.session.board import Board
from uoplugin.session.checks import check_packets
from uoplugin.session.chooser import Chooser
from uoplugin.session.commands import FORBIDDEN, obey
from uoplugin.session.home_keeper import HomeFate
from uoplugin.session.keepers import Keepers
from uoplugin.session.loggers import unlocked_logger
from uoplugin.session.recorders import Recorders
from uoplugin.session.reloader import Reloader
from uoplugin.session.screen import Display, Screen
from uoplugin.session.seat import Seat
from uoplugin.session.updates import (
    PersonaSaved,
    StackLoaded,
    StacksListed,
    SwitchRefused,
    Undone,
    Update,
)
from uoplugin.session.web_keeper import OFF, WebKeeper
from uoplugin.terrain.atlas import Atlas
from uoplugin.world.events import Entered, Hurt, Left

log = unlocked_logger(__name__)

# However much is posted, the core gets its turn after this many.
MOST_JOBS_AT_ONCE = 100
LOOK_EVERY = 2.0
"""At the home, and at writes that have failed. In the game, packets wake it often enough."""
CLOSING_PATIENCE = 1.8
"""Seconds in all. A client ends the process sooner, so the writers work side by side."""


class Session:
    """Any thread may call `post`, `peek` and `close`. The rest is for the core's thread.

    `wake` is called from any thread, and must make the host call `think` soon.
    """

    def __init__(
        self,
        home: Home,
        version: ClientVersion,
        host: Host,
        wake: Callable[[], None],
        *,
        game_files: Path | None = None,
        display: Display | None = None,
    ) -> None:
        self.home = home
        self.core = Core(version, host, self._on_event)
        self.board = Board(self.core.tell)
        self.settings = Settings()
        self.on_event: Callable[[Event], None] = lambda event: None
        """For a host that has no screen."""
        self.login_stack = ""
        """The stack for the next login, in place of the settings'."""
        self.url = ""
        """The dashboard's address, while the server is up."""
        self._api_anyway: ApiSettings | None = None
        self.wake = wake
        self._jobs: deque[Callable[[], object]] = deque()
        self._peeks: deque[Callable[[], object]] = deque()
        self._closed = False
        self._character = ""
        self._greeted = self._may_autostart = False
        self._unseen_fate: HomeFate | None = None
        """A client shows nothing between logins."""
        self._next_look = -math.inf
        self._keepers = Keepers(self)
        self._reloader = Reloader(home, game_files, lambda new: self.post(partial(self._take, new)))
        self._chooser = Chooser(self.core, self.board, self._reloader)
        self._listeners = Listeners(self._reloader.extensions, self._tell_soon, self._signal_soon)
        self.recorders = Recorders(self)
        self.seat = Seat(self, self._reloader)
        self.remote = Remote(self.seat)
        self._web = WebKeeper(self.remote, lambda *news: self.post(partial(self._take_url, *news)))
        self.board.report(OFF)
        self.screen = Screen(self, display) if display else None
        """Only inside a client."""
        self._reloader.start()
        self._run_jobs()

    @property
    def stack_name(self) -> str:
        return self._chooser.name

    @property
    def mind(self) -> Mind | None:
        return self.seat.mind

    def think(self, now: float) -> float:
        """Runs what was posted, the core, and one peek. Returns when to call it again."""
        if self._jobs:
            self.core.now = now
            self._run_jobs()
        peek = self._peeks.popleft() if self._peeks else None
        try:
            wanted = self.core.think(now, for_a_peek=peek is not None)
        finally:
            if peek:
                self._run(peek)
        self._listeners.hand_over()
        holders = self.core.holders()
        wanted = min(wanted, self.recorders.think(now, holders))
        if mind := self.mind:
            wanted = min(wanted, mind.think(now))
        if self.screen:
            wanted = min(wanted, self.screen.think(now, holders))
        if now >= self._next_look:
            self._look(now)
        if not self._character:
            wanted = min(wanted, self._next_look)
        if self.url:
            self.remote.follow_channels(holders)
        return now if self._jobs or self._peeks else wanted

    def post(self, job: Callable[[], object]) -> None:
        """Has the job run on the core's thread."""
        if not self._closed:
            self._jobs.append(job)
            self.wake()

    def peek(self, job: Callable[[], object]) -> None:
        """`post` for a job that only reads. No condition is evaluated again on its account."""
        if not self._closed:
            self._peeks.append(job)
            self.wake()

    def serve(self, port: int = ApiSettings.port) -> Future[str]:
        """Keeps the server on: at this port, unless the settings give one.

        The result is its address, or a `UserError` that the player is told as well.
        """
        self._api_anyway = ApiSettings(port=port)
        return self._keep_serving()

    def stop(self) -> None:
        self._may_autostart = False
        self.core.stop()

    def switch_stack(self, name: str) -> None:
        self._chooser.follow_player(name)

    def list_stacks(self) -> None:
        self._reloader.list_stacks()

    def undo(self) -> None:
        self._reloader.undo()

    def findings(self) -> list[Finding]:
        """The state of every part but the model."""
        findings = [*self.board.findings, check_packets(self.core.codec)]
        if forbids_instincts(self.core.world):
            findings.append(Finding("play", False, FORBIDDEN))
        if missed := self._listeners.dropped:
            findings.append(Finding("hooks", False, f"too slow, they missed {missed} events"))
        return findings

    def close(self) -> None:
        """It waits only for the server, and for what is yet to be written."""
        deadline = time.monotonic() + CLOSING_PATIENCE
        self._closed = True
        self._jobs.clear()
        self._peeks.clear()
        self.remote.close()
        self._listeners.close()
        self._reloader.close()
        self._keepers.close()
        self.seat.enter(in_game=False)
        self.recorders.close()
        self._web.close()
        self.seat.close(deadline)
        self._keepers.await_last_writes(deadline)

    def _look(self, now: float) -> None:
        self._next_look = now + LOOK_EVERY
        self._reloader.look()
        self._keepers.look()
        self._web.retry()
        if mind := self.mind:
            mind.retry()

    def _run_jobs(self) -> None:
        for _ in range(MOST_JOBS_AT_ONCE):
            try:
                job = self._jobs.popleft()
            except IndexError:
                return
            self.core.world.stir()
            self._run(job)

    def _run(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as error:
            log.exception("A posted job failed")
            self.core.tell(f"Something went wrong ({error!r}). The instincts play on.")

    def _on_event(self, event: Event) -> None:
        """The core is in the middle of something, so what would call it again is put off."""
        can_wait = type(event) is Hurt  # A hook's thread would take turns with the answer to it.
        self._listeners.announce(event, self.core.world, self.core.life, can_wait=can_wait)
        self.remote.notice(event)
        self.recorders.notice(event)
        if self.mind:
            self.mind.notice(event, self.core.now)
        match event:
            case Command():
                self._jobs.append(partial(obey, self, event.text))
            case StackWanted():
                self._chooser.follow_instinct(event.name)
            case VerbCrashed():
                self._reloader.extensions.verb_crashed(event.verb, event.error)
            case Entered():
                self._enter(self.core.world.me.name)
            case Left():
                self._enter("")
        self.on_event(event)

    def _enter(self, character: str) -> None:
        self._character = character
        self._greeted, self._may_autostart = False, True
        self.board.hush()
        self._reloader.enter(character, self.login_stack)
        if in_game := bool(character) and not self._closed:
            self._keepers.enter()
        else:
            self._keepers.leave()
        self._jobs.append(self._keepers.renew_persona)
        self._keep_serving()  # A port that was in use may be free by now.
        self.seat.enter(in_game=in_game)

    def _take(self, update: Update) -> None:
        match update:
            case Settings():
                self._take_settings(update)
            case StackLoaded() if update.character == self._character:
                self._take_stack(update.name, update.stack or Stack(update.name, "", "", ()))
            case HomeFate():
                self._take_home(update)
            case PersonaSaved():
                self._keepers.follow_persona()
            case SwitchRefused():
                self._chooser.take_refusal(update.cause)
            case Undone():
                self.board.tell_lines(update.words)
            case StacksListed():
                self._chooser.take_list(update.names)
            case Clilocs():
                self.core.world.clilocs = update
            case Atlas():
                self.core.world.atlas = update
            case tuple():
                self.board.report(*update)

    def _take_home(self, fate: HomeFate) -> None:
        if fate is HomeFate.REPLACED:
            self._keepers.drop_places()
        self._keepers.open_files()
        self._keepers.renew_persona()
        self._keepers.look()
        self.core.tell(fate.value)
        if not self._character:
            self._unseen_fate = fate

    def _take_settings(self, settings: Settings) -> None:
        old, self.settings = self.settings, settings
        self.seat.follow_settings(old)
        self._keepers.follow_persona()
        self._keep_serving()
        if self._greeted:
            self.core.tell("The new settings are in force.")

    def _keep_serving(self) -> Future[str]:
        return self._web.follow(self.settings.api or self._api_anyway)

    def _take_url(self, url: str, finding: Finding) -> None:
        is_news, self.url = url != self.url, url
        self.board.report(finding)
        if is_news and self._greeted:
            self._tell_url()

    def _tell_url(self) -> None:
        if self.url:
            self.core.tell(f"Dashboard: {self.url}")

    def _take_stack(self, name: str, stack: Stack) -> None:
        stack = self.seat.without_leftovers(name, stack)
        self._chooser.take_stack(name, stack, quietly=not self._greeted)
        if self._character and not self._greeted:
            self._greet(stack)

    def _greet(self, stack: Stack) -> None:
        self._greeted = True
        if self.settings.autostart and self._may_autostart:
            self.core.go()
        if forbids_instincts(self.core.world):
            self.core.stop()
            how = FORBIDDEN
        elif not stack.instincts:
            how = f"Nothing to play{'; it starts when there is' if self.core.playing else ''}."
        else:
            how = "Playing; type @stop to stop." if self.core.playing else "Type @go to start."
        mind = "ready" if self.mind else "none"
        self.core.tell(f"Stack: {self.stack_name if stack.file else 'none'}. Mind: {mind}. {how}")
        self._tell_url()
        self.board.speak_up()
        if self._unseen_fate:
            self.core.tell(self._unseen_fate.value)
            self._unseen_fate = None

    def _tell_soon(self, text: str) -> None:
        self.post(partial(self.core.tell, text))

    def _signal_soon(self, text: str) -> None:
        if mind := self.mind:
            self.post(lambda: mind.notice(Signal(text, "a hook"), self.core.now))
        self.post(partial(self.remote.notice, Signal(text, "a hook")))
