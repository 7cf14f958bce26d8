"""Townsfolk who wander about, and so get in the way."""

from uoplugin.game.geometry import Direction, Spot
from uoplugin.practice.shard import creatures, ground, view, walking
from uoplugin.practice.shard.realm import Creature, Realm
from uoplugin.practice.shard.species import TOWNSFOLK

STEP_TIME = 0.8
KEEPS_ITS_WAY = 0.7


def spawn(realm: Realm, spot: Spot) -> Creature:
    walker = creatures.spawn(realm, TOWNSFOLK, spot.place)
    walker.z = spot.z
    view.changed(realm, walker)
    realm.timeline.after(realm.random.uniform(0, STEP_TIME), lambda: _wander(realm, walker))
    return walker


def _wander(realm: Realm, walker: Creature) -> None:
    if walker.serial not in realm.beings:
        return
    way = walker.facing if realm.chance(KEEPS_ITS_WAY) else realm.random.choice(list(Direction))
    place, z = walker.place.toward(way), ground.height_after(realm, walker, way)
    if z is not None and not walking.standing_at(realm, place, z):
        walker.z = z
        creatures.move(realm, walker, place)
    realm.timeline.after(STEP_TIME, lambda: _wander(realm, walker))
