"""What travel has learned the hard way: the steps that were refused."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from uoplugin.api import Game, Place, Spot, distance
from uoplugin.api.travel import OFFSETS, SAME_FLOOR, Blocked

# With a map, what refuses a step is likely to be somebody hidden, or a door that is locked.
LASTS_WITH_A_MAP, LASTS_WITHOUT = 60.0, 900.0
MOST_REFUSALS = 5_000
ANY_HEIGHT = 256

_NO_DOOR = ""


class _Refusal(NamedTuple):
    z: int
    time: float
    door: str
    """Why a door would not open, if that was it."""


@dataclass
class Obstacles:
    """Those of one facet."""

    has_heights: bool
    _steps: dict[tuple[int, int, int], _Refusal] = field(default_factory=dict)
    _tiles: dict[tuple[int, int], _Refusal] = field(default_factory=dict)

    @classmethod
    def recall(cls, game: Game) -> "Obstacles":
        known = game.world.footing.known
        key = "obstacles", game.me.facet, known
        obstacles: Obstacles = game.memory.setdefault(key, cls(known))
        obstacles.forget_before(game.now - (LASTS_WITH_A_MAP if known else LASTS_WITHOUT))
        return obstacles

    def __bool__(self) -> bool:
        return bool(self._steps)

    def learn(self, spot: Spot, direction: int, now: float, door: str = _NO_DOOR) -> None:
        refusal, step = _Refusal(spot.z, now, door), (spot.x, spot.y, direction)
        self._steps.pop(step, None)
        self._steps[step] = refusal
        if direction % 2 == 0:  # a diagonal is also refused for what stands beside it
            self._tiles[spot.place.toward(direction)] = refusal
        if len(self._steps) > MOST_REFUSALS:
            self._forget_oldest()

    def shun(self, tile: Spot, now: float) -> None:
        for direction, (dx, dy) in enumerate(OFFSETS):
            self.learn(Spot(tile.x - dx, tile.y - dy, tile.z), direction, now)

    def forget_before(self, time: float) -> bool:
        """Says whether there was anything so old."""
        count = len(self._steps)
        while self._steps and next(iter(self._steps.values())).time < time:
            self._forget_oldest()
        return len(self._steps) < count

    def door_trouble(self, near: Place, reach: int) -> str:
        """Why the latest door hereabouts would not open."""
        for (x, y, _), refusal in reversed(self._steps.items()):
            if refusal.door and distance(near, Place(x, y)) <= reach:
                return refusal.door
        return _NO_DOOR

    def guesses(self) -> list[Blocked]:
        """From the likelier to the more hopeful.

        Stairs and ledges refuse from one side only. With no map, a refusal at another height may
        have been farther up the same hill, or else on another floor.
        """
        guesses: list[Blocked] = [self.is_walled]
        if not self.has_heights:
            guesses.append(partial(self._was_refused, spread=ANY_HEIGHT))
        return [*guesses, partial(self._was_refused, spread=SAME_FLOOR)]

    def is_walled(self, spot: Spot, direction: int) -> bool:
        """Takes a tile that refused one step to refuse them all."""
        (x, y, z), (dx, dy) = spot, OFFSETS[direction]
        refusal = self._tiles.get((x + dx, y + dy))
        if not refusal and dx and dy:
            refusal = (
                self._tiles.get((x + dx, y))
                or self._tiles.get((x, y + dy))
                or self._steps.get((x, y, direction))
            )
        return refusal is not None and (not self.has_heights or abs(refusal.z - z) <= SAME_FLOOR)

    def _was_refused(self, spot: Spot, direction: int, spread: int) -> bool:
        x, y, z = spot
        for way in (direction, direction - 1, (direction + 1) % 8)[: 3 if direction % 2 else 1]:
            if (refusal := self._steps.get((x, y, way))) and abs(refusal.z - z) <= spread:
                return True
        return False

    def _forget_oldest(self) -> None:
        x, y, direction = step = next(iter(self._steps))
        refusal, tile = self._steps.pop(step), Place(x, y).toward(direction)
        if self._tiles.get(tile) is refusal:
            del self._tiles[tile]
