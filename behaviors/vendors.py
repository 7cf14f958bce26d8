"""Getting a vendor's lists, which the player does not see."""

from collections.abc import Iterator
from contextlib import contextmanager

from uoplugin.api import Failed, Forbidden, Game, Mobile, Refused, Waits, distance, packets
from uoplugin.api.talk import Keyword
from uoplugin.api.things import Bids, ContainerOpened, Dealing, Prices, Shop
from uoplugin.behaviors.speech import is_safe_to_say, utterance
from uoplugin.behaviors.townsfolk import ask, townsfolk_within

RANGE = 8
MOST_ASKED = 6
MOST_LINES = 99
MOST_ON_A_LINE = 0x7FFF

_TOO_POOR = "not enough gold"
CAUSES: dict[int, str] = {
    Dealing.VENDOR_SHUNS: "the vendor will not deal with a criminal",
    Dealing.VENDOR_TOO_POOR: _TOO_POOR,
    Dealing.VENDOR_BANK_TOO_POOR: _TOO_POOR,
    Dealing.VENDOR_CANNOT_FILL: "the vendor cannot fill the order",
    Dealing.VENDOR_SOLD_NOTHING: "the vendor cannot fill the order",
}


def vendors_near(game: Game, named: Mobile | None) -> list[Mobile]:
    if named and distance(game.me, named) > RANGE:
        raise Failed("too far away")
    vendors = [named] if named else townsfolk_within(game, RANGE)[:MOST_ASKED]
    if not vendors:
        raise Failed("no vendor is near")
    return vendors


def stock_of(game: Game, vendor: Mobile) -> Waits[Shop | None]:
    commerce, stale = game.world.commerce, game.world.commerce.for_sale

    def listed() -> Shop | None:
        return _if_new(commerce.for_sale, stale, vendor)

    words = _addressed(vendor, Keyword.BUY, Keyword.VENDOR_BUY)
    with _passing_by():
        unseen = (Prices, ContainerOpened)
        return (yield from ask(game, vendor, Dealing.MENU_BUY, words, listed, CAUSES, unseen))
    return None


def bids_of(game: Game, vendor: Mobile) -> Waits[Shop | None]:
    """A vendor who wants nothing says so in plain words, which differ from shard to shard."""
    commerce, stale = game.world.commerce, game.world.commerce.wanted

    def listed() -> Shop | None:
        return _if_new(commerce.wanted, stale, vendor)

    words = _addressed(vendor, Keyword.SELL, Keyword.VENDOR_SELL)
    with _passing_by():
        return (yield from ask(game, vendor, Dealing.MENU_SELL, words, listed, CAUSES, (Bids,)))
    return None


def _addressed(vendor: Mobile, by_name: Keyword, to_any: Keyword) -> packets.Speak:
    """Unless it is called by name, whichever vendor hears first answers."""
    order = by_name.name.lower()
    if vendor.named and is_safe_to_say(vendor.name):
        return utterance(f"{vendor.name} {order}", keywords=[by_name])
    return utterance(f"vendor {order}", keywords=[to_any])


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
