"""The map of the ground around the character, a character for each tile."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from uoplugin.game.geometry import Tile
from uoplugin.mind.view.sightings import A_DOOR, ME, Sighting, is_door
from uoplugin.mind.view.situation import Situation
from uoplugin.terrain.column import PERSON_HEIGHT
from uoplugin.terrain.ground import Ground, Lying
from uoplugin.terrain.tile_data import BRIDGE, HOLES, IMPASSABLE, WET

WIDTH, HEIGHT = 41, 21

_SAME_STOREY = 12


class Terrain(StrEnum):
    OPEN = "."
    BLOCKED = "#"
    WATER = "~"
    DOOR = A_DOOR
    STAIRS = "^"
    UNKNOWN = "_"  # A row of `?` costs several times the tokens.


@dataclass(frozen=True, slots=True)
class TextMap:
    rows: tuple[tuple[Terrain, ...], ...]
    """From north to south, each from west to east, with the character in the middle."""

    def draw(self, things: Iterable[Sighting], width: int = WIDTH, height: int = HEIGHT) -> str:
        """With a legend. A smaller map is the middle of the whole one."""
        marks = {(thing.dx, thing.dy): thing.mark for thing in things} | {(0, 0): ME}
        row, column = len(self.rows) // 2, len(self.rows[0]) // 2
        picture = "\n".join(
            "".join(
                marks.get((dx, dy)) or self.rows[row + dy][column + dx] for dx in _around(width)
            )
            for dy in _around(height)
        )
        legend = (f"{each} {each.name.lower()}" for each in Terrain if each in picture)
        return f"MAP {width}x{height}, north is up: {', '.join([f'{ME} me', *legend])}\n{picture}"


def text_map(situation: Situation, width: int = WIDTH, height: int = HEIGHT) -> TextMap:
    """It takes some milliseconds, and is safe on any thread."""
    me, ground = situation.snapshot.me, situation.ground and situation.ground.apart()
    doors = {(item.x, item.y) for item in situation.snapshot.ground if is_door(item, situation)}

    def terrain(x: int, y: int) -> Terrain:
        if (x, y) in doors:
            return Terrain.DOOR
        if not ground or not ground.facet.contains(x, y):
            return Terrain.UNKNOWN
        return terrain_at(ground, x, y, me.z)

    return TextMap(
        tuple(
            tuple(terrain(me.x + dx, me.y + dy) for dx in _around(width)) for dy in _around(height)
        )
    )


def _around(size: int) -> range:
    return range(-(size // 2), size // 2 + 1)


def terrain_at(ground: Ground, x: int, y: int, z: int) -> Terrain:
    """On the character's own storey, or on the land where that is higher."""
    facet, data = ground.facet, ground.facet.tile_data
    land, levels = facet.land(x, y), ground.levels(x, y)
    things: list[Tile | Lying] = [*ground.statics(x, y), *ground.items(x, y)]
    pieces = [(thing.z, data.static(thing.graphic)) for thing in things]
    if not levels:
        flags = [info.flags for _, info in pieces if info.flags & IMPASSABLE]
        is_wet = all(each & WET for each in flags or [data.land(land.id).flags])
        return Terrain.WATER if is_wet else Terrain.BLOCKED
    if not pieces:
        return Terrain.OPEN
    z = z if land.id in HOLES else max(z, land.z)
    if any(info.flags & BRIDGE and abs(base - z) <= PERSON_HEIGHT for base, info in pieces):
        return Terrain.STAIRS
    if any(abs(level - z) <= _SAME_STOREY for level in levels):
        return Terrain.OPEN
    in_the_way = (
        info.flags & IMPASSABLE and z - info.height < base < z + PERSON_HEIGHT
        for base, info in pieces
    )
    return Terrain.BLOCKED if any(in_the_way) else Terrain.OPEN
