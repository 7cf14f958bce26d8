"""Reads a stack's routines, each once, when it is first called for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from uoplugin.rules import declarations, values
from uoplugin.rules.context import Context
from uoplugin.rules.kinds import Kind
from uoplugin.rules.nodes import Node, Table
from uoplugin.rules.problems import Consequence, Mistake, Problems, quote
from uoplugin.rules.signature import STEP_KEYWORDS, Parameter
from uoplugin.rules.stack import Routine, digest
from uoplugin.rules.steps import BESIDE_STEPS, StepReader
from uoplugin.rules.term import Run
from uoplugin.rules.verb import Verb

MAX_ROUTINES = 500
_KEYS = ("description", "takes", "do")


@dataclass(frozen=True, slots=True)
class Source:
    """A declaration that has yet to be read."""

    node: Node
    line: int
    problems: Problems
    file: str = ""
    """If it is not the stack's own."""


class Routines:
    def __init__(
        self,
        sources: dict[str, Source],
        verbs: Mapping[str, Verb],
        context: Callable[[str], Context],
        is_declared_in: Callable[[str, str], bool],
        known: Mapping[str, Routine],
    ) -> None:
        """The two functions take a `Source.file`."""
        self._sources: dict[str, Source] = {}
        self._verbs = verbs
        self._context = context
        self._is_declared_in = is_declared_in
        self._read: dict[str, Routine | None] = {n: known[n] for n in known if n not in sources}
        self._reading: list[str] = []
        for name, source in sources.items():
            with source.problems.at(source.line):
                self._check_name(name)
                self._sources[name] = source

    def answers_to(self, name: str, file: str) -> bool:
        """Whether a step of this name, in this file, calls a routine."""
        is_routine = name in self._sources or name in self._read
        return is_routine and (name not in self._verbs or self._is_declared_in(file, name))

    def __iter__(self) -> Iterator[str]:
        return iter({**self._sources, **self._read})

    def get(self, name: str, depth: int) -> Routine:
        """For a step that is nested so deep."""
        if name in self._reading:
            circle = " > ".join([*self._reading[self._reading.index(name) :], name])
            cure = "it hides the verb, so rename it" if name in self._verbs else "use `repeat`"
            raise Mistake(f"a routine may not call itself ({circle}); {cure}")
        if name not in self._read:
            self._load(name, depth)
        if routine := self._read[name]:
            return routine
        raise Consequence(name)

    def read_the_rest(self) -> dict[str, Routine]:
        """Gives all that have no problem."""
        for name in self._sources:
            if name not in self._read:
                self._load(name, 0)
        return {name: routine for name in self._sources if (routine := self._read[name])}

    def _check_name(self, name: str) -> None:
        if len(self._sources) == MAX_ROUTINES:
            raise Mistake(f"there are more routines than the limit of {MAX_ROUTINES}")
        if not name.isidentifier():
            raise Mistake(f"{quote(name)} is not a name: use letters, digits and spaces")
        if name in STEP_KEYWORDS or name in BESIDE_STEPS:
            raise Mistake(f"{quote(name)} is a step already; give the routine another name")

    def _load(self, name: str, depth: int) -> None:
        source, routine = self._sources[name], None
        before = source.problems.count
        self._reading.append(name)
        with source.problems.at(source.line):
            routine = self._routine(name, source, depth)
        self._reading.pop()
        self._read[name] = routine if source.problems.count == before else None

    def _routine(self, name: str, source: Source, depth: int) -> Routine:
        node, problems, context = source.node, source.problems, self._context(source.file)
        parameters: list[Parameter] = []
        defaults: dict[str, Run] = {}
        meaning: list[object] = [name]
        description = ""
        if isinstance(node, Table) and _has_heading(node):
            keys = values.read_keys(node, _KEYS, problems)
            if "description" in keys:
                description = " ".join(values.read_text(keys["description"]).split())
            kinds: dict[str, Kind] = {}
            refused: dict[str, str | None] = {}
            takes = keys.get("takes", Table(node.line, {}))
            for own, declared in declarations.named_entries(takes, "who: mobile", problems):
                refused[own] = None
                with problems.at(declared.line):
                    type_, default = declarations.read_declaration(own, declared, context)
                    parameters.append(type_.parameter(own, required=default is None))
                    defaults |= {own: default.value} if default else {}
                    meaning.append((own, repr(type_.accepts), default and default.canonical))
                    kinds[own] = type_.kind
                    del refused[own]
            context.names |= kinds
            context.refused |= refused
            node = values.require(node, keys, "do", "this routine")
        context.in_routine = True
        reader = StepReader(self._verbs, self, context, problems, depth, name, source.file)
        steps = reader.steps(node)
        return Routine(
            name,
            description,
            tuple(parameters),
            defaults,
            steps,
            context.uses,
            reader.size,
            reader.deepest - depth,
            digest(meaning, reader.canonical),
        )


def _has_heading(routine: Table) -> bool:
    """If not, it is a single step. `repeat` has a `do` of its own."""
    return not {"takes", "description"}.isdisjoint(routine.entries) or (
        "do" in routine.entries and "repeat" not in routine.entries
    )
