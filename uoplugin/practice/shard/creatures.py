"""Creatures: they notice prey, walk straight at their opponent or leader, and otherwise stand."""

from uoplugin.game.geometry import Place, direction_to, distance
from uoplugin.practice.shard import combat, ground, view
from uoplugin.practice.shard.realm import Being, Creature, Realm
from uoplugin.practice.shard.species import Species
from uoplugin.practice.shard.temper import Temper

GIVES_UP_AT = 20
GUARDS_WITHIN = 10
PETS_STEP = 0.3


def spawn(realm: Realm, species: Species, place: Place) -> Creature:
    hits = realm.random.randint(*species.hits)
    creature = Creature(
        serial=next(realm.mobile_serials),
        name=species.name,
        body=species.body,
        place=place,
        z=ground.lowest_level(realm, place),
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


def root(creature: Creature) -> None:
    """It no longer walks, but still fights what is beside it."""
    creature.state(Temper).rooted = True


def remove(realm: Realm, creature: Being) -> None:
    """Leaves no corpse."""
    creature.dead = True
    del realm.beings[creature.serial]
    view.gone(realm, creature)
    for being in realm.beings.values():
        if being.opponent is creature:
            combat.engage(being, None)


def think(realm: Realm, creature: Creature) -> None:
    temper = creature.state(Temper)
    if realm.now < max(creature.next_step, temper.calm_until):
        return
    foe = creature.opponent
    if foe and (foe.hidden or distance(creature.place, foe.place) > GIVES_UP_AT):
        creature.opponent = None
    if creature.opponent is None:
        _look_for_prey(realm, creature, temper)
    goal = creature.opponent or temper.leader
    if goal and not temper.rooted and distance(creature.place, goal.place) > 1:
        pace = PETS_STEP if creature.master else creature.species.step_time
        creature.next_step = realm.now + pace
        _approach(realm, creature, goal.place)


def move(realm: Realm, creature: Creature, place: Place) -> None:
    origin = creature.place
    creature.facing, creature.place = direction_to(origin, place), place
    view.moved(realm, creature, origin)


def _look_for_prey(realm: Realm, creature: Creature, temper: Temper) -> None:
    if temper.guards:
        wards = (creature, creature.master)
        foes, reach = [one for one in realm.beings.values() if one.opponent in wards], GUARDS_WITHIN
    else:
        reach = 0 if creature.master else creature.species.hunts_within
        foes = _players_and_pets(realm, creature.place, reach) if reach else []
    seen = (one for one in foes if not (one.dead or one.hidden))
    prey = min(seen, key=lambda one: distance(one.place, creature.place), default=None)
    if (
        prey
        and distance(prey.place, creature.place) <= reach
        and ground.in_sight(realm, creature, prey)
    ):
        combat.provoke(realm, creature, prey)
    else:
        combat.stand_down(realm, creature)


def _players_and_pets(realm: Realm, place: Place, within: int) -> list[Being]:
    pets = (one for one in realm.standing.near(place, within) if one.master)
    return [*view.watchers(realm, place, within), *pets]


def _approach(realm: Realm, creature: Creature, goal: Place) -> None:
    taken = {being.place for being in realm.beings.values() if not being.dead}
    straight = direction_to(creature.place, goal)
    for turn in (0, 1, -1, 2, -2):
        direction = straight.turned(turn)
        place = creature.place.toward(direction)
        z = None if place in taken else ground.height_after(realm, creature, direction)
        if z is not None:
            creature.z = z
            move(realm, creature, place)
            return
