"""Arguments that pick things out: `except=[pets, "guard"]`, `by=friends`, `where=it.poisoned`."""

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from uoplugin.game.items import ItemKind
from uoplugin.rules.kinds import Kind
from uoplugin.rules.problems import Mistake
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.term import Run, Term
from uoplugin.text import words
from uoplugin.world.things import Item, Mobile, Thing

if TYPE_CHECKING:
    from uoplugin.rules.compiler import Compiler

# These groups have members who are out of view, and can still be heard.
_MEMBERSHIP: dict[str, Callable[[Scope, Thing], bool]] = {
    "party": lambda scope, one: one.serial in scope.world.party and one is not scope.world.me,
    "friends": lambda scope, one: isinstance(one, Mobile) and scope.world.sides.is_friend(one),
}


class Selection(Protocol):
    """Written as a thing, a group, an item name, words of a name in quotes, or a list of these."""

    def __call__(self, thing: Thing, /) -> bool: ...


class Where(Protocol):
    """Written as a condition in which `it` is the candidate."""

    def __call__(self, thing: Thing, /) -> bool: ...


def matches(thing: Thing, what: Any) -> bool:
    match what:
        case Thing():
            return thing.serial == what.serial
        case ItemKind():
            return isinstance(thing, Item) and thing.graphic in what.graphics
        case str():
            return words(what) in words(thing.name)
        case set():
            return thing.serial in what
    return bool(what and what(thing))


def compile_selection(compiler: "Compiler", node: ast.expr) -> Run:
    nodes = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
    options = [_option(compiler, each) for each in nodes]

    def run(scope: Scope) -> Selection:
        found = [option(scope) for option in options]
        return lambda thing: any(matches(thing, what) for what in found)

    return run


def _option(compiler: "Compiler", node: ast.expr) -> Run:
    if isinstance(node, ast.Name) and (includes := _MEMBERSHIP.get(node.id)):
        return lambda scope: lambda thing: includes(scope, thing)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return compiler.phrase(node, str).run
    is_text = isinstance(node, ast.Name) and compiler.context.kind_of(node.id) is str
    before = compiler.it
    part = compiler.argument(node, *([str] if is_text else [list[Thing], Thing, ItemKind]))
    compiler.it, find = before, part.run

    def run(scope: Scope) -> Any:
        it = scope.it
        what, scope.it = find(scope), it
        return {member.serial for member in what} if type(what) is list else what

    return run


def compile_where(compiler: "Compiler", node: ast.expr, member: Kind) -> Term:
    if compiler.in_where:
        raise Mistake("a `where` may not be inside another: in a crowd that would take too long")
    before, compiler.it, compiler.in_where = compiler.it, member, True
    condition = compiler.condition(node)
    holds = condition.run
    compiler.it, compiler.in_where = before, False

    def run(scope: Scope) -> Where:
        def test(thing: Thing) -> bool:
            it, scope.it = scope.it, thing
            try:
                return bool(holds(scope))
            except Unavailable:
                return False
            finally:
                scope.it = it

        return test

    return Term(Where, run, node, (condition,))
