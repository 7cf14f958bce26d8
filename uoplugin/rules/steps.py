"""Reads the steps of an instinct or a routine."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from uoplugin.rules import assignments, binding, values
from uoplugin.rules.arguments import read_argument
from uoplugin.rules.computed import Argument
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression, read_expression
from uoplugin.rules.nodes import Entry, Node, Scalar, Sequence, Table, identifier, is_blank
from uoplugin.rules.problems import Consequence, Mistake, Problems, Unknown, quote
from uoplugin.rules.scripts import read_script
from uoplugin.rules.signature import STEP_KEYWORDS, Parameter, parameters
from uoplugin.rules.stack import Block, Call, First, If, Perform, Repeat, Step, Try
from uoplugin.rules.term import Run
from uoplugin.rules.terms import Channel, Condition, Permission
from uoplugin.rules.verb import Verb

if TYPE_CHECKING:
    from uoplugin.rules.routines import Routines

MAX_STEPS = 20_000
MAX_NESTING = 24

BESIDE_STEPS = {"then": "if", "else": "if", "do": "repeat", "on_failure": ""}
"""Keys that are no step, and the step that each goes with."""

_OWN_KEYS = {"if": ("then", "else"), "repeat": ("times", "while", "until", "do")}
_TIMES = Parameter("times", (int,), required=False, default=None, accepts_none=False)


def _do_nothing(game: Any, /, **arguments: Any) -> None:
    """A heading is played only to report that one of its arguments has no value."""


_HEADING = Verb("heading", _do_nothing)


class StepReader:
    def __init__(
        self,
        verbs: Mapping[str, Verb],
        routines: "Routines",
        context: Context,
        problems: Problems,
        depth: int = 0,
        routine: str = "",
        file: str = "",
    ) -> None:
        self.canonical: list[object] = []
        """What has been read, in a form that does not depend on how it was written."""
        self.size = 0
        self.deepest = self._depth = depth
        self._verbs = verbs
        self._routines = routines
        self._context = context
        self._problems = problems
        self._routine, self._file = routine, file

    def steps(self, node: Node) -> Block:
        steps = []
        items = _at_least_one(node)
        self._reach(self._depth + 1)
        self._depth += 1
        self.canonical.append("(")
        for item in items:
            with self._problems.at(item.line):
                self.size += 1
                steps.append(self._step(item))
        self.canonical.append(")")
        self._depth -= 1
        return tuple(steps)

    def on_failure(self, node: Node) -> Block:
        self.canonical.append("on failure")
        with self._within(names={**self._context.names, "failure": str}):
            return self.steps(node)

    def _step(self, node: Node) -> Step:
        if isinstance(node, Scalar) and node.text:
            node = Table(node.line, {self._bare_name(node): Entry(node, Scalar(node.line, ""))})
        if not isinstance(node, Table) or not node.entries:
            raise values.unexpected(node, "a step such as `wait: 1s`")
        name = self._leading_key(node)
        entry, own = node.entries[name], self._own_keys(name)
        others = {key: other for key, other in node.entries.items() if key != name}
        for key, other in others.items():
            if key not in own and self._is_step(key):
                raise Mistake(f"`{key}` is another step, so it needs its own `-`", other.key.line)
        beside = values.read_keys(Table(node.line, others, node.braces), own, self._problems)
        if name in _OWN_KEYS and beside.keys() != others.keys():
            raise Consequence(name)  # Whatever else it lacks is most likely misspelt.
        handler = beside.pop("on_failure", None)
        self.canonical.append(name)
        step = self._read(Scalar(entry.key.line, name), entry.value, beside)
        if handler is None:
            return step
        return Try(step.steps if isinstance(step, Try) else (step,), self.on_failure(handler))

    def _read(self, key: Scalar, value: Node, beside: dict[str, Node]) -> Step:
        match key.text:
            case "try":
                return Try(self.steps(value))
            case "first":
                alternatives = tuple(self.steps(each) for each in _at_least_one(value))
                self.canonical.append("end")
                return First(alternatives)
            case "if":
                return self._if(value, beside)
            case "repeat":
                return self._repeat(key, value, beside)
            case "set":
                return self._assign(key, assignments.read_set(value, self._context), "to")
            case "start":
                return self._assign(key, assignments.read_start(value, self._context), "for")
        if self._is_routine(key.text):
            return self._perform(key, value, beside)
        verb = self._verbs[key.text]
        if verb.compiler:
            step, node = replace(self._heading(key, {}, ""), verb=verb), beside.get("script", value)
            step, meaning = read_script(step, verb.compiler, node, self._context, self._problems)
            self.canonical.append(meaning)
            return step
        speaks = Channel.VOICE in verb.needs or verb.permission is Permission.SPEECH
        with self._within(
            is_spoken=verb.needs == {Channel.VOICE} and verb.permission is Permission.SPEECH
        ):
            call = self._call(
                key, parameters(verb), value, beside, repr if speaks else _in_any_case
            )
        self._context.uses.mentions.update(verb.supplies)
        passed = {p.python_name: call.arguments.get(p.name) for p in parameters(verb)}
        return replace(call, verb=verb, arguments={n: run for n, run in passed.items() if run})

    # Which step it is

    def _is_step(self, name: str) -> bool:
        return name in self._verbs or name in STEP_KEYWORDS or self._is_routine(name)

    def _is_routine(self, name: str) -> bool:
        return self._routines.answers_to(name, self._file)

    def _own_keys(self, name: str) -> list[str]:
        if name in STEP_KEYWORDS:
            return [*_OWN_KEYS.get(name, ()), "on_failure"]
        if self._is_routine(name):
            declared = self._routines.get(name, self._depth).parameters
        else:
            declared = parameters(self._verbs[name])
        return [*(parameter.name for parameter in declared), "on_failure"]

    def _bare_name(self, node: Scalar) -> str:
        if self._is_step(name := identifier(node.text)):
            return name
        first, _, rest = node.text.replace(":", " ", 1).partition(" ")
        if rest.strip() and self._is_step(identifier(first)):
            raise Mistake(f"write {quote(f'{first}: {rest.strip()}')}, with a colon and a space")
        raise Unknown("verb", node.text, [*self._verbs, *self._routines])

    def _leading_key(self, step: Table) -> str:
        """The key that names the step. Its arguments may stand beside it, in any order."""
        known = [key for key in step.entries if self._is_step(key)]
        for key in known:
            if step.entries.keys() <= {key, *self._own_keys(key)}:
                return key
        if known:
            return known[0]
        name, entry = next(iter(step.entries.items()))
        if name in BESIDE_STEPS:
            owner = f"`{BESIDE_STEPS[name]}`" if BESIDE_STEPS[name] else "step"
            raise Mistake(f"`{name}` goes under its {owner}, in line with it and without a `-`")
        options = [*self._verbs, *self._routines, *STEP_KEYWORDS]
        raise Unknown("verb", entry.key.text, options, entry.key.line)

    # Kinds of step

    def _call(
        self,
        key: Scalar,
        declared: tuple[Parameter, ...],
        value: Node,
        beside: dict[str, Node],
        spell_out: Callable[[object], str],
    ) -> Call:
        arguments = binding.bind(key, declared, value, beside, self._context, self._problems)
        self.canonical.append(spell_out({name: each.canonical for name, each in arguments.items()}))
        passed = {name: each.value for name, each in arguments.items()}
        call = self._heading(key, passed, binding.in_words(key.text, declared, arguments))
        return replace(call, says_reply=any(each.has_reply for each in arguments.values()))

    def _heading(self, key: Scalar, arguments: Mapping[str, Run], text: str) -> Call:
        return Call(_HEADING, arguments, key.line, text, self._routine, self._file)

    def _perform(self, key: Scalar, value: Node, beside: dict[str, Node]) -> Perform:
        routine = self._routines.get(key.text, self._depth)
        self._reach(self._depth + routine.depth)
        if self.size + routine.size > MAX_STEPS:
            limit = f"more steps than the limit of {MAX_STEPS:,}"
            raise Mistake(f"with `{key.text}` written out each time, there are {limit}")
        self.size += routine.size
        self.canonical.append(routine.fingerprint)
        self._context.uses.add(routine.uses)
        before = self._context.uses.conditions
        call = self._call(key, routine.parameters, value, beside, repr)
        takes_condition = any(Condition in each.kinds for each in routine.parameters)
        # Otherwise the work of testing one could double with each routine that it goes through.
        if takes_condition and self._context.uses.conditions > before + 1:
            raise Mistake("a call may pass on only one condition parameter, and only once")
        return Perform(replace(call, arguments={**routine.defaults, **call.arguments}), routine)

    def _assign(self, key: Scalar, changes: assignments.Assignments, link: str) -> Call:
        self.canonical.append([(target.name, value.canonical) for target, value in changes])
        text = ", ".join(f"{target.name} {link} {value.text}" for target, value in changes)
        call = self._heading(key, assignments.as_arguments(changes), f"{key.text} {text}")
        return replace(call, verb=assignments.ASSIGN)

    def _if(self, value: Node, beside: dict[str, Node]) -> If:
        condition = self._condition(value, sets_it=True)
        if not beside:
            raise Mistake("`if` needs `then:` or `else:` under it, in line with it")
        self.canonical.append(sorted(beside))
        with self._within(it=condition.finds):
            then = self.steps(beside["then"]) if "then" in beside else ()
        return If(condition, then, self.steps(beside["else"]) if "else" in beside else ())

    def _repeat(self, key: Scalar, value: Node, beside: dict[str, Node]) -> Repeat:
        is_forever = isinstance(value, Scalar) and identifier(value.text) == "forever"
        if isinstance(value, Table):
            under = values.read_keys(value, _OWN_KEYS["repeat"], self._problems)
        elif is_forever or is_blank(value):
            under = {}
        else:
            under = {"do" if isinstance(value, Sequence) else "times": value}
        keys = binding.merged(under, beside)
        if "do" not in keys:
            raise Mistake("`repeat` needs `do:` under it, in line with it")
        if len(keys) == 1 and not is_forever:
            raise Mistake("`repeat` needs a number, `while`, `until`, or the word `forever`")
        times = self._times(keys["times"]) if "times" in keys else None
        self.canonical += [sorted(keys), times and times.canonical]
        until = self._condition(keys["until"]) if "until" in keys else None
        while_ = self._condition(keys["while"], sets_it=True) if "while" in keys else None
        with self._within(it=while_.finds if while_ else self._context.it):
            steps = self.steps(keys["do"])
        arguments, text = ({"times": times.value}, f" {times.text}") if times else ({}, "")
        return Repeat(self._heading(key, arguments, f"repeat{text}"), while_, until, steps)

    def _times(self, node: Node) -> Argument:
        times = read_argument(node, _TIMES, self._context)
        if times.is_fixed and times.fixed < 0:
            raise values.unexpected(node, "0 times or more")
        return times

    def _condition(self, node: Node, *, sets_it: bool = False) -> Expression:
        condition = read_expression(node, self._context, condition=True, sets_it=sets_it)
        self.canonical.append(condition.canonical)
        return condition

    def _reach(self, depth: int) -> None:
        if depth > MAX_NESTING:
            raise Mistake(f"steps and routines are nested deeper than the limit of {MAX_NESTING}")
        self.deepest = max(self.deepest, depth)

    @contextmanager
    def _within(self, **changes: Any) -> Iterator[None]:
        outer, self._context = self._context, replace(self._context, **changes)
        try:
            yield
        finally:
            self._context = outer


def _at_least_one(node: Node) -> tuple[Node, ...]:
    if items := values.read_list(node):
        return items
    raise Mistake("expected at least one step, found nothing", node.line)


def _in_any_case(arguments: object) -> str:
    return repr(arguments).casefold()
