"""The ground as the character knows it: the map, with the items and houses that are in view."""

from uoplugin.game.geometry import OFFSETS, Spot, Tile
from uoplugin.protocol.from_shard.houses import MapPatches
from uoplugin.terrain.atlas import Atlas, Edition
from uoplugin.terrain.doors import STOCK_DOORS
from uoplugin.terrain.facet import Facet, Land
from uoplugin.terrain.ground import Ground, Lying
from uoplugin.terrain.moves import Blocked, Goal, Route, Sliced
from uoplugin.terrain.routes import plan
from uoplugin.terrain.sight import EYE_HEIGHT, line_of_sight
from uoplugin.terrain.sketch import Sketch
from uoplugin.terrain.tile_data import TileData
from uoplugin.world.houses import Houses
from uoplugin.world.item_tree import ItemTree
from uoplugin.world.things import Item, Mobile, Player

FELUCCA = 0
_NO_TILE_DATA = TileData(statics=STOCK_DOORS)
_ANY_SIZE = (0x8000, 0x8000)


class Footing:
    """Without a map of the facet, the land is taken to be open and level with the character."""

    def __init__(self, me: Player, items: ItemTree) -> None:
        self.atlas: Atlas | None = None
        self.stale = True
        """Set whenever the items may have changed."""
        self.newer_areas = False
        """Whether the shard has asked for the newer variant of the maps."""
        self.houses = Houses()
        self._patched: set[int] = set()
        self._me, self._items = me, items
        self._guess = Sketch(_NO_TILE_DATA, _ANY_SIZE)
        self._ground = Ground(self._guess)
        self._made_from: object = None

    @property
    def known(self) -> bool:
        """Whether there is a map of the facet that the character is on."""
        return self._map() is not None

    @property
    def tile_data(self) -> TileData:
        return self.atlas.tile_data if self.atlas else _NO_TILE_DATA

    @property
    def ground(self) -> Ground:
        """As it is now. It does not follow later changes."""
        facet = self._map() or self._level_land()
        if self.stale or facet is not self._ground.facet:
            self.stale = False
            self._furnish(facet)
        return self._ground

    def step(self, spot: Spot, direction: int, open_doors: bool = False) -> int | None:
        """The height at which the step ends, or None if the server would refuse it."""
        return self.ground.step(spot, direction, open_doors)

    def after_step(self, spot: Spot, direction: int) -> Spot:
        """Where a step ends if the shard accepts it, even one that we would have refused."""
        dx, dy = OFFSETS[direction]
        x, y = spot.x + dx, spot.y + dy
        if not self.known:
            return Spot(x, y, spot.z)
        z = self.step(spot, direction, open_doors=True)
        if z is None:
            z = min(self.ground.levels(x, y), key=lambda z: abs(z - spot.z), default=spot.z)
        return Spot(x, y, z)

    def land(self, x: int, y: int) -> Land | None:
        facet = self._map()
        return facet.land(x, y) if facet else None

    def statics(self, x: int, y: int) -> list[Tile]:
        return self.ground.statics(x, y)

    def door_at(self, spot: Spot) -> Item | None:
        """The door, open or shut, that is in the way of someone who would stand there."""
        door = self.ground.door_at(spot)
        return self._items.items.get(door.serial) if door else None

    def in_sight(self, viewer: Mobile | Spot, seen: Mobile | Item | Spot | Tile) -> bool:
        """A spot stands for someone who would be there. With no map, all is in sight."""
        if not self.known:
            return True
        return line_of_sight(self.ground, self._aim_at(viewer), self._aim_at(seen))

    def plan(
        self, start: Spot, goal: Goal, *, facing: int | None = None, blocked: Blocked | None = None
    ) -> Sliced[Route | None]:
        """The moves that lead to the goal, opening doors on the way; None if there is no way."""
        goal = goal if self.known else goal._replace(z=None)
        return plan(self.ground, start, goal, facing=facing, blocked=blocked, charted=self.known)

    def on_patches(self, packet: MapPatches) -> None:
        self._patched = {number for number, counts in enumerate(packet.facets) if any(counts)}

    def _map(self) -> Facet | None:
        if not self.atlas:
            return None
        number = self._me.facet
        return self.atlas.facet(Edition(number, self.newer_areas, number in self._patched))

    def _level_land(self) -> Facet:
        z = max(-128, min(self._me.z, 127))
        if self._guess.tile_data is not self.tile_data or self._guess.land(0, 0).z != z:
            self._guess = Sketch(self.tile_data, _ANY_SIZE, z=z)
        return self._guess

    def _furnish(self, facet: Facet) -> None:
        me, things = self._me, self._items.children(None)
        items = [(i.x, i.y, i.z, i.graphic, i.movable, i.serial) for i in things if not i.multi]
        atlas = self.atlas if self.known else None
        houses = [self.houses.place(item, atlas) for item in things if item.multi] if atlas else []
        made_from = facet, facet.revision, me.dead, me.facet, items, houses
        if made_from != self._made_from:
            self._made_from = made_from
            self._ground = Ground(
                facet,
                map(Lying._make, items),
                houses,
                ghost=me.dead,
                through_fields=me.facet != FELUCCA,
            )

    def _aim_at(self, thing: Mobile | Item | Spot | Tile) -> Spot:
        x, y, z = thing.x, thing.y, thing.z
        if isinstance(thing, Mobile | Spot):
            return Spot(x, y, z + EYE_HEIGHT)
        if isinstance(thing, Tile) and not thing.graphic:
            return Spot(x, y, self.ground.facet.slope(x, y).high + 1)
        return Spot(x, y, z + self.tile_data.static(thing.graphic).height // 2 + 1)
