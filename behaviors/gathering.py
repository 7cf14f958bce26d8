"""Mining, chopping and fishing. Each step is one try, whether or not it yields anything."""

from collections.abc import Iterator
from dataclasses import dataclass

from uoplugin.api import (
    HANDS,
    LEGS,
    Direction,
    Failed,
    Game,
    Item,
    Message,
    Place,
    Refused,
    Spot,
    Steps,
    Tile,
    Waits,
    distance,
    packets,
    verb,
)
from uoplugin.api.work import FISH, ORE, WOOD, Resource, Work
from uoplugin.behaviors.walking import walk_to

Where = Direction | Place | Spot | Item | None

FARTHEST = 24
LAG = 3.0
# A tile that the shard would not take, or that could not be reached, is passed over for this long.
AVOIDED_FOR = 120.0
# Word of a broken tool follows that of the yield.
AFTERMATH = 0.1
BREATHER = 0.001


@verb(needs=(HANDS, LEGS))
def mine(game: Game, at: Where = None, within: int = 0, graphic: int = 0) -> Steps:
    """Digs once, by default at the nearest rock with ore left. It walks up to `within` tiles.

    Done when: One try has ended, with ore or without.
    Fails when: No pickaxe or shovel; no rock in reach, or none has anything left; that cannot be
      mined; the backpack is full; a rider cannot mine.
    See: verbs/work.md#gathering
    """
    tool = yield from game.find(ORE.tools)
    yield from _gather(Survey(game, ORE), tool, at, within, graphic)


@verb(needs=(HANDS, LEGS))
def chop(game: Game, at: Where = None, within: int = 0, graphic: int = 0) -> Steps:
    """Chops once with the axe in hand, by default at the nearest tree with wood left.

    Done when: One try has ended, with logs or without.
    Fails when: No axe in hand; no tree in reach, or none has anything left; that is no tree; the
      backpack is full.
    See: verbs/work.md#gathering
    """
    worn = game.world.equipment(game.me)
    axe = next((item for item in worn if item.graphic in WOOD.tools.graphics), None)
    if axe is None:
        raise Failed(WOOD.refusals[Work.AXE_NOT_IN_HAND])
    if isinstance(at, Item) and at.graphic not in WOOD.statics:
        raise Failed(WOOD.misaimed[Work.CANNOT_CHOP_THAT])  # the axe would smash furniture
    if not (isinstance(at, Item) or at is None or graphic or game.world.footing.known):
        raise Failed("without the game's map files, give the tree's `graphic`")
    yield from _gather(Survey(game, WOOD), axe, at, within, graphic)


@verb(needs=(HANDS, LEGS))
def fish(game: Game, at: Where = None, within: int = 0, graphic: int = 0) -> Steps:
    """Casts a line once, by default into the nearest water where the fish still bite.

    Done when: One try has ended, with a catch or without. It takes 8 s.
    Fails when: No fishing pole; no water in reach, or none has anything left; the backpack is full;
      a rider cannot fish.
    See: verbs/work.md#gathering
    """
    pole = yield from game.find(FISH.tools)
    yield from _gather(Survey(game, FISH), pole, at, within, graphic)


