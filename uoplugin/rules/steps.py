"""Reads the steps of an instinct and checks them against the verbs."""

from collections.abc import Mapping
from dataclasses import replace

from uoplugin.game.geometry import Place, Spot
from uoplugin.rules import kinds, values
from uoplugin.rules.arguments import Argument, read_argument
from uoplugin.rules.compiler import Context
from uoplugin.rules.nodes import Node, Scalar, Table, identifier, is_blank, is_null
from uoplugin.rules.problems import Mistake, Problems, Unknown, quote
from uoplugin.rules.signature import STEP_KEYWORDS, Parameter, parameters
from uoplugin.rules.stack import Call, First, Step, Try
from uoplugin.rules.terms import Channel, Permission
from uoplugin.rules.verb import Verb
from uoplugin.rules.yaml_errors import QUOTE_IT


class StepReader:
    """Reads one instinct's steps."""

    def __init__(self, verbs: Mapping[str, Verb], context: Context, problems: Problems) -> None:
        self._verbs = verbs
        self._context = context
        self._problems = problems
        self.canonical: list[object] = []
        """What has been read, in a form that does not depend on how it was written."""

    def steps(self, node: Node) -> tuple[Step, ...]:
        steps = []
        self.canonical.append("(")
        for item in _at_least_one(node):
            with self._problems.at(item.line):
                steps.append(self._step(item))
        self.canonical.append(")")
        return tuple(steps)

    def _step(self, node: Node) -> Step:
        if isinstance(node, Scalar) and node.text:
            return self._call(self._bare_verb(node), Scalar(node.line, ""), {}, node.line)
        if not isinstance(node, Table) or not node.entries:
            raise values.unexpected(node, "a step such as `wait: 1s`")
        name = self._leading_key(node)
        entry = node.entries[name]
        others = {key: other for key, other in node.entries.items() if key != name}
        own = [] if name in STEP_KEYWORDS else [p.name for p in parameters(self._verbs[name])]
        for key, other in others.items():
            if key not in own and (key in self._verbs or key in STEP_KEYWORDS):
                raise Mistake(f"`{key}` is another step, so it needs its own `-`", other.key.line)
        beside = values.read_keys(replace(node, entries=others), own, self._problems)
        if name not in STEP_KEYWORDS:
            return self._call(self._verbs[name], entry.value, beside, entry.key.line)
        self.canonical.append(name)
        if name == "try":
            return Try(self.steps(entry.value))
        alternatives = tuple(self.steps(each) for each in _at_least_one(entry.value))
        self.canonical.append("end")
        return First(alternatives)

    def _bare_verb(self, node: Scalar) -> Verb:
        if verb := self._verbs.get(identifier(node.text)):
            return verb
        first, _, rest = node.text.replace(":", " ", 1).partition(" ")
        if rest.strip() and identifier(first) in self._verbs:
            raise Mistake(f"write {quote(f'{first}: {rest.strip()}')}, with a colon and a space")
        raise Unknown("verb", node.text, self._verbs)

    def _leading_key(self, step: Table) -> str:
        """The key that is the verb. Its arguments may stand beside it, in any order."""
        known = [key for key in step.entries if key in self._verbs or key in STEP_KEYWORDS]
        for key in known:
            own = {p.name for p in parameters(self._verbs[key])} if key in self._verbs else set()
            if own.issuperset(set(step.entries) - {key}):
                return key
        if known:
            return known[0]
        first = next(iter(step.entries.values())).key
        raise Unknown("verb", first.text, [*self._verbs, *STEP_KEYWORDS], first.line)

    def _call(self, verb: Verb, value: Node, beside: dict[str, Node], line: int) -> Call:
        declared = parameters(verb)
        given = self._given(verb, value)
        if twice := given.keys() & beside.keys():
            raise Mistake(f"`{min(twice)}` is given twice", beside[min(twice)].line)
        given |= beside
        arguments: dict[str, Argument] = {}
        for parameter in declared:
            node = given.get(parameter.name)
            if node is not None:
                with self._problems.at(node.line):
                    arguments[parameter.name] = read_argument(node, parameter, self._context)
            elif parameter.required and not _has_unknown_keys(value, given):
                raise Mistake(f"`{verb.name}` needs `{parameter.name}`{_lost(value)}", line)
        speaks = Channel.VOICE in verb.needs or verb.permission is Permission.SPEECH
        words = [verb.name]
        for name, argument in arguments.items():
            label = [] if name == declared[0].name else [name.replace("_", " ")]
            words += [*label, argument.text]
        said = repr([verb.name, {name: each.canonical for name, each in arguments.items()}])
        self.canonical.append(said if speaks else said.casefold())
        passed = {p.python_name: arguments[p.name].value for p in declared if p.name in arguments}
        return Call(verb, passed, line, " ".join(words))

    def _given(self, verb: Verb, value: Node) -> dict[str, Node]:
        """The arguments under the verb's key, by name."""
        declared = parameters(verb)
        if is_blank(value):
            return {}
        if isinstance(value, Table) and not (declared and _is_shorthand(value, declared)):
            return values.read_keys(value, [each.name for each in declared], self._problems)
        if declared:
            return {declared[0].name: value}
        if is_null(value):
            return {}
        raise Mistake(f"`{verb.name}` takes no argument; write just `- {verb.name}`", value.line)


def _at_least_one(node: Node) -> tuple[Node, ...]:
    if items := values.read_list(node):
        return items
    raise Mistake("expected at least one step, found nothing", node.line)


def _is_shorthand(table: Table, declared: tuple[Parameter, ...]) -> bool:
    """Whether these keys are the first argument itself: a place, a table, or misread text."""
    if not table.entries or any(each.name in table.entries for each in declared):
        return False
    if str in declared[0].kinds:
        return table.braces and all(is_blank(entry.value) for entry in table.entries.values())
    is_place = "x" in table.entries and not {Place, Spot}.isdisjoint(declared[0].kinds)
    return is_place or any(map(kinds.is_table, declared[0].kinds))


def _has_unknown_keys(value: Node, given: dict[str, Node]) -> bool:
    """If so they are reported already, and are most likely the missing ones misspelt."""
    return isinstance(value, Table) and not value.entries.keys() <= given.keys()


def _lost(value: Node) -> str:
    if isinstance(value, Scalar) and value.comment:
        return f": YAML drops {quote(value.comment)} as a comment; {QUOTE_IT}"
    return ""
