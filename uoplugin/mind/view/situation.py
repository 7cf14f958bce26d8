"""All that the mind knows of one moment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from uoplugin.mind.view.logbook import Logbook, Record
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.trace import InstinctStatus, Status
from uoplugin.rules.stack import NO_STACK, Stack
from uoplugin.rules.verb import Verb
from uoplugin.terrain.ground import Ground
from uoplugin.world.snapshot import Snapshot

STATUSES_AT_ONCE = 16
Statuses = dict[str, InstinctStatus]


@dataclass(frozen=True, slots=True)
class Situation:
    """A copy that other threads may keep."""

    character: str
    stack_name: str
    """The name that the store knows the stack in play by."""
    snapshot: Snapshot
    status: Status
    verbs: Mapping[str, Verb]
    now: float
    """On the clock of the journal and the trace."""
    stack: Stack = NO_STACK
    record: Record = field(default_factory=Record)
    ground: Ground | None = None
    """None without game files. It is the core's own, so use only `ground.apart()`."""


def statuses_ahead(core: Core, peek: Callable[[Callable[[], Statuses]], Statuses]) -> Statuses:
    """For `look`, all but the strongest, a few at a time. `peek` waits for the core's thread."""
    names = [each.name for each in (core.stack or NO_STACK).instincts]
    known: Statuses = {}
    for start in range(STATUSES_AT_ONCE, len(names), STATUSES_AT_ONCE):
        known |= peek(partial(core.statuses_of, {*names[start : start + STATUSES_AT_ONCE]}))
    return known


def look(
    core: Core,
    character: str,
    stack_name: str,
    verbs: Mapping[str, Verb],
    now: float,
    logbook: Logbook | None = None,
    known: Statuses | None = None,
) -> Situation:
    """For the core's thread. Without a logbook it knows nothing of the past but the journal."""
    world = core.world
    record = logbook.record(now) if logbook else Record()
    ground = world.footing.ground if world.footing.known else None
    seen, stack = (world.snapshot(), core.status(known)), core.stack or NO_STACK
    return Situation(character, stack_name, *seen, verbs, now, stack, record, ground)
