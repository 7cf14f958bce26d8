"""Gives one character the persona that the settings name, off the core's thread."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from uoplugin.errors import UserError
from uoplugin.extensions.worker import Worker
from uoplugin.game.bodies import WOMEN
from uoplugin.home.kept import KeptDatabase
from uoplugin.home.names import file_safe, owner_of
from uoplugin.home.own_lines import load_own_lines
from uoplugin.home.personas import find_role
from uoplugin.home.settings import Settings
from uoplugin.life.archive import Archive, ArchiveError, archive_thread
from uoplugin.life.character.persona import Persona, Sex
from uoplugin.life.days.clock import SERVUO_DAY, Clock
from uoplugin.life.days.towns import britannia, town_at
from uoplugin.life.life import Life
from uoplugin.life.muse import Muse
from uoplugin.life.society import Society
from uoplugin.life.wall_clock import WallClock
from uoplugin.mind.models.embeddings import Embeddings
from uoplugin.mind.voice import voice_of
from uoplugin.remote.finding import Finding
from uoplugin.session.home_keeper import marks_of

if TYPE_CHECKING:
    from uoplugin.session.session import Session

PART = "persona"
CAN_SERIALIZE = hasattr(sqlite3.Connection, "serialize")
"""From SQLite 3.36. Without it there is only one try at writing a deleted memory back."""
RESCUED = (
    "The persona's memory was deleted while in use, and is written back. "
    "To erase it, delete it while logged out, or type @forget NAME."
)
EXCHANGED = "Another file has taken the place of the persona's memory, and is in force."


class _Opened(NamedTuple):
    """How things stood when the memory was opened."""

    home: tuple[bytes, int]
    inode: int | None
    file: KeptDatabase


class LifeThreads:
    """They serve one keeper after another, for the reason given in `standby`."""

    def __init__(self) -> None:
        self.worker, self.archive = Worker(PART), archive_thread()
        self.closed_memory: KeptDatabase | None = None
        """The last keeper's, until another is opened. It belongs to the worker."""

    def look(self) -> None:
        if not self.worker.backlog:
            self.worker.submit(self._look)

    def close(self, deadline: float) -> None:
        """Waits for the last writes, until that time on `time.monotonic`."""
        self.worker.submit(self.archive.shutdown)
        self.worker.submit(self.worker.close)
        self.worker.thread.join(deadline - time.monotonic())

    def _look(self) -> None:
        if self.closed_memory:
            self.closed_memory.look()


