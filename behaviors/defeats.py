"""Goals that travel has given up, so that it does not search for them again and again."""

from typing import NamedTuple

from uoplugin.api import Failed, Game, Place, distance

FIRST_PAUSE, LONGEST_PAUSE = 10.0, 160.0
SAME_WHEREABOUTS = 4
MOST_DEFEATS = 64


class _Defeat(NamedTuple):
    cause: str
    here: Place
    there: Place
    pause: float
    until: float


class Defeats:
    """A goal that could not be reached is left alone, for twice as long each time."""

    def __init__(self, game: Game, goal: object, there: Place) -> None:
        self._game, self._key, self._there = game, (game.me.facet, goal), there
        self._all: dict[object, _Defeat] = game.memory.setdefault("defeats", {})

    def check(self) -> None:
        """Fails as it did last time, unless the character or the goal has moved since."""
        last, game = self._all.get(self._key), self._game
        if last and game.now < last.until:
            moved = max(distance(game.me, last.here), distance(self._there, last.there))
            if moved <= SAME_WHEREABOUTS:
                raise Failed(last.cause)

    def note(self, cause: str, there: Place) -> None:
        last, game = self._all.pop(self._key, None), self._game
        pause = min(2 * last.pause, LONGEST_PAUSE) if last else FIRST_PAUSE
        self._all[self._key] = _Defeat(
            cause, game.world.steps.place, there, pause, game.now + pause
        )
        if len(self._all) > MOST_DEFEATS:
            del self._all[next(iter(self._all))]

    def clear(self) -> None:
        self._all.pop(self._key, None)
