"""What the core's thread hands over for one turn, and what comes back."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from uoplugin.mind.asking.agenda import Mode
from uoplugin.mind.attention.interrupts import Cues, Interrupt
from uoplugin.mind.spent import Spent
from uoplugin.reflexes.errands import Deed
from uoplugin.reflexes.trace import Finished
from uoplugin.rules.stack import Instinct, Stack

MOST_FINISHED = 2000


class Postponed(Exception):
    """Nothing is down, but the turn cannot be taken yet."""


@dataclass
class Chores:
    """What has to be written down, once, whether or not the model can be asked."""

    is_overdue: bool = False
    """An earlier write has failed."""
    forgets_goal: bool = False
    goal: str = ""
    """The player's new order."""
    journal: list[str] = field(default_factory=list)
    spent: list[Spent] = field(default_factory=list)
    finished: deque[tuple[Stack, Finished]] = field(
        default_factory=lambda: deque(maxlen=MOST_FINISHED)
    )
    """The model's passes and routines that have ended, with the stack that they were in."""

    @property
    def can_wait(self) -> bool:
        return not (self.is_overdue or self.forgets_goal or self.goal or self.journal or self.spent)


@dataclass
class Turn:
    began: float
    chores: Chores
    may_call: bool = False
    """False for one that only does the chores."""
    cues: Cues = field(default_factory=Cues)
    is_ordered: bool = False
    """Whether it is the first try at an order."""
    deeds: Sequence[Deed] = ()
    """The errands that have ended since the last turn."""
    follows_up: bool = False
    """Whether the model is to decide what comes after those."""
    superseded: threading.Event = field(default_factory=threading.Event)
    is_revoked: bool = False
    """The player has since asked for something else, so it may set no errand going."""

    # The mind's thread fills these in as it goes.
    mode: Mode = Mode.SUPERVISING
    filler: Sequence[Instinct] | None = None
    """None unless the model may have to be loaded first: then, what to do while others wait."""
    calls: int = 0
    changed: bool = False
    """Whether the model did anything to the stack or the character."""
    raised: list[Interrupt] = field(default_factory=list)


def is_question(order: str) -> bool:
    """It gets an answer, and leaves the goal and the errands under way as they are."""
    return order.rstrip().endswith("?")
