"""The game's clock, the day's plan, and what a party of characters sees."""

from typing import TYPE_CHECKING

from uoplugin.game.geometry import distance
from uoplugin.life.days.clock import HOURS, Time
from uoplugin.rules.registry import name
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.world.things import Mobile

if TYPE_CHECKING:
    from uoplugin.life.life import Life

GLANCE = 1.0
"""No packet comes of what a mate sees, so it is looked at this often."""
CALLING_DISTANCE = 60


@name
def hour(scope: Scope) -> int:
    """Of the game's day in the persona's town, from 0 to 23."""
    time = _time(scope)
    if time is None:
        raise Unavailable("the character has no persona")
    return int(time.hour)


@name
def night(scope: Scope) -> bool:
    """The `hour` is 22 or later, or before 6."""
    time = _time(scope)
    return time is not None and time.part == "night"


@name
def restless(scope: Scope) -> bool:
    """The persona's day has a move for `go_about` to make."""
    life = scope.notes.life
    if not life or scope.world.me.dead:
        return False
    return not scope.notes.is_before(life.day.moves_at, scope.now)


@name
def leader(scope: Scope) -> Mobile | None:
    """Whoever leads the persona's party, in view or not. It may be `me`."""
    return next((_as_seen(scope, each) for each in _party(scope)), None)


@name
def mates(scope: Scope) -> list[Mobile]:
    """The others of the persona's party within 60 tiles, in view or not."""
    return [_as_seen(scope, each) for each in _near(scope) if each is not scope.notes.life]


@name
def foes(scope: Scope) -> list[Mobile]:
    """The `hostiles`, and those of all the `mates`."""
    own = scope.world
    worlds = [each.world for each in _near(scope)] or [own]
    found = {
        serial: own.mobiles.get(serial, mobile)
        for world in worlds
        for serial, mobile in world.mobiles.items()
        if world.is_hostile(mobile)
    }
    return list(found.values())


def _time(scope: Scope) -> Time | None:
    if not (life := scope.notes.life):
        return None
    time = life.day.time
    scope.is_recent(scope.now, (1 - time.hour % 1) * life.society.clock.day_length / HOURS)
    return time


def _party(scope: Scope) -> "list[Life]":
    life = scope.notes.life
    if not (life and life.party):
        return []
    scope.is_recent(scope.now, GLANCE)
    return life.party.members


def _near(scope: Scope) -> "list[Life]":
    me = scope.world.me
    here = (each for each in _party(scope) if each.world.me.facet == me.facet)
    return [each for each in here if distance(me, each.world.me) <= CALLING_DISTANCE]


def _as_seen(scope: Scope, mate: "Life") -> Mobile:
    return scope.world.mobiles.get(mate.serial, mate.world.me)
