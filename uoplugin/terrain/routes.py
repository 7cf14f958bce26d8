"""Routes of any length, planned a slice at a time."""

from uoplugin.game.geometry import Spot
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import Blocked, Goal, Route, Sliced
from uoplugin.terrain.nearby import Search

MOST_SPOTS = 20_000


def plan(
    ground: Ground,
    start: Spot,
    goal: Goal,
    *,
    facing: int | None = None,
    blocked: Blocked | None = None,
) -> Sliced[Route | None]:
    """The moves that lead to the goal, opening doors on the way; None if there is no way."""
    return (yield from Search(ground, start, facing, goal, blocked).run(MOST_SPOTS))
