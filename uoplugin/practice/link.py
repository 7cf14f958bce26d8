"""A network connection's lag, on simulated time."""

from collections.abc import Callable
from random import Random

from uoplugin.practice.timeline import Timeline

Lag = float | tuple[float, float]
"""The round trip in seconds, or the range that it wanders in."""


class Lane:
    """One direction of a link. As with TCP, nothing overtakes and nothing is lost."""

    def __init__(self, timeline: Timeline, random: Random, lag: Lag) -> None:
        self._timeline = timeline
        self._random = random
        self._least, self._most = lag if isinstance(lag, tuple) else (lag, lag)
        self._sent = -1.0
        self._arrives = 0.0

    def stall(self, seconds: float) -> None:
        """What is sent in that time arrives at its end."""
        self._arrives = max(self._arrives, self._timeline.now + seconds)

    def carry(self, deliver: Callable[[], object]) -> None:
        now = self._timeline.now
        if now > self._sent:  # What is sent together arrives together.
            delay = self._random.uniform(self._least, self._most) / 2
            self._sent, self._arrives = now, max(self._arrives, now + delay)
        self._timeline.at(self._arrives, deliver)
