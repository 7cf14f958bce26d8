"""What comes to a character's mind. Any text in it may be a stranger's: quote it in a prompt."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from uoplugin.life.memory.regard import feeling


class Exchange(NamedTuple):
    heard: str
    said: str
    time: float
    whispered: bool = False
    """It is for no summary, and for no prompt whose answer is said aloud."""


def aloud(exchanges: Iterable[Exchange]) -> list[Exchange]:
    return [each for each in exchanges if not each.whispered]


@dataclass(frozen=True, slots=True)
class Acquaintance:
    """One character's memory of one person."""

    name: str
    regard: int = 0
    """From -100 to 100."""
    summary: str = ""
    """Of all that came before `exchanges`."""
    exchanges: tuple[Exchange, ...] = ()
    """The oldest first."""
    deeds: tuple[str, ...] = ()
    """The latest first."""
    first_met: float = 0.0
    last_met: float = 0.0

    @property
    def feeling(self) -> str:
        return feeling(self.regard)


@dataclass(frozen=True, slots=True)
class Recollection:
    """Each list has the best first."""

    known: Acquaintance | None = None
    """None for a stranger."""
    lore: tuple[str, ...] = ()
    style: tuple[str, ...] = ()
    journal: tuple[str, ...] = ()
