"""What an expression can see."""

import math
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar

from uoplugin.rules.notes import Author, Notes
from uoplugin.world.stir import ANY_STEP, ANYTHING
from uoplugin.world.things import Line, Thing
from uoplugin.world.world import World

T = TypeVar("T")
TH = TypeVar("TH", bound=Thing)

Shared = dict[Hashable, Any]
"""What conditions have worked out, for others that are evaluated before the world changes."""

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
    shunned: Collection[int] = ()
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
    shared: Shared | None = None
    reach: float = ANYTHING
    """Of what has been evaluated: see `world.stir`."""

    def but(self, **changes: Any) -> "Scope":
        """A copy. It is several times as fast as `dataclasses.replace`."""
        copy = Scope(*_VALUES(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy

    def share(self, work_out: Callable[..., T], *arguments: Any) -> T:
        """`work_out(world, *arguments)`, which reads nothing else. Do not change what it gives."""
        if self.shared is None:
            return work_out(self.world, *arguments)
        key = work_out, arguments
        if key not in self.shared:
            self.shared[key] = work_out(self.world, *arguments)
        found: T = self.shared[key]
        return found

    def mind_steps(self, within: float = ANY_STEP) -> None:
        """A word that reads where other mobiles stand or face must say so."""
        if within > self.reach:
            self.reach = within

    def is_recent(self, time: float, seconds: float) -> bool:
        """Whether so many seconds have yet to pass since then. The core wakes when they have."""
        return self.notes.is_before(time + seconds, self.now)

    def offered(self, things: list[TH]) -> list[TH]:
        """Those that it does not pass over."""
        if self.shunned:
            things = [thing for thing in things if thing.serial not in self.shunned]
        return self.notes.without_ignored(things, self.now, self.author)

    def passes_over(self, serial: int) -> bool:
        return serial in self.shunned or self.notes.is_ignored(serial, self.now, self.author)


_VALUES = attrgetter(*(each.name for each in fields(Scope)))
