"""Finding a tile of one's own to stand on, and walking there wide of any monster."""

from collections.abc import Callable, Sequence
from random import Random

from uoplugin.api import Direction, Failed, Game, Place, Spot, Steps, distance
from uoplugin.api.life import Haunt
from uoplugin.api.travel import SAME_FLOOR, Blocked, Goal, Route, Sliced
from uoplugin.behaviors.walking import Approach

BERTH = 7
"""Tiles that it keeps from the hostiles that are in view as it plans."""
SHOP = 4
LOOKS, LOOKS_A_RING = 48, 4


def amble(
    game: Game,
    goal: Place | Spot,
    within: int = 0,
    *,
    run: bool = False,
    until: Callable[[], object] = lambda: False,
) -> Steps:
    """A party or a ghost braves danger, and others go round it."""
    society = game.life.society
    if delay := society.traffic.turn_to_plan(society.now(), distance(game.me, goal)):
        yield from game.sleep(delay)
    aim = Goal(goal.x, goal.y, goal.z if isinstance(goal, Spot) else None, within)
    approach = Approach if game.life.party or game.me.dead else _WaryApproach
    yield from approach(game, aim, run or game.me.dead, until).travel()


def free_tile(game: Game, anchor: Place | Spot, spread: int) -> Spot:
    """One in sight of `anchor` that nobody has or makes for. In a crowd it looks farther out."""
    life, footing = game.life, game.world.footing
    taken = {(each.x, each.y) for each in game.world.mobiles.values()}
    if not isinstance(anchor, Spot):
        anchor = Spot(*anchor, min(footing.ground.levels(*anchor), default=game.me.z))
    for look in range(LOOKS):
        place = _scattered(life.random, anchor, spread + look // LOOKS_A_RING)
        spot = None if place in taken else _room_at(game, place, anchor.z)
        is_good = spot and footing.in_sight(anchor, spot)
        if spot and is_good and life.society.traffic.claim(life.persona.name, game.me.facet, place):
            return spot
    raise Failed("there is no room to stand")


def any_ground(
    game: Game, random: Random, around: Place | Spot, spread: int, shops: Sequence[Haunt] = ()
) -> Spot:
    """Outside the `shops`. It goes by the map alone, so the same `random` gives the same spot."""
    for _ in range(LOOKS):
        place = _scattered(random, around, spread)
        levels = game.world.footing.ground.levels(*place)
        if levels and all(distance(place, each.spot) > SHOP for each in shops):
            return Spot(*place, levels[0])
    raise Failed("there is no room to stand")


def _scattered(random: Random, around: Place | Spot, spread: int) -> Place:
    east, south = random.randint(-spread, spread), random.randint(-spread, spread)
    return Place(around.x + east, around.y + south)


def _room_at(game: Game, place: Place, z: int) -> Spot | None:
    """Not on an item, which may be a door or a moongate."""
    ground = game.world.footing.ground
    levels = (each for each in ground.levels(*place) if abs(each - z) <= SAME_FLOOR)
    return None if ground.items(*place) else next((Spot(*place, each) for each in levels), None)


class _WaryApproach(Approach):
    def plan(self, start: Spot, facing: Direction, blocked: Blocked | None) -> Sliced[Route | None]:
        world = self.game.world
        hostiles = [Place(m.x, m.y) for m in world.mobiles.values() if world.is_hostile(m)]
        if not hostiles:
            return super().plan(start, facing, blocked)
        berths = {each: min(BERTH, distance(start, each)) for each in hostiles}

        def is_shunned(spot: Spot, way: int) -> bool:
            ahead = spot.place.toward(way)
            is_close = any(distance(ahead, each) < berth for each, berth in berths.items())
            return is_close or bool(blocked and blocked(spot, way))

        return super().plan(start, facing, is_shunned)
