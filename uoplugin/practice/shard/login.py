"""Making a character, entering the world, and the questions that a client asks there."""

from collections.abc import Callable

from uoplugin.game.geometry import Place
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.shard import belongings, looks, view, wounds
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.practice.shard.species import HUMAN_BODY, Build
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard import login, player, talk
from uoplugin.protocol.to_shard import Query
from uoplugin.protocol.version import ClientVersion
from uoplugin.world.things import Layer, LineKind, Notoriety

START = Place(1000, 1000)
_TRAMMEL = 1
_JUST_THE_ARGUMENT = 1042971
_ANATOMY, _EVALUATING_INTELLIGENCE, _HEALING, _MAGERY = 1, 16, 17, 25
_WEAPON_SKILLS = range(40, 44)


def create(
    realm: Realm, build: Build, version: ClientVersion, deliver: Callable[[bytes], None]
) -> Character:
    hits = 50 + build.strength // 2
    me = Character(
        serial=next(realm.mobile_serials),
        name=build.name,
        body=HUMAN_BODY,
        place=START,
        hits=hits,
        hits_max=hits,
        mana=build.intelligence,
        stamina=build.dexterity,
        melee=build.melee,
        notoriety=Notoriety.INNOCENT,
        build=build,
        codec=Codec(version),
        deliver=deliver,
    )
    belongings.attach(realm, belongings.make(realm, ITEM_KINDS["backpack"]), me, Layer.BACKPACK)
    return me


def enter(realm: Realm, me: Character) -> None:
    """Like ServUO, it describes the world before it says who the player is, and twice after."""
    if me.online:
        return
    realm.beings[me.serial] = me
    view.appeared(realm, me)
    me.online = True
    wounds.regenerate(realm, me)
    confirmed = login.LoginConfirmed(me.serial, me.body, *me.place, direction=me.facing)
    for milestone in (confirmed, login.LoginComplete()):
        me.send(player.FacetChanged(_TRAMMEL))
        resync(realm, me)
        me.send(milestone)
    me.send(looks.shown(me), looks.status(me, me), player.WarMode(me.war))
    me.send(player.FacetChanged(_TRAMMEL))
    view.surroundings(realm, me)


def resync(realm: Realm, me: Character) -> None:
    view.placed(me)
    view.introduce(me, me)
    view.surroundings(realm, me)


def answer_query(realm: Realm, me: Character, query: int, serial: int) -> None:
    being = realm.beings.get(serial)
    if query == Query.SKILLS:
        me.send(_skills(me.build))
    elif being and me in view.watchers(realm, being.place):
        me.send(looks.status(being, me))


def label(realm: Realm, me: Character, serial: int) -> None:
    """The answer to a single click."""
    if thing := realm.find(serial):
        me.send(talk.Said(thing.name, serial, thing.name, LineKind.LABEL))


def tooltips(realm: Realm, me: Character, serials: tuple[int, ...]) -> None:
    for thing in filter(None, map(realm.find, serials)):
        me.send(talk.Tooltip(thing.serial, (talk.Property(_JUST_THE_ARGUMENT, thing.name),)))


def _skills(build: Build) -> player.Skills:
    values = {
        _ANATOMY: build.anatomy,
        _EVALUATING_INTELLIGENCE: build.magery,
        _HEALING: build.healing,
        _MAGERY: build.magery,
    } | dict.fromkeys(_WEAPON_SKILLS, build.melee)
    tenths = {id: round(10 * value) for id, value in values.items()}
    return player.Skills(tuple(player.SkillLevel(id, each, each) for id, each in tenths.items()))
