"""All the terrain of a game: its facets, its tile data, and the shapes of its houses and ships."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from uoplugin.game.geometry import Tile
from uoplugin.terrain.facet import Facet
from uoplugin.terrain.tile_data import TileData

FACET_SIZES = ((7168, 4096), (7168, 4096), (2304, 1600), (2560, 2048), (1448, 1448), (1280, 4096))


@dataclass(frozen=True, eq=False)
class Atlas:
    facets: Mapping[int, Facet]
    tile_data: TileData
    multis: Mapping[int, Sequence[Tile]] = field(default_factory=dict)
    """The parts of each house or ship, placed from its centre."""
