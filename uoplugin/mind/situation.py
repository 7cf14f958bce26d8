"""What the session hands the mind when it looks."""

from collections.abc import Mapping
from dataclasses import dataclass

from uoplugin.reflexes.trace import Status
from uoplugin.rules.verb import Verb
from uoplugin.world.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Situation:
    """A copy that the mind's thread may keep."""

    character: str
    stack_name: str
    """The name that the store knows the stack in play by."""
    snapshot: Snapshot
    status: Status
    verbs: Mapping[str, Verb]
    now: float
    """On the clock of the journal and the trace."""
