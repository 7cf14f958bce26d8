"""Keeps a cast from all walking off at one moment, or onto one tile."""

from uoplugin.game.geometry import Place

# Seconds, at some five times what the planning takes.
BETWEEN_MOVES, FOR_A_TILE = 0.025, 0.0003
LONG_WAY = 100


class Traffic:
    """Only the core's thread may use it."""

    def __init__(self) -> None:
        self._claims: dict[str, tuple[int, Place]] = {}
        self._holders: dict[tuple[int, Place], str] = {}
        self._next_move = self._next_route = 0.0

    def claim(self, who: str, facet: int, place: Place) -> bool:
        """Whether it may stand there. If so, it gives up the tile that it had."""
        tile = facet, place
        if self._holders.get(tile, who) != who:
            return False
        if who in self._claims:
            del self._holders[self._claims[who]]
        self._claims[who], self._holders[tile] = tile, who
        return True

    def turn_to_move(self, now: float) -> float:
        """How long to wait before choosing where to go next."""
        start = max(now, self._next_move)
        self._next_move = start + BETWEEN_MOVES
        return start - now

    def turn_to_plan(self, now: float, tiles: int) -> float:
        """How long to wait before planning a route. Only long ones queue."""
        if tiles <= LONG_WAY:
            return 0
        start = max(now, self._next_route)
        self._next_route = start + FOR_A_TILE * tiles
        return start - now
