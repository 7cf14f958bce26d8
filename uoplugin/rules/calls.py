"""Checks a call in an expression against the signature of its function."""

import ast
from collections.abc import Collection
from inspect import Parameter
from typing import TYPE_CHECKING, Any, TypeVar

from uoplugin.rules import kinds, registry, selection, term
from uoplugin.rules.kinds import Kind
from uoplugin.rules.problems import Consequence, Mistake, Unknown, quote
from uoplugin.rules.registry import Word
from uoplugin.rules.selection import Selection, Where
from uoplugin.rules.term import Run, Sifting, Term
from uoplugin.rules.variables import Timer
from uoplugin.world.things import Item, Mobile

if TYPE_CHECKING:
    from uoplugin.rules.compiler import Compiler


def compile_call(compiler: "Compiler", node: ast.Call) -> Term:
    name = node.func.id if isinstance(node.func, ast.Name) else ast.unparse(node.func)
    if name not in registry.FUNCTIONS:
        raise Unknown("function", name, registry.FUNCTIONS)
    word = registry.FUNCTIONS[name]
    parts: list[Term] = []
    in_order: list[Term] = []
    by_name: dict[str, Term] = {}
    for parameter, given in _bind(word, node):
        wanted = kinds.members(parameter.annotation)
        if wanted == (Selection,):
            part = Term(Selection, selection.compile_selection(compiler, given), given)
        elif wanted == (Where,):
            part = selection.compile_where(compiler, given, _member(parts[0]))
        else:
            part = _argument(compiler, given, wanted)
            parts.append(part)
        if parameter.kind is parameter.VAR_POSITIONAL or parameter.default is parameter.empty:
            in_order.append(part)
        else:
            by_name[parameter.name] = part
    kind = _member(parts[0]) if isinstance(word.kind, TypeVar) else word.kind
    run = _call(word, in_order, by_name)
    if word.listens and "in_last" not in by_name:
        compiler.listens_for += tuple(in_order)
    compiler.searches += word.searches or word.listens
    if not word.searches:
        return Term(kind, run, node, tuple(parts))

    def without(names: Collection[str]) -> Run:
        return _call(word, in_order, {n: part for n, part in by_name.items() if n not in names})

    compiler.it = kind
    sifting = None if word.listens else Sifting(by_name, without)
    return Term(kind, term.search(run), node, tuple(parts), sifting=sifting)


def _member(what: Term) -> Kind:
    return kinds.member_of(what.kind) if kinds.is_group(what.kind) else Item


def _bind(word: Word, node: ast.Call) -> list[tuple[Parameter, ast.expr]]:
    """The arguments that are given, in the order of their parameters."""
    parameters = word.signature.parameters
    keywords: dict[str, ast.expr] = {}
    for keyword in node.keywords:
        name = keyword.arg or ""
        if name not in parameters:
            written = [each.rstrip("_") for each in parameters]
            raise Unknown(f"argument of `{word.name}`:", name.rstrip("_"), written)
        if name in keywords:
            raise Mistake(f"`{name.rstrip('_')}` is given twice")
        keywords[name] = keyword.value
    try:
        given = word.signature.bind(*node.args, **keywords).arguments
    except TypeError:
        given = {}
    may_be_bare = all(each.default is not each.empty for each in parameters.values())
    if next(iter(parameters), None) not in given and not (may_be_bare and not node.args):
        raise Mistake(f"{quote(term.source_of(node))} does not fit `{registry.usage(word)}`")
    return [
        (parameters[name], each)
        for name, value in given.items()
        for each in (value if isinstance(value, tuple) else [value])
    ]


def _argument(compiler: "Compiler", node: ast.expr, wanted: tuple[Any, ...]) -> Term:
    if wanted == (Timer,):
        return _timer(compiler, node)
    part = compiler.phrase(node, *wanted)
    if list[Mobile] in wanted and not issubclass(kinds.member_of(part.kind), Mobile):
        raise Mistake(f"expected a group of mobiles, but {quote(part.source)} is not")
    if kinds.is_thing(part.kind):
        return Term(part.kind, term.present(part), part.node, part.parts)
    return part


def _timer(compiler: "Compiler", node: ast.expr) -> Term:
    context, name = compiler.context, term.source_of(node).strip("'")
    timer = context.variables.get(name)
    if isinstance(timer, Timer):
        context.uses.reads.add(timer)
        return term.constant(Timer, timer, node)
    if context.refused.get(name, "") is None:
        raise Consequence(name)
    timers = [name for name, each in context.variables.items() if isinstance(each, Timer)]
    if not timers:
        raise Mistake(f"unknown timer {quote(name)}; declare it under `timers:` at the top")
    raise Unknown("timer", name, timers)


def _call(word: Word, in_order: list[Term], by_name: dict[str, Term]) -> Run:
    """Most calls have one argument to work out, and constants."""
    function, runs = word.run, [part.run for part in in_order]
    fixed = {name: part.constant for name, part in by_name.items() if part.constant is not None}
    varying = [(name, part.run) for name, part in by_name.items() if name not in fixed]
    if len(runs) == 1 and not varying:
        (only,) = runs
        return lambda scope: function(scope, only(scope), **fixed)
    return lambda scope: function(
        scope, *[run(scope) for run in runs], **fixed, **{n: run(scope) for n, run in varying}
    )
