"""Checks a call in an expression against the signature of its function."""

import ast
from inspect import Parameter
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from uoplugin.rules import hearing, kinds, registry, term
from uoplugin.rules.problems import Mistake, Unknown, quote
from uoplugin.rules.registry import Word
from uoplugin.rules.term import Run, Term
from uoplugin.world.things import Item

if TYPE_CHECKING:
    from uoplugin.rules.compiler import Compiler


def compile_call(compiler: "Compiler", node: ast.Call) -> Term:
    name = node.func.id if isinstance(node.func, ast.Name) else ast.unparse(node.func)
    if name not in registry.FUNCTIONS:
        raise Unknown("function", name, registry.FUNCTIONS)
    word = registry.FUNCTIONS[name]
    parts: list[Term] = []
    runs: list[Run] = []
    for parameter, given in _bind(word, node):
        if given is None:
            runs.append(term.constant(None, parameter.default, node).run)
            continue
        part = _argument(compiler, given, kinds.members(parameter.annotation))
        parts.append(part)
        runs.append(term.present(part) if kinds.is_thing(part.kind) else part.run)
    kind = word.kind
    if isinstance(kind, TypeVar):
        kind = get_args(parts[0].kind)[0] if kinds.is_group(parts[0].kind) else Item
    run = _call(word, runs)
    if word.listens:
        compiler.listens_for += tuple(parts)
    if word.searches:
        compiler.it = kind
        compiler.searches += 1
        run = term.search(run)
    return Term(kind, run, node, tuple(parts))


def _bind(word: Word, node: ast.Call) -> list[tuple[Parameter, ast.expr | None]]:
    """Each parameter in order with its argument, or None where the default stands."""
    parameters = word.signature.parameters
    keywords: dict[str, ast.expr] = {}
    for keyword in node.keywords:
        name = keyword.arg or ""
        if name not in parameters:
            raise Unknown(f"argument of `{word.name}`:", name, parameters)
        if name in keywords:
            raise Mistake(f"`{name}` is given twice")
        keywords[name] = keyword.value
    try:
        given = word.signature.bind(*node.args, **keywords).arguments
    except TypeError:
        given = {}
    if not given and (parameters or node.args):
        raise Mistake(f"{quote(ast.unparse(node))} does not fit `{registry.usage(word)}`")
    bound: list[tuple[Parameter, ast.expr | None]] = []
    for name, parameter in parameters.items():
        many = parameter.kind is parameter.VAR_POSITIONAL
        bound += [
            (parameter, each) for each in (given.get(name, ()) if many else [given.get(name)])
        ]
    return bound


def _argument(compiler: "Compiler", node: ast.expr, wanted: tuple[Any, ...]) -> Term:
    part = compiler.argument(node, *wanted)
    if part.kind is str and part.constant is not None and not hearing.words(part.constant).strip():
        raise Mistake(f"{quote(part.source)} has no words to look for")
    return part


def _call(word: Word, arguments: list[Run]) -> Run:
    function = word.run
    return lambda scope: function(scope, *[argument(scope) for argument in arguments])
