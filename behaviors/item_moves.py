"""For scripts: lifting in one step and letting go in another, and ordering from an open shop."""

from uoplugin.api import HANDS, Failed, Game, Item, Mobile, Place, Steps, TimedOut, verb
from uoplugin.api.things import Shop, Ware
from uoplugin.behaviors import buying, carrying, dragging, selling, sorting, wearing
from uoplugin.behaviors.vendors import MOST_LINES, MOST_ON_A_LINE, vendors_near

REST_FOLLOWS = 0.05
"""What is left of a stack comes as a new item, and must not pass for the lifted one coming back."""


@verb(needs=HANDS, players_only=True)
def lift(game: Game, item: Item, amount: int | None = None) -> Steps:
    """Takes an item onto the cursor, and keeps it there for `put_down` or `put_on`.

    Done when: It is on the cursor. What was there goes back first.
    Fails when: It is too far away, or cannot be lifted.
    Defaults: `amount` is all.
    See: verbs/moves.md
    """
    if amount is not None and amount < 1:
        raise Failed("an amount must be at least 1")
    sorting.require_reach(game, item)
    yield from game.keep_hands()
    yield from _empty_the_hands(game)
    with game.commit():
        if not (yield from dragging.lift(game, item, amount)).taken:
            raise TimedOut("no answer came")
        yield from game.sleep(REST_FOLLOWS)


@verb(needs=HANDS, players_only=True)
def put_down(game: Game, serial: int, to: Item | Mobile | Place | None = None) -> Steps:
    """Drops the item with this serial, by default on the ground. It is lifted first if need be.

    Done when: It is there.
    Fails when: It is out of view; it is not accepted there.
    See: verbs/moves.md
    """
    yield from game.keep_hands()
    goal, held = to or sorting.ground_nearby(game), game.world.held
    if held and held.serial == serial:
        goal = sorting.backpack_of(game) if goal is game.me else goal
        if isinstance(goal, Item):
            yield from carrying.open_for_dropping(game, goal)
        yield from dragging.move_item(game, held, goal, is_lifted=True)
    elif item := game.world.items.get(serial):
        yield from _empty_the_hands(game)
        yield from carrying.move(game, item, goal)
    else:
        raise Failed("it is out of view")


@verb(needs=HANDS, players_only=True)
def put_on(game: Game) -> Steps:
    """Wears what `lift` has taken up. Its layer must be free.

    Done when: What was lifted is worn.
    Fails when: Nothing is lifted; it cannot be worn; its layer is taken.
    See: verbs/moves.md
    """
    yield from game.keep_hands()
    if not (held := game.world.held):
        raise Failed("nothing has been lifted")
    if (layer := wearing.layer_of(game, held)) is None:
        raise Failed("it cannot be worn")
    with game.commit():
        yield from dragging.put_on(game, held, layer)


@verb(needs=HANDS, players_only=True)
def buy_listed(game: Game, amounts: dict[int, int]) -> Steps:
    """Buys from the list that a vendor has just shown. `amounts` go by the wares' serials.

    Done when: The goods are in the backpack.
    Fails when: No vendor has shown a list; a ware or amount is not on it; not enough gold.
    See: verbs/moves.md
    """
    vendor, order = _order(game, game.world.commerce.for_sale, amounts)
    yield from buying.pay(game, vendor, order, {})


@verb(needs=HANDS, players_only=True)
def sell_listed(game: Game, amounts: dict[int, int]) -> Steps:
    """Sells from the list that a vendor has just bid for. `amounts` go by the items' serials.

    Done when: The gold has come.
    Fails when: No vendor has shown a list; a ware or amount is not on it.
    See: verbs/moves.md
    """
    vendor, order = _order(game, game.world.commerce.wanted, amounts)
    yield from sorting.look_through(game, sorting.backpack_of(game))
    items = game.world.items
    if any(ware.serial not in items for ware in order):
        raise Failed("it has gone, or is in a container that has not been opened")
    yield from selling.hand_over(game, vendor, [(items[w.serial], n) for w, n in order.items()])


def _empty_the_hands(game: Game) -> Steps:
    if held := game.world.held:
        yield from dragging.put_back(game)
        yield from game.wait(lambda: game.world.get(held.serial), dragging.LANDS_WITHIN, "the item")


def _order(
    game: Game, shop: Shop | None, amounts: dict[int, int]
) -> tuple[Mobile, dict[Ware, int]]:
    vendor = game.world.mobiles.get(shop.vendor) if shop else None
    if not (shop and vendor and shop is game.world.commerce.shown):
        raise Failed("no vendor's list is open for that")
    vendors_near(game, vendor)
    if len(amounts) > MOST_LINES:
        raise Failed(f"an order has at most {MOST_LINES} lines")
    wares = {ware.serial: ware for ware in shop.wares}
    for serial, amount in amounts.items():
        if serial not in wares:
            raise Failed(f"0x{serial:X} is not on the list")
        if not 0 < amount <= (most := min(wares[serial].amount, MOST_ON_A_LINE)):
            raise Failed(f"the amount of 0x{serial:X} must be from 1 to {most}")
    return vendor, {wares[serial]: amount for serial, amount in amounts.items()}
