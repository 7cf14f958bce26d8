"""The trades of a favour. Each is written down first, and judged by the backpack afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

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
from uoplugin.api.favours import Favour, FavourTerms, Offer
from uoplugin.api.life import Occasion, Person
from uoplugin.api.things import REACH, Trade
from uoplugin.api.wording import sayable
from uoplugin.behaviors import sorting, trading
from uoplugin.behaviors.swapping import Lot, Unwanted, close_windows, lot_on, swap
from uoplugin.behaviors.trading import GOLD, shown
from uoplugin.behaviors.voice import speak
from uoplugin.behaviors.walking import walk_to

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


def line_for(game: Game, player: Mobile, occasion: Occasion, **slots: object) -> str:
    return game.life.phrases.line(occasion, 0.0, name=sayable(player.name, otherwise=""), **slots)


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
    serial = yield from game.result(favours.promise(life.persona.name, Person.of(player), offer))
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


def _answer(game: Game, deal: Trade) -> Steps:
    yield from game.wait(
        lambda: deal.closed or shown(game, deal.theirs), EMPTY_WINDOW_PATIENCE, "their offer"
    )
    player, lot = game.world.mobiles.get(deal.partner), lot_on(game, deal.theirs)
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
        yield from game.result(life.society.favours.claim(name, favour.parcel, Person.of(player)))
    ):
        yield from close_windows(game)
        yield from tell(game, CANNOT_TAKE)
        return

    whose = "my" if favour.recipient == name else f"{favour.recipient}'s"
    is_shown = game.world.commerce.trade_with(player.serial)
    remark = "" if is_shown else f"Have you {whose} parcel from {favour.giver}? Put it in here."
    parcel = Lot(frozenset({favour.parcel}))
    if (yield from _swap(game, player, Lot(gold=favour.reward), parcel, remark)):
        thanks = line_for(
            game, player, Occasion.FAVOUR_THANKS, sender=favour.giver, reward=favour.reward
        )
        life.mood.nudge(CHEER)
        yield from tell(game, thanks)


def _swap(
    game: Game, player: Mobile, mine: Lot, theirs: Lot, remark: str = ""
) -> Waits[list[Favour]]:
    """Gives the favours that the trade has done."""

    def speak_up() -> Steps:
        if remark:
            yield from tell(game, remark)

    complaint = ""
    game.life.courier.doubt()
    try:
        yield from swap(game, player, mine, theirs, speak_up())
    except Unwanted as unwanted:
        complaint = NOT_EXPECTED if unwanted.instead else NOTHING_ELSE
    except Failed:
        complaint = NO_TRADE
    done = yield from take_stock(game)
    if complaint:
        yield from tell(game, complaint)
    return done


def _go_up_to(game: Game, player: Mobile) -> Steps:
    yield from game.take(LEGS, HANDS)
    give_up = game.now + APPROACH_PATIENCE
    with suppress(Failed):
        yield from walk_to(game, player, REACH, run=False, until=lambda: game.now > give_up)
    if player.serial not in game.world.mobiles or distance(game.me, player) > REACH:
        yield from tell(game, NO_TRADE)
        raise Failed("they would not come near")
