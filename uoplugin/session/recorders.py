"""A session's flight recorder and `@record`. What they keep is written on a thread of its own."""

import math
import re
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.protocol.packet import Packet
from uoplugin.records.routine import routine_name, save_routine
from uoplugin.records.scribe import Scribe
from uoplugin.records.shelf import shelve
from uoplugin.records.tape import REELS, Tape
from uoplugin.reflexes.events import Event
from uoplugin.rules.terms import Channel
from uoplugin.session.loggers import unlocked_logger
from uoplugin.world.events import Died, Left

if TYPE_CHECKING:
    from uoplugin.session.session import Session

log = unlocked_logger(__name__)

AFTER_DEATH = 5.0
LONGEST_ROUTINE = 600.0
MOST_STEPS = 200
MOST_UNWRITTEN = 3
LONGEST_LABEL = 40
CLOSING_PATIENCE = 1.4


class Recorders:
    """For the core's thread."""

    def __init__(self, session: "Session") -> None:
        self._session, self._core = session, session.core
        self._tape = Tape(session.core)
        self._death_due, self._reel_of_death = math.inf, 0
        self._scribe: Scribe | None = None
        self._routine, self._routine_due = "", math.inf
        self._writer = ThreadPoolExecutor(1, "uoplugin recorder")
        self._unwritten: list[Future[None]] = []
        session.core.on_packet, session.core.on_unread = self._see, self._see_unread

    def save(self, name: str) -> None:
        """`@save`."""
        self._shelve(re.sub(r"\W+", "-", name[:LONGEST_LABEL]).strip("-"), automatic=False)

    def record(self, name: str) -> None:
        """`@record`."""
        if self._scribe:
            self._end_routine("")
        elif not self._core.world.in_game:
            self._core.tell("There is nothing to record until a character is in the game.")
        else:
            self._begin_routine(name)

    def notice(self, event: Event) -> None:
        self._tape.notice(event)
        if isinstance(event, Died) and self._death_due == math.inf:
            self._death_due = self._core.now + AFTER_DEATH
            self._reel_of_death = self._tape.reels_begun
        elif isinstance(event, Left):
            self._finish()

    def think(self, now: float, holders: Mapping[Channel, str]) -> float:
        # A flood after the death must not push it off the tape.
        if now >= self._death_due or self._tape.reels_begun >= self._reel_of_death + REELS // 2:
            self._save_death()
        if now >= self._routine_due:
            self._end_routine(f"@record lasts {LONGEST_ROUTINE / 60:.0f} minutes at most.")
        elif self._scribe and self._death_due != math.inf and self._core.world.me.dead:
            self._end_routine("@record ends at a death.")
        elif self._scribe and len(self._scribe.steps) >= MOST_STEPS:
            self._end_routine(f"@record takes {MOST_STEPS} steps at most.")
        self._tape.tend(now, holders)
        return min(self._death_due, self._routine_due)

    def close(self) -> None:
        self._finish()
        self._writer.shutdown(wait=False)
        wait(self._unwritten, CLOSING_PATIENCE)

    def _see(self, packet: Packet, data: bytes, by: str | None) -> None:
        self._tape.see(packet, data, by)
        if self._scribe:
            self._scribe.see(packet, by, self._core.now)

    def _see_unread(self, packet_id: int) -> None:
        if self._scribe:
            self._scribe.see_unread(packet_id)

    def _finish(self) -> None:
        self._save_death()
        self._end_routine("@record ends at logout.")

    def _begin_routine(self, name: str) -> None:
        core = self._core
        try:
            self._routine = routine_name(name, self._session.seat.verbs)
        except UserError as error:
            core.tell(str(error))
            return
        self._scribe, self._routine_due = Scribe(core.world), core.now + LONGEST_ROUTINE
        but = " What the instincts do is not recorded." * core.playing
        core.tell(f"Recording `{self._routine}`. Type @record to end it.{but}")

    def _end_routine(self, why: str) -> None:
        scribe, self._scribe, self._routine_due = self._scribe, None, math.inf
        if not scribe:
            return
        session, stack = self._session, self._core.stack
        around = session.home.instincts, session.seat.verbs, list(stack.routines if stack else ())
        saved = partial(save_routine, self._routine, scribe.finish(), *around)
        self._write(lambda: [*filter(None, [why]), *saved()])

    def _save_death(self) -> None:
        is_due, self._death_due = self._death_due != math.inf, math.inf
        if is_due and self._session.settings.recordings_mb:
            self._shelve("death", automatic=True)

    def _shelve(self, label: str, *, automatic: bool) -> None:
        folder, limit = self._session.home.recordings, self._session.settings.recordings_mb
        self._unwritten = [each for each in self._unwritten if not each.done()]
        if len(self._unwritten) >= MOST_UNWRITTEN + automatic:
            self._core.tell("Not saved: earlier recordings are still being written.")
        elif cut := self._tape.cut():
            saved = partial(shelve, cut, folder, label, limit, automatic=automatic)
            self._write(lambda: [f"The last minutes are saved in {saved()}"])
        else:
            self._core.tell("There is nothing to save until a character has been in the game.")

    def _write(self, job: Callable[[], list[str]]) -> None:
        """The job gives the lines for the player."""

        def work() -> None:
            try:
                lines = job()
            except UserError as error:
                lines = [f"Not saved: {error}."]
            except Exception as error:
                log.exception("A recording could not be written")
                lines = [f"Not saved: something went wrong ({error!r})."]
            for line in lines:
                self._session.post(partial(self._core.tell, line))

        self._unwritten.append(self._writer.submit(work))
