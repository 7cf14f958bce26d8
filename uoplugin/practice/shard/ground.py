"""Steps and sight, over the map and the items on it. With no map, the land is open and level."""

from collections.abc import Iterable

from uoplugin.game.geometry import Direction, Place, Spot, distance
from uoplugin.practice.shard.realm import Being, Realm, can_step
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.doors import STOCK_DOORS
from uoplugin.terrain.ground import Ground, Lying
from uoplugin.terrain.sight import EYE_HEIGHT, line_of_sight
from uoplugin.terrain.sketch import Sketch
from uoplugin.terrain.tile_data import TileData

TRAMMEL = 1
_LEVEL_LAND = Sketch(TileData(statics=STOCK_DOORS))


def ground_of(atlas: Atlas | None, items: Iterable[Lying], *, ghost: bool = False) -> Ground:
    return Ground(atlas.facets[TRAMMEL] if atlas else _LEVEL_LAND, items, ghost=ghost)


def around(realm: Realm, place: Place, tiles: int = 1, *, ghost: bool = False) -> Ground:
    """It knows of the items within so many tiles of the place."""
    items = (
        Lying(*article.place, article.z, article.graphic, serial=article.serial)
        for article in realm.lying.near(place, tiles)
        if article.place
    )
    return ground_of(realm.atlas, items, ghost=ghost)


def height_after(realm: Realm, being: Being, direction: Direction) -> int | None:
    """Where its step would end, or None if the ground refuses it."""
    if not can_step(realm.walls, being.place, direction):
        return None
    return around(realm, being.place, ghost=being.dead).step(Spot(*being.place, being.z), direction)


def in_sight(realm: Realm, viewer: Being, seen: Being) -> bool:
    eyes = (Spot(*being.place, being.z + EYE_HEIGHT) for being in (viewer, seen))
    return line_of_sight(around(realm, viewer.place, distance(viewer.place, seen.place)), *eyes)


def lowest_level(realm: Realm, place: Place) -> int:
    return min(around(realm, place).levels(*place), default=0)
