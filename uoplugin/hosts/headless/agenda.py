"""Who is due when."""

import heapq
import itertools
import math
from collections import defaultdict
from typing import Generic, TypeVar

T = TypeVar("T")


class Agenda(Generic[T]):
    """Each is on it once at most."""

    def __init__(self) -> None:
        self.times: dict[T, float] = {}
        self._heap: list[tuple[float, int, T]] = []
        self._entries: defaultdict[T, list[float]] = defaultdict(list)
        """The times of each one's entries in the heap, the soonest last. One that comes too soon
        is put back, which keeps the heap from filling with the same far-off time."""
        self._order = itertools.count()

    @property
    def soonest(self) -> float:
        """Nobody is due before it."""
        return self._heap[0][0] if self._heap else math.inf

    def put(self, who: T, time: float) -> None:
        """If it is on already, the earlier time stands."""
        if time < self.times.get(who, math.inf):
            self.times[who] = time
            self._enter(who, time)

    def strike_off(self, who: T) -> None:
        self.times.pop(who, None)

    def take(self, now: float) -> T | None:
        """The first who is due, who is then struck off."""
        while self._heap and self._heap[0][0] <= now:
            time, _, who = heapq.heappop(self._heap)
            self._entries[who].pop()
            if not self._entries[who]:
                del self._entries[who]
            if (due := self.times.get(who, math.inf)) == time:
                del self.times[who]
                return who
            self._enter(who, due)
        return None

    def _enter(self, who: T, time: float) -> None:
        if time < (self._entries[who][-1] if who in self._entries else math.inf):
            self._entries[who].append(time)
            heapq.heappush(self._heap, (time, next(self._order), who))
