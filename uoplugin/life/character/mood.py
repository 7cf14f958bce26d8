"""A mood is worked out from the time when it is asked for, so nothing has to tick."""

import math
import zlib
from typing import NamedTuple

from uoplugin.life.archive import Db, Store, transaction

HALF_LIFE = 1200.0
"""Seconds in which an event loses half of its hold."""

_TIDES = ((0.3, 9_700.0), (0.25, 41_300.0))
"""The height and period of each wave of the drift. The periods do not fall into step."""
_WORDS = (
    (-0.6, "wretched"),
    (-0.3, "irritable"),
    (-0.1, "subdued"),
    (0.1, "calm"),
    (0.3, "content"),
    (0.6, "cheerful"),
    (math.inf, "elated"),
)


class Jolt(NamedTuple):
    """How far events had moved a mood at some time."""

    amount: float = 0.0
    time: float = 0.0

    def at(self, now: float) -> float:
        return self.amount * math.pow(0.5, max(0.0, now - self.time) / HALF_LIFE)


class Moods(Store):
    @transaction
    def read(self, db: Db, name: str) -> Jolt:
        row = db.execute("SELECT stir, time FROM moods WHERE name = ?", (name,)).fetchone()
        return Jolt(*row or ())

    @transaction
    def add(self, db: Db, name: str, jolt: Jolt) -> None:
        amount = _within_one(self.read(name).result().at(jolt.time) + jolt.amount)
        db.execute("REPLACE INTO moods VALUES (?, ?, ?)", (name, amount, jolt.time))


class Mood:
    def __init__(self, name: str, moods: Moods) -> None:
        self._name, self._moods = name, moods
        self._phase = zlib.crc32(name.encode(errors="replace"))
        self._earlier = moods.read(name)
        self._since = Jolt()

    @property
    def level(self) -> float:
        """From -1 to 1."""
        now = self._moods.now()
        drift = sum(
            height * math.sin(math.tau * (now + self._phase) / period) for height, period in _TIDES
        )
        return _within_one(drift + self._before_the_start(now) + self._since.at(now))

    @property
    def word(self) -> str:
        level = self.level
        return next(word for top, word in _WORDS if level < top)

    def nudge(self, by: float) -> None:
        """0.1 is a small pleasure, and -0.5 a great blow."""
        now = self._moods.now()
        earlier = self._before_the_start(now)
        self._since = Jolt(_within_one(earlier + self._since.at(now) + by) - earlier, now)
        self._moods.add(self._name, Jolt(by, now))

    def _before_the_start(self, now: float) -> float:
        is_read = self._earlier.done() and not self._earlier.exception()
        return self._earlier.result().at(now) if is_read else 0.0


def _within_one(amount: float) -> float:
    return max(-1.0, min(1.0, amount))
