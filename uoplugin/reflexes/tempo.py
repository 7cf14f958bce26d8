"""How long one run waits between its steps and its passes."""

import math

from uoplugin.reflexes.program import RESTS_FOR_BAGS

# The shard reports an action's effects just after its outcome. A pass keeps its channels until
# they are in, so it is not repeated on stale facts and nothing weaker slips between two heals.
SETTLING = 0.05
# A pass that had nothing to send need not be repeated at full speed.
RESTING = 0.25


class Tempo:
    def __init__(self) -> None:
        self.resume_at = -math.inf
        self.acted_at = -math.inf
        self.rests_for_bags = 0
        """Of the step that is next."""
        self._round_ended = -math.inf

    def pause(self, now: float, *, acted: bool) -> None:
        self.resume_at = now + (SETTLING if acted else RESTING)

    def settle(self) -> None:
        """So that a decision is made on what the last step has done."""
        self.resume_at = max(self.resume_at, self.acted_at + SETTLING)

    def end_round(self, now: float) -> bool:
        """Of a loop. Says whether it did anything in that round."""
        acted, self._round_ended = self.acted_at > self._round_ended, now
        self.pause(now, acted=acted)
        return acted

    def rest_for_bags(self, now: float) -> bool:
        """False once the bags have had time enough to open."""
        if self.rests_for_bags >= RESTS_FOR_BAGS:
            return False
        self.rests_for_bags += 1
        self.pause(now, acted=False)
        return True
