"""What an expression can see."""

import math
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from uoplugin.rules.notes import Author, Notes
from uoplugin.world.things import Line, Thing
from uoplugin.world.world import World

NEWS_LIFETIME = 5.0
"""A line or a newcomer that an instinct could not turn to for this long is not answered."""


class Unavailable(Exception):
    """An expression has no value just now; the message says why."""


class Unopened(Unavailable):
    """It will have one soon, since the core opens the backpack and the bags in it when asked."""


@dataclass(slots=True)
class Scope:
    """One instinct's view of the world. Searches write what they find into it."""

    world: World
    now: float = 0.0
    notes: Notes = field(default_factory=Notes)
    author: Author = Author.PLAYER
    idle: bool = False
    it: Thing | None = None
    names: dict[str, Any] = field(default_factory=dict)
    """The values of `let`, or of a routine's parameters."""
    shunned: Container[int] = ()
    """Serials that searches pass over, since acting on them has just failed."""
    met: dict[int, float] = field(default_factory=dict)
    """When the instinct last dealt with each serial, which is then no newcomer to it."""
    heard_after: int = 0
    """`heard` takes the first line with a higher number than this..."""
    heard_since: float = -math.inf
    """...that is no older than this."""
    heard_line: Line | None = None
    """The line that `heard` found."""
    listening_to: Line | None = None
    """While it is set, the only line that `heard` looks at."""
    read_up_to: dict[object, int] = field(default_factory=dict)
    """For each condition among the steps, the last line that it has seen in this pass."""

    def is_recent(self, time: float, seconds: float) -> bool:
        """Whether so many seconds have yet to pass since then. The core wakes when they have."""
        return self.notes.is_before(time + seconds, self.now)

    def passes_over(self, serial: int) -> bool:
        return serial in self.shunned or self.notes.is_ignored(serial, self.now, self.author)
