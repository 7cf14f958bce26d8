"""Walking short distances. There is no map: walls are learned from the steps that they refuse."""

from collections.abc import Callable
from dataclasses import dataclass, field

from uoplugin.api import (
    Direction,
    Failed,
    Game,
    Item,
    Message,
    Place,
    Route,
    Steps,
    Thing,
    TimedOut,
    Waits,
    distance,
    search,
)

FARTHEST = 200
WALL_MEMORY = 30.0  # doors open
PATIENCE = 3.0
AFTER_A_REFUSAL = 0.1
THAW = 0.5
BETWEEN_SLICES = 0.001

CAUSES: dict[int | None, str] = {
    Message.FROZEN_CANNOT_MOVE: "frozen",
    Message.TOO_TIRED_TO_MOVE: "too tired",
    Message.OVERLOADED: "overloaded",
}


def walk_to(game: Game, place: Place | Thing, within: int = 0, run: bool = True) -> Steps:
    """Goes to a tile nearby, or next to a thing, following it as it moves."""
    if isinstance(place, Place):
        yield from Journey(game, lambda: place, max(within, 0), run).travel()
        return

    def whereabouts() -> Place:
        if game.world.get(place.serial) is None:
            raise Failed("it is out of view")
        outermost = game.world.root(place) if isinstance(place, Item) else place
        return Place(outermost.x, outermost.y)

    yield from Journey(game, whereabouts, max(within, 1), run).travel()


@dataclass
class Walls:
    """What has refused a step lately."""

    learned_at: float
    facet: int
    tiles: set[Place] = field(default_factory=set)
    corners: set[tuple[Place, int]] = field(default_factory=set)

    def learn(self, place: Place, direction: Direction, now: float) -> None:
        self.learned_at = now
        if direction % 2:  # a diagonal is also refused for what stands beside it
            self.corners.add((place, direction))
        else:
            self.tiles.add(place.toward(direction))

    def block(self, place: Place, direction: int) -> bool:
        if place.toward(direction) in self.tiles:
            return True
        return bool(direction % 2) and (
            (place, direction) in self.corners
            or place.toward(direction - 1) in self.tiles
            or place.toward((direction + 1) % 8) in self.tiles
        )


def _known_walls(game: Game) -> Walls:
    walls: Walls | None = game.memory.get("walls")
    if not walls or walls.facet != game.me.facet or game.now > walls.learned_at + WALL_MEMORY:
        walls = game.memory["walls"] = Walls(game.now, game.me.facet)
    return walls


class Journey:
    def __init__(self, game: Game, goal: Callable[[], Place], within: int, run: bool) -> None:
        self._game, self._goal, self._within, self._run = game, goal, within, run
        self._steps = game.world.steps
        self._walls = _known_walls(game)
        self._refusals = self._steps.refusals
        self._lines = game.listen()
        self._tried: dict[Place, Direction] = {}
        self._route: Route = []
        self._planned_for: Place | None = None

    def travel(self) -> Steps:
        game, steps = self._game, self._steps
        length = distance(steps.place, self._goal())
        if length > FARTHEST:
            raise Failed(f"it is more than {FARTHEST} tiles away")
        for _ in range(200 + 4 * length):
            if game.me.frozen:
                yield from self._thaw()
            elif steps.refusals != self._refusals:
                yield from self._recover()
            elif distance(steps.place, self._goal()) > self._within:
                yield from self._advance()
            elif not steps.pending:
                return
            elif not (yield from game.wait(lambda: not steps.pending, PATIENCE, "the last step")):
                raise TimedOut("the shard does not answer steps")
        raise Failed("it is getting no closer")

    def _thaw(self) -> Steps:
        """A cast freezes the caster too, and word of its end comes just after its cursor."""
        me = self._game.me
        if not (yield from self._game.wait(lambda: not me.frozen, THAW, "being able to move")):
            raise Failed(CAUSES[Message.FROZEN_CANNOT_MOVE])

    def _recover(self) -> Steps:
        """The shard has refused a step, and put the character back where it was taken from."""
        for line in self._lines():
            if line.cliloc in CAUSES:
                raise Failed(CAUSES[line.cliloc])
        self._refusals = self._steps.refusals
        here = Place(self._game.me.x, self._game.me.y)
        if here in self._tried:
            self._walls.learn(here, self._tried[here], self._game.now)
        yield from self._game.sleep(AFTER_A_REFUSAL)

    def _advance(self) -> Steps:
        place, goal, route = self._steps.place, self._goal(), self._route
        if len(route) > 1 and route[-2][0] == place:
            route.pop()
        on_course = route and route[-1][0] == place and goal == self._planned_for
        if not on_course or self._walls.block(*route[-1]):
            route = self._route = yield from self._plan(place, goal)
            self._planned_for = goal
        direction = self._tried[place] = route[-1][1]
        went = yield from self._game.step(direction, self._run)
        # The client turns a blocked diagonal into a step beside it.
        turned = self._steps.facing != direction and self._steps.refusals == self._refusals
        if (not went and not self._game.me.frozen) or (went and turned and direction % 2):
            self._walls.learn(place, direction, self._game.now)

    def _plan(self, place: Place, goal: Place) -> Waits[Route]:
        # Pushing through someone costs stamina, where it is allowed at all.
        others = self._game.world.mobiles.values()
        crowd = {Place(each.x, each.y) for each in others if not each.dead} - {goal}

        def crowded(at: Place, direction: int) -> bool:
            return at.toward(direction) in crowd or self._walls.block(at, direction)

        for blocked in (crowded, self._walls.block) if crowd else (self._walls.block,):
            for route in search(place, goal, self._within, blocked):
                if route:
                    return route
                yield from self._game.sleep(BETWEEN_SLICES)
        raise Failed("no path")
