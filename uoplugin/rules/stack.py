"""A checked stack, ready to play."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from uoplugin.rules.expression import Expression
from uoplugin.rules.notes import Author
from uoplugin.rules.scope import Scope
from uoplugin.rules.terms import Channel
from uoplugin.rules.verb import Verb


@dataclass(frozen=True, slots=True)
class Call:
    verb: Verb
    arguments: Mapping[str, Callable[[Scope], Any]]
    """Each gives a value of its parameter's type, or raises `Unavailable`."""
    line: int
    text: str
    """The step on one line, for the trace: `cast greater heal at me`."""


@dataclass(frozen=True, slots=True)
class Try:
    """Steps whose failure does not end the pass."""

    steps: tuple["Step", ...]


@dataclass(frozen=True, slots=True)
class First:
    """Alternatives, tried in order until one works."""

    alternatives: tuple[tuple["Step", ...], ...]


Step = Call | Try | First


def calls_in(steps: Iterable[Step]) -> Iterator[Call]:
    for step in steps:
        match step:
            case Call():
                yield step
            case Try():
                yield from calls_in(step.steps)
            case First():
                yield from calls_in(chain.from_iterable(step.alternatives))


@dataclass(frozen=True, slots=True)
class Instinct:
    name: str
    line: int
    fingerprint: str
    """Equal for two instincts that say the same, whatever their layout, comments and case."""
    do: tuple[Step, ...]
    when: Expression | None = None
    until: Expression | None = None
    let: tuple[tuple[str, Expression], ...] = ()
    """Evaluated in order once `when` holds, so they may use `it`."""
    cooldown: float = 0.0
    once: bool = False
    pinned: bool = False
    holds: frozenset[Channel] = frozenset()
    by_model: bool = False

    @property
    def author(self) -> Author:
        return Author.MODEL if self.by_model else Author.PIN if self.pinned else Author.PLAYER


@dataclass(frozen=True, slots=True)
class Stack:
    name: str
    file: str
    text: str
    instincts: tuple[Instinct, ...]
    """Strongest first."""
    friends: frozenset[int | str] = frozenset()
    """Serials, and names in lower case."""
