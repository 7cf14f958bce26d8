"""The stock doors, for when there is no tile data to say what is one."""

from uoplugin.terrain.tile_data import DOOR, IMPASSABLE, NO_SHOOT, WALL, TileInfo

# Each kind has eight ways to hang, and each of those a graphic when shut and the next when open.
_KINDS = (
    *(0x675, 0x685, 0x695, 0x6A5, 0x6B5, 0x6C5, 0x6D5, 0x6E5),
    *(0x824, 0x839, 0x84C, 0x866, 0x1FED),
)
_DOOR = TileInfo(DOOR | IMPASSABLE | NO_SHOOT | WALL, 20, "door", weight=255)

STOCK_DOORS = {graphic: _DOOR for first in _KINDS for graphic in range(first, first + 16)}
