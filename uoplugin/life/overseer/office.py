"""An Overseer's office: its table, and what it has yet to see to."""

import math
from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from uoplugin.life.overseer.table import Commands, Gift, OverseerTable
from uoplugin.life.overseer.warrant import Warrant
from uoplugin.life.people import Person

if TYPE_CHECKING:
    from uoplugin.life.life import Life

MOST_CALLS = 8


class Duty(Enum):
    PREPARE = auto()
    DEPART = auto()
    UNDO = auto()
    MEND = auto()
    VISIT = auto()
    TEND = auto()


class Call(NamedTuple):
    who: Person
    time: float


class Chore(NamedTuple):
    """Something that is done to one of the cast, from afar."""

    commands: Commands
    member: "Life"


@dataclass
class Visit:
    """Its times are by `society.now()`."""

    began: float
    ends: float


class Overseer:
    """Any thread may `call` it. The rest is for the core's."""

    def __init__(self, table: OverseerTable, life: "Life") -> None:
        self.table, self.life = table, life
        self.warrant = Warrant(table, life.world)
        self.calls: deque[Call] = deque(maxlen=MOST_CALLS)
        self.chores: deque[Chore] = deque()
        self.troubles: dict[str, str] = {}
        """Why something failed, the last time that it was tried."""
        self._deck: list[Gift] = []
        self.start_afresh()

    def start_afresh(self) -> None:
        """At each login, since the shard may have changed meanwhile."""
        self.warrant.forget()
        self.visit: Visit | None = None
        self.prepare_at: float | None = -math.inf
        """None once it is ready."""
        self.undo_at = -math.inf

    def call(self, who: Person) -> None:
        """A player has called on it. While it is to be seen, they must speak to it instead."""
        if not self.visit and all(each.who.serial != who.serial for each in self.calls.copy()):
            self.calls.append(Call(who, self.life.society.now()))
            self.life.wake()

    def draw(self, gifts: tuple[Gift, ...]) -> Gift:
        """By chance, but each has its turn before any has another."""
        self._deck = self._deck or self.life.random.sample(gifts, len(gifts))
        return self._deck.pop()

    @property
    def duty(self) -> Duty | None:
        """The most pressing."""
        society = self.life.society
        if self.prepare_at is not None:
            return Duty.PREPARE if society.now() >= self.prepare_at else None
        if self.visit:
            return Duty.DEPART if society.now() >= self.visit.ends else None
        if society.now() >= self.undo_at:
            return Duty.UNDO
        if society.floor.breaches:
            return Duty.MEND
        return Duty.VISIT if self.calls else Duty.TEND if self.chores else None
