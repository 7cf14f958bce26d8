"""Simulated time: nothing happens between one scheduled action and the next."""

import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(slots=True)
class Timer:
    action: Callable[[], object] | None

    def cancel(self) -> None:
        self.action = None


class Timeline:
    """Actions due at the same time run in the order in which they were scheduled."""

    def __init__(self) -> None:
        self.now = 0.0
        self._queue: list[tuple[float, int, Timer]] = []
        self._order = itertools.count()

    def at(self, time: float, action: Callable[[], object]) -> Timer:
        timer = Timer(action)
        self._schedule(timer, time)
        return timer

    def after(self, delay: float, action: Callable[[], object]) -> Timer:
        return self.at(self.now + delay, action)

    def every(self, interval: float, action: Callable[[], object]) -> Timer:
        """Repeats until it is cancelled, which the action itself may do."""

        def repeat() -> None:
            self._schedule(timer, self.now + interval)
            action()

        timer = self.after(interval, repeat)
        return timer

    def advance(self, limit: float) -> bool:
        """Runs the next action that is due by `limit`. If there is none, it is then `limit`."""
        while self._queue and self._queue[0][0] <= limit:
            due, _, timer = heapq.heappop(self._queue)
            if timer.action is not None:
                self.now = max(self.now, due)
                timer.action()
                return True
        self.now = max(self.now, limit)
        return False

    def skip(self, seconds: float) -> None:
        """What falls due meanwhile happens late, and only once."""
        self.now += seconds

    def _schedule(self, timer: Timer, time: float) -> None:
        heapq.heappush(self._queue, (max(time, self.now), next(self._order), timer))
