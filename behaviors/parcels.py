"""The trades of a favour. Each is written down first, and judged by the backpack afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from uoplugin.api import (
    HANDS,
    LEGS,
    VOICE,
    Failed,
    Game,
    Item,
    Mobile,
    Permission,
    Steps,
    Waits,
    distance,
    verb,
)
from uoplugin.api.life import Favour, FavourTerms, Occasion, Offer, Person
from uoplugin.api.things import REACH, Trade
from uoplugin.behaviors import sorting, trading
from uoplugin.behaviors.trading import GOLD, shown
from uoplugin.behaviors.voice import speak
from uoplugin.behaviors.walking import walk_to

TRADE_PATIENCE = 30.0
APPROACH_PATIENCE = 8.0
EMPTY_WINDOW_PATIENCE = 10.0
CHEER = 0.3

CHANGED_MY_MIND = "Forgive me, I cannot send it after all."
NO_TRADE = "I cannot trade with you. Come close, with room in your pack, and ask me again."
NOTHING_ELSE = "Put nothing else in the window, please."
NOT_EXPECTED = "That is no parcel that I am expecting. Keep it."
CANNOT_TAKE = "I cannot take that in just now. Keep it safe, and try me later."
TOO_LATE = "That comes too late for any reward, but I will take it off your hands."
A_GIFT = "For me? It will go to those who carry our parcels."


class Lot(NamedTuple):
    """One side of a trade."""

    serials: frozenset[int] = frozenset()
    gold: int = 0


@verb(needs=HANDS, permission=Permission.GIVE, players_only=True)
def mind_parcels(game: Game) -> Steps:
    """Answers a trade that a player has opened, and tells the town what is in the backpack.

    It pays for a parcel that is due, takes back a late one, accepts coins, and declines all else.

    Done when: No window is left open, and the town's books agree with the backpack.
    Fails when: The character is not one of a town's cast that does favours.
    See: towns/favours.md
    """
    terms_of(game)
    courier, trades = game.life.courier, game.world.commerce.trades
    if game.me.dead:
        courier.withdraw()
        return
    yield from game.sleep(0)
    with dealing(game):
        if trades:
            yield from game.take(LEGS)  # Walking off would close the window.
        if courier.is_unsure:
            yield from take_stock(game)
        if trades:
            yield from _answer(game, next(iter(trades.values())))


def terms_of(game: Game) -> FavourTerms:
    if terms := game.life.courier.terms:
        return terms
    raise Failed("the character does no favours; see `favours` in town.yaml")


@contextmanager
def dealing(game: Game) -> Iterator[None]:
    """Meanwhile `parcels_due` is false, so that its own trade window does not interrupt it."""
    courier = game.life.courier
    courier.is_dealing = True
    try:
        yield
    finally:
        courier.is_dealing = False


def tell(game: Game, text: str) -> Steps:
    """The voice is free again afterwards, for others who come to talk."""
    yield from speak(game, text)
    game.free(VOICE)


def directions(offer: Offer) -> str:
    return f"It goes to {offer.recipient} in {offer.town}, who pays {offer.reward} gold for it."


def take_stock(game: Game) -> Waits[list[Favour]]:
    """Gives the favours that turn out to be done."""
    world, backpack = game.world, sorting.backpack_of(game)

    def trades_of_its_own() -> list[Trade]:
        # Goods are shown a moment after the window, so an empty one may be ours.
        trades = world.commerce.trades.values()
        return [deal for deal in trades if shown(game, deal.mine) or not shown(game, deal.theirs)]

    for deal in trades_of_its_own():
        yield from trading.call_off(game, deal)
    yield from game.open(backpack, afresh=True)
    if world.held or trades_of_its_own():
        raise Failed("not all of its things are in the backpack")
    things, graphics = world.contents(backpack), terms_of(game).parcels
    parcels = [item for item in things if item.graphic in graphics]
    return (
        yield from game.result(game.life.courier.take_stock(parcels, sorting.count(things, GOLD)))
    )


def hand_over(game: Game, player: Mobile, offer: Offer) -> Waits[bool]:
    """Whether they now have the parcel."""
    life, favours = game.life, game.life.society.favours
    yield from _go_up_to(game, player)
    yield from take_stock(game)
    life.courier.doubt()
    serial = yield from game.result(favours.promise(life.persona.name, person(player), offer))
    if not serial:
        yield from tell(game, CHANGED_MY_MIND)
        return False
    yield from _swap(game, player, Lot(frozenset({serial})), Lot())
    return bool((yield from game.result(favours.of_parcel(serial))))


def ask_for(game: Game, player: Mobile, favour: Favour) -> Steps:
    """Opens a window with the reward in it, for that parcel alone."""
    yield from _go_up_to(game, player)
    if game.life.courier.is_unsure:
        yield from take_stock(game)
    yield from _pay(game, player, favour)


def person(player: Mobile) -> Person:
    return Person(player.serial, player.name)


def _answer(game: Game, deal: Trade) -> Steps:
    yield from game.wait(
        lambda: deal.closed or shown(game, deal.theirs), EMPTY_WINDOW_PATIENCE, "their offer"
    )
    player, lot = game.world.mobiles.get(deal.partner), _lot(game, deal.theirs)
    if deal.closed:
        return
    if not player or lot == Lot():
        yield from trading.call_off(game, deal)
    elif not lot.serials:
        yield from _swap(game, player, Lot(), lot, A_GIFT)
    else:
        yield from _look_over(game, player, deal, shown(game, deal.theirs))


def _look_over(game: Game, player: Mobile, deal: Trade, items: list[Item]) -> Steps:
    life, favours = game.life, game.life.society.favours
    # The shard gives a destroyed item's serial to another, in time.
    parcel = next((item for item in items if item.graphic in terms_of(game).parcels), None)
    favour = (yield from game.result(favours.of_parcel(parcel.serial))) if parcel else None
    if not favour:
        excuse = NOT_EXPECTED
    elif favour.is_late:
        yield from _swap(game, player, Lot(), Lot(frozenset({favour.parcel})), TOO_LATE)
        return
    elif favour in (yield from game.result(favours.awaited_by(life.persona.name))):
        yield from _pay(game, player, favour)
        return
    else:
        excuse = CANNOT_TAKE if favour.recipient == life.persona.name else directions(favour)
    yield from trading.call_off(game, deal)
    yield from tell(game, excuse)


def _pay(game: Game, player: Mobile, favour: Favour) -> Steps:
    life, name = game.life, game.life.persona.name
    life.courier.doubt()
    if not (
        yield from game.result(life.society.favours.claim(name, favour.parcel, person(player)))
    ):
        yield from _close_windows(game)
        yield from tell(game, CANNOT_TAKE)
        return

    whose = "my" if favour.recipient == name else f"{favour.recipient}'s"
    is_shown = game.world.commerce.trade_with(player.serial)
    remark = "" if is_shown else f"Have you {whose} parcel from {favour.giver}? Put it in here."
    parcel = Lot(frozenset({favour.parcel}))
    if (yield from _swap(game, player, Lot(gold=favour.reward), parcel, remark)):
        thanks = life.phrases.line(
            Occasion.FAVOUR_THANKS, sender=favour.giver, reward=favour.reward
        )
        life.mood.nudge(CHEER)
        yield from tell(game, thanks)


def _swap(
    game: Game, player: Mobile, mine: Lot, theirs: Lot, remark: str = ""
) -> Waits[list[Favour]]:
    """One trade of exactly this for exactly that, or none. Gives the favours that it has done."""
    game.life.courier.doubt()
    try:
        yield from _close_windows(game, but_with=player)
        deal = yield from _lay_out(game, player, mine)
        if remark:
            yield from tell(game, remark)
        complaint = yield from _haggle(game, deal, mine, theirs)
    except Failed:
        complaint = NO_TRADE
    finally:
        if unfinished := game.world.commerce.trade_with(player.serial):
            yield from trading.call_off(game, unfinished)
    done = yield from take_stock(game)
    if complaint:
        yield from tell(game, complaint)
    return done


def _lay_out(game: Game, player: Mobile, mine: Lot) -> Waits[Trade]:
    def laid_out() -> Trade | None:
        deal = game.world.commerce.trade_with(player.serial)
        return deal if deal and _lot(game, deal.mine) == mine else None

    for item in [item for item in game.world.carried() if item.serial in mine.serials]:
        yield from trading.hold_out(game, player, item)
    owed = mine.gold
    while owed:
        owed -= yield from trading.hold_out(game, player, GOLD, owed)
    if deal := (yield from game.wait(laid_out, trading.PATIENCE, "the trade")):
        return deal
    raise Failed("no trade opened")


def _haggle(game: Game, deal: Trade, mine: Lot, theirs: Lot) -> Waits[str]:
    """Gives a complaint, if it has one. Nothing can be taken out of a window, so it gives up."""
    deadline = game.now + TRADE_PATIENCE

    def has_strays() -> bool:
        lot = _lot(game, deal.theirs)
        return bool(lot.serials - theirs.serials or lot.gold > theirs.gold or deal.their_gold)

    def suits() -> bool:
        return (_lot(game, deal.mine), _lot(game, deal.theirs)) == (mine, theirs)

    while not deal.closed and game.now < deadline:
        yield from game.wait(
            lambda: deal.closed or has_strays() or suits(), deadline - game.now, "their side"
        )
        if has_strays() and not deal.closed:
            is_another = theirs.serials - _lot(game, deal.theirs).serials
            return NOT_EXPECTED if is_another else NOTHING_ELSE
        yield from trading.accept_while_unchanged(game, deal, suits, deadline)
    return ""


def _lot(game: Game, side: int) -> Lot:
    items = shown(game, side)
    serials = frozenset(item.serial for item in items if item.graphic not in GOLD.graphics)
    return Lot(serials, sorting.count(items, GOLD))


def _close_windows(game: Game, but_with: Mobile | None = None) -> Steps:
    """The shard lets a character have one trade at a time."""
    for deal in list(game.world.commerce.trades.values()):
        if not but_with or deal.partner != but_with.serial:
            yield from trading.call_off(game, deal)


def _go_up_to(game: Game, player: Mobile) -> Steps:
    yield from game.take(LEGS, HANDS)
    give_up = game.now + APPROACH_PATIENCE
    with suppress(Failed):
        yield from walk_to(game, player, REACH, run=False, until=lambda: game.now > give_up)
    if player.serial not in game.world.mobiles or distance(game.me, player) > REACH:
        yield from tell(game, NO_TRADE)
        raise Failed("they would not come near")
