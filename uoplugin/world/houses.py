"""The shapes of the houses and ships in view, and the designs of those that are custom-built."""

from collections.abc import Iterable
from functools import partial

from uoplugin.bounded import remember
from uoplugin.game.geometry import Tile
from uoplugin.protocol.from_shard.houses import HouseDesign, HouseRevision
from uoplugin.protocol.to_shard.houses import HouseDesignRequest
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.houses import House, Shape, design_parts
from uoplugin.world.things import Item

MOST_KEPT = 200


class Houses:
    def __init__(self) -> None:
        self._designs: dict[int, HouseDesign] = {}
        self._wanted: dict[int, None] = {}
        self._shapes: dict[tuple[Atlas, int, int, int], Shape] = {}

    def on_revision(self, packet: HouseRevision) -> None:
        design = self._designs.get(packet.serial)
        if (not design or design.revision != packet.revision) and len(self._wanted) < MOST_KEPT:
            self._wanted[packet.serial] = None

    def on_request(self, packet: HouseDesignRequest) -> None:
        self._wanted.pop(packet.serial, None)

    def on_design(self, packet: HouseDesign) -> None:
        self._wanted.pop(packet.serial, None)
        remember(self._designs, packet.serial, packet, MOST_KEPT)

    def question(self) -> HouseDesignRequest | None:
        """The next request for a design that is missing or out of date. Each is given once."""
        return HouseDesignRequest(self._wanted.popitem()[0]) if self._wanted else None

    def place(self, item: Item, atlas: Atlas) -> House:
        design, graphic = self._designs.get(item.serial), item.graphic
        key = (atlas, graphic, item.serial, design.revision) if design else (atlas, graphic, 0, 0)
        if key not in self._shapes:
            remember(self._shapes, key, Shape(partial(_parts, atlas, graphic, design)), MOST_KEPT)
        return House(item.x, item.y, item.z, self._shapes[key])


def _parts(atlas: Atlas, graphic: int, design: HouseDesign | None) -> Iterable[Tile]:
    stock = atlas.multis.get(graphic, ())
    return design_parts(design.planes, stock) if design else stock
