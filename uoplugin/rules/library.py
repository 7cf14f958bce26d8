"""What a stack declares for its instincts, in its own file and in those that it includes."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from uoplugin.errors import UserError
from uoplugin.rules import declarations, registry, values
from uoplugin.rules.context import Context
from uoplugin.rules.document import MAX_BYTES, read_document, read_top_keys
from uoplugin.rules.nodes import Node, Table
from uoplugin.rules.problems import Mistake, Problems, quote
from uoplugin.rules.routines import Routines, Source
from uoplugin.rules.scripts import is_script
from uoplugin.rules.stack import Stack
from uoplugin.rules.variables import Timer, Variable
from uoplugin.rules.verb import Finder as Finder
from uoplugin.rules.verb import Verb
from uoplugin.rules.verb import find_nothing as find_nothing

DECLARING_KEYS = ("include", "friends", "variables", "timers", "routines")
KEYS = ("name", "version", "description", *DECLARING_KEYS)
MAX_FILES = 16
MAX_SCRIPTS = 100

_Name = tuple[str, str]
"""The key that it is declared under, and the name."""


@dataclass(frozen=True, slots=True)
class _Declared:
    key: str
    source: Source


class Library:
    """All the files share one set of names. The stack's own replace those that it includes.

    A name hides a verb or a built-in word only in the file that declares it, and in those that
    include that file. So a new verb breaks no stack, and a stack cannot redefine a shared file's.
    """

    def __init__(
        self,
        keys: dict[str, Node],
        verbs: Mapping[str, Verb],
        find: Finder,
        problems: Problems,
        base: Stack | None = None,
    ) -> None:
        """What `base` declares is known too, unless the keys replace it."""
        self.friends: frozenset[int | str] = frozenset()
        self.included: dict[str, bytes] = {}
        """The contents of each file, by its name."""
        self.scripts: dict[str, bytes] = {}
        """Likewise, of those that the steps have named so far."""
        self._find, self._has_folder = cache(find), find is not find_nothing
        self._known = (
            {file.casefold(): (file, base.included[file]) for file in base.included} if base else {}
        )
        self._own = problems
        self._values: dict[str, _Declared] = {}
        self._routines: dict[str, _Declared] = {}
        self.variables: dict[str, Variable | Timer] = dict(base.variables) if base else {}
        self._broken: list[str] = []
        self._names_in: dict[str, set[_Name]] = defaultdict(set)
        """For each file, what it declares itself or includes."""
        self._collect(keys, problems, (problems.file,))
        for name, declared in self._values.items():
            self._read_value(name, declared)
        sources = {name: declared.source for name, declared in self._routines.items()}
        known = base.routines if base else {}
        self.routines = Routines(sources, verbs, self.context, self._has_routine, known)

    def context(self, file: str = "") -> Context:
        """A fresh one, for an instinct or a routine. The stack's own `file` is empty."""
        variables = self.variables
        if file:
            own = {name for key, name in self._names_in[file] if key != "routines"}
            others = registry.NAMES.keys() - own
            variables = {name: each for name, each in variables.items() if name not in others}
        refused: dict[str, str | None] = dict.fromkeys(self._broken)
        return Context(variables=variables, refused=refused, find_script=self._find_script)

    def _has_routine(self, file: str, name: str) -> bool:
        return not file or ("routines", name) in self._names_in[file]

    def _find_script(self, name: str) -> tuple[str, bytes]:
        if len(self.scripts) > MAX_SCRIPTS:
            raise Mistake(f"more scripts are named than the limit of {MAX_SCRIPTS}")
        if not self._has_folder and name.casefold() not in self._known:
            cause = "only a script that the stack itself runs can be named here"
            raise Mistake(f"cannot play {quote(name)}: {cause}")
        try:
            file, source = self._known.get(name.casefold()) or self._find(name)
        except UserError as error:
            raise Mistake(str(error)) from error
        self.scripts[file] = source
        return file, source

    def _collect(self, keys: dict[str, Node], problems: Problems, chain: tuple[str, ...]) -> None:
        for node in values.read_words(keys["include"]) if "include" in keys else ():
            with problems.at(node.line):
                included = self._include(values.read_word(node, "the name of a file"), chain)
                self._names_in[problems.file] |= self._names_in[included]
        if "friends" in keys:
            with problems.at(keys["friends"].line):
                self.friends |= declarations.read_friends(keys["friends"])
        for key, example in (("variables", "kills: 0"), ("timers", "rebuff: 2m")):
            if key in keys:
                for name, node in declarations.named_entries(keys[key], example, problems):
                    self._declare(self._values, name, key, Source(node, node.line, problems))
        routines = keys.get("routines")
        if isinstance(routines, Table):
            for name, entry in routines.entries.items():
                file = "" if problems is self._own else problems.file
                source = Source(entry.value, entry.key.line, problems, file)
                self._declare(self._routines, name, "routines", source)
        elif routines:
            wanted = "names, each with its steps, such as `rest: [wait: 1s]`"
            problems.add(routines.line, str(values.unexpected(routines, wanted)))

    def _include(self, name: str, chain: tuple[str, ...]) -> str:
        """Gives the file's name."""
        if is_script(name):
            raise Mistake(f"a script is not included; make it a step, {quote(f'- razor: {name}')}")
        try:
            file, source = self._find(name)
        except UserError as error:
            raise Mistake(str(error)) from error
        if file in chain:
            raise Mistake(f"the files include each other: {' > '.join((*chain, file))}")
        if file in self.included:
            return file
        if len(self.included) == MAX_FILES:
            raise Mistake(f"more files are included than the limit of {MAX_FILES}")
        self.included[file] = source
        if sum(map(len, self.included.values())) > MAX_BYTES:
            raise Mistake(f"the included files come to over the limit of {MAX_BYTES // 1024} KB")
        problems = self._own.of(file)
        root = read_document(source, problems).root
        if isinstance(root, Table) and "instincts" in root.entries:
            raise Mistake(f"{file} is a stack; only a file without `instincts` can be included")
        with problems.at(1):
            keys = read_top_keys(root, KEYS, "`routines:`", problems)
            self._collect(keys, problems, (*chain, file))
            return file
        raise problems.error()

    def _declare(self, table: dict[str, _Declared], name: str, key: str, source: Source) -> None:
        earlier = table[name].source if name in table else None
        if earlier and (source.problems is not self._own or earlier.problems is self._own):
            place = f"{earlier.problems.file}:{earlier.line}"
            source.problems.add(source.line, f"{quote(name)} is already declared at {place}")
        table[name] = _Declared(key, source)
        self._names_in[source.problems.file].add((key, name))

    def _read_value(self, name: str, declared: _Declared) -> None:
        read = declarations.read_timer if declared.key == "timers" else declarations.read_variable
        with declared.source.problems.at(declared.source.line):
            self.variables[name] = read(name, declared.source.node)
        if name not in self.variables:
            self._broken.append(name)
