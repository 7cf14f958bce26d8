"""Remembering things for a short while, in memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable


class Recent:
    """A set that forgets each key so many seconds after it was added. For one thread."""

    def __init__(self, seconds: float, now: Callable[[], float]) -> None:
        self._seconds = seconds
        self._now = now
        self._lapses: OrderedDict[Hashable, float] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._lapses and self._now() < self._lapses[key]

    def add(self, key: Hashable) -> bool:
        """Whether it is new."""
        if key in self:
            return False
        now, lapses = self._now(), self._lapses
        while lapses and next(iter(lapses.values())) <= now:
            lapses.popitem(last=False)
        lapses[key] = now + self._seconds
        return True
