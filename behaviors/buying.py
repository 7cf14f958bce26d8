"""Buying from vendors."""

from collections.abc import Mapping

from uoplugin.api import HANDS, VOICE, Failed, Game, ItemKind, Mobile, Steps, packets, verb
from uoplugin.api.things import MOST_ITEMS_IN_A_CONTAINER, Shop, Ware
from uoplugin.behaviors import sorting
from uoplugin.behaviors.dragging import TOO_HEAVY
from uoplugin.behaviors.vendors import CAUSES, MOST_LINES, MOST_ON_A_LINE, stock_of, vendors_near

GOODS_FOLLOW = 1.0
SPENT = "spent"

Order = dict[Ware, int]


@verb(needs=(HANDS, VOICE))
def buy(
    game: Game,
    amounts: dict[ItemKind, int] | None = None,
    up_to: dict[ItemKind, int] | None = None,
    from_: Mobile | None = None,
    max_price: int | None = None,
    budget: int | None = None,
    use_bank: bool = False,
) -> Steps:
    """Buys `amounts`, or `up_to` a count in the backpack, from the vendors within 8 tiles.

    `max_price` is for one item, and `budget` for the step. It pays from the backpack, unless
    `use_bank` is set. It buys what it can before it fails for what it cannot.

    Done when: The goods are in the backpack.
    Fails when: No vendor is near; something is still short for want of stock, gold, budget or room,
      or for its price.
    Defaults: `from` is any vendor.
    See: verbs/things.md#the-bank-and-shops
    """
    exact, targets = sorting.each_kind(amounts or {}), sorting.each_kind(up_to or {})
    if not (exact or targets):
        raise Failed("say what to buy, with `amounts` or `up_to`")
    yield from sorting.look_through(game, sorting.backpack_of(game))

    def needs() -> dict[ItemKind, int]:
        carried = game.world.carried()
        lacking = {kind: most - sorting.count(carried, kind) for kind, most in targets.items()}
        lacking |= {kind: amount - game.progress[kind] for kind, amount in exact.items()}
        return {kind: amount for kind, amount in lacking.items() if amount > 0}

    cause = "the vendor has no more"
    for vendor in vendors_near(game, from_) if needs() else ():
        shop = yield from stock_of(game, vendor)
        if shop is None:
            continue
        order = _order(shop, needs(), max_price)
        if sum(order.values()) < sum(_order(shop, needs(), None).values()):
            cause = "the price is too high"
        order, limit = _within_means(game, order, budget, use_bank)
        if order:
            yield from pay(game, vendor, order, exact)
        cause = limit or cause
        if limit or not needs():
            break
    if short := [f"{amount} {kind.name}" for kind, amount in needs().items()]:
        raise Failed(f"{cause}: still short of {', '.join(short)}")


def _order(shop: Shop, needs: Mapping[ItemKind, int], max_price: int | None) -> Order:
    """The cheapest first."""
    order: Order = {}
    wares = sorted(shop.wares, key=lambda ware: ware.price)
    for kind, amount in needs.items():
        for ware in wares:
            is_cheap = max_price is None or ware.price <= max_price
            if amount and ware.amount and ware.graphic in kind.graphics and is_cheap:
                order[ware] = min(amount, ware.amount, MOST_ON_A_LINE)
                amount -= order[ware]
    return dict(list(order.items())[:MOST_LINES])


def _cost(order: Order) -> int:
    return sum(ware.price * amount for ware, amount in order.items())


def _within_means(
    game: Game, order: Order, budget: int | None, use_bank: bool
) -> tuple[Order, str]:
    """Cuts each line alike, and gives why. What would not fit in the backpack would be dropped."""
    cost = _cost(order)
    weight = sum(sorting.weight_of(game, ware.graphic) * amount for ware, amount in order.items())
    slots = sum(1 if sorting.stacks(ware.graphic) else amount for ware, amount in order.items())
    limits = {
        TOO_HEAVY: (weight, sorting.stones_to_spare(game)),
        "the backpack is full": (slots, MOST_ITEMS_IN_A_CONTAINER - len(game.world.carried())),
    }
    if not use_bank:
        limits["not enough gold in the backpack"] = (cost, game.me.gold)
    if budget is not None:
        limits["over the budget"] = (cost, budget - game.progress[SPENT])
    shares = {
        cause: max(0, has) / need for cause, (need, has) in limits.items() if need > max(0, has)
    }
    if not shares:
        return order, ""
    cause = min(shares, key=shares.__getitem__)
    cut = {ware: int(amount * shares[cause]) for ware, amount in order.items()}
    return {ware: amount for ware, amount in cut.items() if amount}, cause


def pay(game: Game, vendor: Mobile, order: Order, exact: Mapping[ItemKind, int]) -> Steps:
    world = game.world
    lines = tuple(packets.Purchase(ware.layer, ware.serial, n) for ware, n in order.items())
    graphics = frozenset(ware.graphic for ware in order)

    def counts() -> dict[ItemKind, int]:
        carried = world.carried()
        return {kind: sorting.count(carried, kind) for kind in (goods, *exact)}

    goods = ItemKind("goods", graphics)
    before = counts()
    with game.commit():
        yield from game.request(
            packets.Buy(vendor.serial, lines), lambda: not world.commerce.for_sale, CAUSES
        )
        game.progress[SPENT] += _cost(order)
        due = before[goods] + sum(order.values())
        yield from game.wait(lambda: counts()[goods] >= due, GOODS_FOLLOW, "the goods")
        after = counts()
        for kind in exact:
            game.progress[kind] += after[kind] - before[kind]
    if after[goods] == before[goods]:
        raise Failed("the vendor handed nothing over")
