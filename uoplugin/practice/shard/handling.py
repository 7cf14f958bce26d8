"""Double clicks, and the action delay that they share with lifts."""

from uoplugin.game.dealings import REACH
from uoplugin.game.geometry import distance
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.messages import Message
from uoplugin.practice.shard import (
    abilities,
    bandages,
    belongings,
    combat,
    concentration,
    looks,
    view,
)
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.from_shard.items import Refusal
from uoplugin.protocol.to_shard import DoubleClick, SetWarMode, UseOn

ACTION_DELAY = 0.5
_COMPLAINT_INTERVAL = 0.125


def begin_action(realm: Realm, me: Character) -> bool:
    """Starts the action delay, unless it is still running."""
    if may := may_act(realm, me):
        me.next_action = realm.now + ACTION_DELAY
    return may


def may_act(realm: Realm, me: Character) -> bool:
    """It complains if not."""
    if realm.now >= me.next_action:
        return True
    if realm.now >= me.next_action_message:
        me.next_action_message = realm.now + _COMPLAINT_INTERVAL
        view.message(realm, me, Message.ACTION_DELAY)
    return False


@on_packet(DoubleClick)
def _use(realm: Realm, me: Character, act: Act, packet: DoubleClick) -> None:
    serial = packet.serial
    if not begin_action(realm, me) or (thing := realm.find(serial)) is None:
        return
    me.ledger.uses.append((act, serial))
    concentration.drop_held_spell(realm, me, act)
    concentration.disrupt(realm, me)
    if not isinstance(thing, Article):
        for greet in abilities.MOBILE_USES:
            greet(realm, me, act, thing)
        return
    if me.dead:
        view.overhead(realm, me, Message.GHOST_CANNOT)
    elif out_of_reach(me, thing) is not None:
        view.overhead(realm, me, Message.OUT_OF_REACH)
    elif own_use := abilities.USES.get(thing.graphic):
        own_use(realm, me, act, thing)
    elif thing.graphic in belongings.CONTAINERS and thing.state(belongings.Keeper).opens(me):
        me.send(*looks.opened(thing))


@on_packet(UseOn)
def _bandage(realm: Realm, me: Character, act: Act, packet: UseOn) -> None:
    """The request that names both the bandage and the patient."""
    if not begin_action(realm, me):
        return
    article, patient = realm.articles.get(packet.serial), realm.beings.get(packet.target)
    if article and patient and article.graphic in ITEM_KINDS["bandage"].graphics:
        if out_of_reach(me, article) is None:
            bandages.use_on(realm, me, act, article, patient)
        else:
            view.message(realm, me, Message.BANDAGE_TOO_FAR)


def out_of_reach(me: Character, article: Article) -> Refusal | None:
    if me.is_staff:
        return None
    root = article.root
    if root.place is None or distance(me.place, root.place) > REACH:
        return Refusal.TOO_FAR
    if isinstance(root, Being) and root is not me:
        return Refusal.NOT_YOURS
    refusals = (keeper.refuses(me) for keeper in belongings.keepers(article))
    return next((refusal for refusal in refusals if refusal is not None), None)


@on_packet(SetWarMode)
def _on_war_mode(realm: Realm, me: Character, act: Act, packet: SetWarMode) -> None:
    if begin_action(realm, me):
        combat.set_war(realm, me, packet.war)
