"""Following a route, and planning again when the world turns out to differ from it.

Progress is counted in steps and never in time, so standing still to heal is not being stuck.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TypeVar

from uoplugin.api import (
    Direction,
    Failed,
    Game,
    Message,
    Place,
    Spot,
    Steps,
    TimedOut,
    Waits,
    distance,
)
from uoplugin.api.travel import SAME_FLOOR, Blocked, Goal, Move, Route, Sliced, Travel
from uoplugin.behaviors.doors import open_door
from uoplugin.behaviors.obstacles import Obstacles

T = TypeVar("T")

PATIENCE = 3.0
BETWEEN_SLICES = 0.0001
AFTER_A_REFUSAL = 0.1
LINGER = 0.5
# With more steps than this unanswered, ClassicUO turns on the screen and tells the shard nothing.
MOST_STEPS_BEFORE_A_TURN = 2
MOST_REPEATS = 12
"""Of one step, before it counts as going in circles."""
SIDESTEP = 4
STANDOFF, MOST_STANDOFFS = 2.0, 10
FRESH = 30.0
"""A refusal that is older is put to the test again before the journey is given up."""
NEARBY = 40
BODY_HEIGHT = 15
JOLT = 2
"""To be moved farther by the shard is to be teleported."""

_TIRED = (Message.TOO_TIRED_TO_MOVE, Travel.MOUNT_TOO_TIRED)


class NoWay(Failed):
    """Trying again at once would end the same."""


def finish(game: Game, work: Sliced[T]) -> Waits[T]:
    """Does sliced work, and gives the reflexes their turn between the slices."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        yield from game.sleep(BETWEEN_SLICES)


