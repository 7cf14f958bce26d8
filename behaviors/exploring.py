"""Going where the character has not been."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import product

from uoplugin.api import LEGS, Failed, Game, Name, Place, Spot, Steps, Waits, distance, verb
from uoplugin.api.travel import Goal, Route
from uoplugin.behaviors.journey import NoWay, finish
from uoplugin.behaviors.obstacles import Obstacles
from uoplugin.behaviors.places import look_up, unknown_place
from uoplugin.behaviors.walking import Approach, walk_to

SIGHT = 10
"""Ground counts as seen from so near."""
CELL = 2
MOST_CELLS = 200_000
EVERYWHERE = 0xFFFF
DETOUR = 12
SCANNED = 30
SWERVE = 3
SPARE_STEPS = 60
MOST_TRIES = 5


@verb(needs=LEGS)
def explore(
    game: Game, around: Place | Spot | Name | None = None, radius: int = 30, run: bool = True
) -> Steps:
    """Goes to the nearest ground that it has not seen, within `radius` of `around` if given.

    When there is none it fails, and the next step starts afresh.

    Done when: It has reached the nearest ground that it had not seen.
    Fails when: All of it has been seen.
    See: verbs/travel.md
    """
    area = Goal(game.me.x, game.me.y, None, EVERYWHERE)
    if around is not None:
        area = Goal(*(yield from _centre(game, around)), None, max(radius, CELL))
        yield from walk_to(game, Place(area.x, area.y), area.within, run)
    key = "explored", game.me.facet, around and area
    seen: Seen = game.memory.setdefault(key, Seen(min(SIGHT, area.within // 2)))
    for _ in range(MOST_TRIES):
        seen.note(game.world.steps.place)
        route = None if seen.covers(area) else (yield from _way_to_unseen(game, area, seen))
        if not route:
            del game.memory[key]
            raise Failed("all of it has been seen")
        unseen = route[-1].to
        journey = Approach(game, Goal(*unseen), run, lambda: seen.note(game.world.steps.place))
        journey.route.extend(route)
        journey.spare_steps = SPARE_STEPS
        with suppress(NoWay):
            yield from journey.travel()
            return
        seen.note(unseen.place)
    raise Failed("no path")


class Seen:
    def __init__(self, sight: int) -> None:
        self._reach = range(-(sight // CELL), sight // CELL + 1)
        self._cells: set[tuple[int, int]] = set()
        self._last: tuple[int, int] | None = None

    def note(self, place: Place) -> None:
        x, y = cell = place.x // CELL, place.y // CELL
        if len(self._cells) > MOST_CELLS:
            self._cells.clear()
        if cell != self._last:
            self._last = cell
            self._cells.update((x + dx, y + dy) for dx, dy in product(self._reach, repeat=2))

    def covers(self, area: Goal) -> bool:
        if (2 * area.within // CELL) ** 2 > len(self._cells):
            return False
        spans = (range((n - area.within) // CELL, (n + area.within) // CELL + 1) for n in area[:2])
        return self._cells.issuperset(product(*spans))

    def nearest_gap(self, place: Place, ahead: Place, area: Goal) -> Place | None:
        """As the crow flies. Of several it is the one that is most nearly straight ahead."""
        for ring in range(CELL, SCANNED, CELL):
            along = range(-ring, ring + 1, CELL)
            edge = (each for n in along for each in ((n, ring), (n, -ring), (ring, n), (-ring, n)))
            around = (Place(place.x + dx, place.y + dy) for dx, dy in edge)
            gaps = [gap for gap in around if self.lacks(gap) and distance(gap, area) <= area.within]
            if gaps:
                return min(gaps, key=lambda gap: math.dist(gap, ahead))
        return None

    def lacks(self, spot: Place | Spot) -> bool:
        return (spot.x // CELL, spot.y // CELL) not in self._cells


def _centre(game: Game, around: Place | Spot | Name) -> Waits[Place]:
    centre = (yield from look_up(game, around)) if isinstance(around, Name) else around
    if centre is None:
        raise unknown_place(game, str(around))
    return Place(centre.x, centre.y)


def _way_to_unseen(game: Game, area: Goal, seen: Seen) -> Waits[Route | None]:
    """Searching all round is costly, so it first tries whether there is a direct way."""
    start, facing = game.world.steps.spot, game.world.steps.facing
    obstacles = Obstacles.recall(game)

    def reach(goal: Goal, is_astray: Callable[[Spot], bool]) -> Waits[Route | None]:
        def blocked(spot: Spot, direction: int) -> bool:
            return is_astray(spot) or obstacles.is_walled(spot, direction)

        planning = game.world.footing.plan(start, goal, facing=facing, blocked=blocked)
        return (yield from finish(game, planning))

    if gap := seen.nearest_gap(start.place, start.place.toward(facing, SIGHT), area):
        longest = distance(start, gap) + SWERVE
        found = yield from reach(
            Goal(*gap), lambda s: distance(start, s) + distance(s, gap) > longest
        )
        if found:
            return found
    anywhere = Goal(
        start.x, start.y, None, EVERYWHERE, lambda s: seen.lacks(s) and area.is_met_at(s)
    )
    return (yield from reach(anywhere, lambda spot: distance(spot, area) > area.within + DETOUR))
