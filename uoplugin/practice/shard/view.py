"""Tells each player what they can see of a change. A creature is told nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from uoplugin.game.buffs import BUFFS
from uoplugin.game.geometry import Place, distance
from uoplugin.game.messages import Message
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import looks
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.from_shard import dialogs, items, mobiles, player, talk
from uoplugin.protocol.packet import Packet
from uoplugin.world.things import LineKind

RANGE = 18
_CONTAINER_RANGE = 2
_PUNCH = 31
_BUFF_ICONS = {name: icon for icon, name in BUFFS.items()}


@dataclass
class Onlookers:
    """Those who see into a container though another has it, as in a trade."""

    characters: list[Character] = field(default_factory=list)


@dataclass
class _Burden:
    gold: int = 0
    weight: int = 0


def watchers(realm: Realm, place: Place, within: int = RANGE) -> list[Character]:
    near = realm.standing.near(place, within)
    return [one for one in near if isinstance(one, Character) and one.online]


def tell_all(characters: Iterable[Character], packet: Packet) -> None:
    """It is encoded once for each version of the client, and not for each character."""
    version, data = None, b""
    for character in characters:
        if character.codec.version != version:
            version = character.codec.version
            data = packet.encode(version)
        character.deliver(data)


def _tell(being: Being | None, *packets: Packet) -> None:
    if isinstance(being, Character):
        being.send(*packets)


# Messages


def message(realm: Realm, being: Being, number: int, arguments: str = "") -> None:
    _localized(realm, being, talk.Localized(number, arguments))


def reply(realm: Realm, me: Character, speaker: Being, number: int) -> None:
    """What an NPC says to one character."""
    _localized(realm, me, talk.Localized(number, "", speaker.serial, speaker.name))


def overhead(realm: Realm, being: Being, number: int, arguments: str = "") -> None:
    """A message that seems to come from the character, though only they see it."""
    packet = talk.Localized(number, arguments, being.serial, being.name, body=being.body)
    _localized(realm, being, packet)


def healed(realm: Realm, me: Character, amount: int) -> None:
    _localized(realm, me, talk.Localized(Message.HEALED_BY, affix=str(amount), affix_flags=2))


def _localized(realm: Realm, being: Being, packet: talk.Localized) -> None:
    if isinstance(being, Character):
        being.ledger.messages.append((realm.now, packet.cliloc))
        being.send(packet)


def power_words(realm: Realm, me: Character, words: str) -> None:
    for watcher in watchers(realm, me.place):
        watcher.send(talk.Said(words, me.serial, me.name, LineKind.SPELL, body=me.body, ascii=True))


def cursor(me: Character, id: int, intent: Intent, allows_ground: bool) -> None:
    me.send(dialogs.TargetRequest(id, intent, allows_ground))


def cursor_withdrawn(me: Character) -> None:
    me.send(dialogs.TargetRequest(0, dialogs.WITHDRAWN))


# Mobiles


def _seeing(realm: Realm, being: Being) -> list[Character]:
    return [one for one in watchers(realm, being.place) if one is being or not being.hidden]


def introduce(to: Character, being: Being) -> None:
    if to is being or not being.hidden:
        to.send(looks.shown(being), *looks.poison_bar(being, to))


def surroundings(realm: Realm, me: Character, unless_near: Place | None = None) -> None:
    """Everything in view, or only what could not be seen from a former place."""

    def is_news(place: Place) -> bool:
        return unless_near is None or distance(unless_near, place) > RANGE

    for being in realm.standing.near(me.place, RANGE):
        if being is not me and is_news(being.place):
            introduce(me, being)
    for thing in realm.lying.near(me.place, RANGE):
        if thing.place and is_news(thing.place):
            me.send(*looks.article(thing))


def appeared(realm: Realm, being: Being) -> None:
    realm.standing.file(being)
    for watcher in _seeing(realm, being):
        introduce(watcher, being)


def changed(realm: Realm, being: Being) -> None:
    """Its flags, such as war mode or being frozen."""
    tell_all(_seeing(realm, being), looks.moved(being))


def moved(realm: Realm, being: Being, origin: Place) -> None:
    realm.standing.file(being)
    if isinstance(being, Character) and being.online and being.place != origin:
        surroundings(realm, being, unless_near=origin)
    if being.hidden:
        return
    saw, sees = watchers(realm, origin), watchers(realm, being.place)
    both = {*saw} & {*sees}
    tell_all((one for one in sees if one in both and one is not being), looks.moved(being))
    tell_all((one for one in saw if one not in both), items.Removed(being.serial))
    for watcher in sees:
        if watcher not in both and watcher is not being:
            introduce(watcher, being)


def placed(me: Character) -> None:
    me.sequence = 0
    me.send(looks.placed(me))


def hits(realm: Realm, being: Being) -> None:
    for watcher in _seeing(realm, being):
        watcher.send(mobiles.Hits(being.serial, *looks.hits(being, watcher)))


def mana(me: Character) -> None:
    me.send(mobiles.Mana(me.serial, me.mana, me.build.intelligence))


def stamina(me: Character) -> None:
    me.send(mobiles.Stamina(me.serial, me.stamina, me.build.dexterity))


def poisoned(realm: Realm, being: Being) -> None:
    for watcher in _seeing(realm, being):
        watcher.send(*looks.poison_bar(being, watcher) or [looks.moved(being)])


def buff(being: Being, name: str, *, on: bool) -> None:
    _tell(being, player.Buff(being.serial, _BUFF_ICONS[name], on))


def opponent(being: Being) -> None:
    _tell(being, player.Opponent(being.opponent.serial if being.opponent else 0))


def swing(realm: Realm, attacker: Being, victim: Being) -> None:
    _tell(attacker, mobiles.Swing(attacker.serial, victim.serial))
    onlookers = (each for each in watchers(realm, attacker.place) if each not in (attacker, victim))
    tell_all(onlookers, talk.Animated(attacker.serial, None, _PUNCH))


def damage(victim: Being, attacker: Being | None, amount: int) -> None:
    for being in dict.fromkeys((victim, attacker)):
        _tell(being, mobiles.Damage(victim.serial, amount))


# Items


def burden(holder: Article | Being) -> None:
    """A character's gold and weight, which come just before the item that changed them."""
    if isinstance(holder, Character) and holder.online:
        status, told = looks.status(holder, holder), holder.state(_Burden)
        if (status.gold, status.weight) != (told.gold, told.weight):
            told.gold, told.weight = status.gold, status.weight
            holder.send(status)


def article(realm: Realm, article: Article) -> None:
    realm.lying.file(article)
    burden(article.root)
    for watcher in _watchers_of(realm, article):
        watcher.send(*looks.article(article))


def gone(realm: Realm, thing: Article | Being) -> None:
    for watcher in _watchers_of(realm, thing):
        watcher.send(items.Removed(thing.serial))


def _watchers_of(realm: Realm, thing: Article | Being) -> list[Character]:
    root = thing.root if isinstance(thing, Article) else thing
    if root.place is None:
        return []
    if isinstance(thing, Being) or not isinstance(thing.parent, Article):
        return watchers(realm, root.place)
    if isinstance(root, Article):
        return watchers(realm, root.place, _CONTAINER_RANGE)
    onlookers = thing.parent.state(Onlookers).characters
    return [root, *onlookers] if isinstance(root, Character) else []
