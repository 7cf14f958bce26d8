"""Shopkeepers. What one deals in follows from its title."""

from dataclasses import dataclass, replace

from uoplugin.game.dealings import Dealing
from uoplugin.game.geometry import distance
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.keywords import Keyword
from uoplugin.game.layers import Layer
from uoplugin.practice.shard import bank, belongings, looks, menus, speech, view
from uoplugin.practice.shard.abilities import on_packet, on_speech
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Creature, Realm
from uoplugin.protocol.from_shard import commerce
from uoplugin.protocol.from_shard.items import ContainerContents, ContainerOpened
from uoplugin.protocol.to_shard import Buy, Sell, Speak

MENU_RANGE = 8
DEALING_RANGE = 10
STOCK = 20

# fmt: off
PRICES: dict[str, dict[str, int]] = {
    "the mage": {
        "black pearl": 5, "blood moss": 5, "garlic": 3, "ginseng": 3, "mandrake root": 3,
        "nightshade": 3, "spider's silk": 3, "sulfurous ash": 3, "bat wing": 3, "daemon blood": 6,
        "pig iron": 5, "nox crystal": 6, "grave dust": 3, "spellbook": 18, "recall rune": 15,
        "blank scroll": 5, "heal potion": 15, "cure potion": 15, "refresh potion": 15,
    },
    "the healer": {
        "bandage": 5, "heal potion": 15, "ginseng": 3, "garlic": 3, "refresh potion": 15,
    },
    "the provisioner": {
        "arrow": 2, "crossbow bolt": 5, "backpack": 15, "pouch": 6, "bag": 6, "torch": 8,
        "lantern": 2, "lockpick": 12, "bread": 6, "apple": 3, "pear": 3, "bedroll": 5,
        "kindling": 2,
    },
    "the blacksmith": {
        "ingot": 5, "tongs": 13, "smith's hammer": 21, "dagger": 21, "katana": 33, "longsword": 55,
        "scimitar": 36, "club": 16, "mace": 28, "halberd": 42, "buckler": 50, "heater shield": 231,
        "plate chest": 243,
    },
    "the tinker": {"pickaxe": 22, "shovel": 12, "tinker's tools": 7, "scissors": 11, "saw": 15},
}
# fmt: on


@dataclass
class _Shelves:
    pack: Article | None = None


def _prices(being: Being | Article | None) -> dict[int, int]:
    """By graphic."""
    prices = PRICES.get(being.species.title, {}) if isinstance(being, Creature) else {}
    return {graphic: gold for name, gold in prices.items() for graphic in ITEM_KINDS[name].graphics}


def _deals_with(me: Character, vendor: Being | Article) -> bool:
    return bool(_prices(vendor)) and not me.dead


def shelves(realm: Realm, vendor: Creature) -> Article:
    """The container of its stock, which is filled on the first visit."""
    state = vendor.state(_Shelves)
    if state.pack is None:
        state.pack = belongings.make(realm, ITEM_KINDS["backpack"])
        for name in PRICES[vendor.species.title]:
            belongings.attach(realm, belongings.make(realm, ITEM_KINDS[name], STOCK), state.pack)
        state.pack.parent, state.pack.layer = vendor, Layer.SHOP_STOCK
    return state.pack


@menus.entry(Dealing.MENU_BUY, when=_deals_with, range=MENU_RANGE)
def _show_stock(realm: Realm, me: Character, act: Act, vendor: Creature) -> None:
    pack, prices = shelves(realm, vendor), _prices(vendor)
    stock = [article for article in pack.contents if article.amount]
    listed = [replace(looks.contained(each, pack), x=n, y=1) for n, each in enumerate(stock, 1)]
    priced = (commerce.Price(prices[each.graphic], each.name) for each in stock)
    me.send(
        *looks.article(pack),
        ContainerContents(tuple(reversed(listed))),
        commerce.Prices(pack.serial, tuple(priced)),
        ContainerOpened(vendor.serial, commerce.SHOP_GUMP, style=0),
        looks.status(me, me),
    )
    view.reply(realm, me, vendor, Dealing.VENDOR_GREETS)


@menus.entry(Dealing.MENU_SELL, when=_deals_with, range=MENU_RANGE)
def _show_bids(realm: Realm, me: Character, act: Act, vendor: Creature) -> None:
    bids = tuple(
        commerce.Bid(each.serial, each.graphic, each.hue, each.amount, gold, each.name)
        for each in me.backpack.nested()
        if (gold := _bid(vendor, each))
    )
    if bids:
        me.send(commerce.Bids(vendor.serial, bids))
    else:
        speech.say(realm, vendor, "You have nothing I would be interested in.")


@on_speech
def _hear(realm: Realm, me: Character, act: Act, said: Speak) -> None:
    for vendor in realm.beings.values():
        is_near = distance(vendor.place, me.place) <= 1
        if isinstance(vendor, Creature) and is_near and _deals_with(me, vendor):
            is_named = said.text.casefold().startswith(vendor.name.casefold())
            if (Keyword.SELL if is_named else Keyword.VENDOR_SELL) in said.keywords:
                return _show_bids(realm, me, act, vendor)
            if (Keyword.BUY if is_named else Keyword.VENDOR_BUY) in said.keywords:
                return _show_stock(realm, me, act, vendor)
    return None


@on_packet(Buy)
def _buy(realm: Realm, me: Character, act: Act, order: Buy) -> None:
    vendor = _dealer(realm, me, order.vendor)
    if vendor is None or not order.purchases:
        me.send(commerce.ShopClosed(order.vendor))
        return
    stock = {article.serial: article for article in shelves(realm, vendor).contents}
    lines = [
        (stock[each.serial], min(each.amount, stock[each.serial].amount))
        for each in order.purchases
        if each.serial in stock
    ]
    cost = sum(_prices(vendor)[article.graphic] * amount for article, amount in lines)
    if not cost:
        view.reply(realm, me, vendor, Dealing.VENDOR_SOLD_NOTHING)
    elif belongings.spend(realm, me.backpack, bank.GOLD, cost) or bank.debit(realm, me, cost):
        me.send(commerce.ShopClosed(vendor.serial))
        for article, amount in lines:
            for part in [amount] if belongings.stacks(article) else [1] * amount:
                belongings.give(realm, me, belongings.split(realm, article, part))
    else:
        excuse = Dealing.VENDOR_BANK_TOO_POOR if cost >= 2000 else Dealing.VENDOR_TOO_POOR
        view.reply(realm, me, vendor, excuse)


@on_packet(Sell)
def _sell(realm: Realm, me: Character, act: Act, order: Sell) -> None:
    me.send(commerce.ShopClosed(order.vendor))
    vendor, takings = _dealer(realm, me, order.vendor), 0
    for sale in order.sales:
        article = realm.articles.get(sale.serial)
        if vendor and article and article.root is me and (gold := _bid(vendor, article)):
            amount = min(sale.amount, article.amount)
            takings += gold * amount
            belongings.consume(realm, article, amount)
    if takings:
        belongings.give(realm, me, belongings.make(realm, bank.GOLD, takings))


def _dealer(realm: Realm, me: Character, serial: int) -> Creature | None:
    vendor = realm.beings.get(serial)
    if isinstance(vendor, Creature) and distance(vendor.place, me.place) <= DEALING_RANGE:
        return vendor if _deals_with(me, vendor) else None
    return None


def _bid(vendor: Creature, article: Article) -> int:
    """Half the price, rounded up. 0 for what it will not buy."""
    return 0 if article.contents else (_prices(vendor).get(article.graphic, 0) + 1) // 2
