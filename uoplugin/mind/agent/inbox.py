"""What an agent has yet to hear. It stays until the agent's next call says that it has come."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from uoplugin.mind import wheel
from uoplugin.mind.asking.sections import LONGEST_ORDER, LONGEST_OUTCOME
from uoplugin.mind.attention.interrupts import Interrupt, Priority
from uoplugin.reflexes.errands import Deed
from uoplugin.wording import quoted

MOST_LETTERS = 100
FRESH = 10.0
"""Older news says how many seconds old it is."""


@dataclass(frozen=True, slots=True)
class Order:
    text: str


@dataclass(frozen=True, slots=True)
class Letter:
    number: int
    time: float
    what: Order | Interrupt | Deed | str

    @property
    def priority(self) -> Priority:
        if isinstance(self.what, Interrupt):
            return self.what.priority
        if isinstance(self.what, Deed) and self.what.ok and "{reply}" in self.what.steps:
            return Priority.LOW  # The agent was told that it would be said.
        return Priority.URGENT if isinstance(self.what, Order) else Priority.NORMAL

    def words(self, now: float) -> str:
        age = now - self.time
        return str(self) if age < FRESH else f"{self} ({age:.0f} s ago)"

    def __str__(self) -> str:
        match what := self.what:
            case Order():
                return f"ORDER from the player, new: {quoted(what.text, LONGEST_ORDER)}"
            case Deed():
                outcome = quoted(wheel.outcome(what), 2 * LONGEST_OUTCOME)
                return f"- {what.errand} ({quoted(what.steps, 100)}) has ended: {outcome}"
            case str():
                return f"- notice: {quoted(what, LONGEST_OUTCOME)}"
        return f"- {what}"


class Inbox:
    """Only the core's thread changes it. `letters` is replaced whole, so any thread may read."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.letters: tuple[Letter, ...] = ()
        self.name, self.clock = secrets.token_hex(8), clock
        self._last = self._shown = 0

    def add(self, what: Order | Interrupt | Deed | str) -> None:
        """A repeat is counted. When it is full, the oldest of the least pressing goes."""
        letters = list(self.letters)
        for each in self.letters:
            if isinstance(old := each.what, Interrupt) and replace(old, times=1) == what:
                letters.remove(each)
                what = replace(old, times=1 if each.number <= self._shown else old.times + 1)
        if len(letters) >= MOST_LETTERS:
            letters.remove(min(letters, key=lambda each: each.priority))
        self._last += 1
        self.letters = *letters, Letter(self._last, self.clock(), what)

    def read(self) -> tuple[Letter, ...]:
        """For any thread. They count as shown from now on."""
        if letters := self.letters:
            self._shown = letters[-1].number
        return letters

    def clear(self, name: str, heard: int) -> None:
        """Up to that number. One from another inbox, as before a restart, clears nothing."""
        if name == self.name:
            self.letters = tuple(each for each in self.letters if each.number > heard)

    def take_orders(self) -> list[str]:
        """Removes them all, and gives those that no agent has been shown."""
        unseen = [each.what for each in self.letters if each.number > self._shown]
        self.letters = tuple(each for each in self.letters if not isinstance(each.what, Order))
        return [each.text for each in unseen if isinstance(each, Order)]
