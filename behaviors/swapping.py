"""One trade of exactly this for exactly that, or none, for the verbs that need one."""

from typing import NamedTuple

from uoplugin.api import Failed, Game, Mobile, Steps, Waits
from uoplugin.api.things import Trade
from uoplugin.behaviors import sorting, trading
from uoplugin.behaviors.trading import GOLD, shown


class Lot(NamedTuple):
    """One side of a trade."""

    serials: frozenset[int] = frozenset()
    gold: int = 0


class Unwanted(Failed):
    """They have put in something else. ServUO lets nothing be taken out again."""

    def __init__(self, *, instead: bool) -> None:
        super().__init__("they offered something else")
        self.instead = instead
        """In place of what was wanted, rather than as well."""


def swap(game: Game, player: Mobile, mine: Lot, theirs: Lot, meanwhile: Steps) -> Steps:
    """`meanwhile` is done once the window is open. Only the backpack can tell how it has ended."""
    try:
        yield from close_windows(game, but_with=player)
        deal = yield from _lay_out(game, player, mine)
        yield from meanwhile
        yield from _haggle(game, deal, mine, theirs)
    finally:
        if unfinished := game.world.commerce.trade_with(player.serial):
            yield from trading.call_off(game, unfinished)


def lot_on(game: Game, side: int) -> Lot:
    items = shown(game, side)
    serials = frozenset(item.serial for item in items if item.graphic not in GOLD.graphics)
    return Lot(serials, sorting.count(items, GOLD))


def close_windows(game: Game, but_with: Mobile | None = None) -> Steps:
    """The shard lets a character have one trade at a time."""
    for deal in list(game.world.commerce.trades.values()):
        if not but_with or deal.partner != but_with.serial:
            yield from trading.call_off(game, deal)


def _lay_out(game: Game, player: Mobile, mine: Lot) -> Waits[Trade]:
    def laid_out() -> Trade | None:
        deal = game.world.commerce.trade_with(player.serial)
        return deal if deal and lot_on(game, deal.mine) == mine else None

    for item in [item for item in game.world.carried() if item.serial in mine.serials]:
        yield from trading.hold_out(game, player, item)
    owed = mine.gold
    while owed:
        owed -= yield from trading.hold_out(game, player, GOLD, owed)
    if deal := (yield from game.wait(laid_out, trading.PATIENCE, "the trade")):
        return deal
    raise Failed("no trade opened")


def _haggle(game: Game, deal: Trade, mine: Lot, theirs: Lot) -> Steps:
    deadline = game.now + trading.TIMEOUT

    def has_more() -> bool:
        lot = lot_on(game, deal.theirs)
        return bool(lot.serials - theirs.serials or lot.gold > theirs.gold or deal.their_gold)

    def suits() -> bool:
        return (lot_on(game, deal.mine), lot_on(game, deal.theirs)) == (mine, theirs)

    while not deal.closed and game.now < deadline:
        yield from game.wait(
            lambda: deal.closed or has_more() or suits(), deadline - game.now, "their side"
        )
        if has_more() and not deal.closed:
            raise Unwanted(instead=bool(theirs.serials - lot_on(game, deal.theirs).serials))
        yield from trading.accept_while_unchanged(game, deal, suits, deadline)
