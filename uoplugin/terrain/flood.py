"""All the spots that one spot leads to, or that lead to a goal, by the step rule."""

import math
from heapq import heappop, heappush
from itertools import product

from uoplugin.game.geometry import OFFSETS, Direction, Place, Spot
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import STEP, TURN, Blocked, Goal, Move, Route
from uoplugin.terrain.pace import Work

WIDEST_GOAL = 18
"""A goal with a wider margin has too many spots to search back from."""

Key = tuple[int, int, int]
"""A spot as a plain tuple, which the garbage collector soon stops looking at."""


class Flood:
    """It runs first toward a place, and settles for the first way that it finds to each spot."""

    def __init__(
        self, ground: Ground, blocked: Blocked | None, toward: Place, *, backward: bool = False
    ) -> None:
        self.links: dict[Key, tuple[Key, int] | None] = {}
        """Each spot that has been found, with its neighbour on the way to the source."""
        self._ground, self._blocked, self._toward = ground, blocked, toward
        self._backward = backward
        self._frontier: list[tuple[float, int, Key, int]] = []

    def begin_at(self, key: Key) -> None:
        self.links[key] = None
        heappush(self._frontier, (0, 0, key, -1))

    def begin_around(self, goal: Goal) -> Work[None]:
        margin = range(-goal.within, goal.within + 1)
        for x, y in ((goal.x + dx, goal.y + dy) for dx, dy in product(margin, margin)):
            for z in self._ground.levels(x, y):
                if goal.is_met_at(Spot(x, y, z)):
                    self.begin_at((x, y, z))
            yield 50

    def advance(self) -> Key | None:
        """Spreads from one more spot, and says which; None when it can spread no farther."""
        if not self._frontier:
            return None
        _, cost, key, heading = heappop(self._frontier)
        ground, blocked, links, here = self._ground, self._blocked, self.links, Spot(*key)
        sign = -1 if self._backward else 1
        for direction, (dx, dy) in enumerate(OFFSETS):
            x, y = here.x + sign * dx, here.y + sign * dy
            for z, _, _ in ground.column(x, y, True).footings:
                if (beyond := (x, y, z)) in links:
                    continue
                origin, end = (Spot(x, y, z), here.z) if self._backward else (here, z)
                if ground.step(origin, direction, True) != end:
                    continue
                if not (blocked and blocked(origin, direction)):
                    links[beyond] = key, direction
                    so_far = cost + STEP + direction % 2 + TURN * (direction != heading)
                    left = 2 * STEP * math.dist((x, y), self._toward)
                    heappush(self._frontier, (so_far + left, so_far, beyond, direction))
        return key

    def route(self, key: Key) -> Route:
        """From the source to this spot, or from this spot to the source if it runs backward."""
        moves = []
        while link := self.links[key]:
            origin, to = (key, link[0]) if self._backward else (link[0], key)
            moves.append(Move(Spot(*origin), Direction(link[1]), Spot(*to)))
            key = link[0]
        return moves if self._backward else moves[::-1]
