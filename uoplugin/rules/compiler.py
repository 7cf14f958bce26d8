"""Checks the types in an expression's tree and turns it into closures over a `Scope`."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from uoplugin.rules import calls, comparisons, kinds, registry, term, vocabulary
from uoplugin.rules.kinds import Kind, a
from uoplugin.rules.nodes import Scalar
from uoplugin.rules.problems import Consequence, Mistake, Unknown, quote
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.term import Run, Term
from uoplugin.world.things import Player, Thing

_ARITHMETIC: dict[type[ast.AST], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.UAdd: operator.add,
    ast.Sub: operator.sub,
    ast.USub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_KNOWN_OF_A_VOICE = ("name", "serial", "in_view")


@dataclass(slots=True)
class Context:
    """The names that an instinct has given a meaning so far."""

    it: type[Thing] | None = None
    names: dict[str, Kind] = field(default_factory=dict)
    refused: dict[str, str | None] = field(default_factory=dict)
    """Names that cannot be used here, with the reason; None if that is already reported."""

    def knows(self, name: str) -> bool:
        return name == "it" or name in self.names or name in self.refused or name in registry.NAMES


class Compiler:
    """Compiles one expression, and notes what it uses on the way."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.it = context.it
        self.searches = 0
        self.listens_for: tuple[Term, ...] = ()
        """The phrases whose being heard can make the expression true."""
        self.uses_idle = False

    def value(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=bool() | str() as value):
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
        written = self._written_name(node)
        named = [kind for kind in wanted if kind in kinds.BY_NAME]
        if named and written is not None:
            try:
                return term.constant(named[0], kinds.BY_NAME[named[0]](Scalar(0, written)), node)
            except Unknown as unknown:
                groups = [n for n, w in registry.NAMES.items() if kinds.fits_any(w.kind, wanted)]
                raise unknown.among(groups, "group or item") if groups else unknown from None
        if str in wanted and written and isinstance(node, ast.Name):
            raise Mistake(f"unknown name {quote(written)}; if it is text, put it in quotes")
        compiled = self.value(node)
        if not kinds.fits_any(compiled.kind, wanted):
            raise mismatch(compiled, wanted)
        return compiled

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
                raise Mistake("nothing has set `it`: that takes a `nearest` or `heard` in `when`")
            return Term(self.it, operator.attrgetter("it"), node)
        if name in self.context.names:
            return Term(self.context.names[name], _let_value(name), node)
        if name in registry.FUNCTIONS:
            raise Mistake(f"`{name}` is a function: `{registry.usage(registry.FUNCTIONS[name])}`")
        if name not in registry.NAMES:
            raise self._unknown_name(name)
        word = registry.NAMES[name]
        self.uses_idle |= word.run is vocabulary.idle
        return Term(word.kind, word.run, node)

    def _unknown_name(self, name: str) -> Mistake:
        if name in registry.attributes(Player):
            return Mistake(f"unknown name `{name}`; did you mean `me.{name}`?")
        return Unknown("name", name, ["it", *registry.NAMES, *self.context.names])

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
        if owner.run is vocabulary.me and not word:
            return Term(kind, operator.attrgetter(f"world.me.{name}"), node)
        thing = term.present(owner, by_name=name in _KNOWN_OF_A_VOICE)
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
    return Mistake(f"expected {a(*wanted)}, but {quote(found.source)} is {a(found.kind)}{advice}")


def _let_value(name: str) -> Run:
    def run(scope: Scope) -> Any:
        if name not in scope.names:
            raise Unavailable(f"{name} has no value yet")
        return scope.names[name]

    return run
