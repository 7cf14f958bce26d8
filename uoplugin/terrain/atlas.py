"""All the terrain of a game: its facets, its tile data, and the shapes of its houses and ships."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from uoplugin.game.geometry import Tile
from uoplugin.terrain.facet import Facet
from uoplugin.terrain.tile_data import TileData

FACET_SIZES = ((7168, 4096), (7168, 4096), (2304, 1600), (2560, 2048), (1448, 1448), (1280, 4096))
NEWER_AREAS = 0x8000
"""Among the flags of the list of characters."""


class Edition(NamedTuple):
    """Which version of a facet the shard has chosen."""

    number: int
    newer_areas: bool = False
    """The files whose names end in x."""
    patched: bool = False
    """With the blocks of `mapdif` and `stadif`."""


@dataclass(frozen=True, eq=False)
class Atlas:
    facets: Mapping[int, Facet]
    tile_data: TileData
    multis: Mapping[int, Sequence[Tile]] = field(default_factory=dict)
    """The parts of each house or ship, placed from its centre."""
    editions: Mapping[Edition, Facet] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    """Why something was left out."""

    def facet(self, edition: Edition) -> Facet | None:
        return self.editions.get(edition) or self.facets.get(edition.number)
