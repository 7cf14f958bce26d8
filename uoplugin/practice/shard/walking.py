"""A player's steps. The ground is flat, and mobiles are not in the way, as on Trammel."""

from uoplugin.game.geometry import Direction, Place
from uoplugin.game.messages import Message
from uoplugin.practice.shard import abilities, view
from uoplugin.practice.shard.realm import Character, Realm, can_step
from uoplugin.protocol.from_shard.player import StepAccepted, StepRefused


def step(realm: Realm, me: Character, direction: Direction, sequence: int) -> None:
    if (me.sequence == 0 and sequence != 0) or not _may_step(realm, me, direction):
        me.sequence = 0
        me.send(StepRefused(sequence, *me.place, direction=me.facing))
        return
    me.sequence = sequence % 255 + 1
    me.send(StepAccepted(sequence, me.notoriety))
    origin = me.place
    if direction == me.facing:
        me.place = origin.toward(direction)
    me.facing = direction
    _moved(realm, me, origin)


def teleport(realm: Realm, me: Character, place: Place) -> None:
    origin, me.place = me.place, place
    view.placed(me)
    _moved(realm, me, origin)


def _moved(realm: Realm, me: Character, origin: Place) -> None:
    view.moved(realm, me, origin)
    if me.place != origin:
        for arrival in abilities.ARRIVALS:
            arrival(realm, me, origin)


def _may_step(realm: Realm, me: Character, direction: Direction) -> bool:
    if direction != me.facing:
        return True
    if me.casting:
        view.message(realm, me, Message.FROZEN_CANNOT_MOVE)
        return False
    if me.stamina == 0 and not me.dead:
        view.message(realm, me, Message.TOO_TIRED_TO_MOVE)
        return False
    return can_step(realm.walls, me.place, direction)
