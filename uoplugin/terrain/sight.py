"""The server's line of sight, which spells, arrows and the use of things need."""

import math
from collections.abc import Iterator

from uoplugin.game.geometry import Spot, distance
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.tile_data import HOLES, NO_SHOOT, WINDOW

EYE_HEIGHT = 14
FARTHEST = 25
_BLACK_LAND = 0x244


def line_of_sight(ground: Ground, eye: Spot, aim: Spot) -> bool:
    """Between two points in the air. What `aim` itself is in or on does not hide it."""
    if distance(eye, aim) > FARTHEST:
        return False
    return eye == aim or not any(_hides(ground, point, aim) for point in _line(*sorted([eye, aim])))


def _line(start: Spot, end: Spot) -> Iterator[Spot]:
    # The rounding errors are the server's own, so the sums are done in its order.
    dx, dy, dz = end.x - start.x, end.y - start.y, end.z - start.z
    level = math.sqrt(dx * dx + dy * dy)
    length = math.sqrt(level * level + dz * dz) if dz else level
    bounds = [(min(pair) - 0.5, max(pair) + 0.5) for pair in zip(start, end, strict=True)]
    x, y, z = map(float, start)
    while all(low < value < high for value, (low, high) in zip((x, y, z), bounds, strict=True)):
        yield Spot(round(x), round(y), round(z))
        x, y, z = x + dx / length, y + dy / length, z + dz / length
    yield end


def _hides(ground: Ground, point: Spot, aim: Spot) -> bool:
    def in_the_way(bottom: int, top: int) -> bool:
        holds_aim = point.place == aim.place and bottom <= aim.z + 1 and top >= aim.z
        return bottom <= point.z + 1 and top >= point.z and not holds_aim

    x, y, facet = point.x, point.y, ground.facet
    land_id, slope = facet.land(x, y).id, facet.slope(x, y)
    if land_id not in HOLES and in_the_way(slope.low, slope.high):
        return True
    things = [(each.z, each.graphic) for each in ground.statics(x, y)]
    things += [(each.z, each.graphic) for each in ground.items(x, y)]
    for z, graphic in things:
        info = facet.tile_data.static(graphic)
        if info.flags & (WINDOW | NO_SHOOT) and in_the_way(z, z + info.rise):
            return True
    return land_id == _BLACK_LAND and not things
