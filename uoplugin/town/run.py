"""A town in real time: from the first login to the last logout, on one thread."""

import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing, suppress
from time import perf_counter
from urllib.parse import quote

from filelock import FileLock, Timeout

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings_file import load_settings
from uoplugin.hosts.headless.play import CLEAN_UP_PATIENCE, LOGOUT_PATIENCE
from uoplugin.hosts.headless.pump import Pump
from uoplugin.life.archive import Archive
from uoplugin.life.muse import Muse
from uoplugin.life.wall_clock import WallClock
from uoplugin.mind.models.embeddings import Embeddings
from uoplugin.mind.models.endpoint import Endpoint
from uoplugin.mind.models.ledger import ledger_of
from uoplugin.mind.models.meter import Meter
from uoplugin.mind.models.wire import load_client_library
from uoplugin.mind.voice import voice_of
from uoplugin.protocol.to_shard import LogoutRequest
from uoplugin.town.bulletin import Bulletin
from uoplugin.town.director import Director
from uoplugin.town.file import TownFile, TownPlan
from uoplugin.town.founding import chosen_towns, found_society
from uoplugin.town.passwords import take_passwords
from uoplugin.town.playbook import Playbook
from uoplugin.town.socket_venue import SocketVenue, make_room
from uoplugin.town.sweeper import Sweeper

GATHERING = 0.025
"""Seconds. A reflex may wait so long, and for that a crowd's steps are read several at a time."""


class TownRun:
    """Any thread, or a signal's handler, may call `post` and `quit`. `show` must be as safe."""

    def __init__(
        self, home: Home, file: TownFile, only: Collection[str], show: Callable[[str], None]
    ) -> None:
        self._jobs: deque[Callable[[], object]] = deque()
        self._quitting = False
        self._show = show
        towns = chosen_towns(file, only)
        passwords = take_passwords(file, towns)
        make_room(sum(len(town.roles) for town in towns))
        home.create()
        now = WallClock()
        with ExitStack() as cleanup:
            archive = cleanup.enter_context(closing(Archive(file.memory, now, threaded=True)))
            for town in towns:
                cleanup.callback(_claim(file, town).release)
            society = found_society(file, archive, _muse(file, home, now))
            embedder = Embeddings(file.embeddings, home) if file.embeddings else None
            society.lore.watch(file.lore, embedder)
            cleanup.callback(society.close)
            playbook = cleanup.enter_context(closing(Playbook(home, show, live=True)))
            playbook.open_game_files(file.game_files or load_settings(home).game_files)
            self._pump = cleanup.enter_context(closing(Pump(GATHERING)))
            venue = SocketVenue(file, passwords, self._pump, self.post)
            self.director = Director(file, society, playbook, venue, show, only)
            self.close = cleanup.pop_all().close

    def post(self, job: Callable[[], object]) -> None:
        """Has the job run on the town's thread."""
        self._jobs.append(job)
        self._pump.ring()

    def quit(self) -> None:
        self._quitting = True
        self._pump.ring()

    def run(self) -> None:
        """Returns after `quit`, once all have logged out."""
        with closing(Sweeper(self.director)) as sweeper:
            parts = self.director, Bulletin(self.director, self._show), sweeper
            try:
                while not self._quitting:
                    self._pump.turn(min([part.think(perf_counter()) for part in parts]))
                    self._run_jobs()
            finally:
                self._log_out()

    def _run_jobs(self) -> None:
        for _ in range(len(self._jobs)):
            try:
                self._jobs.popleft()()
            except Exception as error:
                self.director.faults.report(error)

    def _log_out(self) -> None:
        present = [member for member in self.director.members if member.is_in]
        for member in present:
            member.core.stop()
            member.client.wake()
        self._wait(CLEAN_UP_PATIENCE, lambda: not any(each.core.holders() for each in present))
        for member in present:
            member.client.send(LogoutRequest().encode(member.client.version))
        self._wait(LOGOUT_PATIENCE, lambda: not any(each.core.world.in_game for each in present))
        self._run_jobs()
        for member in self.director.members:
            member.client.close()
        if present:
            self._show(f"All {len(present)} have logged out.")

    def _wait(self, seconds: float, until: Callable[[], bool]) -> None:
        deadline = perf_counter() + seconds
        while perf_counter() < deadline and not until():
            self._pump.turn(deadline)


def _claim(file: TownFile, town: TownPlan) -> FileLock:
    """The system lets go of the lock when the process ends, however that is."""
    key = quote(town.name.casefold(), safe="")
    lock = FileLock(file.memory.with_name(f"{file.memory.name}.{key}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(
            f"another process is playing {town.name} already; give each its own --only TOWN"
        ) from None
    return lock


def _muse(file: TownFile, home: Home, now: WallClock) -> Muse:
    muse, meter = Muse(now), Meter(time.monotonic, ledger_of(home))
    if voice := voice_of(file.mind, lambda settings: Endpoint(settings, home), meter):
        with suppress(UserError):  # The first call reports it.
            load_client_library()  # Later, the import would hold up the reflexes.
        muse.use(voice)
    return muse
