"""A search from spot to spot by the step rule itself. It is exact, and too slow to go far."""

from collections.abc import Container, Iterator
from heapq import heappop, heappush

from uoplugin.game.geometry import OFFSETS, Direction, Place, Spot
from uoplugin.terrain.flood import WIDEST_GOAL, Flood, Key
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import DOOR, STEP, TURN, Blocked, Goal, Move, Route, estimate
from uoplugin.terrain.pace import Work

_AN_EASY_WAY = 32
"""Most searches are over within so many spots."""


class Search:
    """A*, which can be given more time after it has run out."""

    def __init__(
        self, ground: Ground, start: Spot, facing: int | None, goal: Goal, blocked: Blocked | None
    ) -> None:
        self.hopeless = False
        """Whether it has been shown that there is no way."""
        self.sealed = False
        """Whether the reason is that the goal is shut in, and not the start."""
        self._reached: dict[Key, tuple[Key, int] | None] = {}
        """Each spot that has been searched, with the step that led to it."""
        self._ground, self._goal, self._blocked, self._facing = ground, goal, blocked, facing
        self._frontier: list[tuple[int, int, Key, tuple[Key, int] | None]] = [(0, 0, start, None)]
        self._costs: dict[Key, int] = {start: 0}
        self._flood = _flood_from_goal(ground, start, goal, blocked, self._costs)

    def run(self, spots: int) -> Work[Route | None]:
        """Searches until so many spots have been, in all."""
        frontier, reached = self._frontier, self._reached
        while frontier and len(reached) < spots:
            _, _, key, came_by = heappop(frontier)
            if key in reached:
                continue
            reached[key] = came_by
            spot = Spot(*key)
            if self._goal.is_met_at(spot):
                return self._retrace(spot)
            self._expand(spot, key, came_by[1] if came_by else self._facing)
            # A goal in a sealed room is found out from inside, long before the outside is used up.
            if len(reached) > _AN_EASY_WAY and len(reached) % 2 and next(self._flood, False):
                self.sealed = True
                frontier.clear()
            yield 35
        self.hopeless = not frontier
        return None

    def walls(self) -> Work[set[Place]]:
        """The tiles beside those searched that could not be stepped onto."""
        entered, walls = {key[:2] for key in self._costs}, set()
        for x, y, _ in self._reached:
            walls |= {(x + dx, y + dy) for dx, dy in OFFSETS[::2]} - entered
            yield 2
        return set(map(Place._make, walls))

    def _expand(self, spot: Spot, key: Key, facing: int | None) -> None:
        ground, goal, costs, blocked = self._ground, self._goal, self._costs, self._blocked
        so_far = costs[key] + STEP
        for direction, (dx, dy) in enumerate(OFFSETS):
            x, y = spot.x + dx, spot.y + dy
            cost = so_far if facing in (direction, None) else so_far + TURN
            z = ground.step(spot, direction, True)
            if z is None:
                continue
            if ground.items(x, y) and ground.door_at(Spot(x, y, z)):
                cost += DOOR
            beyond = x, y, z
            if cost < costs.get(beyond, cost + 1) and not (blocked and blocked(spot, direction)):
                costs[beyond] = cost
                left, east, south = estimate(x, y, goal), goal.x - x, goal.y - y
                if left and (east * dy != south * dx or east * dx + south * dy < 0):
                    left += TURN
                heappush(self._frontier, (cost + left, left, beyond, (key, direction)))

    def _retrace(self, spot: Spot) -> Route:
        route = []
        while came_by := self._reached[spot]:
            route.append(Move(Spot(*came_by[0]), Direction(came_by[1]), spot))
            spot = route[-1].origin
        return route[::-1]


def _flood_from_goal(
    ground: Ground, start: Spot, goal: Goal, blocked: Blocked | None, from_start: Container[Key]
) -> Iterator[bool]:
    """Yields False after each spot, and True if the start is not among all that lead there."""
    if goal.within > WIDEST_GOAL:
        return
    flood = Flood(ground, blocked, start.place, backward=True)
    yield from (False for _ in flood.begin_around(goal))
    while key := flood.advance():
        if key in from_start:
            return
        yield False
    yield True
