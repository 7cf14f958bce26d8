"""Checks the types in an expression's tree and turns it into closures over a `Scope`."""

import ast
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from uoplugin.game.geometry import Place
from uoplugin.game.items import ItemKind
from uoplugin.rules import calls, comparisons, kinds, registry, serials, term
from uoplugin.rules.context import Context
from uoplugin.rules.kinds import Kind, a
from uoplugin.rules.nodes import Scalar
from uoplugin.rules.problems import Consequence, Mistake, Unknown, nearest_word, quote, sentence
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.term import Run, Term
from uoplugin.rules.terms import Condition, Seconds
from uoplugin.rules.variables import Timer
from uoplugin.rules.vocabulary import character, groups, news
from uoplugin.text import words
from uoplugin.world.things import Player, Thing

_ARITHMETIC: dict[type[ast.AST], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.UAdd: operator.add,
    ast.Sub: operator.sub,
    ast.USub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_NO_IT = "nothing has set `it`: that takes a search, such as `nearest`, in `when`, `if` or `while`"
_NO_IT_IN_ROUTINE = "a routine does not see its caller's `it`; pass that as an argument"
_HEALTH = ("hits", "hits_max", "hits_percent", "poisoned")
_CHANGED_BY_A_STEP = ("x", "y", "z", "direction", "distance", "in_sight")
_KNOWN_OF_A_VOICE = ("name", "serial", "in_view", "friend")


class Compiler:
    """Compiles one expression, and notes what it uses on the way."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.it = context.it
        self.searches = 0
        self.listens_for: tuple[Term, ...] = ()
        """The phrases whose being heard can make the expression true."""
        self.uses_idle = False
        self.in_where = False

    def value(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=bool() | str() as value):
                self.context.uses.mentions.add(value)
                return term.constant(type(value), value, node)
            case ast.Constant(value=int() | float() as value):
                return term.constant(float, float(value), node)
            case ast.Name():
                return self._name(node)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Call():
                return calls.compile_call(self, node)
            case ast.Compare():
                return comparisons.compile_comparison(self, node)
            case ast.BoolOp():
                return self._all(node) if isinstance(node.op, ast.And) else self._any(node)
            case ast.UnaryOp(op=ast.Not()):
                return self.negated(node.operand, node)
            case ast.UnaryOp():
                return self._arithmetic(node, ast.Constant(0), node.op, node.operand)
            case ast.BinOp():
                return self._arithmetic(node, node.left, node.op, node.right)
            case ast.Tuple():
                raise Mistake("stray comma: numbers have none, and conditions are joined by `and`")
        raise Mistake(f"{quote(ast.unparse(node))} cannot be used here")

    def condition(self, node: ast.expr) -> Term:
        compiled = self.value(node)
        if (
            compiled.kind is str
            or compiled.kind in kinds.BY_NAME
            or type(compiled.constant) is float
        ):
            found = f"{quote(compiled.source)} is {a(compiled.kind)}"
            raise Mistake(f"{found}, not a condition; compare it with something")
        if compiled.kind is float:
            return Term(bool, term.all_of([compiled.run]), node, compiled.parts)
        return compiled

    def argument(self, node: ast.expr, *wanted: Kind) -> Term:
        """A value of one of the wanted kinds. A name out of a table may be bare or quoted."""
        if isinstance(node, ast.List | ast.Tuple) and (listed := self._listed(node, wanted)):
            return listed
        written = self._written_name(node)
        named = [kind for kind in wanted if kind in kinds.BY_NAME]
        if named and isinstance(node, ast.Name) and self._is_shadow(node.id, named[0], wanted):
            written = node.id
        if named and written is not None:
            try:
                value = kinds.BY_NAME[named[0]](Scalar(0, written))
            except Unknown as unknown:
                raise _not_in_table(unknown, wanted) from None
            self.context.uses.mentions.add(value)
            return term.constant(named[0], value, node)
        serial = node.value if isinstance(node, ast.Constant) else None
        if type(serial) is int and any(map(kinds.is_thing, wanted)):
            return Term(Thing, serials.finder(serial, wanted), node)
        if str in wanted and written and isinstance(node, ast.Name):
            raise Mistake(f"unknown name {quote(written)}; if it is text, put it in quotes")
        compiled = self.value(node)
        if not kinds.fits_any(compiled.kind, wanted):
            raise mismatch(compiled, wanted)
        return compiled

    def phrase(self, node: ast.expr, *wanted: Kind) -> Term:
        """An argument that is looked for by its words, if it is text."""
        part = self.argument(node, *wanted)
        if type(part.constant) is str and not words(part.constant).strip():
            raise Mistake(f"{quote(part.source)} has no words to look for")
        return part

    def _is_shadow(self, name: str, table: Kind, wanted: tuple[Kind, ...]) -> bool:
        """Whether a name of the stack's hides the word that is meant, as in `count(gold)`."""
        kind = self.context.kind_of(name)
        if kind is None or kinds.fits_any(kind, wanted):
            return False
        try:
            kinds.BY_NAME[table](Scalar(0, name))
        except Mistake:
            return False
        return True

    def _listed(self, node: ast.List | ast.Tuple, wanted: tuple[Kind, ...]) -> Term | None:
        """`[x, y]`, `[shovel, pickaxe]` or `[me, party, pets]`."""
        if ItemKind in wanted and node.elts and self.is_name_from_table(node.elts[0]):
            runs = [self.argument(each, ItemKind).run for each in node.elts]
            merged = lru_cache(maxsize=1)(lambda *listed: kinds.any_of(list(listed)))
            return Term(ItemKind, lambda scope: merged(*[run(scope) for run in runs]), node)
        if Place in wanted and len(node.elts) in (2, 3):
            x, y, *_ = (self.argument(each, float).run for each in node.elts)
            return Term(Place, lambda scope: Place(round(x(scope)), round(y(scope))), node)
        if not (node.elts and any(map(kinds.is_group, wanted))):
            return None
        parts = [self.argument(each, list[Thing], Thing) for each in node.elts]
        member = kinds.common(kinds.member_of(part.kind) for part in parts)
        return Term(kinds.group_of(member), term.union([part.run for part in parts]), node)

    def negated(self, operand: ast.expr, node: ast.expr) -> Term:
        before = self.it, self.listens_for
        inner = self.condition(operand)
        self.it, self.listens_for = before
        return Term(bool, term.negation(inner.run), node, (inner,))

    def is_name_from_table(self, node: ast.expr) -> bool:
        return self._written_name(node) is not None

    def _written_name(self, node: ast.expr) -> str | None:
        match node:
            case ast.Constant(value=str(text)):
                return text
            case ast.Constant(value=int(number)) if not isinstance(number, bool):
                return hex(number)
            case ast.Name(id=name) if not self.context.knows(name):
                return name
        return None

    def _name(self, node: ast.Name) -> Term:
        name = node.id
        if name in self.context.refused:
            reason = self.context.refused[name]
            raise Consequence(name) if reason is None else Mistake(f"{quote(name)} {reason}")
        if name == "it":
            if self.it is None:
                raise Mistake(_NO_IT_IN_ROUTINE if self.context.in_routine else _NO_IT)
            return Term(self.it, operator.attrgetter("it"), node)
        if self.context.declares(name):
            return self._declared(node)
        if name in registry.FUNCTIONS:
            raise Mistake(f"`{name}` is a function: `{registry.usage(registry.FUNCTIONS[name])}`")
        if name not in registry.NAMES:
            raise self._unknown_name(name)
        word = registry.NAMES[name]
        self.uses_idle |= word.run is character.idle
        self.context.uses.reply |= word.run is news.reply
        self.context.uses.mentions.add(word.run)
        if not word.searches:
            return Term(word.kind, word.run, node)
        self.searches, self.it = self.searches + 1, word.kind
        return Term(word.kind, term.search(word.run), node)

    def _declared(self, node: ast.Name) -> Term:
        if kind := self.context.names.get(node.id):
            value = _let_value(node.id)
            if kind is Condition:
                self.context.uses.conditions += 2 if self.in_where else 1
                return Term(bool, lambda scope: value(scope)(), node)
            return Term(kind, value, node)
        variable = self.context.variables[node.id]
        if isinstance(variable, Timer):
            raise Mistake(f"`{node.id}` is a timer; ask `expired({node.id})`")
        self.context.uses.reads.add(variable)
        return Term(variable.kind, variable.read, node)

    def _unknown_name(self, name: str) -> Mistake:
        if name in registry.attributes(Player):
            owner = "it" if self.in_where else "me"
            return Mistake(f"unknown name `{name}`; did you mean `{owner}.{name}`?")
        context = self.context
        return Unknown("name", name, ["it", *registry.NAMES, *context.names, *context.variables])

    def _attribute(self, node: ast.Attribute) -> Term:
        owner, name = self.value(node.value), node.attr
        if not kinds.is_thing(owner.kind):
            raise Mistake(f"{quote(owner.source)} is {a(owner.kind)}, which has no {quote(name)}")
        word = registry.computed_attributes(owner.kind).get(name)
        kind = word.kind if word else registry.stored_attributes(owner.kind).get(name)
        if kind is None:
            if name in registry.attributes(Player):
                raise Mistake(f"{quote(owner.source)} is {a(owner.kind)}, which has no `{name}`")
            raise Unknown("attribute", name, registry.attributes(owner.kind))
        if owner.run is character.me and not word:
            return Term(kind, operator.attrgetter(f"world.me.{name}"), node)
        thing = term.present(owner, by_name=name in _KNOWN_OF_A_VOICE)
        if name in _HEALTH:
            thing = _with_health_known(thing)
        elif name in _CHANGED_BY_A_STEP:
            thing = _minding_steps(thing)
        if word:
            compute = word.run
            return Term(kind, lambda scope: compute(scope, thing(scope)), node)
        return Term(kind, lambda scope: getattr(thing(scope), name), node)

    def _all(self, node: ast.BoolOp) -> Term:
        parts = tuple(self.condition(value) for value in node.values)
        return Term(bool, term.all_of([part.run for part in parts]), node, parts)

    def _any(self, node: ast.BoolOp) -> Term:
        before, found, parts, runs = self.it, [], [], []
        for value in node.values:
            self.it, searches = before, self.searches
            part = self.condition(value)
            parts.append(part)
            runs.append(term.tentative(part.run) if self.searches > searches else part.run)
            found += [self.it] if self.it else []
        self.it = kinds.common(found) if found else None
        first = term.first_of(runs)
        if all(kinds.is_thing(part.kind) for part in parts):
            return Term(kinds.common(part.kind for part in parts), first, node, tuple(parts))
        return Term(bool, lambda scope: first(scope) is not None, node, tuple(parts))

    def _arithmetic(self, node: ast.expr, left: ast.expr, sign: ast.AST, right: ast.expr) -> Term:
        parts = self.argument(left, float), self.argument(right, float)
        run = term.calculate(_ARITHMETIC[type(sign)], parts[0].run, parts[1].run)
        return Term(float, run, node, parts)


def mismatch(found: Term, wanted: tuple[Kind, ...]) -> Mistake:
    advice = ""
    if kinds.is_group(found.kind):
        function = "nearest" if any(map(kinds.is_thing, wanted)) else "count"
        advice = f"; try `{function}({found.source})`"
    elif found.kind is bool and wanted == (Seconds,):
        advice = "; a condition goes under `until`"
    return Mistake(f"expected {a(*wanted)}, but {quote(found.source)} is {a(found.kind)}{advice}")


def _not_in_table(unknown: Unknown, wanted: tuple[Kind, ...]) -> Mistake:
    groups = [name for name, word in registry.NAMES.items() if kinds.fits_any(word.kind, wanted)]
    if not (groups and ItemKind in wanted):
        return unknown.among(groups)
    unknown = unknown.among(groups, "group or item")
    if nearest_word(unknown.word, unknown.options, likeness=0.75):
        return unknown
    advice = 'Creatures go by name: `nearest(hostiles, named="orc")`, `except="orc"`'
    return Mistake(f"{sentence(str(unknown))} {advice}")


def _with_health_known(find: Run) -> Run:
    def run(scope: Scope) -> Any:
        if not groups.may_check_health(scope, mobile := find(scope)):
            raise Unavailable("the shard does not allow checking other people's health")
        return mobile

    return run


def _minding_steps(find: Run) -> Run:
    def run(scope: Scope) -> Any:
        scope.mind_steps()
        return find(scope)

    return run


def _let_value(name: str) -> Run:
    def run(scope: Scope) -> Any:
        if name not in scope.names:
            raise Unavailable(f"{name} has no value yet")
        return scope.names[name]

    return run
