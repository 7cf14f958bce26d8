"""The ground of any part of the map, a character for each tile."""

from functools import lru_cache
from itertools import product

from uoplugin.game.geometry import Place
from uoplugin.mind.view.text_map import Terrain, terrain_at
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.ground import Ground

_SIDE = 16
_MOST_SQUARES = 1024


class Chart:
    """It shares nothing with the town's thread, and is for one other at a time."""

    def __init__(self, atlas: Atlas | None) -> None:
        facets = atlas.facets.items() if atlas else ()
        self._grounds = {number: Ground(facet.apart()) for number, facet in facets}
        self._square = lru_cache(_MOST_SQUARES)(self._survey)

    def rows(self, facet: int, corner: Place, width: int, height: int) -> list[str]:
        """From the north-west corner."""
        first, skipped = divmod(corner.x, _SIDE)
        columns = range(first, (corner.x + width) // _SIDE + 1)
        whole = (
            "".join(self._square(facet, column, y // _SIDE)[y % _SIDE] for column in columns)
            for y in range(corner.y, corner.y + height)
        )
        return [row[skipped : skipped + width] for row in whole]

    def _survey(self, facet: int, column: int, row: int) -> list[str]:
        ground, rows = self._grounds.get(facet), [""] * _SIDE
        for down, across in product(range(_SIDE), repeat=2):
            x, y = column * _SIDE + across, row * _SIDE + down
            if ground and ground.facet.contains(x, y):
                rows[down] += terrain_at(ground, x, y, ground.facet.land(x, y).z)
            else:
                rows[down] += Terrain.UNKNOWN
        return rows
