"""What the core asks of the shard by itself, and how long play waits for the answers."""

import math

from uoplugin.protocol.to_shard import Resync
from uoplugin.reflexes.gate import HOUSEKEEPING, Gate

# After lost packets, this long for the shard to describe everything again.
RESYNC_PAUSE = 1.0
# After login, this long for the status and the backpack's contents to come unasked.
LOGIN_PATIENCE = 1.5


class Upkeep:
    """It lasts for one login."""

    def __init__(self, gate: Gate) -> None:
        self._gate, self._world = gate, gate.world
        self._arrived = math.inf
        self._paused_until = -math.inf

    def opens_at(self) -> float:
        """Before the first status every vital reads as zero, so play waits a moment for it."""
        if not self._world.in_game:
            self._arrived = math.inf
        elif self._gate.now < self._arrived:
            self._arrived = self._gate.now
        if self._world.me.hits_max:
            return self._paused_until
        return max(self._arrived + LOGIN_PATIENCE, self._paused_until)

    def resync(self) -> None:
        gate = self._gate
        self._paused_until = gate.now + RESYNC_PAUSE
        if self._world.in_game:
            self._world.doubt()
            gate.player.disown_lift()
            gate.bags.forget_tries()
            gate.transmit(Resync(), HOUSEKEEPING)

    def look_in_bags(self, *, for_a_count: bool, uses_hands: bool) -> float:
        """When a count needs it, or the first heal would otherwise have to wait for it."""
        gate = self._gate
        if for_a_count:
            return gate.open_a_bag()
        backpack = self._world.backpack if uses_hands else None
        if not backpack or backpack.opened or self._world.contents(backpack):
            return math.inf
        listed_by = self._arrived + LOGIN_PATIENCE
        return listed_by if gate.now < listed_by else gate.open_a_bag()

    def ask_about_view(self) -> float:
        gate, survey, footing = self._gate, self._world.survey, self._world.footing
        if not gate.open:
            return math.inf
        while footing.known and (request := footing.houses.question()):
            gate.transmit(request, HOUSEKEEPING)
        if gate.now < (due := survey.next_question_at):
            return due
        if question := survey.question(gate.now):
            gate.transmit(question, HOUSEKEEPING)
        return survey.next_question_at
