"""What asks for the mind's attention, and how a burst of it merges."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from uoplugin.wording import quoted

MOST_ORDERS = 5
MOST_INTERRUPTS = 6
MOST_SPEAKERS = 3
LONGEST_TEXT = 160
RETELL_AFTER = 600.0
"""A trouble is told again only if it has gone away and come back, and no sooner than this."""


class Kind(StrEnum):
    SIGNAL = "signal"
    SPOKEN_TO = "spoken to"
    DEATH = "death"
    FAILING = "failing"
    THRASHING = "thrashing"
    NO_PROGRESS = "no progress"
    CIRCLING = "circling"
    ROLLED_BACK = "rolled back"
    GOAL_FAILED = "goal failed"
    ERRAND_DONE = "errand done"


class Priority(IntEnum):
    LOW = 0
    """It waits for a turn that something else brings about."""
    TALK = 1
    NORMAL = 2
    URGENT = 3
    """It supersedes a call under way."""


_FOR_A_SUPERVISOR = frozenset({Kind.SPOKEN_TO, Kind.NO_PROGRESS, Kind.CIRCLING, Kind.ERRAND_DONE})


@dataclass(frozen=True, slots=True)
class Interrupt:
    kind: Kind
    text: str
    """Not yet quoted. It may hold a stranger's words, whatever the kind."""
    instinct: str = ""
    serial: int | None = None
    times: int = 1
    rival: str = ""
    """The instinct that a thrashing one is at odds with."""
    speaker: str = ""
    doubtful: bool = False
    """The plain rules would pass this remark over, so it counts only if triage says so."""
    can_wait: bool = False

    @property
    def priority(self) -> Priority:
        if self.can_wait:
            return Priority.LOW
        if self.kind is Kind.SPOKEN_TO:
            return Priority.TALK
        # Nothing else is urgent: by talking, a stranger can make an instinct signal or fail.
        return Priority.URGENT if self.kind is Kind.DEATH else Priority.NORMAL

    def __str__(self) -> str:
        words = [self.kind.value]
        if self.instinct:
            words.append(f"(instinct {quoted(self.instinct)})")
        if self.serial is not None:
            words.append(f"by {quoted(self.speaker)} (0x{self.serial:X})")
        times = f" x{self.times}" if self.times > 1 else ""
        return f"{' '.join(words)}: {quoted(self.text, LONGEST_TEXT)}{times}"


class Cues:
    """All that a turn is for. A plain heartbeat has none, and is false."""

    def __init__(self, orders: Iterable[str] = (), interrupts: Iterable[Interrupt] = ()) -> None:
        self.orders = list(orders)[-MOST_ORDERS:]
        self._interrupts: dict[tuple[Kind, str, int | None, str], Interrupt] = {}
        for interrupt in interrupts:
            self.add(interrupt)

    def __bool__(self) -> bool:
        return bool(self.orders or self._interrupts)

    @property
    def interrupts(self) -> list[Interrupt]:
        """The most pressing first, and then the oldest."""
        return sorted(self._interrupts.values(), key=lambda each: -each.priority)

    @property
    def urgent(self) -> bool:
        """Whether there is an order or an urgent interrupt."""
        return bool(self.orders) or any(i.priority is Priority.URGENT for i in self.interrupts)

    @property
    def wants_authoring(self) -> bool:
        return bool(self.orders) or any(i.kind not in _FOR_A_SUPERVISOR for i in self.interrupts)

    def add_order(self, text: str) -> None:
        """One that is typed again, as when no answer comes, is not wanted twice."""
        earlier = (each for each in self.orders if each.casefold() != text.casefold())
        self.orders = [*earlier, text][-MOST_ORDERS:]

    def add(self, new: Interrupt) -> None:
        key = new.kind, new.instinct, new.serial, new.text if new.kind is Kind.SIGNAL else ""
        old = self._interrupts.pop(key, None)
        self._interrupts[key] = _merged(old, new) if old else new
        remarks = [key for key in self._interrupts if key[0] is Kind.SPOKEN_TO]
        if len(remarks) > MOST_SPEAKERS:
            del self._interrupts[min(remarks, key=lambda key: not self._interrupts[key].doubtful)]
        if len(self._interrupts) > MOST_INTERRUPTS:
            self._drop_one()

    def merge(self, later: "Cues") -> None:
        for order in later.orders:
            self.add_order(order)
        for interrupt in later._interrupts.values():
            self.add(interrupt)

    def _drop_one(self) -> None:
        """The least pressing; among equals, the oldest from the noisiest source."""
        held = self._interrupts
        sources = Counter(key[:2] for key in held)
        del held[min(held, key=lambda key: (held[key].priority, -sources[key[:2]]))]


def _merged(old: Interrupt, new: Interrupt) -> Interrupt:
    if new.kind is not Kind.SPOKEN_TO or new.text == old.text:
        return replace(new, times=old.times + new.times, doubtful=old.doubtful and new.doubtful)
    # People type one thought over several lines.
    both = f"{old.text} / {new.text}"
    text = both if len(both) <= LONGEST_TEXT else new.text
    return replace(new, text=text, doubtful=old.doubtful and new.doubtful)
