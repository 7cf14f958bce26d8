"""What is said aloud in a town: each line once, however many of the cast have heard it."""

from collections import deque
from dataclasses import dataclass

from uoplugin.life.days.clock import Time
from uoplugin.life.recent import Recent
from uoplugin.life.society import SAME_EVENT
from uoplugin.town.director import Director
from uoplugin.town.member import Member
from uoplugin.world.things import Line, LineKind

MOST_KEPT = 300
ON_THE_ROAD = "the road"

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
    """It is written on the town's thread. Any may read it."""

    def __init__(self, director: Director) -> None:
        self.last = 0
        self._society = director.society
        self._lines: deque[Utterance] = deque(maxlen=MOST_KEPT)
        self._heard = Recent(SAME_EVENT, director.society.now)
        director.watchers.append(self._hear)

    def after(self, number: int) -> list[Utterance]:
        if number >= self.last:
            return []
        return [each for each in self._lines.copy() if each.number > number]

    def _hear(self, member: Member, line: Line) -> None:
        society, world, serial = self._society, member.core.world, line.serial
        if serial is None or line.kind not in _ALOUD or not self._heard.add((serial, line.text)):
            return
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
