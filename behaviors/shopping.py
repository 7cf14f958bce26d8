"""Buying from vendors and selling to them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from uoplugin.behaviors import sorting
from uoplugin.behaviors.moving import add_progress
from uoplugin.behaviors.speech import utterance
from uoplugin.behaviors.townsfolk import ask, townsfolk_within

from uoplugin.api import (
    HANDS,
    VOICE,
    Failed,
    Game,
    Item,
    ItemKind,
    ItemTest,
    Mobile,
    Permission,
    Refused,
    Steps,
    Waits,
    distance,
    packets,
    verb,
)
from uoplugin.api.talk import Keyword
from uoplugin.api.things import (
    MOST_ITEMS_IN_A_CONTAINER,
    Bids,
    ContainerOpened,
    Dealing,
    Forbidden,
    Prices,
    Shop,
    Ware,
)

RANGE = 8
MOST_ASKED = 6
MOST_LINES = 99
MOST_ON_A_LINE = 0x7FFF
GOODS_FOLLOW = 1.0
SPENT = "spent"

_TOO_POOR = "not enough gold"
CAUSES: dict[int, str] = {
    Dealing.VENDOR_SHUNS: "the vendor will not deal with a criminal",
    Dealing.VENDOR_TOO_POOR: _TOO_POOR,
    Dealing.VENDOR_BANK_TOO_POOR: _TOO_POOR,
    Dealing.VENDOR_CANNOT_FILL: "the vendor cannot fill the order",
    Dealing.VENDOR_SOLD_NOTHING: "the vendor cannot fill the order",
}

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
    """
    exact, targets = sorting.each_kind(amounts or {}), sorting.each_kind(up_to or {})
    if not (exact or targets):
        raise Failed("say what to buy, with `amounts` or `up_to`")
    yield from sorting.look_through(game, sorting.backpack_of(game))

    def needs() -> dict[ItemKind, int]:
        carried = game.world.carried()
        lacking = {kind: most - sorting.count(carried, kind) for kind, most in targets.items()}
        lacking |= {kind: amount - game.progress.get(kind, 0) for kind, amount in exact.items()}
        return {kind: amount for kind, amount in lacking.items() if amount > 0}

    cause = "the vendor has no more"
    for vendor in _vendors(game, from_) if needs() else ():
        shop = yield from _stock_of(game, vendor)
        if shop is None:
            continue
        order = _order(shop, needs(), max_price)
        if sum(order.values()) < sum(_order(shop, needs(), None).values()):
            cause = "the price is too high"
        order, limit = _within_means(game, order, budget, use_bank)
        if order:
            yield from _pay(game, vendor, order, exact)
        cause = limit or cause
        if limit or not needs():
            break
    if short := [f"{amount} {kind.name}" for kind, amount in needs().items()]:
        raise Failed(f"{cause}: still short of {', '.join(short)}")


@verb(needs=(HANDS, VOICE), permission=Permission.GIVE)
def sell(
    game: Game,
    items: list[ItemKind],
    keep: dict[ItemKind, int] | None = None,
    where: ItemTest | None = None,
    to: Mobile | None = None,
    min_price: int = 1,
) -> Steps:
    """Sells these kinds from the backpack, all but `keep`, to the vendors within 8 tiles.

    It never sells what is blessed or insured, or has been worn since login.
    """
    owned = yield from sorting.look_through(game, sorting.backpack_of(game))
    chosen = [item for item in owned if sorting.is_any_of(item.graphic, items)]
    yield from sorting.read_tooltips(
        game, (item for item in chosen if where or not sorting.stacks(item.graphic))
    )
    chosen = [
        item
        for item in chosen
        if not sorting.is_precious(game, item) and (not where or where(item))
    ]

    def spare(items: list[Item]) -> list[sorting.Share]:
        carried = game.world.carried()
        return list(sorting.surplus((i for i in items if i in carried), carried, keep or {}))

    if not spare(chosen):
        return
    for vendor in _vendors(game, to):
        shop = yield from _bids_of(game, vendor)
        wanted = {ware.serial for ware in shop.wares if ware.price >= min_price} if shop else ()
        if shares := spare([item for item in chosen if item.serial in wanted]):
            yield from _hand_over(game, vendor, shares[:MOST_LINES])
        if not spare(chosen):
            return
    if not game.progress:
        raise Failed("no vendor here will buy it")


