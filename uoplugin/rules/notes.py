"""What a character's rules keep in mind, across steps and reloads, until logout."""

import math
from collections.abc import Hashable
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeVar

from uoplugin.world.things import Thing

if TYPE_CHECKING:
    from uoplugin.life.life import Life

T = TypeVar("T", bound=Thing)


REPLY_LASTS = 30.0


class Author(Enum):
    PLAYER = auto()
    MODEL = auto()


class Notes:
    """The model's rules write on a page of their own, so that they cannot steer the player's."""

    def __init__(self) -> None:
        self.wake_at = math.inf
        """When the passing of time will next change a condition that has been evaluated."""
        self.counted_blind = False
        """Set when a condition has looked in a backpack whose contents are not all known."""
        self.life: Life | None = None
        self.reply = ""
        self.reply_lapses = -math.inf
        self._values: dict[Hashable, Any] = {}
        self._models_values: dict[Hashable, Any] = {}
        self._ignored: dict[int, float] = {}
        self._ignored_by_player: dict[int, float] = {}

    def leave_reply(self, text: str, now: float) -> None:
        self.reply, self.reply_lapses = text, now + REPLY_LASTS

    def read(self, key: Hashable, default: Any, author: Author) -> Any:
        if author is Author.MODEL and key in self._models_values:
            return self._models_values[key]
        return self._values.get(key, default)

    def write(self, key: Hashable, value: Any, author: Author) -> None:
        self._models_values[key] = value
        if author is not Author.MODEL:
            self._values[key] = value

    def ignore(
        self, serial: int, now: float, seconds: float, author: Author = Author.PLAYER
    ) -> None:
        """Searches pass over it for so long."""
        self._ignored = _current(self._ignored, now) | {serial: now + seconds}
        if author is not Author.MODEL:
            self._ignored_by_player = _current(self._ignored_by_player, now)
            self._ignored_by_player[serial] = now + seconds

    def is_ignored(self, serial: int, now: float, author: Author = Author.PLAYER) -> bool:
        ends = self._ignored_by_player if author is Author.PLAYER else self._ignored
        return serial in ends and self.is_before(ends[serial], now)

    def without_ignored(self, things: list[T], now: float, author: Author) -> list[T]:
        if not self._ignored:
            return things
        return [thing for thing in things if not self.is_ignored(thing.serial, now, author)]

    def is_before(self, time: float, now: float) -> bool:
        """If so, the conditions are evaluated again then."""
        if now < time < self.wake_at:
            self.wake_at = time
        return now < time


def _current(ends: dict[int, float], now: float) -> dict[int, float]:
    return {serial: end for serial, end in ends.items() if end > now}
