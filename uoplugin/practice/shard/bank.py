"""Bankers, the bank box, and the balance that gold in it becomes."""

from dataclasses import dataclass

from uoplugin.game.dealings import Dealing
from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import ITEM_KINDS, ItemKind
from uoplugin.game.keywords import Keyword
from uoplugin.game.layers import Layer
from uoplugin.practice.shard import belongings, gumps, looks, menus, view
from uoplugin.practice.shard.abilities import on_arrival, on_speech
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Creature, Realm
from uoplugin.protocol.from_shard.items import Refusal, Removed
from uoplugin.protocol.from_shard.talk import Localized
from uoplugin.protocol.to_shard import Speak
from uoplugin.world.things import Notoriety

RANGE = 12
MOST_AT_ONCE = 60_000
GOLD = ITEM_KINDS["gold"]

_BOX = ItemKind("bank box", frozenset({0xE7C}))
_ACTIONS_GUMP = 0xBA2C


@dataclass
class Account:
    balance: int = 0
    keeps_coins: bool = False
    """As on older shards, where gold stays in the box."""
    box: Article | None = None
    is_open: bool = False


def box_of(realm: Realm, me: Character) -> Article:
    """It is not among what the character wears, for nobody else sees it and death leaves it."""
    account = me.state(Account)
    if account.box is None:
        box = account.box = belongings.make(realm, _BOX)
        box.parent, box.layer = me, Layer.BANK
        keeper = box.state(belongings.Keeper)
        keeper.opens = lambda _: False
        keeper.refuses = lambda _: None if account.is_open else Refusal.OUT_OF_SIGHT
        keeper.absorbs = lambda article: _credit(realm, me, article)
    return account.box


def stock(realm: Realm, me: Character, article: Article) -> None:
    """Puts it in the box, or adds it to the balance."""
    if not _credit(realm, me, article):
        belongings.put_in(realm, article, box_of(realm, me))


def debit(realm: Realm, me: Character, amount: int) -> bool:
    account = me.state(Account)
    if account.balance >= amount:
        account.balance -= amount
        return True
    return belongings.spend(realm, box_of(realm, me), GOLD, amount)


def _credit(realm: Realm, me: Character, article: Article) -> bool:
    account = me.state(Account)
    if account.keeps_coins or article.graphic not in GOLD.graphics:
        return False
    account.balance += article.amount
    del realm.articles[article.serial]
    me.send(Localized(Dealing.BANK_DEPOSITED, f"{article.amount:,}"), Removed(article.serial))
    return True


def _is_banker(being: Being | Article) -> bool:
    return isinstance(being, Creature) and being.species.title == "the banker"


@menus.entry(
    Dealing.MENU_BANK, when=lambda me, thing: _is_banker(thing) and not me.dead, range=RANGE
)
def _open_by_menu(realm: Realm, me: Character, act: Act, banker: Being) -> None:
    if _open(realm, me, banker) and not me.state(Account).keeps_coins:
        gumps.close(me, _ACTIONS_GUMP)
        gumps.show(me, _ACTIONS_GUMP, gumps.text(20, 20, Dealing.BANK_ACTIONS))


@on_speech
def _hear(realm: Realm, me: Character, act: Act, speech: Speak) -> None:
    bankers = filter(_is_banker, realm.beings.values())
    banker = next((each for each in bankers if distance(each.place, me.place) <= RANGE), None)
    if banker is None or me.dead:
        return
    amount = speech.text.partition(" ")[2]
    if Keyword.BANK in speech.keywords:
        _open(realm, me, banker)
    elif Keyword.WITHDRAW in speech.keywords and amount.isdecimal() and int(amount):
        view.reply(realm, me, banker, _withdraw(realm, me, int(amount)))


@on_arrival
def _close(realm: Realm, me: Character, origin: Place) -> None:
    me.state(Account).is_open = False


def _open(realm: Realm, me: Character, banker: Being) -> bool:
    if me.notoriety is Notoriety.CRIMINAL:
        view.reply(realm, me, banker, Dealing.BANK_SHUNS)
        return False
    box = box_of(realm, me)
    me.state(Account).is_open = True
    me.send(*looks.article(box), *looks.opened(box))
    return True


def _withdraw(realm: Realm, me: Character, amount: int) -> Dealing:
    if me.notoriety is Notoriety.CRIMINAL:
        return Dealing.BANK_SHUNS_BUSINESS
    if amount > MOST_AT_ONCE:
        return Dealing.BANK_TOO_MUCH_AT_ONCE
    if not debit(realm, me, amount):
        return Dealing.BANK_TOO_POOR
    # Like ServUO, it makes a stack of its own.
    belongings.attach(realm, belongings.make(realm, GOLD, amount), me.backpack)
    return Dealing.BANK_WITHDRAWN
