"""Prints the status: what is down at once, the counts as they change, and at times all of it."""

import math
from collections.abc import Callable

from uoplugin.town.director import Director

LOOK_EVERY, COUNTS_EVERY, ALL_EVERY = 2.0, 10.0, 300.0


class Bulletin:
    def __init__(self, director: Director, show: Callable[[str], None]) -> None:
        self._director, self._show = director, show
        self._next_look = self._next_counts = self._next_all = -math.inf
        self._counts: list[str] = []
        self._down: dict[str, str] = {}

    def think(self, now: float) -> float:
        if now >= self._next_look:
            self._next_look = now + LOOK_EVERY
            for line in self._news(now):
                for part in line.splitlines():
                    self._show(part)
        return self._next_look

    def _news(self, now: float) -> list[str]:
        news = []
        if now >= self._next_all:
            self._next_all, self._counts, self._down = now + ALL_EVERY, [], {}
        if now >= self._next_counts or not self._counts:
            status = self._director.status()
            counts = [*map(str, status.towns), status.model_line]
            news = [line for line in counts if line not in self._counts]
            self._next_counts, self._counts = now + COUNTS_EVERY, counts
        # A trouble is not news each time that a number in it changes.
        lines = self._director.down()
        down = {"".join(c for c in line if not c.isdigit()): line for line in lines}
        news += [f"Down: {line}" for key, line in down.items() if key not in self._down]
        if self._down and not down:
            news.append("Nothing is down any more.")
        self._down = down
        return news
