"""Why a condition came out as it did, and how near it came to holding. Both write in the scope."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from uoplugin.game.geometry import distance
from uoplugin.rules.kinds import is_thing, show
from uoplugin.rules.notes import Notes
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.term import Term
from uoplugin.world.things import Thing

# What a search wants matters more than where it is, so the likeliest culprits are let off first.
_SIEVES = ("where", "within", "except_", "named")


def explain(clause: Term, scope: Scope) -> tuple[bool, str]:
    """Whether it holds, and the part that decides that, with the values seen there."""
    if isinstance(clause.node, ast.BoolOp):
        decisive, before = isinstance(clause.node.op, ast.Or), scope.it
        reasons = []
        for part in clause.parts:
            holds, reason = explain(part, scope)
            if holds == decisive:
                return holds, reason
            reasons.append(reason)
            if decisive:
                scope.it = before
        return not decisive, "; ".join(reasons)
    try:
        seen = ", ".join(dict.fromkeys(_seen(clause.parts, scope.but())))
        value = clause.run(scope)
    except Unavailable as cause:
        return False, f"{clause.source} is unknown: {cause}"
    if not value and (turned_down := _turned_down(clause, scope)):
        seen = _objection(clause, *turned_down, scope)
    verb = "finds" if isinstance(clause.node, ast.Call) and is_thing(clause.kind) else "is"
    return bool(value), f"{clause.source} {verb} {show(value)}" + (f": {seen}" if seen else "")


def closeness(clause: Term, scope: Scope) -> float:
    """1 if it holds. Less, by the share of an `and` that holds, or if a search was too choosy."""
    if isinstance(clause.node, ast.BoolOp):
        if isinstance(clause.node.op, ast.Or):
            best, before = 0.0, scope.it
            for part in clause.parts:
                if (best := max(best, closeness(part, scope))) == 1:
                    break
                scope.it = before
            return best
        for passed, part in enumerate(clause.parts):
            if (near := closeness(part, scope)) < 1:
                return (passed + near) / len(clause.parts)
        return 1
    try:
        if clause.run(scope):
            return 1
    except Unavailable:
        return 0
    turned_down = _turned_down(clause, scope)
    return 0.5 if turned_down and turned_down[1] != "named" else 0


def _seen(parts: tuple[Term, ...], scope: Scope) -> Iterator[str]:
    """The values that come from the game, without the sums and constants round them."""
    for part in parts:
        if isinstance(part.node, ast.Name | ast.Attribute | ast.Call):
            if part.constant is None:
                with suppress(Unavailable):
                    yield f"{part.source} is {show(part.run(scope))}"
        else:
            yield from _seen(part.parts, scope)


def _turned_down(search: Term, scope: Scope) -> tuple[Thing, str] | None:
    """What a search all but found, and the argument that ruled it out ("": it was passed over)."""
    if not search.sifting:
        return None
    sieves, without = search.sifting
    given = [name for name in _SIEVES if name in sieves]
    with suppress(Unavailable):
        if not without(given)(scope.but(shunned=(), notes=Notes())):
            return None
        found = search.run(scope.but(shunned=(), notes=Notes()))
        if found and scope.passes_over(found.serial):
            return found, ""
        for count, name in enumerate(given, 1):
            if found := without(given[:count])(scope.but()):
                return found, name
    return None


def _objection(search: Term, thing: Thing, sieve: str, scope: Scope) -> str:
    name = show(thing)
    match sieve:
        case "where" if search.sifting:
            (condition,) = search.sifting.sieves[sieve].parts
            return f"for {name}, {explain(condition, scope.but(it=thing))[1]}"
        case "within":
            return f"{name} is {distance(scope.world.me, thing)} tiles away"
        case "except_":
            return f"{name} is under `except`"
        case "named":
            return f"{name} has another name"
    has_failed = thing.serial in scope.shunned
    return f"{name} is {'passed over after a failure' if has_failed else 'ignored'}"
