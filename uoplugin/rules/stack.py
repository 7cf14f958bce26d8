"""A checked stack, ready to play."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import PurePath

from uoplugin.rules.expression import Expression
from uoplugin.rules.notes import Author
from uoplugin.rules.problems import Problem
from uoplugin.rules.signature import Parameter
from uoplugin.rules.term import Run
from uoplugin.rules.terms import Channel, Permission
from uoplugin.rules.variables import Timer, Uses, Variable
from uoplugin.rules.verb import Verb


@dataclass(frozen=True, slots=True)
class Call:
    verb: Verb
    arguments: Mapping[str, Run]
    """Each gives a value of its parameter's type, or raises `Unavailable`."""
    line: int
    text: str
    """The step on one line, for the trace: `cast greater heal at me`."""
    routine: str = ""
    """The one that it is written in."""
    file: str = ""
    """If it is not the stack's own."""
    says_reply: bool = False
    allowances: frozenset[Permission] = frozenset()
    """Those that the commands of a script need."""
    warnings: tuple[Problem, ...] = ()
    """About a script, which plays all the same."""

    @property
    def permissions(self) -> list[Permission]:
        """What the model must be allowed before it may write this step."""
        return sorted(filter(None, {self.verb.permission, *self.allowances}))


@dataclass(frozen=True, slots=True)
class Try:
    """Steps whose failure does not end the pass, and what to do about it."""

    steps: "Block"
    on_failure: "Block" = ()
    fails_anyway: bool = False


@dataclass(frozen=True, slots=True)
class First:
    """Alternatives, tried in order until one works."""

    alternatives: tuple["Block", ...]


@dataclass(frozen=True, slots=True)
class If:
    condition: Expression
    then: "Block"
    otherwise: "Block"


@dataclass(frozen=True, slots=True)
class Repeat:
    heading: Call
    """Its argument `times`, if it has one, is the most rounds."""
    while_: Expression | None
    until: Expression | None
    steps: "Block"


@dataclass(frozen=True, slots=True)
class Routine:
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    defaults: Mapping[str, Run]
    steps: "Block"
    uses: Uses
    size: int
    """How many steps it would have with its own routines written out, and how deep they nest."""
    depth: int
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Perform:
    heading: Call
    """Its arguments are the routine's."""
    routine: Routine


Step = Call | Try | First | If | Repeat | Perform
Block = tuple[Step, ...]


def calls_in(steps: Iterable[Step]) -> Iterator[Call]:
    """Those in the routines that the steps call too."""
    for step in steps:
        match step:
            case Call():
                yield step
            case Try():
                yield from calls_in(step.steps + step.on_failure)
            case First():
                yield from calls_in(chain.from_iterable(step.alternatives))
            case If():
                yield from calls_in(step.then + step.otherwise)
            case Repeat():
                yield from calls_in(step.steps)
            case Perform():
                yield from calls_in(step.routine.steps)


def digest(*meaning: object) -> str:
    return hashlib.sha256(repr(meaning).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Instinct:
    name: str
    line: int
    fingerprint: str
    """Equal for two instincts that say the same, whatever their layout, comments and case.

    It covers the routines, variables and timers that the instinct uses.
    """
    do: Block
    when: Expression | None = None
    until: Expression | None = None
    let: tuple[tuple[str, Expression], ...] = ()
    """Evaluated in order once `when` holds, so they may use `it`."""
    uses: Uses = field(default_factory=Uses)
    cooldown: float = 0.0
    once: bool = False
    pinned: bool = False
    for_survival: bool = False
    """Its `when` asks whether the character is in danger, or its `survival` key says so."""
    holds: frozenset[Channel] = frozenset()
    by_model: bool = False
    from_outside: bool = False
    """A program has asked for it, so it may not touch what could be an attendance check."""

    @property
    def author(self) -> Author:
        """The model steers an instinct that reads its reply, so that is held to the same limits."""
        return Author.MODEL if self.by_model or self.uses.reply else Author.PLAYER


@dataclass(frozen=True, slots=True)
class Stack:
    name: str
    file: str
    text: str
    instincts: tuple[Instinct, ...]
    """Strongest first."""
    friends: frozenset[int | str] = frozenset()
    """Serials, and names in lower case."""
    included: Mapping[str, bytes] = field(default_factory=dict)
    """The contents of each file that it includes or runs as a script, by the file's name."""
    routines: Mapping[str, Routine] = field(default_factory=dict)
    """Its own and those that it includes."""
    variables: Mapping[str, Variable | Timer] = field(default_factory=dict)
    original: "Stack | None" = field(default=None, compare=False, repr=False)
    """Of a character's copy: the player's own file, if that loads."""

    @property
    def trusted(self) -> "Stack":
        """What the player's errands may draw on. In a copy, the model may have changed anything."""
        return (self.original or NO_STACK) if self.is_copy else self

    @property
    def is_copy(self) -> bool:
        """Whether it is a character's copy, `NAME.CHARACTER.yaml`, which the model writes."""
        return "." in PurePath(self.file).stem

    def is_rewrite_of(self, other: "Stack") -> bool:
        own, others = (each.file.casefold().partition(".")[0] for each in (self, other))
        return self.is_copy and own == others


NO_STACK = Stack("", "", "", ())
