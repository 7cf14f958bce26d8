"""Double clicks, lifts, drops and equipping, and the action delay that they share."""

from dataclasses import replace
from enum import IntEnum

from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import ITEM_KINDS, POTIONS
from uoplugin.game.messages import Message
from uoplugin.practice.shard import (
    abilities,
    bandages,
    belongings,
    concentration,
    looks,
    potions,
    view,
)
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.from_shard.items import ContainerContents, ContainerOpened, LiftRefused

ACTION_DELAY = 0.5
REACH = 2
_COMPLAINT_INTERVAL = 0.125


class _LiftRefusal(IntEnum):
    IMMOVABLE = 0
    TOO_FAR = 1
    NOT_YOURS = 3
    ALREADY_HOLDING = 4
    OTHER = 5


def begin_action(realm: Realm, me: Character) -> bool:
    """Starts the action delay, unless it is still running."""
    if realm.now >= me.next_action:
        me.next_action = realm.now + ACTION_DELAY
        return True
    if realm.now >= me.next_action_message:
        me.next_action_message = realm.now + _COMPLAINT_INTERVAL
        view.message(realm, me, Message.ACTION_DELAY)
    return False


def use(realm: Realm, me: Character, act: Act, serial: int) -> None:
    if not begin_action(realm, me) or (thing := realm.find(serial)) is None:
        return
    me.ledger.uses.append((act, serial))
    concentration.drop_held_spell(realm, me, act)
    if not isinstance(thing, Article):
        for greet in abilities.MOBILE_USES:
            greet(realm, me, act, thing)
        return
    if me.dead:
        view.overhead(realm, me, Message.GHOST_CANNOT)
    elif _out_of_reach(me, thing) is not None:
        view.overhead(realm, me, Message.OUT_OF_REACH)
    elif own_use := abilities.USES.get(thing.graphic):
        own_use(realm, me, act, thing)
    elif thing.graphic in belongings.CONTAINERS:
        contents = tuple(looks.contained(article, thing) for article in thing.contents)
        me.send(ContainerOpened(serial), ContainerContents(contents))
    elif thing.graphic in POTIONS:
        potions.drink(realm, me, thing)
    elif thing.graphic in ITEM_KINDS["bandage"].graphics:
        bandages.use(realm, me, act, thing)


def bandage(realm: Realm, me: Character, act: Act, serial: int, patient_serial: int) -> None:
    """The request that names both the bandage and the patient."""
    if not begin_action(realm, me):
        return
    article, patient = realm.articles.get(serial), realm.beings.get(patient_serial)
    if article and patient and article.graphic in ITEM_KINDS["bandage"].graphics:
        if _out_of_reach(me, article) is None:
            bandages.use_on(realm, me, act, article, patient)
        else:
            view.message(realm, me, Message.BANDAGE_TOO_FAR)


def lift(realm: Realm, me: Character, serial: int, amount: int) -> None:
    article = realm.articles.get(serial)
    if article is None:
        return
    refusal = _lift_refusal(me, article)
    if refusal is None and not begin_action(realm, me):
        refusal = _LiftRefusal.OTHER
    if refusal is not None:
        me.send(LiftRefused(refusal), *looks.article(article))
        return
    parent, layer, place = article.parent, article.layer, article.place

    def put_there(article: Article) -> None:
        if isinstance(parent, Article):
            belongings.put_in(realm, article, parent)
        elif parent:
            belongings.attach(realm, article, parent, layer)
        elif place:
            belongings.put_down(realm, article, place)

    belongings.take_out(realm, article)
    if 0 < amount < article.amount:  # The lifted part keeps the serial.
        rest = replace(article, serial=next(realm.item_serials), amount=article.amount - amount)
        realm.articles[rest.serial] = rest
        article.amount = amount
        put_there(rest)
    me.held, me.put_back = article, lambda: put_there(article)


def drop(realm: Realm, me: Character, onto: int, place: Place) -> None:
    """A drop that cannot be done puts the item back without a word."""
    article, target = me.held, realm.find(onto)
    if article is None:
        return
    if target is me:
        target = me.backpack
    elif isinstance(target, Article) and target.graphic not in belongings.CONTAINERS:
        target = target.parent
    if isinstance(target, Article) and _out_of_reach(me, target) is None:
        belongings.put_in(realm, article, target)
    elif realm.find(onto) is None and distance(me.place, place) <= REACH:
        belongings.put_down(realm, article, place)
    else:
        me.put_back()
    me.held = None


def equip(realm: Realm, me: Character, wearer: int) -> None:
    article = me.held
    if article is None:
        return
    layer = belongings.layer_for(article)
    in_hand = [worn for worn in me.contents if worn.layer in belongings.HANDS]
    needs_both = any(one.graphic in belongings.TWO_HANDED_WEAPONS for one in (article, *in_hand))
    if wearer != me.serial or layer is None or me.worn(layer) or (in_hand and needs_both):
        belongings.bounce(me)
        return
    me.held = None
    concentration.disturb(realm, me)
    belongings.attach(realm, article, me, layer)


def _lift_refusal(me: Character, article: Article) -> _LiftRefusal | None:
    if me.dead:
        return _LiftRefusal.OTHER
    if me.held:
        return _LiftRefusal.ALREADY_HOLDING
    if article is me.backpack or article.graphic in ITEM_KINDS["corpse"].graphics:
        return _LiftRefusal.IMMOVABLE
    return _out_of_reach(me, article)


def _out_of_reach(me: Character, article: Article) -> _LiftRefusal | None:
    root = article.root
    if root.place is None or distance(me.place, root.place) > REACH:
        return _LiftRefusal.TOO_FAR
    return _LiftRefusal.NOT_YOURS if isinstance(root, Being) and root is not me else None