@dataclass
class Survey:
    """Where there is still something to be had."""

    game: Game
    resource: Resource

    def nearest(self, within: int) -> Waits[Tile]:
        game, resource = self.game, self.resource
        if not game.world.footing.known:
            raise Failed("without the game's map files, say where with `at`")
        here, seen_any = Place(game.me.x, game.me.y), False
        for radius in range(max(within, resource.reach) + 1):
            if radius > resource.reach:
                yield from game.sleep(BREATHER)
            for tile in filter(None, map(self.tile_at, _ring(here, radius))):
                seen_any = True
                if self._is_fresh(tile) and (self.in_reach(tile) or (within and self._edge(tile))):
                    return tile
        where = f"within {within} tiles" if within > resource.reach else "in reach"
        raise Failed(f"no {resource.source} {where}" + (" has anything left" if seen_any else ""))

    def tile_at(self, place: Place) -> Tile | None:
        footing = self.game.world.footing
        for static in footing.statics(*place):
            if static.graphic in self.resource.statics:
                return static
        land = footing.land(*place)
        return Tile(*place, land.z) if land and land.id in self.resource.lands else None

    def in_reach(self, tile: Tile) -> bool:
        me, footing = self.game.me, self.game.world.footing
        return distance(me, tile) <= self.resource.reach and footing.in_sight(me, tile)

    def note_spent(self, aim: Tile | Item) -> None:
        self._avoided[self.resource.vein(aim)] = self.game.now + self.resource.regrows_in

    def avoid(self, tile: Tile) -> None:
        self._avoided[tile] = self.game.now + AVOIDED_FOR

    @property
    def _avoided(self) -> dict[object, float]:
        """Until when, by vein and by tile."""
        key = (__name__, self.resource.source, self.game.me.facet)
        avoided: dict[object, float] = self.game.memory.setdefault(key, {})
        return avoided

    def _is_fresh(self, tile: Tile) -> bool:
        avoided, now = self._avoided, self.game.now
        return all(avoided.get(key, now) <= now for key in (self.resource.vein(tile), tile))

    def _edge(self, tile: Tile) -> bool:
        """Whether one can stand next to it, unlike the heart of a mountain or a lake."""
        ground = self.game.world.footing.ground
        return any(ground.levels(*place) for place in _ring(Place(tile.x, tile.y), 1))


def _ring(centre: Place, radius: int) -> Iterator[Place]:
    for dx in range(-radius, radius + 1):
        for dy in range(-radius, radius + 1) if abs(dx) == radius else (-radius, radius):
            yield Place(centre.x + dx, centre.y + dy)


def _gather(survey: Survey, tool: Item, at: Where, within: int, graphic: int) -> Steps:
    game, resource = survey.game, survey.resource
    if not 0 <= within <= FARTHEST:
        raise Failed(f"`within` must be from 0 to {FARTHEST}")
    if at is not None:
        aim = at if isinstance(at, Item) else _given_tile(survey, at, graphic)
        away = distance(game.me, game.world.root(aim) if isinstance(aim, Item) else aim)
        if away > max(within, resource.reach):
            raise Failed("too far away")
        if away > resource.reach:
            yield from walk_to(game, Place(aim.x, aim.y), 1)
        yield from _try_once(survey, tool, aim)
        return
    while True:
        tile = yield from survey.nearest(within)
        if not survey.in_reach(tile):
            yield from _approach(survey, tile)
        try:
            yield from _try_once(survey, tool, tile)
        except Refused as refusal:
            if refusal.cliloc in (*resource.misaimed, Message.TARGET_UNSEEN):
                survey.avoid(tile)
            elif refusal.cliloc not in resource.spent:
                raise
        else:
            return


def _given_tile(survey: Survey, at: Direction | Place | Spot, graphic: int) -> Tile:
    me = survey.game.me
    place = Place(me.x, me.y).toward(at) if isinstance(at, Direction) else Place(at.x, at.y)
    mapped = None if graphic else survey.tile_at(place)
    return mapped or Tile(*place, at.z if isinstance(at, Spot) else me.z, graphic)


def _approach(survey: Survey, tile: Tile) -> Steps:
    try:
        yield from walk_to(survey.game, Place(tile.x, tile.y), 1)
    except Failed:
        survey.avoid(tile)
        raise


def _try_once(survey: Survey, tool: Item, aim: Tile | Item) -> Steps:
    game, resource = survey.game, survey.resource
    causes = {**resource.refusals, **resource.spent, **resource.misaimed}
    with game.commit():
        worn_out = {**causes, Work.TOOL_WORN_OUT: "the tool is worn out"}
        yield from game.request_cursor(packets.DoubleClick(tool.serial), causes=worn_out)
        yield from game.target(aim)
    try:
        yield from game.expect(game.told(*resource.endings), causes, resource.longest_try + LAG)
    except Refused as refusal:
        if refusal.cliloc in resource.spent:
            survey.note_spent(aim)
        raise
    yield from game.sleep(AFTERMATH)