class Journey(ABC):
    patience = 30.0
    """How long to stand waiting for a point of stamina, or for paralysis to end."""

    def __init__(self, game: Game, run: bool = True) -> None:
        self.game = game
        self.route: deque[Move] = deque()
        self.repeats: Counter[tuple[Spot, Direction]] = Counter()
        self._run, self._steps, self._footing = run, game.world.steps, game.world.footing
        self._obstacles = Obstacles.recall(game)
        self._refusals, self._lines = self._steps.refusals, game.listen()
        self._tried: dict[Place, Direction] = {}
        self._balks: Counter[tuple[Spot, Direction]] = Counter()
        self._standoffs: Counter[Place] = Counter()
        self._lingered: defaultdict[Spot, float] = defaultdict(float)
        self._teleporters: set[Spot] = set()
        self._began = game.now

    @abstractmethod
    def is_over(self, spot: Spot) -> bool:
        """Asked before each step. It may fail, or cut the route short."""

    @abstractmethod
    def plan(self, start: Spot, facing: Direction, blocked: Blocked | None) -> Sliced[Route | None]:
        """A route of at least one move, or None."""

    def travel(self) -> Steps:
        game, steps, facet = self.game, self._steps, self.game.me.facet
        steps.carried_from()
        while not any(map(self.ends_at, self._just_teleported_from())):
            if game.me.facet != facet:
                raise Failed("it is on another facet")
            if steps.refusals != self._refusals:
                yield from self._recover()
            elif self.is_over(steps.spot):
                if not steps.pending:
                    return
                yield from self._settle()
            elif game.me.frozen:
                yield from self._wait_out("frozen", lambda: not game.me.frozen)
            elif not self._is_on_course(steps.spot):
                yield from self._plan_afresh(steps.spot)
            elif game.me.stamina == 0 and game.me.stamina_max > 0 and not game.me.dead:
                yield from self._rest()
            else:
                yield from self._advance(steps.spot, self.route[0].direction)

    def ends_at(self, teleporter: Spot) -> bool:
        """Whether to have stepped onto it is to have arrived, as at the mouth of a dungeon."""
        return False

    def no_way(self, spot: Spot) -> str:
        """The cause, when there is no route."""
        levels = self._footing.ground.levels(spot.x, spot.y)
        if self._footing.known and all(abs(z - spot.z) > SAME_FLOOR for z in levels):
            return "no path: the game files show no ground where it stands"
        return self._obstacles.door_trouble(spot.place, NEARBY) or "no path"

    # Planning

    def _is_on_course(self, spot: Spot) -> bool:
        route = self.route
        if route and route[0].origin.place != spot.place:
            route.popleft()
        if not route or route[0].origin.place != spot.place:
            return False
        return route[0].origin == spot or not self._footing.known

    def _plan_afresh(self, spot: Spot) -> Steps:
        game, obstacles = self.game, self._obstacles
        for blocked in self._guesses():
            if route := (yield from finish(game, self.plan(spot, self._steps.facing, blocked))):
                self.route = deque(route)
                return
        if not obstacles.forget_before(self._began - FRESH):
            raise NoWay(self.no_way(spot))

    def _guesses(self) -> list[Blocked | None]:
        """Whoever would not make way is gone round, and else waited for."""
        guesses: list[Blocked | None] = [*self._obstacles.guesses()] if self._obstacles else [None]
        if stubborn := self._crowd(self._steps.spot, NEARBY) & self._standoffs.keys():
            guesses.insert(0, self._avoiding(stubborn))
        return guesses

    def _crowd(self, spot: Spot, reach: int) -> set[Place]:
        if self.game.me.dead:
            return set()
        return {
            Place(each.x, each.y)
            for each in self.game.world.mobiles.values()
            if abs(each.x - spot.x) <= reach and abs(each.y - spot.y) <= reach and not each.dead
            if not self._footing.known or abs(each.z - spot.z) < BODY_HEIGHT
        }

    def _avoiding(self, crowd: set[Place]) -> Blocked:
        walled = self._obstacles.is_walled
        return lambda spot, way: spot.place.toward(way) in crowd or walled(spot, way)

    def _sidestep(self, spot: Spot) -> Waits[bool]:
        """Goes round whoever is next on the route, if that is quick. Pushing costs stamina."""
        crowd = self._crowd(spot, 2 * SIDESTEP)
        ahead = list(islice(self.route, SIDESTEP))
        while ahead and ahead[-1].to.place in crowd:
            ahead.pop()
        if not ahead:
            return False
        avoided = self._avoiding(crowd)
        planning = self._footing.plan(
            spot,
            Goal(*ahead[-1].to),
            facing=self._steps.facing,
            blocked=lambda at, way: distance(at, spot) > SIDESTEP + 1 or avoided(at, way),
        )
        detour = yield from finish(self.game, planning)
        if not detour or len(detour) > 2 * SIDESTEP:
            return False
        for _ in ahead:
            self.route.popleft()
        self.route.extendleft(reversed(detour))
        return True

    # Stepping

    def _advance(self, spot: Spot, direction: Direction) -> Steps:
        game, steps = self.game, self._steps
        z = self._footing.step(spot, direction, open_doors=True)
        if z is None:  # by an item that was out of view, and soon will be again
            self._learn(spot, direction)
            return
        ahead = Spot(*spot.place.toward(direction), z)
        if ahead.place in self._crowd(spot, 1) and (yield from self._sidestep(spot)):
            return
        turns = direction != steps.facing
        if turns and steps.pending > MOST_STEPS_BEFORE_A_TURN:
            yield from self._settle(MOST_STEPS_BEFORE_A_TURN)
        elif turns or game.me.dead or not self._footing.door_at(ahead):
            yield from self._step(spot, direction)
        elif steps.pending:
            yield from self._settle()
        else:
            self._count(spot, direction)
            if trouble := (yield from open_door(game, ahead)):
                self._learn(spot, direction, trouble)

    def _step(self, spot: Spot, direction: Direction) -> Steps:
        game, steps = self.game, self._steps
        self._tried[spot.place] = direction
        went = yield from game.step(direction, self._run)
        if steps.refusals != self._refusals or game.me.frozen:
            return
        if not went or (direction % 2 and steps.facing != direction):
            yield from self._balk(spot, direction)  # The client turns a blocked diagonal aside.
        if went:
            self._count(spot, direction)

    def _count(self, spot: Spot, direction: Direction) -> None:
        self.repeats[spot, direction] += 1
        if self.repeats[spot, direction] > 2 * MOST_REPEATS:  # each may take a turn first
            raise NoWay("it is going in circles")

    def _settle(self, unanswered: int = 0) -> Steps:
        settled = yield from self.game.wait(
            lambda: self._steps.pending <= unanswered, PATIENCE, "its steps"
        )
        if not settled:
            raise TimedOut("the shard does not answer steps")

    # Setbacks

    def _recover(self) -> Steps:
        """The shard has refused a step, and put the character back where it was taken from."""
        game = self.game
        # The steps behind it are refused too, and each refusal makes the client start over.
        yield from game.wait(lambda: not self._steps.unanswered, PATIENCE, "its steps")
        said = {line.cliloc for line in self._lines()}
        self._refusals, self._lines = self._steps.refusals, game.listen()
        spot = Spot(game.me.x, game.me.y, game.me.z)
        if Message.OVERLOADED in said:
            raise Failed("overloaded")
        if not said.isdisjoint((Message.FROZEN_CANNOT_MOVE, *_TIRED)):
            yield from self._linger("too tired" if said.intersection(_TIRED) else "frozen", spot)
        elif spot.place in self._tried:
            yield from self._balk(spot, self._tried[spot.place])
        yield from game.sleep(AFTER_A_REFUSAL)

    def _just_teleported_from(self) -> list[Spot]:
        """The step onto a teleporter may or may not be accepted, so it is one of two tiles."""
        was = self._steps.carried_from()
        if distance(was, self.game.me) <= JOLT:
            return []
        tiles = [was]
        if was.place in self._tried:
            tiles.append(Spot(*was.place.toward(self._tried[was.place]), was.z))
        if was in self._teleporters:  # Once, it may have been a monster's doing.
            for tile in tiles:
                self._obstacles.shun(tile, self.game.now)
        self._teleporters.add(was)
        return tiles

    def _balk(self, spot: Spot, direction: Direction) -> Steps:
        """A step has been refused, and nobody has said why."""
        place = spot.place.toward(direction)
        if place in self._crowd(spot, 1):
            yield from self._stand_off(spot, place)
            return
        # Somebody may have stood there a moment ago, or a door have swung.
        doubts = bool(self._crowd(spot, 3) or self._footing.door_at(Spot(*place, spot.z)))
        self._balks[spot, direction] += 1
        if self._balks[spot, direction] > doubts + 2 * self._footing.known:
            self._learn(spot, direction)

    def _stand_off(self, spot: Spot, place: Place) -> Steps:
        """On Felucca one cannot pass through somebody without full stamina."""
        self._standoffs[place] += 1
        if self._standoffs[place] > MOST_STANDOFFS:
            raise NoWay("somebody is in the way")
        self.route.clear()
        if self._standoffs[place] > 1:
            yield from self.game.wait(
                lambda: place not in self._crowd(spot, 1), STANDOFF, "somebody to make way"
            )

    def _learn(self, spot: Spot, direction: Direction, door: str = "") -> None:
        self._obstacles.learn(spot, direction, self.game.now, door)
        self.route.clear()

    def _rest(self) -> Steps:
        """On old shards each step under a tenth of stamina costs a point, and one must be left."""
        me = self.game.me
        enough = min(me.stamina_max // 10 + 2, len(self.route) + 1, me.stamina_max)

        def has_regained(points: int) -> bool:
            return me.stamina >= points or me.dead

        for points in range(1, enough + 1):
            yield from self._wait_out("too tired", partial(has_regained, points))

    def _wait_out(self, cause: str, is_past: Callable[[], bool]) -> Steps:
        if not (yield from self.game.wait(is_past, self.patience, "being able to move")):
            raise Failed(cause)

    def _linger(self, cause: str, spot: Spot) -> Steps:
        """The shard says what the character's state may not show, as with an older client."""
        self._lingered[spot] += LINGER
        if self._lingered[spot] > self.patience:
            raise Failed(cause)
        yield from self.game.sleep(LINGER)
