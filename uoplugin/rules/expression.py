"""A checked expression, which can be evaluated often and can say why it came out as it did."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from uoplugin.rules import explaining, hearing, syntax, term, values
from uoplugin.rules.compiler import Compiler
from uoplugin.rules.context import Context
from uoplugin.rules.nodes import Node
from uoplugin.rules.problems import Mistake
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.term import Run
from uoplugin.rules.terms import Condition, Search
from uoplugin.world.things import Line, Thing

MOST_LINES_WEIGHED = 8


class Expression:
    def __init__(
        self, source: str, context: Context, *, condition: bool = False, sets_it: bool = False
    ) -> None:
        """Raises `Mistake`. Only with `sets_it` does what its searches find outlast it."""
        self.source = " ".join(source.split())
        self._parsed = syntax.parse(self.source)  # held, for the next save to find
        tree, self.canonical = self._parsed.tree, self._parsed.canonical
        compiler = Compiler(context)
        self.term = compiler.condition(tree) if condition else compiler.value(tree)
        self.uses_idle = compiler.uses_idle
        context.uses.idle |= self.uses_idle
        self.finds = compiler.it
        """The kind of thing that `it` can be afterwards."""
        phrases = [each.constant for each in compiler.listens_for]
        self._sieve = hearing.sieve_for(phrases) if phrases else None
        run = self.term.run
        if compiler.searches:
            run = term.tentative(run) if sets_it else term.keeping_it(term.tentative(run))
        self.evaluate: Run = _for_each_line(run, self._sieve) if self._sieve else run
        """Its value in a scope. Raises `Unavailable`."""

    def __repr__(self) -> str:
        return f"Expression({self.source!r})"

    def holds(self, scope: Scope) -> bool:
        """What is unknown does not hold."""
        try:
            return bool(self.evaluate(scope))
        except Unavailable:
            return False

    def in_step(self, scope: Scope) -> Any:
        """Its value among the steps, where it hears each line of the pass once."""
        start, scope.heard_line = scope.heard_after, None
        scope.heard_after = scope.read_up_to.get(self, start)
        try:
            return self.evaluate(scope)
        finally:
            scope.heard_after, line = start, scope.heard_line
            scope.read_up_to[self] = line.number if line else scope.world.last_line

    def as_condition(self, scope: Scope) -> Condition:
        """It keeps the `it` and the names that the scope has now, and the line that it hears."""
        own, has_heard = (scope.it, scope.names), False

        def holds() -> bool:
            nonlocal has_heard
            others = scope.it, scope.names
            scope.it, scope.names = own
            try:
                if has_heard or not self.in_step(scope):
                    return has_heard
                has_heard = scope.heard_line is not None
                return True
            except Unavailable:
                return False
            finally:
                scope.it, scope.names = others

        return holds

    def as_search(self, scope: Scope) -> Search:
        it, names = scope.it, scope.names

        def search() -> Thing | None:
            with suppress(Unavailable):
                found: Thing | None = self.evaluate(scope.but(it=it, names=names))
                return None if isinstance(found, hearing.Voice) else found
            return None

        return search

    def explain(self, scope: Scope) -> str:
        """The clause that decides it, and the values seen there. The scope is left alone."""
        _, reason = explaining.explain(self.term, scope.but())
        for line in self._sieve(scope) if self._sieve else ():
            trial = scope.but(listening_to=line, heard_line=None)
            holds, attempt = explaining.explain(self.term, trial)
            if holds:
                return attempt
            if trial.heard_line:
                reason = attempt
        return reason

    def closeness(self, scope: Scope) -> float:
        """How near it is to holding, from 0 to 1. It writes in the scope."""
        if not (self._sieve and (lines := self._sieve(scope))):
            return explaining.closeness(self.term, scope)
        trials = (scope.but(listening_to=line) for line in lines[-MOST_LINES_WEIGHED:])
        return max(explaining.closeness(self.term, each) for each in trials)


def read_expression(
    node: Node, context: Context, *, condition: bool = False, sets_it: bool = False
) -> Expression:
    source = values.read_word(node, "one expression, such as `me.hits < 50 and me.poisoned`")
    try:
        return Expression(source, context, condition=condition, sets_it=sets_it)
    except Mistake as mistake:
        mistake.line = node.line
        raise


def _for_each_line(run: Run, sieve: Callable[[Scope], list[Line]]) -> Run:
    """Tries the whole expression on each new line, so that one that fails hides no later one."""

    def evaluate(scope: Scope) -> Any:
        if not (lines := sieve(scope)):
            return run(scope)
        try:
            for scope.listening_to in lines[:-1]:
                with suppress(Unavailable):
                    if value := run(scope):
                        return value
            scope.listening_to = lines[-1]
            return run(scope)
        finally:
            scope.listening_to = None

    return evaluate
