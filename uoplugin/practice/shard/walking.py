"""A player's steps."""

from dataclasses import dataclass

from uoplugin.game.geometry import Direction, Place
from uoplugin.game.journeys import Travel
from uoplugin.game.messages import Message
from uoplugin.practice.shard import abilities, ground, gumps, healers, view, weight
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Being, Character, Realm
from uoplugin.protocol.from_shard.player import StepAccepted, StepRefused
from uoplugin.protocol.to_shard import Step

STEPS_FOR_A_POINT = 10
"""Of stamina."""
SHOVE = 10
_BODY_HEIGHT = 15


@dataclass
class Crowding:
    """Of the realm."""

    shoving: bool = False
    """As on Felucca: one passes through others only with full stamina, and at a cost."""


@dataclass
class _Strides:
    taken: int = 0


@abilities.on_packet(Step)
def _step(realm: Realm, me: Character, act: Act, step: Step) -> None:
    in_order = me.sequence != 0 or step.sequence == 0
    turns = step.direction != me.facing
    z = None if not in_order else me.z if turns else _stride(realm, me, step)
    if z is None:
        me.sequence = 0
        me.send(StepRefused(step.sequence, *me.place, z=me.z, direction=me.facing))
        return
    me.sequence = step.sequence % 255 + 1
    me.send(StepAccepted(step.sequence, me.notoriety))
    origin = me.place
    if not turns:
        me.place, me.z = origin.toward(step.direction), z
    me.facing = step.direction
    _moved(realm, me, origin)


def teleport(realm: Realm, me: Character, place: Place, z: int | None = None) -> None:
    origin, me.place = me.place, place
    me.z = ground.lowest_level(realm, place) if z is None else z
    view.placed(me)
    _moved(realm, me, origin)


def standing_at(realm: Realm, place: Place, z: int) -> list[Being]:
    """The living."""
    here = realm.standing.near(place, 0)
    return [being for being in here if not being.dead and abs(being.z - z) < _BODY_HEIGHT]


def _moved(realm: Realm, me: Character, origin: Place) -> None:
    view.moved(realm, me, origin)
    if me.place != origin:
        for arrival in abilities.ARRIVALS:
            arrival(realm, me, origin)


def _stride(realm: Realm, me: Character, step: Step) -> int | None:
    """The height at which it ends, or None if it is refused."""
    if me.casting or (me.dead and gumps.is_open(me, healers.OFFER_GUMP)):
        view.message(realm, me, Message.FROZEN_CANNOT_MOVE)
        return None
    z = ground.height_after(realm, me, step.direction)
    if z is None or me.dead:
        return z
    return z if _shove(realm, me, step.direction, z) and _tire(realm, me, step.run) else None


def _shove(realm: Realm, me: Character, direction: Direction, z: int) -> bool:
    if not realm.state(Crowding).shoving or not standing_at(realm, me.place.toward(direction), z):
        return True
    if me.stamina < me.build.dexterity:
        return False
    _spend(me, SHOVE)
    view.message(realm, me, Travel.SHOVED)
    return True


def _tire(realm: Realm, me: Character, run: bool) -> bool:
    excess = max(0, weight.carried(me) - weight.limit(me) - weight.OVERLOAD_ALLOWANCE)
    if excess:
        _spend(me, (5 + excess // 25) * (2 if run else 1))
    if me.stamina == 0:
        view.message(realm, me, Message.OVERLOADED if excess else Message.TOO_TIRED_TO_MOVE)
        return False
    strides = me.state(_Strides)
    strides.taken += 1
    if strides.taken % STEPS_FOR_A_POINT == 0:
        _spend(me, 1)
    return True


def _spend(me: Character, stamina: int) -> None:
    me.stamina = max(0, me.stamina - stamina)
    view.stamina(me)
