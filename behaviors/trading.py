"""Trading with another player."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial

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
from uoplugin.behaviors import sorting
from uoplugin.behaviors.dragging import Bounced, move_item
from uoplugin.behaviors.menus import choose

GOLD = ITEM_KINDS["gold"]
DEEDS = ITEM_KINDS["deed"].graphics
TIMEOUT = Seconds(30.0)
STEADY = 1.0
"""For how long an offer must have stood before it is accepted, so that nothing is in flight."""
PATIENCE = 3.0
LAG_SPIKE = 15.0
GOODS_FOLLOW = 0.5
TRADED = "traded"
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

    Done when: The goods have changed hands.
    Fails when: They are too far or no player; there is too little to give; they cancel, or do not
      agree in time.
    See: verbs/things.md#trade
    """
    if game.progress:  # it went through just as the step was pre-empted
        return
    partner, commerce = with_ or game.it, game.world.commerce
    if not isinstance(partner, Mobile) or partner is game.me:
        raise Failed("say whom to trade with")
    if not (_may_be_a_player(partner) or commerce.trade_with(partner.serial)):
        raise Failed("that is not a player")
    if distance(game.me, partner) > REACH:
        raise Failed("too far away")
    if (theirs := commerce.trade_with(partner.serial)) and shown(game, theirs.mine):
        raise Failed("the player is trading with them")
    goods, from_bank = yield from _offer(game, sorting.each_kind(give or {}))
    deadline = game.now + timeout
    haggle = _Haggle(game, goods, sorting.each_kind(for_ or {}), deadline)
    yield from game.sleep(0)  # from here on it has the hands, and cleans up
    try:
        yield from haggle.run((yield from _lay_out(game, partner, goods, from_bank, deadline)))
    finally:
        # Nothing from here on may be cut short, or the step would resume and trade again.
        game.free(HANDS)
        if unfinished := commerce.trade_with(partner.serial):
            yield from call_off(game, unfinished)
        if (yield from haggle.went_through()):
            game.progress[TRADED] = 1
    if not game.progress:
        raise TimedOut("they did not agree in time") if unfinished else Failed(CANCELLED)


def _may_be_a_player(mobile: Mobile) -> bool:
    return mobile.body in PEOPLE and not mobile.pet and mobile.notoriety != Notoriety.INVULNERABLE


def _offer(game: Game, give: Amounts) -> Waits[tuple[Amounts, int]]:
    """What comes from the backpack, and the gold that must come from the balance."""
    owned = yield from sorting.look_through(game, sorting.backpack_of(game))
    short = [kind for kind, amount in give.items() if sorting.count(owned, kind) < amount]
    for kind in short:
        if kind != GOLD:
            raise Failed(f"not enough {kind.name}")
    return {kind: give[kind] for kind in give if kind not in short}, give[GOLD] if short else 0


def _lay_out(
    game: Game, partner: Mobile, goods: Amounts, from_bank: int, deadline: float
) -> Waits[Trade]:
    def opened() -> Trade | None:
        return game.world.commerce.trade_with(partner.serial)

    deal = opened()
    for kind, amount in goods.items():
        while amount:
            if deal and deal.closed:
                raise Failed(CANCELLED)
            # An NPC may keep what is dropped on it, so one alone goes first.
            amount -= yield from hold_out(game, partner, kind, amount if deal else 1)
            if (deal := deal or opened()) is None:
                raise Failed("that is not a player")
            yield from game.sleep(sorting.BREATH)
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


def hold_out(game: Game, partner: Mobile, what: ItemKind | Item, most: int = 1) -> Waits[int]:
    """Gives how many. It is seen through, so that the trade that it opens can be cancelled."""

    def fits(item: Item) -> bool:
        if isinstance(what, Item):
            return item.serial == what.serial
        return item.graphic in what.graphics

    give_up = game.now + PATIENCE
    while items := list(filter(fits, game.world.carried())):  # a bounced stack may have merged
        item = min(items, key=lambda item: sorting.is_precious(game, item))
        amount = min(most, item.amount)
        try:
            with game.commit():
                yield from move_item(game, item, partner, amount)
            return amount
        except TooSoon:
            pass  # starting afresh would cancel the trade
        except Bounced as bounce:
            if bounce.cliloc != Dealing.TRADE_THEY_ARE_DRAGGING or game.now > give_up:
                raise
    raise Failed(f"not enough {what.name}" if isinstance(what, ItemKind) else "it has gone")


