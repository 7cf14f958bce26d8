"""Creatures: they notice a player, walk straight at their opponent, and otherwise stand."""

from uoplugin.game.geometry import Place, direction_to, distance
from uoplugin.practice.shard import combat, view
from uoplugin.practice.shard.realm import Creature, Realm, can_step
from uoplugin.practice.shard.species import Species

GIVES_UP_AT = 20


def spawn(realm: Realm, species: Species, place: Place) -> Creature:
    hits = realm.random.randint(*species.hits)
    creature = Creature(
        serial=next(realm.mobile_serials),
        name=species.name,
        body=species.body,
        place=place,
        hits=hits,
        hits_max=hits,
        melee=species.melee,
        notoriety=species.notoriety,
        species=species,
        next_step=realm.now + realm.random.uniform(0, species.step_time),
    )
    realm.beings[creature.serial] = creature
    view.appeared(realm, creature)
    return creature


def think(realm: Realm, creature: Creature) -> None:
    if realm.now < creature.next_step:
        return
    if creature.opponent and distance(creature.place, creature.opponent.place) > GIVES_UP_AT:
        creature.opponent = None
    if creature.opponent is None:
        _look_for_prey(realm, creature)
    if creature.opponent and distance(creature.place, creature.opponent.place) > 1:
        creature.next_step = realm.now + creature.species.step_time
        _approach(realm, creature, creature.opponent.place)


def move(realm: Realm, creature: Creature, place: Place) -> None:
    origin = creature.place
    creature.facing, creature.place = direction_to(origin, place), place
    view.moved(realm, creature, origin)


def _look_for_prey(realm: Realm, creature: Creature) -> None:
    living = [character for character in realm.characters() if not character.dead]
    prey = min(living, key=lambda one: distance(one.place, creature.place), default=None)
    reach = creature.species.hunts_within
    if prey and reach and distance(prey.place, creature.place) <= reach:
        combat.provoke(realm, creature, prey)
    elif creature.war:
        creature.war = False
        view.changed(realm, creature)


def _approach(realm: Realm, creature: Creature, goal: Place) -> None:
    taken = {being.place for being in realm.beings.values() if not being.dead}
    straight = direction_to(creature.place, goal)
    for turn in (0, 1, -1, 2, -2):
        direction = straight.turned(turn)
        place = creature.place.toward(direction)
        if place not in taken and can_step(realm.walls, creature.place, direction):
            move(realm, creature, place)
            return
