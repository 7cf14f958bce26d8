"""Going where the character has not been."""

from contextlib import suppress
from itertools import product

from uoplugin.behaviors.journey import NoWay, finish
from uoplugin.behaviors.obstacles import Obstacles
from uoplugin.behaviors.places import look_up, unknown_place
from uoplugin.behaviors.walking import Approach, walk_to

from uoplugin.api import LEGS, Failed, Game, Name, Place, Spot, Steps, Waits, distance, verb
from uoplugin.api.travel import Goal

SIGHT = 10
"""Ground counts as seen from so near."""
CELL = 2
MOST_CELLS = 200_000
EVERYWHERE = 0xFFFF
DETOUR = 12
SPARE_STEPS = 60
MOST_TRIES = 5


@verb(needs=LEGS)
def explore(
    game: Game, around: Place | Spot | Name | None = None, radius: int = 30, run: bool = True
) -> Steps:
    """Goes to the nearest ground that it has not seen, within `radius` of `around` if given.

    When there is none it fails, and the next step starts afresh.
    """
    area = Goal(game.me.x, game.me.y, None, EVERYWHERE)
    if around is not None:
        area = Goal(*(yield from _centre(game, around)), None, max(radius, CELL))
        yield from walk_to(game, Place(area.x, area.y), area.within, run)
    key = "explored", game.me.facet, around and area
    seen: Seen = game.memory.setdefault(key, Seen(min(SIGHT, area.within // 2)))
    for _ in range(MOST_TRIES):
        seen.note(game.world.steps.place)
        unseen = yield from _nearest_unseen(game, area, seen)
        if unseen is None:
            del game.memory[key]
            raise Failed("all of it has been seen")
        journey = Approach(game, Goal(*unseen), run, lambda: seen.note(game.world.steps.place))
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

    def lacks(self, spot: Spot) -> bool:
        return (spot.x // CELL, spot.y // CELL) not in self._cells


def _centre(game: Game, around: Place | Spot | Name) -> Waits[Place]:
    centre = (yield from look_up(game, around)) if isinstance(around, Name) else around
    if centre is None:
        raise unknown_place(game, str(around))
    return Place(centre.x, centre.y)


def _nearest_unseen(game: Game, area: Goal, seen: Seen) -> Waits[Spot | None]:
    steps, obstacles = game.world.steps, Obstacles.recall(game)

    def blocked(spot: Spot, direction: int) -> bool:
        return distance(spot, area) > area.within + DETOUR or obstacles.is_walled(spot, direction)

    goal = area._replace(suits=seen.lacks)
    planning = game.world.footing.plan(steps.spot, goal, facing=steps.facing, blocked=blocked)
    route = yield from finish(game, planning)
    return route[-1].to if route else None
