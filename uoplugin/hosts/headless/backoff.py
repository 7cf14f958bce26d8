"""How long to wait before logging in again."""

from random import Random

FIRST_WAIT, LONGEST_WAIT = 2.0, 120.0
SETTLED_AFTER = 60.0
"""A connection that has lasted so long counts as a success."""


class Backoff:
    """The waits double. Each is cut by chance, so that a shard's players do not return as one."""

    def __init__(self, first: float = FIRST_WAIT, random: Random | None = None) -> None:
        self._first = self._next = first
        self._random = random or Random()

    def wait_after(self, seconds_played: float) -> float:
        if seconds_played >= SETTLED_AFTER:
            self._next = self._first
        wait, self._next = self._next, min(2 * self._next, LONGEST_WAIT)
        return wait * self._random.uniform(0.5, 1)
