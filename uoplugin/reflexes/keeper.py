"""A cursor or a lifted item that has outlasted its step, for a later step to take up."""

import math
from typing import TYPE_CHECKING

from uoplugin.protocol.to_shard import Drop
from uoplugin.reflexes.channels import PLAYER, Channels, Holder
from uoplugin.reflexes.requests import Request
from uoplugin.rules.terms import Channel
from uoplugin.world.inventory import Lifting
from uoplugin.world.things import Cursor

if TYPE_CHECKING:
    from uoplugin.reflexes.gate import Gate

LONGEST_KEPT = 28.0
"""The shard takes a spell's cursor back after 30 s."""


class Keeper:
    """It keeps the hands from weaker instincts. Any other use of them makes it let go."""

    def __init__(self, gate: "Gate") -> None:
        self.name = ""
        self.rank = math.inf
        self._gate = gate
        self._request: Request | None = None
        self._lifting: Lifting | None = None
        self._until = math.inf
        self._channels: Channels | None = None

    @property
    def cursor(self) -> Cursor | None:
        return self._gate.open_cursor_of(self._request)

    def keep(self, name: str, request: Request | None) -> None:
        """What a step of this instinct has left. It lets go at once if that is nothing."""
        gate = self._gate
        self.name, self._request, self._until = name, request, gate.now + LONGEST_KEPT
        self._lifting = gate.world.inventory.lifting if self._is_carrying else None
        self.tend()

    def guard(self, run: Holder, channels: Channels) -> None:
        """Takes the hands in place of the run that has ended."""
        if self._until == math.inf or run.name != self.name or not -1 < run.rank < math.inf:
            return
        # Errands have ranks between those of the instincts, and any may go on from another.
        self.rank = run.rank if run.rank % 1 == 0 else math.nextafter(math.ceil(run.rank), -1)
        self._channels = channels
        obstacle = channels.take(self, {Channel.HANDS})
        if obstacle and obstacle.holder != PLAYER:  # They were taken while the run was ending.
            self.lapse()

    def give_way(self, channel: Channel, to: str) -> None:
        """A step that wants what is kept takes it over before the next `tend`."""
        self._release()
        self.lapse()

    def hand_over(self) -> Request | None:
        """To a step that answers for the cursor and the item from now on."""
        request, self._request, self._lifting, self._until = self._request, None, None, math.inf
        self._release()
        return request

    def lapse(self) -> None:
        """Has it let go at the next `tend`."""
        if self._until < math.inf:
            self._until = -math.inf

    def let_go(self) -> None:
        """Cancels the cursor, and puts the item back."""
        gate = self._gate
        held = gate.world.held if self._lifting and self._is_carrying else None
        if request := self.hand_over():
            gate.give_up(request)
        if held:
            gate.transmit(Drop(held.serial), self.name)

    def tend(self) -> float:
        """Says when it will let go."""
        if self._until < math.inf:
            is_empty = not (self.cursor or (self._lifting and self._is_carrying))
            # The player cannot lift anything until ours is put back.
            is_in_the_way = (
                self._lifting and self._lifting is not self._gate.world.inventory.lifting
            )
            if is_empty or is_in_the_way or self._gate.now >= self._until:
                self.let_go()
        return self._until

    @property
    def _is_carrying(self) -> bool:
        return self._gate.world.held is not None and not self._gate.player.is_dragging

    def _release(self) -> None:
        if self._channels:
            self._channels.release(self)
            self._channels = None
