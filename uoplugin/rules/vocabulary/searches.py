"""Picking one thing out of many, and counting them."""

from typing import TypeVar, cast

from uoplugin.game.bans import Ban
from uoplugin.game.geometry import distance
from uoplugin.game.items import ItemKind
from uoplugin.rules.carried import AtLeast, inside
from uoplugin.rules.kinds import Store
from uoplugin.rules.registry import function
from uoplugin.rules.scope import NEWS_LIFETIME, Scope, Unavailable, Unopened
from uoplugin.rules.selection import Selection, Where
from uoplugin.rules.vocabulary import groups
from uoplugin.text import words
from uoplugin.world.hostility import GRUDGE
from uoplugin.world.things import Item, Mobile, Thing

T = TypeVar("T", bound=Thing)

# A mobile's name comes after the mobile, and until then a friend looks like a stranger.
_NAME_DUE = 1.0


@function(searches=True)
def nearest(
    scope: Scope,
    what: list[T] | ItemKind,
    within: int | None = None,
    named: str | None = None,
    except_: Selection | None = None,
    where: Where | None = None,
) -> T | None:
    """The closest of a group, or of a kind of item on the ground, if any."""
    if scope.world.forbids(Ban.TARGETING_THE_CLOSEST):
        raise Unavailable("the shard does not allow choosing the closest target")
    if not what:
        return None
    things = cast(list[T], _on_ground(scope, what)) if isinstance(what, ItemKind) else what
    found, here = _sifted(scope, things, within, named, except_, where), scope.world.me
    if not found:  # By far the commonest case.
        return None
    if within is None:
        scope.mind_steps()
    return min(scope.offered(found), key=lambda t: (distance(here, t), t.serial), default=None)


@function(searches=True)
def most_wounded(
    scope: Scope,
    group: list[Mobile],
    within: int | None = None,
    named: str | None = None,
    except_: Selection | None = None,
    where: Where | None = None,
) -> Mobile | None:
    """The one with the lowest `hits_percent`, if any is hurt."""
    hurt = [mobile for mobile in group if mobile.hits < mobile.hits_max and not mobile.dead]
    hurt = [mobile for mobile in hurt if groups.may_check_health(scope, mobile)]
    found = scope.offered(_sifted(scope, hurt, within, named, except_, where))
    return min(found, key=lambda mobile: (mobile.hits_percent, mobile.serial), default=None)


@function(searches=True)
def newcomer(
    scope: Scope,
    group: list[Mobile],
    within: int | None = None,
    named: str | None = None,
    except_: Selection | None = None,
    where: Where | None = None,
) -> Mobile | None:
    """One who has just come into view, once for each arrival."""
    arrivals = scope.world.arrivals
    new = [m for m in group if m.serial in arrivals and _is_new(scope, m, arrivals[m.serial])]
    found = scope.offered(_sifted(scope, new, within, named, except_, where))
    return min(found, key=lambda mobile: (arrivals[mobile.serial], mobile.serial), default=None)


@function(searches=True)
def attacker(scope: Scope, in_last: float = GRUDGE) -> Mobile | None:
    """The latest of `attackers`."""
    return next(iter(scope.offered(groups.attacked_within(scope, in_last))), None)


@function(searches=True)
def find(
    scope: Scope,
    what: ItemKind,
    named: str | None = None,
    except_: Selection | None = None,
    where: Where | None = None,
    in_: Thing | Store | None = None,
) -> Item | None:
    """One of a kind of item in the backpack."""
    items, doubt = inside(scope, in_, what)
    found = scope.offered(_sifted(scope, items, None, named, except_, where))
    if doubt is Unopened and not found:
        raise Unopened("a bag has not been opened")
    return next(iter(found), None)


@function()
def count(
    scope: Scope,
    what: list[T] | ItemKind,
    within: int | None = None,
    named: str | None = None,
    except_: Selection | None = None,
    where: Where | None = None,
    in_: Thing | Store | None = None,
) -> float:
    """How many are in a group, or of a kind of item in the backpack; with `within`, on the ground
    instead."""
    if isinstance(what, ItemKind) and (within is None or in_ is not None):
        items, doubt = inside(scope, in_, what)
        total = sum(item.amount for item in _sifted(scope, items, None, named, except_, where))
        return AtLeast(total, doubt) if doubt else total
    things = cast(list[T], _on_ground(scope, what)) if isinstance(what, ItemKind) else what
    found = _sifted(scope, things, within, named, except_, where)
    found = scope.notes.without_ignored(found, scope.now, scope.author)
    return sum(map(_amount, cast(list[Item], found))) if isinstance(what, ItemKind) else len(found)


def _sifted(
    scope: Scope,
    things: list[T],
    within: int | None,
    named: str | None,
    except_: Selection | None,
    where: Where | None,
) -> list[T]:
    if within is not None and things:
        tiles = 1 * within  # Unknown, if it is a count that an unopened bag may add to.
        scope.mind_steps(tiles)
        things = _within(scope, things, tiles)
    if named is not None:
        wanted = words(named)
        things = [thing for thing in things if wanted in words(thing.name)]
    if except_:
        things = [thing for thing in things if not except_(thing)]
    return list(filter(where, things)) if where else things


def _within(scope: Scope, things: list[T], tiles: int) -> list[T]:
    """Many conditions sift the same shared group. It is kept too, so that its id stays its own."""
    shared, key = {} if scope.shared is None else scope.shared, (id(things), tiles)
    if key not in shared:
        x, y = scope.world.me.x, scope.world.me.y
        shared[key] = things, [t for t in things if abs(t.x - x) <= tiles and abs(t.y - y) <= tiles]
    near: list[T] = shared[key][1]
    return near


def _is_new(scope: Scope, mobile: Mobile, arrived: float) -> bool:
    if not scope.is_recent(arrived, NEWS_LIFETIME) or scope.met.get(mobile.serial, -1) >= arrived:
        return False
    return mobile.named or not scope.is_recent(arrived, _NAME_DUE)


def _on_ground(scope: Scope, kind: ItemKind) -> list[Item]:
    return [item for item in groups.items(scope) if item.graphic in kind.graphics]


def _amount(item: Item) -> int:
    """A corpse's `amount` is the body that it was."""
    return 1 if item.graphic in groups.CORPSES else item.amount
