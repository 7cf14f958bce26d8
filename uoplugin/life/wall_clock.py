"""The time of day, for those who wait until a moment."""

import math
import time


class WallClock:
    """Seconds since 1970. If the computer's clock is put back, this one runs on.

    Otherwise each rest and cooldown under way would last as much longer.
    """

    def __init__(self) -> None:
        self._lead = -math.inf

    def __call__(self) -> float:
        wall, steady = time.time(), time.monotonic()
        self._lead = max(self._lead, wall - steady)
        return steady + self._lead
