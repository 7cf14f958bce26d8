"""The time of day in the game. No packet tells it, but ServUO works it out from the real one."""

from dataclasses import dataclass
from typing import NamedTuple

from uoplugin.life.days.towns import Town

SERVUO_DAY = 7200.0
HOURS = 24
# ServUO's sun rises earlier on each later facet, and farther east.
_MINUTES_A_FACET, _TILES_A_MINUTE = 320, 16
_PARTS = ((6, "night"), (12, "morning"), (18, "afternoon"), (22, "evening"), (HOURS, "night"))


class Time(NamedTuple):
    day: int
    hour: float
    """From 0 at midnight up to 24."""

    @property
    def part(self) -> str:
        """It is night for as long as ServUO dims the light."""
        return next(part for ends, part in _PARTS if self.hour < ends)


@dataclass(frozen=True)
class Clock:
    day_length: float = SERVUO_DAY
    """In real seconds."""
    start: float = 0.0
    """A midnight at the west edge of Felucca, in seconds since 1970."""

    @classmethod
    def showing(cls, hour: float, now: float, town: Town, day_length: float) -> "Clock":
        """One by which it is now that hour of day 0 in the town."""
        return cls(day_length, now - cls(day_length).when(Time(0, hour), town))

    def read(self, now: float, town: Town) -> Time:
        day, fraction = divmod((now - self.start) / self.day_length + _days_ahead(town), 1)
        return Time(int(day), HOURS * fraction)

    def when(self, time: Time, town: Town) -> float:
        """The opposite of `read`."""
        return self.start + (time.day + time.hour / HOURS - _days_ahead(town)) * self.day_length


def _days_ahead(town: Town) -> float:
    minutes = (town.facet or 0) * _MINUTES_A_FACET + town.centre.x // _TILES_A_MINUTE
    return minutes / (HOURS * 60)
