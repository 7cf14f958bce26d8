"""The shard's own account of each cursor and cast, to judge a player of any kind by."""

from dataclasses import dataclass, field
from enum import StrEnum

from uoplugin.game.spells import Spell

PLAYER = "the player"
CLIENT = "the client"
"""The sender of what a client sends by itself, such as the cancel after a withdrawal."""


@dataclass(frozen=True, slots=True)
class Act:
    """The arrival of one packet."""

    time: float
    by: str
    """`PLAYER`, `CLIENT` or the name of an instinct."""


class CursorFate(StrEnum):
    OPEN = "open"
    ANSWERED = "answered"
    CANCELLED = "cancelled"
    WITHDRAWN = "withdrawn"
    """By a new cast, a double click or death."""
    REPLACED = "replaced"
    TIMED_OUT = "timed out"


@dataclass(slots=True, eq=False)
class CursorRecord:
    id: int
    purpose: str
    """`bandage`, or the name of a spell."""
    asked: Act
    opened: float
    fate: CursorFate = CursorFate.OPEN
    ended: Act | None = None
    """The packet that ended it; for `REPLACED`, the one that asked for the next cursor."""
    target: int | None = None
    """The serial that it was answered with; 0 for the ground."""


class CastFate(StrEnum):
    CASTING = "casting"
    HELD = "held"
    """Its cursor is open."""
    DONE = "done"
    REFUSED = "refused"
    """It never began."""
    DISTURBED = "disturbed"
    ABANDONED = "abandoned"
    """Its cursor was lost, or answered with something out of reach."""
    FAILED = "failed"
    """After targeting: a fizzle, or a lack of reagents, for instance."""


@dataclass(slots=True, eq=False)
class CastRecord:
    spell: Spell
    asked: Act
    fate: CastFate = CastFate.CASTING
    ended: float | None = None
    message: int | None = None
    """What the caster was told if it did not work."""
    blocked_by: "CastRecord | None" = None
    """The cast that was under way, or not yet recovered from, when this one was refused."""
    target: int | None = None


@dataclass(slots=True)
class Ledger:
    """One character's records, oldest first."""

    cursors: list[CursorRecord] = field(default_factory=list)
    casts: list[CastRecord] = field(default_factory=list)
    uses: list[tuple[Act, int]] = field(default_factory=list)
    """Double clicks that the action delay let through, and the serial clicked."""
    stray_answers: list[Act] = field(default_factory=list)
    """Answers, other than cancels, to a cursor that was no longer open."""
    messages: list[tuple[float, int]] = field(default_factory=list)
    """The time and number of each cliloc that the character was sent."""
    speech: list[str] = field(default_factory=list)
    gump_answers: list[tuple[Act, int, int]] = field(default_factory=list)
    """With the gump's type id and the button."""
