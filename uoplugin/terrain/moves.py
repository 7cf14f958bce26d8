"""What a route is made of, and where it is to end."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from uoplugin.game.geometry import Direction, Spot

# What things cost, in fiftieths of a second on foot at a run.
STEP, TURN, DOOR = 10, 5, 40

SAME_FLOOR = 12
"""Heights that differ by no more than this are on one floor. Floors are 20 apart."""


class Move(NamedTuple):
    origin: Spot
    direction: Direction
    to: Spot


Route = list[Move]
Blocked = Callable[[Spot, int], bool]
"""Whether to avoid the step from this spot in this direction, though the ground allows it."""

_T = TypeVar("_T")
Sliced = Generator[None, None, _T]
"""Work that pauses about each millisecond, so that the reflexes get their turn."""


class Goal(NamedTuple):
    x: int
    y: int
    z: int | None = None
    """Without it, any floor will do."""
    within: int = 0
    suits: Callable[[Spot], bool] | None = None
    """A further test of the spot, such as that something is in sight from it."""

    def is_met_at(self, spot: Spot) -> bool:
        return (
            max(abs(spot.x - self.x), abs(spot.y - self.y)) <= self.within
            and (self.z is None or abs(spot.z - self.z) <= SAME_FLOOR)
            and (self.suits is None or self.suits(spot))
        )


def estimate(x: int, y: int, goal: Goal) -> int:
    """A little over the true cost, so that open ground is crossed without searching it."""
    dx, dy = abs(x - goal.x) - goal.within, abs(y - goal.y) - goal.within
    far, near = (dx, dy) if dx > dy else (dy, dx)
    return (STEP + 1) * max(far, 0) + max(near, 0)
