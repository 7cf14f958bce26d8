"""Lifts, drops and equipping. What cannot be done puts the item back, often without a word."""

from collections.abc import Callable

from uoplugin.game.dealings import REACH
from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import CONTAINERS, OFF_HAND
from uoplugin.game.layers import HAND_LAYERS, OUTFIT_LAYERS, Layer
from uoplugin.practice.shard import belongings, concentration, handling, looks, view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.from_shard.items import LiftRefused, Refusal
from uoplugin.protocol.to_shard import Drop, Equip, Lift

Gift = Callable[[Realm, Character, Being, Article], bool]

_GIFTS: list[Gift] = []


def on_gift(gift: Gift) -> Gift:
    """An item has been dropped on another mobile. Say whether it was taken."""
    _GIFTS.append(gift)
    return gift


@on_packet(Lift)
def _lift(realm: Realm, me: Character, act: Act, lift: Lift) -> None:
    article = realm.articles.get(lift.serial)
    if article is None:
        return
    refusal = _refusal(me, article) if handling.may_act(realm, me) else Refusal.OTHER
    if refusal is not None:
        me.send(LiftRefused(refusal), *looks.article(article))
        return
    handling.begin_action(realm, me)
    concentration.disrupt(realm, me)
    put_there = _way_back(realm, me, article)
    belongings.take_out(realm, article)
    if 0 < lift.amount < article.amount:  # The lifted part keeps the serial.
        put_there(belongings.split(realm, article, article.amount - lift.amount))
    me.held, me.put_back = article, lambda: put_there(article)
    view.burden(me)


@on_packet(Drop)
def _drop(realm: Realm, me: Character, act: Act, drop: Drop) -> None:
    article, me.held = me.held, None
    if article and not _lands(realm, me, article, drop):
        me.put_back()
    view.burden(me)


@on_packet(Equip)
def _equip(realm: Realm, me: Character, act: Act, equip: Equip) -> None:
    article = me.held
    if article is None:
        return
    layer = belongings.layer_for(article)
    if equip.wearer != me.serial or layer is None or _is_taken(me, article, layer):
        belongings.bounce(me)
        return
    me.held = None
    concentration.disturb(realm, me)
    belongings.attach(realm, article, me, layer)


def _refusal(me: Character, article: Article) -> Refusal | None:
    if me.dead:
        return Refusal.OTHER
    if me.held:
        return Refusal.ALREADY_HOLDING
    if (refusal := handling.out_of_reach(me, article)) is not None:
        return refusal
    is_fixed = article.layer is not None and article.layer not in OUTFIT_LAYERS
    return Refusal.IMMOVABLE if is_fixed or not looks.is_movable(article) else None


def _way_back(realm: Realm, me: Character, origin: Article) -> Callable[[Article], None]:
    parent, layer, place, z = origin.parent, origin.layer, origin.place, origin.z

    def put_there(article: Article) -> None:
        if isinstance(parent, Being):
            belongings.attach(realm, article, parent, layer)
        elif parent and all(keeper.refuses(me) is None for keeper in belongings.keepers(parent)):
            belongings.put_in(realm, article, parent)
        else:
            belongings.put_down(realm, article, place or me.place, z if place else me.z)

    return put_there


def _lands(realm: Realm, me: Character, article: Article, drop: Drop) -> bool:
    target = realm.find(drop.container)
    if target is None:
        place = Place(drop.x, drop.y)
        if is_near := distance(me.place, place) <= REACH:
            belongings.put_down(realm, article, place, drop.z)
        return is_near
    if isinstance(target, Being) and target is not me:
        is_near = distance(me.place, target.place) <= REACH
        return is_near and any(gift(realm, me, target, article) for gift in _GIFTS)
    if target is me:
        target = me.backpack
    elif isinstance(target, Article) and target.graphic not in belongings.CONTAINERS:
        target = target.parent
    if not isinstance(target, Article) or handling.out_of_reach(me, target) is not None:
        return False
    if target.graphic not in CONTAINERS:  # A corpse takes nothing.
        return False
    if any(keeper.absorbs(article) for keeper in belongings.keepers(target)):
        return True
    if complaint := belongings.complaint(article, target):
        view.message(realm, me, complaint)
        return False
    belongings.put_in(realm, article, target)
    return True


def _is_taken(me: Character, article: Article, layer: Layer) -> bool:
    if me.worn(layer):
        return True
    if layer not in HAND_LAYERS:
        return False
    left = article if layer is Layer.TWO_HANDED else me.worn(Layer.TWO_HANDED)
    has_other = any(worn.layer in HAND_LAYERS for worn in me.contents)
    return has_other and left is not None and left.graphic not in OFF_HAND
