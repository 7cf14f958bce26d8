"""Reads the steps `set` and `start`."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from uoplugin.rules import kinds, values
from uoplugin.rules.arguments import read_argument
from uoplugin.rules.computed import Argument
from uoplugin.rules.context import Context
from uoplugin.rules.nodes import Node, Scalar, Table, identifier
from uoplugin.rules.problems import Consequence, Mistake, Unknown, quote, sentence
from uoplugin.rules.scope import Scope
from uoplugin.rules.signature import Parameter
from uoplugin.rules.terms import Seconds
from uoplugin.rules.variables import Timer, Variable
from uoplugin.rules.verb import Verb

T = TypeVar("T", Variable, Timer)

Assignments = list[tuple[Variable | Timer, Argument]]

_LENGTH = Parameter("length", (Seconds,), required=True, default=None, accepts_none=False)


def _assign(game: Any, carry_out: Callable[[], None]) -> None:
    carry_out()


ASSIGN = Verb("set", _assign)


def read_set(node: Node, context: Context) -> Assignments:
    if not isinstance(node, Table) or not node.entries:
        raise values.unexpected(node, "variables and values, such as `{kills: kills + 1}`")
    assignments: Assignments = []
    for entry in node.entries.values():
        variable = _declared(entry.key, Variable, context)
        value = entry.value
        if variable.kind is float and isinstance(value, Scalar) and value.text.startswith("+"):
            total = quote(f"{variable.name}: {variable.name} + {value.text.lstrip('+= ')}")
            raise Mistake(f"`set` does not add; write {total}", value.line)
        may_be_cleared = kinds.is_thing(variable.kind) or variable.initial is None
        parameter = Parameter(variable.name, variable.accepts, True, None, may_be_cleared)
        assignments.append((variable, read_argument(value, parameter, context)))
    return assignments


def read_start(node: Node, context: Context) -> Assignments:
    if isinstance(node, Table) and node.entries:
        return [
            (_declared(entry.key, Timer, context), read_argument(entry.value, _LENGTH, context))
            for entry in node.entries.values()
        ]
    timers = [_declared(each, Timer, context) for each in values.read_words(node) or [node]]
    return [(timer, Argument.of(timer.length, f"{timer.length:g}s")) for timer in timers]


def as_arguments(assignments: Assignments) -> dict[str, Callable[[Scope], Any]]:
    """For `ASSIGN`."""

    def carry_out(scope: Scope) -> None:
        for target, argument in assignments:
            target.write(scope, argument.value(scope))

    return {"carry_out": lambda scope: partial(carry_out, scope)}


def _declared(key: Node, kind: type[T], context: Context) -> T:
    noun = kind.__name__.lower()
    name = identifier(values.read_word(key, f"the name of a {noun}"))
    assert isinstance(key, Scalar)
    target = context.variables.get(name)
    if name in context.names:
        raise Mistake(f"{quote(name)} is a parameter or from `let`, and cannot change", key.line)
    if isinstance(target, kind):
        context.uses.writes.add(target)
        return target
    if target:
        step = "start" if isinstance(target, Timer) else "set"
        raise Mistake(f"{quote(name)} is not a {noun}; use `{step}`", key.line)
    if name in context.refused:
        raise Consequence(name)
    others = [each for each, other in context.variables.items() if isinstance(other, kind)]
    unknown = sentence(str(Unknown(noun, key.text, others)))
    raise Mistake(f"{unknown} Each is declared under `{noun}s:` at the top", key.line)
