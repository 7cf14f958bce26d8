"""Who is due when."""

import heapq
import itertools
import math
from typing import Generic, TypeVar

T = TypeVar("T")


class Agenda(Generic[T]):
    """Each is on it once at most."""

    def __init__(self) -> None:
        self.times: dict[T, float] = {}
        self._heap: list[tuple[float, int, T]] = []
        """An entry that differs from `times` has been overtaken or struck off."""
        self._order = itertools.count()

    @property
    def soonest(self) -> float:
        """Nobody is due before it."""
        return self._heap[0][0] if self._heap else math.inf

    def put(self, who: T, time: float) -> None:
        """If it is on already, the earlier time stands."""
        if time < self.times.get(who, math.inf):
            self.times[who] = time
            heapq.heappush(self._heap, (time, next(self._order), who))

    def strike_off(self, who: T) -> None:
        self.times.pop(who, None)

    def take(self, now: float) -> T | None:
        """The first who is due, who is then struck off."""
        while self._heap and self._heap[0][0] <= now:
            time, _, who = heapq.heappop(self._heap)
            if self.times.get(who) == time:
                del self.times[who]
                return who
        return None
