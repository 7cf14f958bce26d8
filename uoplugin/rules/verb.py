"""A verb: a typed function whose signature and docstring describe it to everything else."""

from collections.abc import Callable, Collection, Generator, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from uoplugin.game.items import ItemKind
from uoplugin.game.spells import Spell
from uoplugin.rules.problems import Mistake, Problem, quote
from uoplugin.rules.terms import Channel, Permission

VerbFunction = Callable[..., Generator[Any, Any, None] | None]
"""Takes the `Game`, then the step's arguments by name. It yields while it waits."""

Finder = Callable[[str], tuple[str, bytes]]
"""Gives the name and contents of a file that a stack names. Raises `Mistake` or `UserError`."""

_T = TypeVar("_T")
_ALWAYS_REFUSED = ("stack", "forget_place")


def find_nothing(name: str) -> tuple[str, bytes]:
    raise Mistake(f"cannot include {quote(name)}: this stack was not read from a folder")


class ScriptSource(NamedTuple):
    file: str
    """Empty if it is written in the step."""
    text: bytes | str
    first_line: int = 1


class CompiledScript(NamedTuple):
    run: VerbFunction
    fingerprint: str
    permissions: frozenset[Permission]
    mentions: frozenset[object]
    warnings: tuple[Problem, ...]


ScriptCompiler = Callable[[ScriptSource, Finder], CompiledScript]
"""Raises `StackError`."""


@dataclass(frozen=True, eq=False)
class Verb:
    name: str
    run: VerbFunction
    needs: frozenset[Channel] = frozenset()
    permission: Permission | None = None
    """What the model must be allowed before it may write this verb at all."""
    supplies: tuple[ItemKind | Spell, ...] = ()
    """What it may use without the step naming it."""
    players_only: bool = False
    """The model is neither told of it nor may use it."""
    compiler: ScriptCompiler | None = None
    """For a verb whose argument is a script, which is then checked with the stack."""


def once_for_each_verb(function: Callable[[Verb], _T]) -> Callable[[Verb], _T]:
    """An `lru_cache` would keep each earlier version of a user's file alive, with all its data."""
    known: WeakKeyDictionary[Verb, _T] = WeakKeyDictionary()

    @wraps(function)
    def cached(verb: Verb) -> _T:
        if verb not in known:
            known[verb] = function(verb)
        return known[verb]

    return cached


def for_model(verbs: Mapping[str, Verb], allow: Collection[Permission]) -> dict[str, Verb]:
    """Those that are worth offering to it."""
    general = {name: verb for name, verb in verbs.items() if not verb.players_only}
    allowed = (name for name, verb in general.items() if verb.permission in (None, *allow))
    return {name: verbs[name] for name in sorted(allowed) if name not in _ALWAYS_REFUSED}
