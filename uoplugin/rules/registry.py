"""How typed Python functions become the names, functions and attributes of expressions.

Each takes the `Scope` first. Its signature is checked against its uses, and its docstring is what
players and the model read about it.
"""

import dataclasses
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, get_type_hints

from uoplugin.game.geometry import Direction
from uoplugin.rules.kinds import Kind, members
from uoplugin.world.things import Notoriety, Thing

F = TypeVar("F", bound=Callable[..., Any])

_PLAIN_KINDS = (bool, int, float, str, Direction, Notoriety)
_BOOKKEEPING = ("multi", "named")


@dataclass(frozen=True, slots=True)
class Word:
    name: str
    run: Callable[..., Any]
    signature: inspect.Signature
    """Without the scope."""
    kind: Kind
    """A type variable stands for one member of the first argument."""
    searches: bool = False
    """Whether what it gives becomes `it`."""
    listens: bool = False
    """Whether its arguments are phrases, which it looks for in `Scope.listening_to`."""

    @property
    def summary(self) -> str:
        return " ".join((self.run.__doc__ or "").split())


NAMES: dict[str, Word] = {}
FUNCTIONS: dict[str, Word] = {}
ATTRIBUTES: dict[type[Thing], dict[str, Word]] = {}
"""Computed attributes, by the kind of thing that has them."""


def name(run: F) -> F:
    word = _word(run)
    NAMES[word.name] = word
    return run


def search(run: F) -> F:
    """A name whose value becomes `it`."""
    word = dataclasses.replace(_word(run), searches=True)
    NAMES[word.name] = word
    return run


def function(*, searches: bool = False, listens: bool = False) -> Callable[[F], F]:
    def register(run: F) -> F:
        word = dataclasses.replace(_word(run), searches=searches, listens=listens)
        FUNCTIONS[word.name] = word
        return run

    return register


def attribute(run: F) -> F:
    word = _word(run)
    (owner,) = word.signature.parameters.values()
    ATTRIBUTES.setdefault(owner.annotation, {})[word.name] = word
    return run


def usage(word: Word) -> str:
    """`nearest(what, within=, named=)`."""
    shown = (
        f"{name}, ..."
        if parameter.kind is parameter.VAR_POSITIONAL
        else name.rstrip("_") + ("" if parameter.default is parameter.empty else "=")
        for name, parameter in word.signature.parameters.items()
    )
    return f"{word.name}({', '.join(shown)})"


def attributes(kind: Kind) -> list[str]:
    return list({**stored_attributes(kind), **computed_attributes(kind)})


def computed_attributes(kind: type[Thing]) -> dict[str, Word]:
    return {
        name: word for base in kind.__mro__[::-1] for name, word in ATTRIBUTES.get(base, {}).items()
    }


@cache
def stored_attributes(kind: Kind) -> dict[str, Kind]:
    """The public fields and properties that hold a plain value."""
    hints = get_type_hints(kind) | {
        name: get_type_hints(member.fget)["return"]
        for name, member in inspect.getmembers(kind, lambda member: isinstance(member, property))
    }
    return {
        name: _kind(hint)
        for name, hint in hints.items()
        if hint in _PLAIN_KINDS and not name.startswith("_") and name not in _BOOKKEEPING
    }


def _word(run: Callable[..., Any]) -> Word:
    signature = inspect.signature(run)
    without_scope = signature.replace(parameters=list(signature.parameters.values())[1:])
    # A trailing underscore lets a word share its name with something in Python.
    return Word(run.__name__.rstrip("_"), run, without_scope, _kind(signature.return_annotation))


def _kind(annotation: Any) -> Kind:
    kind = members(annotation)[0]
    return float if kind is int else kind
