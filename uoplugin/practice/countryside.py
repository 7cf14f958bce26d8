"""The made-up map that the practice shard and a real test server share.

It lies where a stock ServUO has no region, so there are no guards and recall works everywhere.
"""

from uoplugin.game.geometry import Place

PLOTS = tuple(
    Place(x, y) for y in range(1000, 1200, 64) for x in (1000, 1064, 1128, 1192, 936, 872)
)
"""Open ground, each out of sight of the others."""

LANDMARKS = {
    "rock": Place(880, 900),
    "tree": Place(940, 900),
    "water": Place(1000, 900),
    "house": Place(1060, 900),
}
"""Where to stand."""
