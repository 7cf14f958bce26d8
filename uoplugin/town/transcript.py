"""What is said aloud in a town: each line once, however many of the cast have heard it."""

import math
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass

from uoplugin.errors import UserError
from uoplugin.life.archive import Db
from uoplugin.life.days.clock import Time
from uoplugin.life.memory.dossiers import times_forgotten
from uoplugin.life.recent import Recent
from uoplugin.life.society import SAME_EVENT
from uoplugin.town.director import Director
from uoplugin.town.member import Member
from uoplugin.world.things import Line, LineKind

MOST_KEPT = 300
ON_THE_ROAD = "the road"
CHECK_EVERY, PATIENCE = 5.0, 1.0
"""Seconds, for asking the archive whether anybody has been forgotten."""

_ALOUD = (LineKind.SPEECH, LineKind.YELL, LineKind.EMOTE)


@dataclass(frozen=True, slots=True)
class Utterance:
    number: int
    at: float
    """By the society's clock."""
    time: str
    """Of the game's day."""
    town: str
    serial: int
    name: str
    text: str
    in_cast: bool
    is_emote: bool


class Transcript:
    """It is written on the town's thread. Any may read it.

    It begins afresh when anybody is forgotten, since any line may be theirs or tell of them.
    """

    def __init__(self, director: Director) -> None:
        self.last = 0
        self._society = director.society
        self._lines: deque[Utterance] = deque(maxlen=MOST_KEPT)
        self._heard = Recent(SAME_EVENT, director.society.now)
        self._times_forgotten, self._next_check = 0, -math.inf
        self._check()
        director.watchers.append(self._hear)

    def after(self, number: int) -> list[Utterance]:
        if number >= self.last:
            return []
        with suppress(UserError, TimeoutError):  # The archive's trouble is in the status.
            self._check().result(PATIENCE)
        return [each for each in self._lines.copy() if each.number > number]

    def _check(self) -> Future[None]:
        def drop_if_forgotten(db: Db) -> None:
            if (times := times_forgotten(db)) != self._times_forgotten:
                self._times_forgotten = times
                self._lines.clear()

        return self._society.archive.do(drop_if_forgotten, in_transaction=False)

    def _hear(self, member: Member, line: Line) -> None:
        society, world, serial = self._society, member.core.world, line.serial
        if serial is None or line.kind not in _ALOUD or not self._heard.add((serial, line.text)):
            return
        if society.now() >= self._next_check:  # Or a late reader would lose the lines since, too.
            self._next_check = society.now() + CHECK_EVERY
            self._check()
        town = society.town_at(world.me.facet, world.mobiles.get(serial, world.me))
        utterance = Utterance(
            number=self.last + 1,
            at=society.now(),
            time=clock_face(member.life.day.time),
            town=town.name if town else ON_THE_ROAD,
            serial=serial,
            name=line.name,
            text=line.text,
            in_cast=society.census.is_cast(serial),
            is_emote=line.kind is LineKind.EMOTE,
        )
        self._lines.append(utterance)
        self.last = utterance.number


def clock_face(time: Time) -> str:
    return "{:02}:{:02}".format(*divmod(int(60 * time.hour), 60))
