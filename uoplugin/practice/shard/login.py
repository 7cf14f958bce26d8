"""Making a character, entering the world, and the questions that a client asks there."""

from collections.abc import Callable

from uoplugin.game.clilocs import MOBILE_TITLE
from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.shard import belongings, creatures, death, looks, training, view, wounds
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ground import TRAMMEL
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Creature, Realm
from uoplugin.practice.shard.species import HUMAN_BODY, Build
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard import login, player, talk
from uoplugin.protocol.to_shard import Query, Resync, SingleClick, StatusRequest, TooltipRequest
from uoplugin.protocol.version import ClientVersion
from uoplugin.world.things import Layer, LineKind, Notoriety

START = Place(1000, 1000)
_JUST_THE_ARGUMENT = 1042971


def create(
    realm: Realm, build: Build, version: ClientVersion, deliver: Callable[[bytes], None]
) -> Character:
    me = Character(
        serial=next(realm.mobile_serials),
        name=build.name,
        body=HUMAN_BODY,
        place=START,
        hits=build.hits,
        hits_max=build.hits,
        mana=build.intelligence,
        stamina=build.dexterity,
        melee=build.melee,
        notoriety=Notoriety.INNOCENT,
        build=build,
        codec=Codec(version),
        deliver=deliver,
    )
    belongings.attach(realm, belongings.make(realm, ITEM_KINDS["backpack"]), me, Layer.BACKPACK)
    wounds.regenerate(realm, me)
    return me


def enter(realm: Realm, me: Character) -> None:
    """Like ServUO, it describes the world before it says who the player is, and twice after."""
    if me.online:
        return
    realm.beings[me.serial] = me
    view.appeared(realm, me)
    me.online = True
    confirmed = login.LoginConfirmed(me.serial, me.body, *me.place, direction=me.facing)
    for milestone in (confirmed, login.LoginComplete()):
        me.send(player.FacetChanged(TRAMMEL))
        resync(realm, me)
        me.send(milestone)
    me.send(looks.shown(me), looks.status(me, me), player.WarMode(me.war))
    me.send(player.FacetChanged(TRAMMEL))
    view.surroundings(realm, me)


def leave(realm: Realm, me: Character) -> None:
    """At once, even from a fight."""
    death.let_go(realm, me)
    me.forget_poison()
    me.online, me.war, me.opponent, me.sequence = False, False, None, 0
    was_dead = me.dead
    creatures.remove(realm, me)
    me.dead = was_dead


def resync(realm: Realm, me: Character) -> None:
    view.placed(me)
    view.introduce(me, me)
    view.surroundings(realm, me)


@on_packet(Resync)
def _on_resync(realm: Realm, me: Character, act: Act, packet: Resync) -> None:
    resync(realm, me)


@on_packet(StatusRequest)
def _answer_query(realm: Realm, me: Character, act: Act, packet: StatusRequest) -> None:
    being = realm.beings.get(packet.serial)
    if packet.query == Query.SKILLS:
        me.send(training.levels(me))
    elif being and distance(me.place, being.place) <= view.RANGE:
        me.send(looks.status(being, me))


@on_packet(SingleClick)
def _label(realm: Realm, me: Character, act: Act, packet: SingleClick) -> None:
    if thing := realm.find(packet.serial):
        text = f"{thing.name} {_title(thing)}".strip()
        me.send(talk.Said(text, thing.serial, thing.name, LineKind.LABEL))


@on_packet(TooltipRequest)
def _on_tooltip_request(realm: Realm, me: Character, act: Act, packet: TooltipRequest) -> None:
    tooltips(realm, me, packet.serials)


def tooltips(realm: Realm, me: Character, serials: tuple[int, ...]) -> None:
    for thing in filter(None, map(realm.find, serials)):
        name = talk.Property(_JUST_THE_ARGUMENT, thing.name)
        if isinstance(thing, Being):
            name = talk.Property(MOBILE_TITLE, f" \t{thing.name}\t {_title(thing)}")
        me.send(talk.Tooltip(thing.serial, (name,)))


def _title(thing: Article | Being) -> str:
    return thing.species.title if isinstance(thing, Creature) else ""
