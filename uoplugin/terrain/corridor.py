"""The first sketch of a long route: which regions it goes through."""

from collections.abc import Iterable
from heapq import heappop, heappush

from uoplugin.game.geometry import Place
from uoplugin.terrain.chart import SIDE
from uoplugin.terrain.moves import STEP, Goal, estimate
from uoplugin.terrain.pace import Work
from uoplugin.terrain.regions import Gateway, Region, Regions

_FORWARD_TO_ONE_BACK = 4


def find_corridor(regions: Regions, start: Place, goal: Goal) -> Work[list[Place] | None]:
    """A tile on each border that is to be crossed; None if no chain of regions leads there."""
    origin = Goal(start.x, start.y)
    forward = _Walk(regions, start, (yield from regions.around(origin)), goal)
    # A goal on an island is found out from there, long before the mainland is used up.
    back = None
    if goal.within < SIDE:
        back = _Walk(regions, Place(goal.x, goal.y), (yield from regions.around(goal)), origin)
    turns = 0
    while node := (yield from forward.advance()):
        if regions.meets(node[2], goal):
            return forward.way_to(node)
        turns += 1
        if back and turns % _FORWARD_TO_ONE_BACK == 1:
            if not (behind := (yield from back.advance())):
                return None
            if behind[2] in forward.gateways:
                back = None
    return None


class _Walk:
    """A* from the middle of one border to the middle of the next."""

    def __init__(self, regions: Regions, start: Place, first: Iterable[Region], goal: Goal) -> None:
        self.gateways: dict[Region, list[Gateway]] = {}
        """Of each region that has been reached."""
        self._regions, self._goal = regions, goal
        self._came_from: dict[Gateway, Gateway | None] = {}
        self._frontier: list[tuple[int, int, Gateway, Gateway | None]] = [
            (0, 0, (start.x, start.y, region), None) for region in first
        ]

    def advance(self) -> Work[Gateway | None]:
        """Goes on from the most promising gateway; None when there are no more."""
        goal, frontier, came_from = self._goal, self._frontier, self._came_from
        while frontier:
            _, cost, node, previous = heappop(frontier)
            if node not in came_from:
                break
        else:
            return None
        came_from[node] = previous
        here_x, here_y, region = node
        if region not in self.gateways:
            self.gateways[region] = yield from self._regions.gateways(region)
        for x, y, beyond in self.gateways[region]:
            if (x, y, beyond) not in came_from and not (previous and previous[2] == beyond):
                so_far = cost + STEP * max(abs(x - here_x), abs(y - here_y))
                heappush(frontier, (so_far + estimate(x, y, goal), so_far, (x, y, beyond), node))
        yield 10
        return node

    def way_to(self, node: Gateway) -> list[Place]:
        way = []
        while previous := self._came_from[node]:
            way.append(Place(node[0], node[1]))
            node = previous
        return way[::-1]
