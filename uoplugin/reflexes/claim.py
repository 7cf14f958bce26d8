"""The channels that one run has, or is waiting for."""

from collections.abc import Set

from uoplugin.reflexes.channels import Channels, Holder, Obstacle
from uoplugin.rules.terms import Channel


class Claim:
    def __init__(self, holder: Holder, channels: Channels) -> None:
        self.obstacle: Obstacle | None = None
        self.queued = False
        """Its next step cannot start until it has what that wanted."""
        self._holder = holder
        self._channels = channels
        self._wanted: Set[Channel] = frozenset()
        self._keeps_its_place = False

    def take(self, wanted: Set[Channel]) -> bool:
        """For a step that is to start. If it cannot have them all, it is queued."""
        self._wanted = wanted
        return self.take_again()

    def take_again(self) -> bool:
        self.queued = not self.take_more(self._wanted)
        return not self.queued

    def take_more(self, wanted: Set[Channel]) -> bool:
        self.obstacle = self._channels.take(self._holder, wanted)
        return self.obstacle is None

    def leave_queue(self) -> None:
        self.obstacle, self.queued = None, False

    def queue_again(self) -> None:
        """Its step has been pre-empted."""
        self._channels.release(self._holder)
        self.queued = True

    def release(self, channels: Set[Channel]) -> None:
        """It has no more use for them."""
        self._keeps_its_place &= Channel.LEGS not in channels
        self._channels.release(self._holder, channels)

    def challenged(self) -> None:
        """A stronger instinct or the player wants one of its channels."""
        self._keeps_its_place |= self._channels.holders.get(Channel.LEGS) is self._holder

    def keep_place(self) -> None:
        """It may have walked here for its next step, so nothing weaker is to walk off meanwhile."""
        holder, channels = self._holder, self._channels
        if not self._keeps_its_place or channels.obstacle(holder, {Channel.LEGS}):
            return
        if self.queued or channels.take(holder, {Channel.LEGS}):
            channels.reserve(holder, Channel.LEGS)
        else:
            self._keeps_its_place = False