def _vendors(game: Game, named: Mobile | None) -> list[Mobile]:
    if named and distance(game.me, named) > RANGE:
        raise Failed("too far away")
    vendors = [named] if named else townsfolk_within(game, RANGE)[:MOST_ASKED]
    if not vendors:
        raise Failed("no vendor is near")
    return vendors


def _stock_of(game: Game, vendor: Mobile) -> Waits[Shop | None]:
    commerce, stale = game.world.commerce, game.world.commerce.for_sale

    def listed() -> Shop | None:
        return _if_new(commerce.for_sale, stale, vendor)

    words = utterance("vendor buy", keywords=[Keyword.VENDOR_BUY])
    with _passing_by():
        unseen = (Prices, ContainerOpened)
        return (yield from ask(game, vendor, Dealing.MENU_BUY, words, listed, CAUSES, unseen))
    return None


def _bids_of(game: Game, vendor: Mobile) -> Waits[Shop | None]:
    """A vendor who wants nothing says so in plain words, which differ from shard to shard."""
    commerce, stale = game.world.commerce, game.world.commerce.wanted

    def listed() -> Shop | None:
        return _if_new(commerce.wanted, stale, vendor)

    words = utterance("vendor sell", keywords=[Keyword.VENDOR_SELL])
    with _passing_by():
        return (yield from ask(game, vendor, Dealing.MENU_SELL, words, listed, CAUSES, (Bids,)))
    return None


def _if_new(shop: Shop | None, stale: Shop | None, vendor: Mobile) -> Shop | None:
    return shop if shop and shop is not stale and shop.vendor == vendor.serial else None


@contextmanager
def _passing_by() -> Iterator[None]:
    """Of several townsfolk, some keep no shop."""
    try:
        yield
    except (Refused, Forbidden):
        raise
    except Failed:
        return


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
        sorting.TOO_HEAVY: (weight, sorting.stones_to_spare(game)),
        "the backpack is full": (slots, MOST_ITEMS_IN_A_CONTAINER - len(game.world.carried())),
    }
    if not use_bank:
        limits["not enough gold in the backpack"] = (cost, game.me.gold)
    if budget is not None:
        limits["over the budget"] = (cost, budget - game.progress.get(SPENT, 0))
    shares = {
        cause: max(0, has) / need for cause, (need, has) in limits.items() if need > max(0, has)
    }
    if not shares:
        return order, ""
    cause = min(shares, key=shares.__getitem__)
    cut = {ware: int(amount * shares[cause]) for ware, amount in order.items()}
    return {ware: amount for ware, amount in cut.items() if amount}, cause


def _pay(game: Game, vendor: Mobile, order: Order, exact: Mapping[ItemKind, int]) -> Steps:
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
        add_progress(game, SPENT, _cost(order))
        due = before[goods] + sum(order.values())
        yield from game.wait(lambda: counts()[goods] >= due, GOODS_FOLLOW, "the goods")
        after = counts()
        for kind in exact:
            add_progress(game, kind, after[kind] - before[kind])
    if after[goods] == before[goods]:
        raise Failed("the vendor handed nothing over")


def _hand_over(game: Game, vendor: Mobile, shares: list[sorting.Share]) -> Steps:
    world, gold = game.world, game.me.gold
    sales = tuple(packets.Sale(item.serial, min(n, MOST_ON_A_LINE)) for item, n in shares)
    before = [(item, item.amount) for item, _ in shares]

    def sold() -> bool:
        return game.me.gold > gold and all(
            world.get(item.serial) is None
            or world.root(item) is not game.me
            or item.amount < amount
            for item, amount in before
        )

    with game.commit():
        yield from game.request(packets.Sell(vendor.serial, sales), sold, CAUSES)
        game.progress[vendor.serial] = len(sales)
