"""Keeps a cast from all walking off at one moment, or onto one tile."""

from collections import defaultdict

from uoplugin.game.geometry import Place

# Seconds between two starts, at some five times what planning the route takes.
GAP, GAP_A_TILE = 0.025, 0.0003
LONG_WAY = 100


class Traffic:
    """Only the core's thread may use it."""

    def __init__(self) -> None:
        self._claims: dict[str, tuple[int, Place]] = {}
        self._holders: dict[tuple[int, Place], str] = {}
        self._clear_at: defaultdict[bool, float] = defaultdict(float)

    def claim(self, who: str, facet: int, place: Place) -> bool:
        """Whether it may stand there. If so, it gives up the tile that it had."""
        tile = facet, place
        if self._holders.get(tile, who) != who:
            return False
        if who in self._claims:
            del self._holders[self._claims[who]]
        self._claims[who], self._holders[tile] = tile, who
        return True

    def delay(self, now: float, tiles: int) -> float:
        """How long a walk waits for its turn. Long ones queue apart, and hold up no short one."""
        is_long = tiles > LONG_WAY
        start = max(now, self._clear_at[is_long])
        self._clear_at[is_long] = start + GAP + GAP_A_TILE * tiles
        return start - now
