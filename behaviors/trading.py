"""Trading with another player."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from uoplugin.behaviors import sorting
from uoplugin.behaviors.menus import choose
from uoplugin.behaviors.moving import move_item

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    PEOPLE,
    Failed,
    Game,
    Item,
    ItemKind,
    Mobile,
    Notoriety,
    Permission,
    Seconds,
    Steps,
    TimedOut,
    TooSoon,
    Waits,
    distance,
    packets,
    verb,
)
from uoplugin.api.things import REACH, Dealing, Trade

GOLD = ITEM_KINDS["gold"]
TIMEOUT = Seconds(30.0)
STEADY = 1.0
"""For how long an offer must have stood before it is accepted, so that nothing is in flight."""
PATIENCE = 3.0
GOODS_FOLLOW = 0.5
CANCELLED = "the other side cancelled"

Amounts = Mapping[ItemKind, int]


@verb(needs=HANDS, permission=Permission.GIVE)
def trade(
    game: Game,
    with_: Mobile | None = None,
    give: dict[ItemKind, int] | None = None,
    for_: dict[ItemKind, int] | None = None,
    timeout: Seconds = TIMEOUT,
) -> Steps:
    """Offers `give` to a player within 2 tiles, by default `it`, and accepts while they show `for`.

    With nothing to give, it waits for them to open the trade. Gold is coins if the backpack has
    enough, and otherwise comes from the bank balance.
    """
    partner, commerce = with_ or game.it, game.world.commerce
    if not isinstance(partner, Mobile) or partner is game.me:
        raise Failed("say whom to trade with")
    if not (_may_be_a_player(partner) or commerce.trade_with(partner.serial)):
        raise Failed("that is not a player")
    if distance(game.me, partner) > REACH:
        raise Failed("too far away")
    if (theirs := commerce.trade_with(partner.serial)) and _shown(game, theirs.mine):
        raise Failed("the player is trading with them")
    shares, from_bank = yield from _offer(game, sorting.each_kind(give or {}))
    price, deadline = sorting.each_kind(for_ or {}), game.now + timeout
    yield from game.sleep(0)  # from here on it has the hands, and cleans up
    try:
        deal = yield from _lay_out(game, partner, shares, from_bank, deadline)
        yield from _haggle(game, deal, price, deadline)
    finally:
        if unfinished := commerce.trade_with(partner.serial):
            yield from game.send(packets.CancelTrade(unfinished.mine))
            yield from game.wait(lambda: unfinished.closed, PATIENCE, "the trade to close")


def _may_be_a_player(mobile: Mobile) -> bool:
    """Anyone else may simply keep what is dropped on them."""
    return mobile.body in PEOPLE and not mobile.pet and mobile.notoriety != Notoriety.INVULNERABLE


def _offer(game: Game, give: Amounts) -> Waits[tuple[list[sorting.Share], int]]:
    """The items, and the gold that must come from the balance."""
    owned = yield from sorting.look_through(game, sorting.backpack_of(game))
    shares: list[sorting.Share] = []
    from_bank = 0
    for kind, amount in give.items():
        items = [item for item in owned if item.graphic in kind.graphics]
        items.sort(key=lambda item: sorting.is_precious(game, item))
        if sorting.count(items, kind) >= amount:
            shares += sorting.first(items, amount)
        elif kind == GOLD:
            from_bank = amount
        else:
            raise Failed(f"not enough {kind.name}")
    return shares, from_bank


def _lay_out(
    game: Game, partner: Mobile, shares: list[sorting.Share], from_bank: int, deadline: float
) -> Waits[Trade]:
    def opened() -> Trade | None:
        return game.world.commerce.trade_with(partner.serial)

    deal = opened()
    for item, amount in shares:
        if deal and deal.closed:
            raise Failed(CANCELLED)
        yield from _put_down(game, item, amount, partner)
        if (deal := deal or opened()) is None:
            raise Failed("that is not a player")
    if from_bank and not deal:
        with game.commit():
            yield from choose(game, partner, Dealing.MENU_TRADE)
            yield from game.wait(opened, PATIENCE, "the trade")
    deal = deal or (yield from game.wait(opened, deadline - game.now, "them to open a trade"))
    if deal is None:
        raise TimedOut("they opened no trade")
    if from_bank:
        if not (yield from game.wait(lambda: deal.balance >= from_bank, GOODS_FOLLOW)):
            raise Failed("not enough gold")
        yield from game.send(packets.OfferGold(deal.mine, from_bank))
    return deal


def _put_down(game: Game, item: Item, amount: int, partner: Mobile) -> Steps:
    """It is seen through, so that the trade that it opens can be cancelled."""
    while True:
        with suppress(TooSoon), game.commit():  # starting afresh would cancel the trade
            yield from move_item(game, item, partner, amount)
            break
    yield from game.sleep(sorting.BREATH)


def _shown(game: Game, side: int) -> list[Item]:
    return list(game.world.inventory.children(side))


def _haggle(game: Game, deal: Trade, price: Amounts, deadline: float) -> Steps:
    def table() -> object:
        items = [*_shown(game, deal.mine), *_shown(game, deal.theirs)]
        return [(item.serial, item.amount) for item in items], deal.their_gold

    def is_acceptable() -> bool:
        shown = _shown(game, deal.theirs)
        short = [kind for kind, amount in price.items() if sorting.count(shown, kind) < amount]
        if short != [GOLD]:
            return not short
        # Lowering gold from a balance clears no check mark, so they must commit to it first.
        return deal.they_accept and sorting.count(shown, GOLD) + deal.their_gold >= price[GOLD]

    while game.now < deadline:
        yield from game.wait(
            lambda: deal.closed or is_acceptable(), deadline - game.now, "an offer"
        )
        agreed = table()

        def changed(agreed: object = agreed) -> bool:
            return deal.closed or table() != agreed or not is_acceptable()

        is_steady = not (yield from game.wait(changed, STEADY))
        if is_steady and (yield from _accept(game, deal, changed, deadline)):
            return
        if deal.closed:
            raise Failed(CANCELLED)
    raise TimedOut("they did not agree in time")


def _accept(game: Game, deal: Trade, changed: Callable[[], bool], deadline: float) -> Waits[bool]:
    """Says whether the trade went through. The shard closes a cancelled one in the same way."""
    theirs = _shown(game, deal.theirs)
    graphics = {item.graphic for item in (*_shown(game, deal.mine), *theirs)}
    due = _tally([*game.world.carried(), *theirs], graphics)
    yield from game.send(packets.MarkTrade(deal.mine, True))
    yield from game.wait(lambda: deal.i_accept or changed(), PATIENCE, "an answer")
    yield from game.wait(lambda: not deal.i_accept or changed(), deadline - game.now, "them")
    # The items leave the table just before the trade closes, and reach the backpack just after.
    if not deal.closed:
        yield from game.send(packets.MarkTrade(deal.mine, False))
    if not (yield from game.wait(lambda: deal.closed, GOODS_FOLLOW)):
        return False
    yield from game.sleep(GOODS_FOLLOW)
    return _tally(game.world.carried(), graphics) == due


def _tally(items: Iterable[Item], graphics: set[int]) -> Counter[int]:
    amounts = Counter[int]()
    for item in items:
        if item.graphic in graphics:
            amounts[item.graphic] += item.amount
    return amounts
