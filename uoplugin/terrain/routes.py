"""Routes of any length, planned a slice at a time.

A goal nearby is searched for by the step rule. For one farther off, a corridor of regions is found
on the chart, and then the shortest way along it. That way is walked by the step rule, and mended
by the search nearby wherever the two disagree. Where that fails, both ends are flooded.
"""

from itertools import accumulate, product

from uoplugin.game.geometry import Direction, Place, Spot, distance
from uoplugin.terrain.chart import Chart
from uoplugin.terrain.corridor import find_corridor
from uoplugin.terrain.flood import WIDEST_GOAL, Flood, Key
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import Blocked, Goal, Move, Route, Sliced
from uoplugin.terrain.nearby import Search
from uoplugin.terrain.pace import Work, sliced
from uoplugin.terrain.regions import Regions
from uoplugin.terrain.waves import shortest_way

NEAR = 40
# How many spots the search nearby may try.
AT_FIRST, TO_MEND, OFF_THE_CHART, WITHOUT_A_CHART = 1_500, 2_000, 10_000, 20_000
FLOODED = 64_000
"""Spots from each end."""
ATTEMPTS, FEW_ATTEMPTS, NEAR_MISSES = 48, 4, 2

_BORDERS_A_LEG, _FEW_BORDERS, _MARGIN = 2, 4, 24
_UNSETTLED = 48
"""The last steps of a leg are planned again with the next, so that legs join without a kink."""
_AROUND_A_FAULT = 20
_ASKS_AGAIN_AT = {FLOODED >> halvings for halvings in range(5)}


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
    planner = _Planner(ground, blocked)
    if (route := (yield from planner.by_the_chart(start, facing, goal, ATTEMPTS))) is not None:
        return route
    if planner.misled:
        return (yield from planner.from_both_ends(start, goal))
    # The chart knows nothing of ships, and may be wrong on a steep slope.
    return (yield from nearby.run(OFF_THE_CHART)) if is_near else None


class _Planner:
    def __init__(self, ground: Ground, blocked: Blocked | None) -> None:
        self.misled = False
        """Whether the chart has shown a way that there was not, so its `no` proves nothing."""
        self._ground, self._blocked, self._chart = ground, blocked, Chart(ground.facet)

    def by_the_chart(
        self, start: Spot, facing: int | None, goal: Goal, attempts: int
    ) -> Work[Route | None]:
        shut, over_walls, near_misses = set[Place](), False, 0
        for _ in range(attempts):
            regions = Regions(self._chart, over_walls, self._ground.platforms(), shut)
            attempt = _Attempt(self._ground, start, facing, self._blocked, regions)
            if (yield from attempt.reach(goal)):
                return attempt.route
            if attempt.hopeless:
                self.misled = False
                break
            self.misled |= attempt.misled
            near_misses += attempt.came_near
            if near_misses == NEAR_MISSES:
                break
            if attempt.walls - shut:
                shut |= attempt.walls
            elif over_walls:
                break
            else:
                over_walls = True
        return None

    def from_both_ends(self, start: Spot, goal: Goal) -> Work[Route | None]:
        """The chart has one storey, so an upper floor or a cave has to be flooded.

        Now and then the chart is asked again, in case both floods have come out into the open.
        """
        out = Flood(self._ground, self._blocked, Place(goal.x, goal.y))
        back = Flood(self._ground, self._blocked, start.place, backward=True)
        out.begin_at(start)
        if is_narrow := goal.within <= WIDEST_GOAL:
            yield from back.begin_around(goal)

        def joined(leaves: Key, between: Route, enters: Key) -> Route:
            return out.route(leaves) + between + (back.route(enters) if is_narrow else [])

        for count in range(1, FLOODED + 1):
            here, there = out.advance(), back.advance()
            if not here or (is_narrow and not there):
                break
            if goal.is_met_at(Spot(*here)):
                return out.route(here)
            for key in here, there:
                if key and key in out.links and key in back.links:
                    return joined(key, [], key)
            yield 60
            if count in _ASKS_AGAIN_AT:
                aim = Goal(*there, suits=back.links.__contains__) if there else goal
                if way := (yield from self.by_the_chart(Spot(*here), None, aim, FEW_ATTEMPTS)):
                    spots = [way[0].origin, *(move.to for move in way)]
                    last = next((n for n, at in enumerate(spots) if at in back.links), len(way))
                    first = max(n for n in range(last + 1) if spots[n] in out.links)
                    return joined(spots[first], way[first:last], spots[last])
        return None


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
        self.misled = self.came_near = self.hopeless = False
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
            self.misled = True
            return False
        borders = yield from find_corridor(self._regions, self._here.place, goal)
        if borders is None:
            return False
        self.misled = True  # unless it gets there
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
        self.came_near = True
        return (yield from self._search(goal))

    def _get_onto_the_chart(self) -> Work[bool]:
        """From a ship, say, or from upstairs over a wall."""
        start, regions = self._start, self._regions
        if (yield from regions.around(Goal(start.x, start.y))):
            return True
        ashore = yield from regions.tester(Goal(start.x, start.y, within=NEAR))
        return (yield from self._search(Goal(start.x, start.y, None, NEAR, ashore)))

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
        return later[self._here.place] if (yield from self._search(goal)) else 0

    def _search(self, goal: Goal) -> Work[bool]:
        search = Search(self._ground, self._here, self._facing, goal, self._blocked)
        moves = yield from search.run(TO_MEND)
        if moves is not None:
            self.route += moves
        elif self.came_near and search.sealed:
            self.hopeless = True
        else:
            self.walls = yield from search.walls()
        return moves is not None
