"""Pets: what they eat, and the words that they obey. They never disobey."""

from uoplugin.game.geometry import distance
from uoplugin.game.items import graphics_of
from uoplugin.game.keywords import Keyword
from uoplugin.game.skills import SkillMessage
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import belongings, combat, cursors, lifting, looks, view
from uoplugin.practice.shard.abilities import on_speech
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Creature, Realm
from uoplugin.practice.shard.temper import Temper
from uoplugin.protocol.to_shard import Speak

EARSHOT = 14

_FOR_ALL: dict[int, Keyword] = {
    Keyword.ALL_KILL: Keyword.PET_KILL,
    Keyword.ALL_ATTACK: Keyword.PET_ATTACK,
    Keyword.ALL_GUARD: Keyword.PET_GUARD,
    Keyword.ALL_GUARD_ME: Keyword.PET_GUARD,
    Keyword.ALL_FOLLOW: Keyword.PET_FOLLOW,
    Keyword.ALL_FOLLOW_ME: Keyword.PET_FOLLOW_ME,
    Keyword.ALL_COME: Keyword.PET_COME,
    Keyword.ALL_STAY: Keyword.PET_STAY,
    Keyword.ALL_STOP: Keyword.PET_STOP,
}


def adopt(realm: Realm, creature: Creature, me: Character) -> None:
    creature.master, creature.notoriety = me, me.notoriety
    if me.opponent is creature:
        combat.engage(me, None)
    _order(realm, creature)
    me.state(looks.Adopted).append(creature)
    me.send(looks.status(creature, me), looks.status(me, me))


def pets_of(realm: Realm, me: Character) -> list[Creature]:
    return [one for one in realm.beings.values() if isinstance(one, Creature) and one.master is me]


@lifting.on_gift
def _feed(realm: Realm, me: Character, pet: Being, food: Article) -> bool:
    eats = pet.species.eats if isinstance(pet, Creature) and pet.master is me else ()
    if food.graphic not in graphics_of(*eats):
        return False
    belongings.consume(realm, food, food.amount)
    return True


@on_speech
def _hear(realm: Realm, me: Character, act: Act, speech: Speak) -> None:
    near = [pet for pet in pets_of(realm, me) if distance(pet.place, me.place) <= EARSHOT]
    named = [pet for pet in near if speech.text.casefold().startswith(pet.name.casefold())]
    orders = [(_FOR_ALL[word], near) for word in speech.keywords if word in _FOR_ALL]
    orders += [(Keyword(word), named) for word in speech.keywords if word in _FOR_ALL.values()]
    if orders and orders[0][1] and not me.dead:
        _obey(realm, me, act, *orders[0])


def _obey(realm: Realm, me: Character, act: Act, word: Keyword, pets: list[Creature]) -> None:
    if word in (Keyword.PET_KILL, Keyword.PET_ATTACK, Keyword.PET_FOLLOW):
        if me.cursor is None:
            _ask_whom(realm, me, act, pets, kills=word is not Keyword.PET_FOLLOW)
        return
    for pet in pets:
        stays = word in (Keyword.PET_STAY, Keyword.PET_STOP)
        _order(realm, pet, None if stays else me, guards=word is Keyword.PET_GUARD)
        if word is Keyword.PET_GUARD:
            view.message(realm, me, SkillMessage.PET_GUARDS)


def _ask_whom(realm: Realm, me: Character, act: Act, pets: list[Creature], *, kills: bool) -> None:
    def point(target: cursors.Target) -> None:
        for pet in pets:
            if isinstance(target, Being) and target is not pet and not pet.dead:
                _order(realm, pet, me if kills else target)
                if kills:
                    combat.provoke(realm, pet, target)

    intent = Intent.HARMFUL if kills else Intent.NEUTRAL
    cursors.offer(realm, me, act, "pets", intent, range=view.RANGE, on_target=point)


def _order(realm: Realm, pet: Being, leader: Being | None = None, *, guards: bool = False) -> None:
    temper = pet.state(Temper)
    temper.leader, temper.guards = leader, guards
    pet.opponent, pet.war = None, False
    view.changed(realm, pet)