def call_off(game: Game, deal: Trade) -> Steps:
    """Their check mark may have crossed the cancel, so the trade may go through all the same."""
    yield from game.send(packets.CancelTrade(deal.mine))
    yield from game.wait(lambda: deal.closed, LAG_SPIKE, "the trade to close")


def shown(game: Game, side: int) -> list[Item]:
    """Not deeds: an older client is shown one on each side that stands for the balance."""
    return [item for item in game.world.inventory.children(side) if item.graphic not in DEEDS]


def accept_while_unchanged(
    game: Game,
    deal: Trade,
    suits: Callable[[], bool],
    deadline: float,
    on_accept: Callable[[], None] = lambda: None,
) -> Steps:
    """Accepts what is on the table once it has stood a moment, and takes that back if it moves."""

    def table() -> object:
        items = [*shown(game, deal.mine), *shown(game, deal.theirs)]
        return [(item.serial, item.amount) for item in items], deal.their_gold

    def changed() -> bool:
        return deal.closed or table() != agreed or not suits()

    agreed = table()
    if (yield from game.wait(changed, STEADY)):
        return
    on_accept()
    yield from game.send(packets.MarkTrade(deal.mine, True))
    yield from game.wait(lambda: deal.i_accept or changed(), PATIENCE, "an answer")
    yield from game.wait(
        lambda: not deal.i_accept or changed(), deadline - game.now, "them to accept"
    )
    if not deal.closed:
        yield from game.send(packets.MarkTrade(deal.mine, False))


class _Haggle:
    def __init__(self, game: Game, goods: Amounts, price: Amounts, deadline: float) -> None:
        self._game, self._price, self._deadline = game, price, deadline
        self._offered = sum(goods.values())
        self._graphics: set[int] = set()
        self._due: Counter[int] | None = None
        """Once it has accepted, what the backpack will hold of those if the trade goes through."""

    def run(self, deal: Trade) -> Steps:
        """Until the trade closes, or the time is up."""
        game, deadline = self._game, self._deadline
        suits, expect = partial(self._suits, deal), partial(self._expect, deal)
        while not deal.closed and game.now < deadline:
            yield from game.wait(lambda: deal.closed or suits(), deadline - game.now, "their offer")
            yield from accept_while_unchanged(game, deal, suits, deadline, expect)

    def went_through(self) -> Waits[bool]:
        """The shard closes a cancelled trade in the same way, so only the backpack can tell."""
        if self._due is None:
            return False
        yield from self._game.sleep(GOODS_FOLLOW)
        return self._tally(self._game.world.carried()) == self._due

    def _expect(self, deal: Trade) -> None:
        game, theirs = self._game, shown(self._game, deal.theirs)
        self._graphics = {item.graphic for item in (*shown(game, deal.mine), *theirs)}
        self._due = self._tally([*game.world.carried(), *theirs])

    def _suits(self, deal: Trade) -> bool:
        if sum(item.amount for item in shown(self._game, deal.mine)) > self._offered:
            return False
        theirs, price = shown(self._game, deal.theirs), self._price
        short = [kind for kind, amount in price.items() if sorting.count(theirs, kind) < amount]
        if short != [GOLD]:
            return not short
        # Lowering gold from a balance clears no check mark, so they must commit to it first.
        return deal.they_accept and sorting.count(theirs, GOLD) + deal.their_gold >= price[GOLD]

    def _tally(self, items: Iterable[Item]) -> Counter[int]:
        amounts = Counter[int]()
        for item in items:
            if item.graphic in self._graphics:
                amounts[item.graphic] += item.amount
        return amounts
