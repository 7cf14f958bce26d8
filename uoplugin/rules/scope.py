"""What an expression can see."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from uoplugin.world.things import Line, Thing
from uoplugin.world.world import World


class Unavailable(Exception):
    """An expression has no value just now; the message says why."""


@dataclass(slots=True)
class Scope:
    """One instinct's view of the world. Searches write what they find into it."""

    world: World
    now: float = 0.0
    idle: bool = False
    it: Thing | None = None
    names: dict[str, Any] = field(default_factory=dict)
    """The values of `let:`."""
    shunned: Container[int] = ()
    """Serials that searches pass over, since acting on them has just failed."""
    heard_after: int = 0
    """`heard` takes the first line with a higher number than this..."""
    heard_since: float = 0.0
    """...that is no older than this."""
    heard_line: Line | None = None
    """The line that `heard` found."""
    counted_blind: bool = False
    """Set when `count` has met a container whose contents are unknown."""
    listening_to: Line | None = None
    """While it is set, the only line that `heard` looks at."""
