"""A cap on a rate that still lets a burst through."""

import math


class Allowance:
    def __init__(self, burst: int, refill: float) -> None:
        """So many in a row, and then one in `refill` seconds."""
        self._burst, self._refill = burst, refill
        self._paid_by = -math.inf

    @property
    def free_at(self) -> float:
        return self._paid_by - self._refill * (self._burst - 1)

    def spend(self, now: float, amount: float = 1.0) -> None:
        self._paid_by = max(self._paid_by, now) + self._refill * amount
