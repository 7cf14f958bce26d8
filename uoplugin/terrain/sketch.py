"""A map that is made in memory, for practice and for tests."""

import struct
from collections.abc import Mapping
from typing import Any

from uoplugin.errors import UserError
from uoplugin.terrain.atlas import FACET_SIZES, Atlas
from uoplugin.terrain.facet import BLOCK, LAND_CELL, LAND_HEADER, STATIC_RECORD, Facet
from uoplugin.terrain.tile_data import TileData, TileInfo

GRASS = 3


class Sketch(Facet):
    """It starts as level land of one kind, and only what is changed takes memory."""

    def __init__(
        self,
        tile_data: TileData | None = None,
        size: tuple[int, int] = FACET_SIZES[0],
        land_id: int = GRASS,
        z: int = 0,
    ) -> None:
        super().__init__(*size, tile_data or TileData())
        self._blank = bytes(LAND_HEADER) + LAND_CELL.pack(land_id, z) * BLOCK * BLOCK
        self._land: dict[tuple[int, int], bytearray] = {}
        self._statics: dict[tuple[int, int], bytes] = {}

    @classmethod
    def from_description(cls, ground: Mapping[str, Any]) -> "Sketch":
        """From `origin`, rows of `land`, `statics`, `land_data` and `static_data`, as in JSON."""
        try:
            return cls._described(ground)
        except KeyError as error:
            raise UserError(f"The description of the ground lacks {error}.") from None
        except (AttributeError, TypeError, ValueError, struct.error) as error:
            raise UserError(f"The description of the ground is wrong: {error}.") from None

    @classmethod
    def _described(cls, ground: Mapping[str, Any]) -> "Sketch":
        lands = {int(key): TileInfo(entry["flags"]) for key, entry in ground["land_data"].items()}
        statics = {
            int(key): TileInfo(entry["flags"], entry["height"])
            for key, entry in ground["static_data"].items()
        }
        sketch = cls(TileData(lands, statics))
        for y, row in enumerate(ground["land"], ground["origin"]["y"]):
            for x, land in enumerate(row, ground["origin"]["x"]):
                sketch.set_land(x, y, land["id"], land["z"])
        for static in ground["statics"]:
            sketch.add(static["x"], static["y"], static["z"], static["graphic"])
        return sketch

    def set_land(self, x: int, y: int, land_id: int, z: int = 0) -> None:
        block = self._land.setdefault(self._edit(x, y), bytearray(self._blank))
        at = LAND_HEADER + (y % BLOCK * BLOCK + x % BLOCK) * LAND_CELL.size
        LAND_CELL.pack_into(block, at, land_id, z)

    def add(self, x: int, y: int, z: int, graphic: int) -> None:
        """Adds a static."""
        key, record = self._edit(x, y), STATIC_RECORD.pack(graphic, x % BLOCK, y % BLOCK, z)
        self._statics[key] = self._statics.get(key, b"") + record

    def atlas(self) -> Atlas:
        """An atlas in which this is both Felucca and Trammel."""
        return Atlas({0: self, 1: self}, self.tile_data)

    def land_blocks(self, block_x: int, block_y: int, count: int) -> bytes:
        rows = range(block_y, block_y + count)
        return b"".join([self._land.get((block_x, row), self._blank) for row in rows])

    def static_blocks(self, block_x: int, block_y: int, count: int) -> list[bytes]:
        return [self._statics.get((block_x, row), b"") for row in range(block_y, block_y + count)]

    def _edit(self, x: int, y: int) -> tuple[int, int]:
        if not self.contains(x, y):
            raise ValueError(f"({x}, {y}) is off a map of {self.width} by {self.height} tiles")
        self._changed()
        return x // BLOCK, y // BLOCK
