"""Gives one character the persona that the settings name, off the core's thread."""

import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.extensions.worker import Worker
from uoplugin.game.bodies import WOMEN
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

if TYPE_CHECKING:
    from uoplugin.session.session import Session

PART = "persona"


class LifeThreads:
    """They serve one keeper after another, for the reason given in `standby`."""

    def __init__(self) -> None:
        self.worker, self.archive = Worker(PART), archive_thread()

    def close(self, deadline: float) -> None:
        """Waits for the last writes, until that time on `time.monotonic`."""
        self.worker.submit(self.archive.shutdown)
        self.worker.submit(self.worker.close)
        self.worker.thread.join(deadline - time.monotonic())


class LifeKeeper:
    """It lasts for one login, or until the settings name no persona. For the core's thread."""

    def __init__(self, session: "Session", threads: LifeThreads) -> None:
        me = session.core.world.me
        town = town_at(britannia(me.facet), me.facet, me)
        self._session, self._home = session, session.home
        self._path = session.home.lives / f"{file_safe(owner_of(me))}.db"
        sex = Sex.FEMALE if me.body in WOMEN else Sex.MALE
        self._found = me.name, sex, town.name if town else ""
        self._trouble = ""
        self._closed = False
        # These belong to the worker.
        self._settings = self._models = session.settings
        self._society: Society | None = None
        self._identity, self._is_shut_out = b"", False
        self._worker, self._archive_thread = threads.worker, threads.archive
        self._worker.submit(self._make_folder)
        self.follow(session.settings)

    def follow(self, settings: Settings) -> None:
        self._worker.submit(partial(self._load, settings))

    def look(self) -> None:
        """Tells the board what is down, and tries again what the disk has refused."""
        self._report()
        if life := self._session.core.life:
            life.society.archive.retry()
        elif self._is_shut_out and not self._worker.backlog:
            self._worker.submit(partial(self._load, None))

    def close(self) -> None:
        """What is yet to be written still is. Any thread may call it."""
        self._closed = True
        self._worker.submit(self._finish)

    # On the worker

    def _make_folder(self) -> None:
        with suppress(OSError):  # A read-only home still plays.
            self._home.personas.mkdir(exist_ok=True)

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
        self._identity, now = self._home.identity(), WallClock()
        muse = Muse(now, self._session.seat.muses_thread.start)
        return Society(Archive(self._path, now, threaded=True, lent=self._archive_thread), muse)

    def _finish(self) -> None:
        society, self._society = self._society, None
        if society:
            if self._home.was_deleted(self._identity):
                society.archive.write_back()
            society.close()

    # On the core's thread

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


def _introduced(persona: Persona) -> str:
    calling = persona.kind if persona.is_monster else persona.trade
    return f"{persona.name} the {calling}" + (f", of {persona.town}" if persona.town else "")
