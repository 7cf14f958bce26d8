"""Short routes over ground that is taken to be open until a step is refused."""

import heapq
from collections.abc import Callable, Iterator

from uoplugin.game.geometry import OFFSETS, Direction, Place, distance

MOST_TILES = 3000
# About a millisecond's work, after which the reflexes get a turn.
TILES_A_SLICE = 30
# Planning further than the character can see would be guesswork.
HORIZON = 18

Blocked = Callable[[Place, int], bool]
"""Whether a step from this place in this direction is known to fail."""

Route = list[tuple[Place, Direction]]
"""Each step with the place that it starts from, the last step first."""


def search(start: Place, goal: Place, within: int, blocked: Blocked) -> Iterator[Route | None]:
    """Yields None after each slice of work, and then the route if there is one.

    It leads to within so many tiles of `goal`, or along the first stretch if that is far.
    """
    enough = max(within, distance(start, goal) - HORIZON)
    came_from: dict[Place, tuple[Place, int] | None] = {start: None}
    frontier = [(0.0, 0, start)]
    for searched in range(1, MOST_TILES):
        if not frontier:
            return
        _, steps, place = heapq.heappop(frontier)
        if distance(place, goal) <= enough:
            yield _retrace(came_from, place)
            return
        for direction, (dx, dy) in enumerate(OFFSETS):
            beyond = Place(place.x + dx, place.y + dy)
            if beyond not in came_from and not blocked(place, direction):
                came_from[beyond] = (place, direction)
                heapq.heappush(frontier, (steps + _estimate(beyond, goal), steps + 1, beyond))
        if searched % TILES_A_SLICE == 0:
            yield None


def _estimate(place: Place, goal: Place) -> float:
    # A little over the true count, so that open ground is crossed without searching it,
    # and straight lines win over zigzags of the same length.
    dx, dy = abs(place.x - goal.x), abs(place.y - goal.y)
    return 1.2 * max(dx, dy) + 0.3 * min(dx, dy)


def _retrace(came_from: dict[Place, tuple[Place, int] | None], place: Place) -> Route:
    route = []
    while previous := came_from[place]:
        place, direction = previous
        route.append((place, Direction(direction)))
    return route
