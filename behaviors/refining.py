"""Turning ore into ingots and logs into boards, which weigh far less."""

from collections.abc import Callable, Mapping
from itertools import product

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    Failed,
    Game,
    Item,
    ItemKind,
    Refused,
    Steps,
    Tile,
    Waits,
    distance,
    packets,
    verb,
)
from uoplugin.api.things import REACH
from uoplugin.api.work import WOOD, Work

# A pile may change just after the message that says so.
AFTERMATH = 0.1
WORKED = "worked"
FORGES = ITEM_KINDS["forge"].graphics
UNSMELTABLE: dict[int, str] = {
    Work.STRANGE_ORE: "not enough skill for that ore",
    Work.TOO_LITTLE_ORE: "too little ore for an ingot",
}
UNCUTTABLE: dict[int, str] = {Work.STRANGE_WOOD: "not enough skill for that wood"}
_SMELTING_ENDS = (Work.SMELTED, Work.SMELTED_BY_TALISMAN, Work.ORE_BURNT)


@verb(needs=HANDS)
def smelt(game: Game, forge: Item | None = None) -> Steps:
    """Smelts all the ore in the backpack, by default at a forge within 2 tiles.

    Done when: All the ore that can be smelted is gone.
    Fails when: No ore; no forge within 2 tiles; too little ore for an ingot; not enough skill for
      that ore.
    See: verbs/work.md
    """
    fire = forge or _forge_in_reach(game)

    def smelt_once(ore: Item) -> Waits[bool]:
        yield from _use_on(game, ore, fire)
        is_burnt = game.told(Work.ORE_BURNT)
        yield from game.expect(game.told(*_SMELTING_ENDS), UNSMELTABLE)
        return not is_burnt()

    yield from _work_through(game, ITEM_KINDS["ore"], smelt_once, UNSMELTABLE)


@verb(needs=HANDS)
def cut_logs(game: Game) -> Steps:
    """Cuts all the logs in the backpack into boards, with an axe.

    Done when: All the logs that can be cut are boards.
    Fails when: No axe; no log; not enough skill for that wood.
    See: verbs/work.md
    """
    axe = yield from game.find(WOOD.tools)

    def cut(logs: Item) -> Waits[bool]:
        yield from _use_on(game, axe, logs)
        yield from game.expect(lambda: game.world.get(logs.serial) is None, UNCUTTABLE)
        return True

    yield from _work_through(game, ITEM_KINDS["log"], cut, UNCUTTABLE)


def _work_through(
    game: Game, kind: ItemKind, work: Callable[[Item], Waits[bool]], unfit: Mapping[int, str]
) -> Steps:
    """Piles that the shard finds unfit are passed over. It fails if none yields anything."""
    if WORKED not in game.progress:
        yield from game.find(kind)
    passed_over: dict[int, Refused] = {}

    def is_due(item: Item) -> bool:
        return item.graphic in kind.graphics and item.serial not in passed_over

    while pile := next(filter(is_due, game.world.carried()), None):
        try:
            with game.commit():
                if (yield from work(pile)):
                    game.progress[WORKED] = 1
        except Refused as refusal:
            if refusal.cliloc not in unfit:
                raise
            passed_over[pile.serial] = refusal
        yield from game.sleep(AFTERMATH)
    if WORKED not in game.progress:
        raise next(iter(passed_over.values()), Failed(f"no {kind.name}"))


def _use_on(game: Game, item: Item, aim: Item | Tile) -> Steps:
    yield from game.request_cursor(packets.DoubleClick(item.serial))
    yield from game.target(aim)


def _forge_in_reach(game: Game) -> Item | Tile:
    me, world = game.me, game.world
    offsets = product(range(-REACH, REACH + 1), repeat=2)
    things: list[Item | Tile] = [item for item in world.ground() if not item.multi]
    things += (tile for dx, dy in offsets for tile in world.footing.statics(me.x + dx, me.y + dy))
    for thing in things:
        if thing.graphic in FORGES and distance(me, thing) <= REACH:
            return thing
    raise Failed(f"no forge within {REACH} tiles")
