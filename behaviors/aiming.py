"""Whom a step is meant for, and where a spell goes."""

from uoplugin.api import (
    Direction,
    Failed,
    Game,
    Item,
    Mobile,
    Place,
    Spell,
    Spot,
    Thing,
    Tile,
    distance,
)

RANGE = 12

Aim = Thing | Spot | Place


def whom(game: Game, named: Mobile | None, otherwise: str) -> Mobile:
    """The one that the step names, or else `it`. With neither, it fails for that cause."""
    mobile = named or game.it
    if not isinstance(mobile, Mobile):
        raise Failed(otherwise)
    return mobile


def aim_of(game: Game, spell: Spell, at: Aim | None) -> Thing | Tile:
    """What to answer the spell's cursor with. It fails if that is plainly of no use."""
    at = at or (game.it if spell.is_offensive or spell.needs_room else game.me)
    if at is None:
        raise Failed("it needs a target: add `at`")
    if isinstance(at, Thing) and game.world.get(at.serial) is None:
        raise Failed("the target has gone")
    if distance(game.me, game.world.root(at) if isinstance(at, Item) else at) > RANGE:
        raise Failed("too far away")
    if isinstance(at, Thing):
        return _room_beside(game, at) if spell.needs_room and isinstance(at, Mobile) else at
    if not spell.on_ground:
        raise Failed(f"{spell.name} cannot be aimed at the ground")
    return ground_at(game, Place(at.x, at.y), at.z if isinstance(at, Spot) else game.me.z)


def _room_beside(game: Game, mobile: Mobile) -> Tile:
    """The free tile next to it that is nearest to the caster."""
    me, ground = game.me, game.world.footing.ground
    taken = {(each.x, each.y) for each in (me, *game.world.mobiles.values())}
    around = (Place(mobile.x, mobile.y).toward(way) for way in Direction)
    free = [place for place in around if place not in taken and ground.levels(*place)]
    if not free:
        raise Failed("the place is blocked")
    nearest = min(free, key=lambda place: (place.x - me.x) ** 2 + (place.y - me.y) ** 2)
    return ground_at(game, nearest, mobile.z)


def ground_at(game: Game, place: Place, near_z: int) -> Tile:
    """The land, or a floor over it: whichever is nearest in height."""
    footing = game.world.footing
    z = min(footing.ground.levels(*place), key=lambda z: abs(z - near_z), default=near_z)
    return next((floor for floor in footing.statics(*place) if floor.z == z), Tile(*place, z))
