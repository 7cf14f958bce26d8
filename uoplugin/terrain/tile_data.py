"""What each kind of land and each graphic is like: the content of `tiledata.mul`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

# Plain numbers, since an `IntFlag` costs a microsecond each time that it is tested.
WALL = 0x10
IMPASSABLE = 0x40
WET = 0x80
SURFACE = 0x200
BRIDGE = 0x400
WINDOW = 0x1000
NO_SHOOT = 0x2000
DOOR = 0x2000_0000

LAND_IDS = 0x4000
GRAPHICS = 0x1_0000
HOLES = frozenset({0x002, 0x1DB, *range(0x1AE, 0x1B6)})
"""Land that is neither drawn nor stood on, so that one can go beneath it."""


class TileInfo(NamedTuple):
    flags: int = 0
    height: int = 0
    name: str = ""
    weight: int = 0
    layer: int = 0

    @property
    def rise(self) -> int:
        """How far above its base its top counts as being: half way, for a stair or a ramp."""
        return self.height // 2 if self.flags & BRIDGE else self.height


_PLAIN = TileInfo()


@dataclass(frozen=True, slots=True)
class TileData:
    """What is not listed has no flags and no height."""

    lands: Mapping[int, TileInfo] = field(default_factory=dict)
    statics: Mapping[int, TileInfo] = field(default_factory=dict)

    def land(self, land_id: int) -> TileInfo:
        return self.lands.get(land_id % LAND_IDS, _PLAIN)

    def static(self, graphic: int) -> TileInfo:
        return self.statics.get(graphic, _PLAIN)