class LifeKeeper:
    """It lasts for one login, or until the settings name no persona. For the core's thread."""

    def __init__(self, session: "Session", threads: LifeThreads, renew: Callable[[], None]) -> None:
        """`renew` puts a new keeper in its place."""
        me = session.core.world.me
        town = town_at(britannia(me.facet), me.facet, me)
        self._session, self._home, self._renew = session, session.home, renew
        self._path = session.home.lives / f"{file_safe(owner_of(me))}.db"
        sex = Sex.FEMALE if me.body in WOMEN else Sex.MALE
        self._found = me.name, sex, town.name if town else ""
        self._trouble = ""
        self._closed = False
        # These belong to the worker.
        self._settings = self._models = session.settings
        self._society: Society | None = None
        self._opened: _Opened | None = None
        self._is_shut_out = False
        self._worker, self._threads = threads.worker, threads
        self._worker.submit(self._make_folder)
        self.follow(session.settings)

    def follow(self, settings: Settings) -> None:
        self._worker.submit(partial(self._load, settings))

    def look(self) -> None:
        """Tells the board what is down, and tries again what the disk has refused."""
        self._report()
        if life := self._session.core.life:
            life.society.archive.retry()
        if not self._worker.backlog:
            self._worker.submit(self._look)

    def close(self) -> None:
        """What is yet to be written still is. Any thread may call it."""
        self._closed = True
        self._worker.submit(self._finish)

    # On the worker

    def _make_folder(self) -> None:
        with suppress(OSError):  # A read-only home still plays.
            self._home.personas.mkdir(exist_ok=True)

    def _look(self) -> None:
        """SQLite would go on writing to a file that has been deleted."""
        opened, home = self._opened, self._home
        if opened and (inode := self._inode()) != opened.inode:
            # A home that has gone has a fate of its own.
            if marks_of(home) == opened.home and not home.is_gone():
                self._session.post(partial(self._reopen, EXCHANGED if inode else RESCUED))
        elif self._is_shut_out:
            self._load(None)

    def _inode(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except OSError:
            return None

    def _load(self, settings: Settings | None) -> None:
        if self._closed:
            return
        settings = self._settings = settings or self._settings
        try:
            role = find_role(self._home, settings.persona, *self._found)
            society = self._society_for(settings)
            society.clock = Clock(settings.day or SERVUO_DAY)
            society.own_lines = load_own_lines(self._home.lines)
            persona = society.personas.cast([role]).result()[role.key]
        except UserError as error:
            self._is_shut_out = isinstance(error, ArchiveError)
            self._session.post(partial(self._take_trouble, str(error)))
        else:
            self._session.post(partial(self._take, persona, society))

    def _society_for(self, settings: Settings) -> Society:
        seat, old, is_new = self._session.seat, self._models, not self._society
        society = self._society or self._found_society()
        self._society, self._models = society, settings
        if is_new or settings.mind != old.mind:
            society.muse.use(voice_of(settings.mind, seat.connect, seat.meter))
        if is_new or settings.embeddings != old.embeddings:
            embedder = Embeddings(settings.embeddings, self._home) if settings.embeddings else None
            society.lore.watch(self._home.lore, embedder)
        return society

    def _found_society(self) -> Society:
        threads, now = self._threads, WallClock()
        if threads.closed_memory and threads.closed_memory.path == self._path:
            try:
                threads.closed_memory.read()  # It may have to be written back.
            except UserError as error:
                raise ArchiveError(str(error)) from error
        threads.closed_memory = None
        archive = Archive(self._path, now, threaded=True, lent=threads.archive)
        file = KeptDatabase(self._home, self._path)
        self._opened = _Opened(marks_of(self._home), self._inode(), file)
        return Society(archive, Muse(now, self._session.seat.muses_thread.start))

    def _finish(self) -> None:
        society, opened, home = self._society, self._opened, self._home
        self._society = self._opened = None
        if not (society and opened):
            return
        is_ours = marks_of(home) == opened.home or home.was_deleted(opened.home[0])
        if is_ours and not self._inode():
            _rescue(society.archive, opened.file)
        society.close()
        self._threads.closed_memory = opened.file
        with suppress(UserError):
            opened.file.read()

    # On the core's thread

    def _reopen(self, news: str) -> None:
        if not self._closed:
            self._renew()
            self._session.core.tell(news)

    def _take(self, persona: Persona, society: Society) -> None:
        core = self._session.core
        has = core.life and (core.life.persona, core.life.phrases.own)
        if not self._closed and has != (persona, society.own_lines):
            life = Life(persona, society, core.world)
            life.wake = self._session.wake
            core.life = life
            core.tell(f"Persona: {_introduced(persona)}.")
        self._take_trouble("")

    def _take_trouble(self, trouble: str) -> None:
        self._trouble = trouble
        self._report()

    def _report(self) -> None:
        if self._closed:
            return
        life = self._session.core.life
        down = life.society.down if life else {}
        troubles = [f"The persona's {part} is down: {cause}" for part, cause in down.items()]
        if self._trouble:
            outcome = "The last good persona stays." if life else "The character has no persona."
            troubles.append(f"{self._trouble}\n{outcome}")
        findings = [Finding(PART, False, trouble) for trouble in troubles]
        if life and not findings:
            stock = "stock lines, until a model has `speech` in mind.allow"
            words = "the model's words" if life.society.muse.status.has_model else stock
            findings = [Finding(PART, True, f"{_introduced(life.persona)}, with {words}")]
        if findings:
            self._session.board.report(*findings)


def _rescue(archive: Archive, file: KeptDatabase) -> None:
    if CAN_SERIALIZE:
        with suppress(ArchiveError):
            file.rescue(archive.do(lambda db: db.serialize(), in_transaction=False).result())
    else:
        archive.write_back()


def _introduced(persona: Persona) -> str:
    calling = persona.kind if persona.is_monster else persona.trade
    return f"{persona.name} the {calling}" + (f", of {persona.town}" if persona.town else "")
