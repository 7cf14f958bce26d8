"""Keeps Python's garbage collector from stopping a whole cast."""

import gc
import math

from uoplugin.town.director import Director

FREEZE_EVERY = 1.0
SWEEP_EVERY = 3600.0
LONGEST_UNSWEPT = 24 * 3600.0


class Sweeper:
    """A full collection walks all that the cast knows, which takes seconds for thousands.

    So what has survived a collection is frozen, and left out of later ones. Cycles that die after
    that, such as a dropped character's world, are swept up when no player is there to notice.
    """

    def __init__(self, director: Director) -> None:
        self._director = director
        self._next_freeze, self._swept_at = -math.inf, director.venue.now()

    def think(self, now: float) -> float:
        if now >= self._next_freeze:
            self._next_freeze = now + FREEZE_EVERY
            if self._may_sweep(now - self._swept_at):
                self._swept_at = now
                gc.unfreeze()
            gc.collect()
            gc.freeze()
        return self._next_freeze

    def close(self) -> None:
        gc.unfreeze()

    def _may_sweep(self, unswept: float) -> bool:
        if unswept < SWEEP_EVERY:
            return False
        is_watched = any(member.life.watched for member in self._director.members)
        return not is_watched or unswept > LONGEST_UNSWEPT
