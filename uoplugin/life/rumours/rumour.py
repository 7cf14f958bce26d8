"""One rumour, and how it is put into words."""

import textwrap
from dataclasses import dataclass
from enum import Enum

from uoplugin.life.people import Person
from uoplugin.life.rumours.gossip import sayable
from uoplugin.protocol.to_shard import LONGEST_SPEECH

HOUR = 3600.0


class RumourKind(Enum):
    """In the order of telling. Each has its own room on a board, so talk cannot bury a death."""

    OMEN = "omen", 4, 6 * HOUR
    DEATH = "death", 8, 12 * HOUR
    PRAISE = "praise", 6, 12 * HOUR
    HEARSAY = "hearsay", 12, 6 * HOUR
    KILL = "kill", 4, 4 * HOUR
    SIGHTING = "sighting", 6, 4 * HOUR
    ARRIVAL = "arrival", 4, HOUR

    def __init__(self, word: str, room: int, lifetime: float) -> None:
        self.word, self.room, self.lifetime = word, room, lifetime

    @property
    def carried(self) -> int:
        """How many a traveller takes. Who has come to one town is no news in another."""
        return 0 if self is RumourKind.ARRIVAL else self.room // 2


@dataclass(frozen=True, slots=True)
class Rumour:
    """As it stands on the board of `town`."""

    id: int
    kind: RumourKind
    topic: str
    text: str
    """A sentence of ours, or for hearsay the speaker's own words."""
    about: Person | None
    origin: str
    born: float
    town: str
    carrier: str | None
    """Who brought it, if it began in another town."""

    @property
    def telling(self) -> str:
        """One line of speech. Split in two, its second half would be a stranger's words as ours."""
        opening = "Word in town: " if self.origin == self.town else f"Word from {self.origin}: "
        room = max(LONGEST_SPEECH - len(opening + self._attributed("")), len("..."))
        return opening + self._attributed(textwrap.shorten(self.text, room, placeholder="..."))

    @property
    def statement(self) -> str:
        """For showing a board."""
        return self._attributed(self.text)

    def _attributed(self, text: str) -> str:
        if self.kind is not RumourKind.HEARSAY:
            return text
        return f'{sayable(self.about.name if self.about else "")} said "{text}"'
