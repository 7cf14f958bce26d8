"""What a verb's signature and docstring say about how a step may call it."""

import inspect
import keyword
from dataclasses import dataclass
from typing import Any, get_args, get_type_hints

from uoplugin.errors import UserError
from uoplugin.game.geometry import Direction, Place, Spot
from uoplugin.game.items import ItemKind
from uoplugin.game.spells import Spell
from uoplugin.rules import kinds
from uoplugin.rules.kinds import Kind, is_choice
from uoplugin.rules.nodes import identifier
from uoplugin.rules.problems import either
from uoplugin.rules.terms import Condition, ItemTest, Name, Search, Seconds, SkillName
from uoplugin.rules.verb import Verb, once_for_each_verb
from uoplugin.world.things import Item, Mobile, Thing

STEP_KEYWORDS = ("try", "first", "if", "repeat", "set", "start")

_KINDS = (
    str, int, float, bool, Seconds, Direction, Place, Spot, Name, Spell, SkillName, ItemKind,
    Thing, Mobile, Item, Condition, ItemTest, Search,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    """As a step writes it."""
    kinds: tuple[Kind, ...]
    """The types that it accepts, None aside."""
    required: bool
    default: Any
    accepts_none: bool

    @property
    def python_name(self) -> str:
        return f"{self.name}_" if keyword.iskeyword(self.name) else self.name


@once_for_each_verb
def parameters(verb: Verb) -> tuple[Parameter, ...]:
    """The parameters after `game`. Raises `UserError` if no step could call the verb."""
    if verb.name in STEP_KEYWORDS or not _is_plain(verb.name):
        taken = either(STEP_KEYWORDS)
        raise UserError(f"a verb cannot be named `{verb.name}`; use lower_case, and not {taken}")
    functions = (verb.run, inspect.unwrap(verb.run))
    if any(inspect.iscoroutinefunction(f) or inspect.isasyncgenfunction(f) for f in functions):
        raise UserError(f"verb `{verb.name}`: remove `async`, and wait with `yield from`")
    try:
        hints = get_type_hints(verb.run)
        declared = list(inspect.signature(verb.run).parameters.values())
    except Exception as error:  # Annotations in quotes are the author's code, run only now.
        raise UserError(f"verb `{verb.name}`: its signature cannot be read: {error}") from error
    if not declared or declared[0].kind > inspect.Parameter.POSITIONAL_OR_KEYWORD:
        raise UserError(f"verb `{verb.name}`: its first parameter must take the game")
    return tuple(_parameter(verb, each, hints.get(each.name)) for each in declared[1:])


def describe(verb: Verb) -> str:
    """`wait(time: time): Do nothing for a while.`, with the first paragraph of its docstring."""
    shown = heading(verb.name, parameters(verb))
    summary = " ".join((inspect.getdoc(verb.run) or "").split("\n\n")[0].split())
    return f"{shown}: {summary}" if summary else shown


def heading(name: str, declared: tuple[Parameter, ...]) -> str:
    """`engage(foe: mobile)`."""
    return f"{name}({', '.join(map(describe_parameter, declared))})"


def outline(verb: Verb) -> str:
    """`wait(time until timeout)`."""
    names = " ".join(parameter.name for parameter in parameters(verb))
    return f"{verb.name}({names})" if names else verb.name


def _parameter(verb: Verb, declared: inspect.Parameter, hint: Any) -> Parameter:
    where = f"verb `{verb.name}`, parameter `{declared.name}`"
    if declared.kind not in (declared.POSITIONAL_OR_KEYWORD, declared.KEYWORD_ONLY):
        raise UserError(f"{where}: a step passes single arguments, by name")
    if not _is_plain(declared.name):
        raise UserError(f"{where}: its name must be in lower_case")
    accepted = kinds.members(hint) if hint else ()
    if not accepted or not all(map(_can_be_written, accepted)):
        names = ", ".join(kind.__name__ for kind in _KINDS)
        raise UserError(f"{where}: its type must be {names}, a Literal, or a union, list or dict")
    required = declared.default is declared.empty
    default = None if required else declared.default
    bare = declared.name.removesuffix("_")
    name = bare if keyword.iskeyword(bare) else declared.name
    return Parameter(name, accepted, required, default, type(None) in get_args(hint))


def _can_be_written(kind: Kind) -> bool:
    if kinds.is_group(kind) or kinds.is_table(kind):
        inner = [member for each in get_args(kind) for member in kinds.members(each)]
        return bool(inner) and all(map(_can_be_written, inner))
    return kind in _KINDS or is_choice(kind)


def _is_plain(name: str) -> bool:
    return name.isidentifier() and name == identifier(name)


def _describe_kinds(accepted: tuple[Kind, ...]) -> str:
    nouns = (
        f"[{_describe_kinds(kinds.members(get_args(kind)[0]))}, ...]"
        if kinds.is_group(kind)
        else kinds.noun(kind)
        for kind in accepted
        if kind is not Spot or Place not in accepted
    )
    return " | ".join(dict.fromkeys(nouns))


def describe_parameter(parameter: Parameter) -> str:
    accepted = _describe_kinds(parameter.kinds)
    if parameter.default in (None, (), [], {}, ""):
        return f"{parameter.name}{'' if parameter.required else '?'}: {accepted}"
    unit = "s" if Seconds in parameter.kinds else ""
    return f"{parameter.name}: {accepted} = {kinds.show(parameter.default)}{unit}"
