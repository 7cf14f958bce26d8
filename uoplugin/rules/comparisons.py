"""Checks and compiles `<`, `==`, `in` and their kin."""

import ast
import operator
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from uoplugin.game.items import ItemKind
from uoplugin.rules import kinds, selection, term
from uoplugin.rules.kinds import Kind, a
from uoplugin.rules.problems import Mistake, quote
from uoplugin.rules.term import Term
from uoplugin.world.things import Item, Thing

if TYPE_CHECKING:
    from uoplugin.rules.compiler import Compiler

Test = Callable[[Any, Any], bool]

_ORDERINGS: dict[type[ast.cmpop], Test] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_NEGATIVE = (ast.NotEq, ast.IsNot, ast.NotIn)


def compile_comparison(compiler: "Compiler", node: ast.Compare) -> Term:
    if len(node.ops) > 1:
        return compiler.value(_unchained(node))
    left, sign, right = node.left, node.ops[0], node.comparators[0]
    if type(sign) in _ORDERINGS:
        parts = compiler.argument(left, float), compiler.argument(right, float)
        _check_percentage(*parts)
        return Term(bool, term.compare(_ORDERINGS[type(sign)], *parts), node, parts)
    if isinstance(sign, ast.In | ast.NotIn):
        test, parts = _membership(compiler, left, right)
    elif isinstance(right, ast.Constant) and (right.value is None or type(right.value) is bool):
        return _truth(compiler, node, bool(right.value) != isinstance(sign, _NEGATIVE))
    else:
        test, parts = _equality(compiler, left, right)
    run = term.compare(test, *parts)
    if isinstance(sign, _NEGATIVE):
        return Term(bool, lambda scope: not run(scope), node, parts)
    return Term(bool, run, node, parts)


def _check_percentage(left: Term, right: Term) -> None:
    for share, limit in (left, right), (right, left):
        is_percentage = isinstance(share.node, ast.Attribute) and "_percent" in share.node.attr
        if is_percentage and 0 < (limit.constant or 0) < 1:
            meant = f"`{limit.constant * 100:g}`, not `{limit.source}`"
            raise Mistake(f"{quote(share.source)} goes from 0 to 100; write {meant}")


def _unchained(node: ast.Compare) -> ast.expr:
    """`a < b < c` as `a < b and b < c`."""
    *middle, _ = node.comparators
    # Chains within chains would double the work at each level.
    if any(isinstance(inner, ast.Compare) for operand in middle for inner in ast.walk(operand)):
        raise Mistake(f"{quote(ast.unparse(node))} compares a comparison; join them with `and`")
    pairs = zip(pairwise([node.left, *node.comparators]), node.ops, strict=True)
    return ast.BoolOp(ast.And(), [ast.Compare(a, [sign], [b]) for (a, b), sign in pairs])


def _truth(compiler: "Compiler", node: ast.Compare, wanted: bool) -> Term:
    """`x == true`, `x is not none` and the like only ask whether x holds."""
    if not wanted:
        return compiler.negated(node.left, node)
    inner = compiler.condition(node.left)
    return Term(bool, term.all_of([inner.run]), node, (inner,))


def _equality(
    compiler: "Compiler", left: ast.expr, right: ast.expr
) -> tuple[Test, tuple[Term, Term]]:
    if compiler.is_name_from_table(left) and not compiler.is_name_from_table(right):
        left, right = right, left
    first = _comparable(compiler.value(left))
    return _same(first.kind), (first, compiler.argument(right, *_widened(first.kind)))


def _membership(
    compiler: "Compiler", left: ast.expr, right: ast.expr
) -> tuple[Test, tuple[Term, Term]]:
    member = _comparable(compiler.value(left))
    same = _same(member.kind)
    if kinds.is_thing(member.kind):
        among = Term(tuple, selection.compile_selection(compiler, right), right)
        return (lambda one, includes: bool(one and includes(one))), (member, among)
    if isinstance(right, ast.List | ast.Tuple):
        options = [compiler.argument(option, member.kind) for option in right.elts]
        listed = Term(tuple, lambda scope: tuple(option.run(scope) for option in options), right)
        return (lambda one, many: any(same(one, each) for each in many)), (member, listed)
    if member.kind is str:
        text = compiler.argument(right, str)
        return (lambda part, whole: part.casefold() in whole.casefold()), (member, text)
    raise Mistake(f"after {quote(member.source)}, `in` needs a list such as `[a, b]`")


def _comparable(operand: Term) -> Term:
    if kinds.is_group(operand.kind):
        found = f"{quote(operand.source)} is {a(operand.kind)}"
        raise Mistake(f"{found}; to compare its size, use `count({operand.source})`")
    return operand


def _widened(kind: Kind) -> tuple[Kind, ...]:
    if kind in (Item, Thing):
        return Thing, ItemKind
    return (Thing,) if kinds.is_thing(kind) else (kind,)


def _same(kind: Kind) -> Test:
    if kind is str:
        return lambda one, other: one.casefold() == other.casefold()
    if kinds.is_thing(kind):
        return lambda one, other: bool(one and selection.matches(one, other))
    return operator.eq
