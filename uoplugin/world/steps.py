"""Where the player's steps lead.

The shard accepts a step by its number alone, so the position follows from what was asked. It
answers each request once and in order, even those that a refusal or a teleport has overtaken.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from uoplugin.game.geometry import Direction, Place, Spot
from uoplugin.protocol.to_shard import Step
from uoplugin.world.footing import Footing
from uoplugin.world.things import Player

MAX_IN_FLIGHT = 255

_NUMBER = attrgetter("sequence")


class Steps:
    def __init__(self, me: Player, footing: Footing) -> None:
        self.pending = 0
        """Steps in flight that may yet be accepted."""
        self.refusals = 0
        """So far. Steps that fail only because an earlier one did are not counted."""
        self.next_sequence = 0
        self._me, self._footing = me, footing
        self._unanswered: deque[Step] = deque(maxlen=MAX_IN_FLIGHT)
        self._trodden = Spot(me.x, me.y, me.z)

    @property
    def place(self) -> Place:
        """Where the player will be once the pending steps are accepted."""
        place = Place(self._me.x, self._me.y)
        for direction in self._moves():
            place = place.toward(direction)
        return place

    @property
    def spot(self) -> Spot:
        """The same, with the height, which only the map can tell."""
        spot = Spot(self._me.x, self._me.y, self._me.z)
        for direction in self._moves():
            spot = self._footing.after_step(spot, direction)
        return spot

    @property
    def facing(self) -> Direction:
        """The way that the player will then face."""
        return self._unanswered[-1].direction if self.pending else self._me.direction

    @property
    def unanswered(self) -> int:
        """The pending steps, and those that a refusal has doomed."""
        return len(self._unanswered)

    def carried_from(self) -> Spot:
        """Where the player would stand had the shard not moved them since this was last asked."""
        was, self._trodden = self._trodden, Spot(self._me.x, self._me.y, self._me.z)
        return was

    def request(self, step: Step) -> None:
        self._unanswered.append(step)
        self.pending = min(self.pending + 1, MAX_IN_FLIGHT)
        self.next_sequence = step.sequence % 255 + 1

    def accept(self, sequence: int) -> None:
        if self._unanswered:
            step = self._answer(sequence)
            me = self._me
            spot = Spot(me.x, me.y, me.z)
            if step.direction == me.direction:
                me.x, me.y, me.z = spot = self._footing.after_step(spot, me.direction)
            me.direction, self._trodden = step.direction, spot

    def refuse(self, sequence: int) -> None:
        if self._unanswered:
            pending = self.pending
            self._answer(sequence)
            if self.pending == pending:
                return
        self.refusals += 1
        self.restart()

    def restart(self) -> None:
        """The shard has put the player somewhere, and now wants a step numbered 0."""
        self.pending = self.next_sequence = 0

    def _answer(self, sequence: int) -> Step:
        """Takes out the step with this number, or else the oldest, and any before it."""
        if sequence in map(_NUMBER, self._unanswered):
            while self._unanswered[0].sequence != sequence:
                self._unanswered.popleft()
        step = self._unanswered.popleft()
        self.pending = min(self.pending, len(self._unanswered))
        return step

    def _moves(self) -> Iterator[Direction]:
        """The pending steps that do more than turn the player."""
        facing = self._me.direction
        for step in islice(self._unanswered, len(self._unanswered) - self.pending, None):
            if step.direction == facing:
                yield facing
            facing = step.direction
