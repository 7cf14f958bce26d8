"""Picking things up, moving them and putting them down."""

from uoplugin.api import (
    HANDS,
    Failed,
    Game,
    Item,
    ItemKind,
    Mobile,
    Permission,
    Place,
    Steps,
    Waits,
    distance,
    packets,
    verb,
)
from uoplugin.api.things import REACH
from uoplugin.behaviors import sorting
from uoplugin.behaviors.dragging import TOO_HEAVY, Destination

MOVED = "moved"


@verb(needs=HANDS)
def pick_up(
    game: Game,
    item: ItemKind | Item | None = None,
    amount: int | None = None,
    into: ItemKind | Item | None = None,
) -> Steps:
    """Picks up `it`, an item, or all of a kind that lies within 2 tiles, as weight allows.

    Done when: It is in the backpack.
    Fails when: None is within reach; it cannot be lifted; it is too heavy.
    Defaults: `amount` is all.
    See: verbs/things.md
    """
    wanted = item or game.it
    if isinstance(wanted, ItemKind):
        items = [
            each
            for each in game.world.ground()
            if each.graphic in wanted.graphics and distance(game.me, each) <= REACH
        ]
        if not (items or game.progress):
            raise Failed(f"no {wanted.name} within reach")
    elif isinstance(wanted, Item):
        items = _if_unmoved(game, wanted)
    else:
        raise Failed("say what to pick up")
    bag = yield from sorting.container(game, into)
    for each, share in sorting.first(items, _remaining(game, amount)):
        if not (yield from sorting.carry(game, each, share, bag, MOVED)):
            raise Failed(TOO_HEAVY)


@verb(needs=HANDS)
def move(
    game: Game,
    item: ItemKind | Item,
    to: ItemKind | Item | Mobile | Place,
    amount: int | None = None,
    from_: Item | None = None,
) -> Steps:
    """Moves an item, or all of a kind, to a container, a pet or an NPC, or a tile within reach.

    A kind comes from the backpack, unless `from` names another container.

    Done when: It is there. A pet or an NPC has not given it back after 2 s.
    Fails when: There is too little; either end is too far; it is not accepted; `to` is a player.
    Defaults: `amount` is all.
    See: verbs/things.md
    """
    goal = (yield from game.find(to)) if isinstance(to, ItemKind) else to
    if goal is game.me:
        goal = sorting.backpack_of(game)
    if isinstance(goal, Item):
        sorting.require_reach(game, goal)
    elif distance(game.me, goal) > REACH:
        raise Failed("too far away")
    shares = yield from _shares(game, item, amount, from_, goal)
    if isinstance(goal, Item):
        yield from open_for_dropping(game, goal)
    if isinstance(goal, Mobile):
        yield from _hand_to(game, shares, goal)
    else:
        yield from sorting.move_each(game, shares, goal, MOVED)


@verb(needs=HANDS, permission=Permission.GIVE)
def drop(game: Game, item: ItemKind | Item, amount: int | None = None) -> Steps:
    """Drops an item, or all of a kind in the backpack, on the ground nearby.

    Done when: It lies beside the character.
    Fails when: There is too little; the shard puts it back.
    Defaults: `amount` is all.
    See: verbs/things.md
    """
    yield from move(game, item, sorting.ground_nearby(game), amount)


def _shares(
    game: Game, what: ItemKind | Item, amount: int | None, source: Item | None, goal: Destination
) -> Waits[list[sorting.Share]]:
    world, remaining = game.world, _remaining(game, amount)
    if isinstance(what, Item):
        if what is goal or (
            isinstance(goal, Item) and goal in world.inventory.descendants(what.serial)
        ):
            raise Failed("it cannot go into itself")
        items = _if_unmoved(game, what)
    else:
        if source:
            sorting.require_reach(game, source)
        found = yield from sorting.look_through(game, source or sorting.backpack_of(game))
        items = yield from sorting.named(game, [each for each in found if each is not goal], [what])
        if not (items or game.progress):
            raise Failed(f"no {what.name}")
    if isinstance(goal, Item):
        items = [each for each in items if each.parent != goal.serial]
    if remaining is not None and (has := sum(each.amount for each in items)) < remaining:
        raise Failed(f"there are only {has} to move")
    return list(sorting.first(items, remaining))


def _if_unmoved(game: Game, item: Item) -> list[Item]:
    if game.progress:
        return []
    sorting.require_reach(game, item)
    return [item]


def open_for_dropping(game: Game, goal: Item) -> Steps:
    """The shard shows what lands in a container only to whoever carries it or has opened it."""
    if game.world.root(goal) is not game.me:
        yield from game.open(goal, sorting.OPEN_CAUSES, afresh=True)


def _hand_to(game: Game, shares: list[sorting.Share], who: Mobile) -> Steps:
    commerce = game.world.commerce
    if commerce.trade_with(who.serial):
        raise Failed("that is a player: use `trade`")
    for share in shares:
        try:
            with game.commit():
                yield from sorting.move_each(game, [share], who, MOVED)
        finally:
            if trade := commerce.trade_with(who.serial):
                yield from game.send(packets.CancelTrade(trade.mine))
        if trade:
            raise Failed("that is a player: use `trade`")
        yield from game.sleep(sorting.BREATH)


def _remaining(game: Game, amount: int | None) -> int | None:
    if amount is not None and amount < 0:
        raise Failed("an amount cannot be negative")
    return None if amount is None else amount - game.progress[MOVED]
