"""What a route is made of, and where it is to end."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from uoplugin.game.geometry import Direction, Spot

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
