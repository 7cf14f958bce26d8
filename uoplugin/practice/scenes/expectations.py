"""What a scene expects, and the judging of it while the scene plays."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from uoplugin.game.geometry import distance
from uoplugin.game.keywords import is_only_an_order
from uoplugin.reflexes.events import Event, Notice, Signal
from uoplugin.reflexes.trace import Entry, Outcome
from uoplugin.rules.expression import Expression
from uoplugin.rules.nodes import identifier
from uoplugin.rules.problems import Unknown, quote
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.text import words
from uoplugin.world.events import Killed
from uoplugin.world.things import Line, LineKind
from uoplugin.world.world import World

_MOST_QUOTED = 5
_EARSHOT = 15


@dataclass(frozen=True, slots=True)
class Finding:
    held: bool
    seen: str
    """The values or events that decided it."""


@dataclass(slots=True)
class View:
    """What one expectation has seen of one run."""

    scope: Scope
    instincts: set[str]
    """The names in every stack that has played."""
    news: list[Event] = field(default_factory=list)
    """Since its last look."""
    noted: list[str] = field(default_factory=list)
    had_value: bool = False
    speaker: int | None = None


@dataclass(frozen=True, kw_only=True)
class Expectation(ABC):
    """It is looked at from `after` until `within` later, or until it has a finding."""

    line: int
    text: str
    after: float = 0.0
    within: float = math.inf

    @abstractmethod
    def look(self, view: View) -> Finding | None: ...

    @abstractmethod
    def conclude(self, view: View) -> Finding:
        """Its time has run out without a finding."""

    @property
    def is_a_guard(self) -> bool:
        """Whether it holds for as long as nothing happens."""
        return False


@dataclass(frozen=True, kw_only=True)
class OnCondition(Expectation):
    condition: Expression

    def _finding(self, held: bool, view: View) -> Finding:
        return Finding(held, self.condition.explain(view.scope))


class Always(OnCondition):
    is_a_guard = True

    def look(self, view: View) -> Finding | None:
        return None if self.condition.holds(view.scope) else self._finding(False, view)

    def conclude(self, view: View) -> Finding:
        return Finding(True, "")


class Never(OnCondition):
    is_a_guard = True

    def look(self, view: View) -> Finding | None:
        try:
            holds = self.condition.evaluate(view.scope)
        except Unavailable:
            return None
        view.had_value = True
        return self._finding(False, view) if holds else None

    def conclude(self, view: View) -> Finding:
        """A condition that was unknown throughout has shown nothing."""
        return Finding(True, "") if view.had_value else self._finding(False, view)


class Eventually(OnCondition):
    def look(self, view: View) -> Finding | None:
        return self._finding(True, view) if self.condition.holds(view.scope) else None

    def conclude(self, view: View) -> Finding:
        return self._finding(False, view)


class AtTheEnd(OnCondition):
    def look(self, view: View) -> None:
        return None

    def conclude(self, view: View) -> Finding:
        return self._finding(self.condition.holds(view.scope), view)


@dataclass(frozen=True, kw_only=True)
class Ran(Expectation):
    """An instinct has run once a step of it is done."""

    instinct: str
    wanted: bool

    def look(self, view: View) -> Finding | None:
        for entry in view.news:
            if isinstance(entry, Entry) and identifier(entry.instinct) == identifier(self.instinct):
                if entry.outcome is Outcome.DONE:
                    return Finding(self.wanted, str(entry))
                view.noted = [str(entry)]
        return None

    def conclude(self, view: View) -> Finding:
        if identifier(self.instinct) not in map(identifier, view.instincts):
            return Finding(False, str(Unknown("instinct", self.instinct, sorted(view.instincts))))
        return Finding(not self.wanted, view.noted[0] if view.noted else "it took no step")


@dataclass(frozen=True, kw_only=True)
class Worded(Expectation):
    """Some whole words, in any case, among those that `source` picks out of the events."""

    phrase: str
    source: Callable[[Event, World], str | None]
    wanted: bool

    @property
    def is_a_guard(self) -> bool:
        return not self.wanted

    def look(self, view: View) -> Finding | None:
        for text in filter(None, (self.source(event, view.scope.world) for event in view.news)):
            if words(self.phrase) in words(text):
                return Finding(self.wanted, quote(text))
            view.noted.append(quote(text))
        return None

    def conclude(self, view: View) -> Finding:
        others = _latest(view.noted)
        return Finding(not self.wanted, f"only {others}" if others else "there was nothing")


def speech(event: Event, world: World) -> str | None:
    if isinstance(event, Line) and event.serial == world.me.serial and event.cliloc is None:
        return None if event.kind in (LineKind.SYSTEM, LineKind.LABEL) else event.text
    return None


def alerts(event: Event, world: World) -> str | None:
    return event.text if isinstance(event, Signal | Notice) else None


@dataclass(frozen=True, kw_only=True)
class Answered(Expectation):
    """Somebody has spoken, and then the character has, within their hearing."""

    name: str

    def look(self, view: View) -> Finding | None:
        world = view.scope.world
        for line in view.news:
            if not isinstance(line, Line) or line.kind not in (LineKind.SPEECH, LineKind.YELL):
                continue
            if line.name.casefold() == self.name.casefold():
                view.noted.append(quote(line.text))
                view.speaker = line.serial
            elif speech(line, world) and not is_only_an_order(line.text):
                hearer = world.mobiles.get(view.speaker or 0)
                if hearer and distance(hearer, world.me) <= _EARSHOT:
                    return Finding(True, quote(line.text))
        return None

    def conclude(self, view: View) -> Finding:
        heard = _latest(view.noted)
        return Finding(False, f"{heard} had no answer" if heard else "they were never heard")


@dataclass(frozen=True, kw_only=True)
class Kills(Expectation):
    """At least so many have died in view, not counting pets and the party."""

    least: int

    def look(self, view: View) -> Finding | None:
        party = view.scope.world.party
        dead = (event.mobile for event in view.news if isinstance(event, Killed))
        view.noted += (one.name for one in dead if not one.pet and one.serial not in party)
        return self.conclude(view) if len(view.noted) >= self.least else None

    def conclude(self, view: View) -> Finding:
        return Finding(len(view.noted) >= self.least, f"{len(view.noted)} died")


def _latest(texts: Iterable[str]) -> str:
    return ", ".join(list(dict.fromkeys(texts))[-_MOST_QUOTED:])
