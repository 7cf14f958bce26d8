"""Walking to a place or a thing: what `goto` does, and what other verbs build on."""

from collections.abc import Callable
from functools import partial

from uoplugin.api import (
    Direction,
    Failed,
    Game,
    Item,
    Mobile,
    Place,
    Spot,
    Steps,
    Thing,
    distance,
    packets,
)
from uoplugin.api.travel import SAME_FLOOR, Blocked, Goal, Route, Sliced
from uoplugin.behaviors.defeats import Defeats
from uoplugin.behaviors.journey import Journey, NoWay

IN_VIEW = 18
SURELY_IN_VIEW = 16
LONGEST_STRIDE = 6
"""With the steps in flight. Anything longer was a teleport."""
SPARE_STEPS = 1_500
"""It may take so many without coming closer than it has been, beyond its route's length."""
SPARE_STEPS_IN_A_CHASE = 100
STRAYING = 0.4
ROUND_TRIP = 1.0

OUT_OF_VIEW = "it is out of view"


def walk_to(
    game: Game,
    goal: Place | Spot | Thing,
    within: int = 0,
    run: bool = True,
    until: Callable[[], object] = lambda: False,
) -> Steps:
    """Ends there, or as soon as `until` holds. For a thing, `within` is from 1 to `IN_VIEW`."""
    journey: Approach
    if isinstance(goal, Thing):
        journey = Chase(game, goal, within, run, until)
    else:
        z = goal.z if isinstance(goal, Spot) else None
        journey = Approach(game, Goal(goal.x, goal.y, z, max(within, 0)), run, until)
    name = goal.serial if isinstance(goal, Thing) else goal
    defeats = Defeats(game, (name, journey.goal.within), journey.there)
    if not journey.is_there(game.world.steps.spot):
        defeats.check()
    try:
        yield from journey.travel()
        is_unsure = not game.world.footing.known and journey.is_there(game.world.steps.spot)
        if isinstance(goal, Spot) and is_unsure and not until():
            yield from _check_floor(game, goal.z)
    except NoWay as failure:
        defeats.note(str(failure), journey.there)
        raise
    defeats.clear()


def take_the_legs(game: Game) -> Steps:
    """A step that never waits takes no channel, and a weaker instinct could then walk off."""
    yield from game.wait(lambda: True, 0)


def _check_floor(game: Game, z: int) -> Steps:
    """With no map, the character's height is only as good as the shard's last word on it."""

    def is_level() -> bool:
        return abs(game.me.z - z) <= SAME_FLOOR

    if not is_level():
        yield from game.send(packets.Resync())
        if not (yield from game.wait(is_level, ROUND_TRIP, "its height")):
            raise NoWay("another floor cannot be found without a map")


class Approach(Journey):
    spare_steps: float = SPARE_STEPS

    def __init__(
        self, game: Game, goal: Goal, run: bool = True, until: Callable[[], object] = lambda: False
    ) -> None:
        super().__init__(game, run)
        self.goal, self._until = goal, until
        self._last = game.world.steps.place
        self._closest, self._vain_steps, self._longest_route = distance(self._last, goal), 0, 0

    @property
    def there(self) -> Place:
        return Place(self.goal.x, self.goal.y)

    def is_there(self, spot: Spot) -> bool:
        known = self.game.world.footing.known
        return (self.goal if known else self.goal._replace(z=None)).is_met_at(spot)

    def ends_at(self, teleporter: Spot) -> bool:
        return self.goal.within == 0 and self.is_there(teleporter)

    def is_over(self, spot: Spot) -> bool:
        if self.is_there(spot) or self._until():
            return True
        if spot.place != self._last:
            self._last, left = spot.place, distance(spot, self.goal)
            self._vain_steps = 0 if left < self._closest else self._vain_steps + 1
            self._closest = min(self._closest, left)
            self._longest_route = max(self._longest_route, len(self.route))
        if self._vain_steps > self.spare_steps + self._longest_route:
            raise NoWay("it is getting no closer")
        return False

    def plan(self, start: Spot, facing: Direction, blocked: Blocked | None) -> Sliced[Route | None]:
        return self.game.world.footing.plan(start, self.goal, facing=facing, blocked=blocked)


class Chase(Approach):
    """A route is kept until the thing has strayed by a good part of what is left of it."""

    def __init__(
        self, game: Game, thing: Thing, within: int, run: bool, until: Callable[[], object]
    ) -> None:
        goal = _goal_at(game, thing.serial, min(max(within, 1), IN_VIEW))
        if goal is None:
            raise Failed(OUT_OF_VIEW)
        super().__init__(game, goal, run, until)
        self._serial, self._planned_for, self._here = thing.serial, goal, game.world.steps.place
        if game.world.footing.known:
            self.spare_steps = SPARE_STEPS_IN_A_CHASE

    def is_over(self, spot: Spot) -> bool:
        goal = _goal_at(self.game, self._serial, self.goal.within)
        was, self._here = self._here, spot.place
        if goal is None:
            # The way to it may lead out of sight of it.
            if distance(spot, self.goal) <= SURELY_IN_VIEW or distance(was, spot) > LONGEST_STRIDE:
                raise Failed(OUT_OF_VIEW)
        elif goal[:3] != self.goal[:3]:
            self.goal = goal
            self.repeats.clear()
            if distance(goal, self._planned_for) > STRAYING * len(self.route):
                self.route.clear()
        return super().is_over(spot)

    def plan(self, start: Spot, facing: Direction, blocked: Blocked | None) -> Sliced[Route | None]:
        self._planned_for = self.goal
        return super().plan(start, facing, blocked)

    def has_moved_on(self) -> bool:
        goal = _goal_at(self.game, self._serial, self.goal.within)
        return goal is None or goal[:3] != self.goal[:3]


def _goal_at(game: Game, serial: int, within: int) -> Goal | None:
    thing = game.world.get(serial)
    outermost = game.world.root(thing) if isinstance(thing, Item) else thing
    if not isinstance(outermost, Mobile | Item):
        return None
    suits = partial(game.world.footing.in_sight, seen=outermost) if within > 1 else None
    return Goal(outermost.x, outermost.y, outermost.z, within, suits)
