"""What the countryside is built of, and tile data for that and for every named kind of item."""

import math
from functools import cache

from uoplugin.game.items import CONTAINERS, ITEM_KINDS, ItemKind
from uoplugin.terrain.doors import STOCK_DOORS
from uoplugin.terrain.tile_data import (
    BRIDGE,
    IMPASSABLE,
    NO_SHOOT,
    SURFACE,
    WALL,
    WET,
    TileData,
    TileInfo,
)

# A server knows what can be mined, fished and chopped by these numbers.
ROCK = 0xDC
WATER = 0xA8
TREE = 0xCCA

STONE_WALL = 0x80
FLOOR = 0x4A9
STAIR = 0x722
GRAVE = 0x1165

_STACKS, _CONTAINER, _WEARABLE = 0x800, 0x20_0000, 0x40_0000
_SOLID = WALL | IMPASSABLE | NO_SHOOT


@cache
def tile_data() -> TileData:
    lands = {ROCK: TileInfo(IMPASSABLE, name="rock"), WATER: TileInfo(IMPASSABLE | WET, 0, "water")}
    kinds = (kind for kind in reversed(ITEM_KINDS.values()) if not kind.members)
    statics = {
        **dict.fromkeys(CONTAINERS, TileInfo(_CONTAINER, name="container", weight=2)),
        **{graphic: _info(kind) for kind in kinds for graphic in kind.graphics},
        **STOCK_DOORS,
        TREE: TileInfo(IMPASSABLE, 20, "tree"),
        STONE_WALL: TileInfo(_SOLID, 20, "stone wall"),
        FLOOR: TileInfo(SURFACE, 0, "wooden boards"),
        STAIR: TileInfo(SURFACE | BRIDGE, 5, "stairs"),
        GRAVE: TileInfo(IMPASSABLE, 8, "gravestone"),
    }
    return TileData(lands, statics)


def _info(kind: ItemKind) -> TileInfo:
    if kind.name in ("anvil", "forge"):
        return TileInfo(IMPASSABLE, 5, kind.name, int(kind.weight))
    flags = (
        _STACKS * kind.stacks
        | _CONTAINER * (kind.usual_graphic in CONTAINERS)
        | _WEARABLE * bool(kind.layer)
    )
    return TileInfo(flags, 0, kind.name, math.ceil(kind.weight), kind.layer or 0)
