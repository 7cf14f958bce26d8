"""Routes of any length, planned a slice at a time.

A goal nearby is searched for by the step rule. For one farther off, a corridor of regions is found
on the chart, and then the shortest way along it. That way is walked by the step rule, and mended
by the search nearby wherever the two disagree.
"""

from itertools import accumulate, product

from uoplugin.game.geometry import Direction, Place, Spot, distance
from uoplugin.terrain.chart import Chart
from uoplugin.terrain.corridor import find_corridor
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import Blocked, Goal, Move, Route, Sliced
from uoplugin.terrain.nearby import Search
from uoplugin.terrain.pace import Work, sliced
from uoplugin.terrain.regions import Regions
from uoplugin.terrain.waves import shortest_way

NEAR = 40
# How many spots the search nearby may try.
AT_FIRST, TO_MEND, AT_MOST, WITHOUT_A_CHART = 1_500, 2_000, 10_000, 20_000
ATTEMPTS = 8

_BORDERS_A_LEG, _FEW_BORDERS, _MARGIN = 2, 4, 24
_UNSETTLED = 48
"""The last steps of a leg are planned again with the next, so that legs join without a kink."""
_AROUND_A_FAULT = 20


def plan(
    ground: Ground,
    start: Spot,
    goal: Goal,
    *,
    facing: int | None = None,
    blocked: Blocked | None = None,
    charted: bool = True,
) -> Sliced[Route | None]:
    """The moves that lead to the goal, opening doors on the way; None if no way is found.

    The chart is of no use, and `charted` should be false, when only `blocked` knows of walls.
    From inside a wide margin, this is a search for the nearest spot that `suits`.
    """
    if not charted or (goal.within > NEAR and distance(start, goal) <= goal.within):
        return sliced(Search(ground, start, facing, goal, blocked).run(WITHOUT_A_CHART))
    return sliced(_plan(ground, start, facing, goal, blocked))


def _plan(
    ground: Ground, start: Spot, facing: int | None, goal: Goal, blocked: Blocked | None
) -> Work[Route | None]:
    nearby = Search(ground, start, facing, goal, blocked)
    is_near = distance(start, goal) <= NEAR + goal.within
    if is_near and ((route := (yield from nearby.run(AT_FIRST))) is not None or nearby.hopeless):
        return route
    chart, shut, over_walls = Chart(ground.facet), set[Place](), False
    for _ in range(ATTEMPTS):
        regions = Regions(chart, over_walls, ground.platforms(), shut)
        attempt = _Attempt(ground, start, facing, blocked, regions)
        if (yield from attempt.reach(goal)):
            return attempt.route
        if attempt.walls - shut:
            shut |= attempt.walls
        elif over_walls or attempt.hopeless:
            break
        else:
            over_walls = True
    # The chart knows nothing of ships, and may be wrong on a steep slope.
    return (yield from nearby.run(AT_MOST)) if is_near else None


class _Attempt:
    def __init__(
        self,
        ground: Ground,
        start: Spot,
        facing: int | None,
        blocked: Blocked | None,
        regions: Regions,
    ) -> None:
        self.route: Route = []
        self.walls: set[Place] = set()
        """If it fails: tiles that the chart may show as open, but that could not be entered."""
        self.hopeless = False
        self._ground, self._blocked, self._regions = ground, blocked, regions
        self._start, self._first_facing = start, facing

    @property
    def _here(self) -> Spot:
        return self.route[-1].to if self.route else self._start

    @property
    def _facing(self) -> int | None:
        return self.route[-1].direction if self.route else self._first_facing

    def reach(self, goal: Goal) -> Work[bool]:
        if not (yield from self._get_onto_the_chart()):
            return False
        borders = yield from find_corridor(self._regions, self._here.place, goal)
        if borders is None:
            return False
        ahead: list[Place] = []
        if len(borders) <= _FEW_BORDERS:
            # Borders tell little about a short way, and there is time to look all around it.
            corners = product([self._here.place, *borders], Direction)
            ahead, borders = [place.toward(side, _MARGIN) for place, side in corners], []
        for first in range(0, len(borders) + 1, _BORDERS_A_LEG):
            passed = borders[first : first + _BORDERS_A_LEG]
            is_last = len(passed) < _BORDERS_A_LEG
            aim = goal if is_last else Goal(*passed[-1])
            by = ahead + passed
            way = yield from shortest_way(self._regions, self._here.place, self._facing, aim, by)
            if way is None:
                self.walls = {self._here.place}
                return False
            ahead = list(accumulate(way, Place.toward, initial=self._here.place))
            steps = len(way) - (_AROUND_A_FAULT if is_last else _UNSETTLED)
            if not (yield from self._follow(way[: max(steps, 0)], ahead)):
                return False
            del ahead[: max(steps, 0)]
        return (yield from self._search(goal, AT_MOST, is_last=True))

    def _get_onto_the_chart(self) -> Work[bool]:
        """From a ship, say, or from upstairs over a wall."""
        start, regions = self._start, self._regions
        if (yield from regions.around(Goal(start.x, start.y))):
            return True
        ashore = yield from regions.tester(Goal(start.x, start.y, within=NEAR))
        return (yield from self._search(Goal(start.x, start.y, None, NEAR, ashore), TO_MEND))

    def _follow(self, way: list[int], places: list[Place]) -> Work[bool]:
        """Walks it by the rule. After a mend, it may end a little past the last step."""
        ground, blocked, step = self._ground, self._blocked, 0
        while step < len(way):
            here, direction = self._here, way[step]
            z = ground.step(here, direction)
            if z is not None and not (blocked and blocked(here, direction)):
                step += 1
                self.route.append(Move(here, Direction(direction), Spot(*places[step], z)))
                yield 20
                continue
            del self.route[-_AROUND_A_FAULT:]
            step = yield from self._mend(places, step)
            if not step:
                return False
        return True

    def _mend(self, places: list[Place], fault: int) -> Work[int]:
        """Rejoins the way beyond a fault, and says at which of its places; 0 if it cannot."""
        nearest = min(fault + _AROUND_A_FAULT // 2, len(places) - 1)
        later = {place: step for step, place in enumerate(places[nearest:], nearest)}
        aim = places[min(fault + _AROUND_A_FAULT, len(places) - 1)]
        goal = Goal(*aim, within=_AROUND_A_FAULT // 4, suits=lambda spot: spot.place in later)
        return later[self._here.place] if (yield from self._search(goal, TO_MEND)) else 0

    def _search(self, goal: Goal, spots: int, is_last: bool = False) -> Work[bool]:
        search = Search(self._ground, self._here, self._facing, goal, self._blocked)
        moves = yield from search.run(spots)
        if moves is not None:
            self.route += moves
        elif is_last and search.sealed:
            self.hopeless = True
        else:
            self.walls = yield from search.walls()
        return moves is not None
