"""The value of an argument, and how an expression is fitted to the type that is wanted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from uoplugin.game.geometry import Place, Spot
from uoplugin.rules import kinds, serials, term
from uoplugin.rules.compiler import mismatch
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression
from uoplugin.rules.kinds import Kind, is_choice
from uoplugin.rules.scope import Scope
from uoplugin.rules.term import Run
from uoplugin.rules.terms import ItemTest, Name, Search, Seconds
from uoplugin.rules.whereabouts import locate
from uoplugin.world.things import Item, Thing

VARIES = object()


@dataclass(frozen=True, slots=True)
class Argument:
    value: Run
    text: str
    """For the trace."""
    canonical: str
    """The same for every way of writing it."""
    fixed: Any = VARIES
    has_reply: bool = False

    @classmethod
    def of(cls, value: Any, text: str = "") -> "Argument":
        canonical = repr(value) if isinstance(value, float) else kinds.show(value)
        return cls(lambda scope: value, text or kinds.show(value), canonical, value)

    @property
    def is_fixed(self) -> bool:
        return self.fixed is not VARIES


def composed(
    make: Callable[[list[Any]], Any], parts: list[Argument], text: str, canonical: str
) -> Argument:
    def value(scope: Scope) -> Any:
        return make([part.value(scope) for part in parts])

    if all(part.is_fixed for part in parts):
        return Argument(value, text, canonical, make([part.fixed for part in parts]))
    return Argument(value, text, canonical)


def computed(source: str, wanted: tuple[Kind, ...], context: Context) -> Argument:
    expression = Expression(source, context)
    found, evaluate = expression.term.kind, expression.evaluate
    if kinds.is_thing(found) and Search in wanted:
        return Argument(expression.as_search, expression.source, expression.canonical)
    if kinds.is_thing(found):
        evaluate = term.present(replace(expression.term, run=evaluate))
    if value := _converted(evaluate, found, wanted):
        return Argument(value, expression.source, expression.canonical)
    raise mismatch(expression.term, tuple(kind for kind in wanted if not is_choice(kind)) or wanted)


def as_thing(serial: int, wanted: tuple[Kind, ...]) -> Argument | None:
    """None if no thing will do there."""
    things, text = tuple(filter(kinds.is_thing, wanted)), f"0x{serial:X}"
    if str in wanted or not (things or {Search, Place, Spot}.intersection(wanted)):
        return None
    find = serials.finder(serial, things or (Thing,))

    def search(scope: Scope) -> Search:
        find(scope)
        return lambda: scope.world.get(serial)

    value = find if things else search if Search in wanted else _converted(find, Thing, wanted)
    assert value
    return Argument(value, text, text)


def _converted(evaluate: Run, found: Kind, wanted: tuple[Kind, ...]) -> Run | None:
    if found is float and (float in wanted or Seconds in wanted):
        return lambda scope: 1.0 * evaluate(scope)
    if found is float and int in wanted:
        return lambda scope: round(evaluate(scope))
    if found is str and Name in wanted:
        return lambda scope: Name(evaluate(scope))
    if found is not Place and kinds.fits_any(found, [k for k in wanted if not kinds.is_group(k)]):
        return evaluate
    if kinds.is_group(found) and any(
        kinds.is_group(kind) and kinds.fits_any(kinds.member_of(found), kinds_in(kind))
        for kind in wanted
    ):
        return evaluate
    if (found is Place or kinds.is_thing(found)) and not {Place, Spot}.isdisjoint(wanted):
        return lambda scope: _as_place(scope, evaluate(scope), wanted)
    return None


def _as_place(scope: Scope, value: Any, wanted: tuple[Kind, ...]) -> Place | Spot | Name:
    if isinstance(value, Name) and Name in wanted:
        return value
    place = locate(scope, value)
    return place if Spot in wanted else Place(place.x, place.y)


def kinds_in(group: Kind) -> tuple[Kind, ...]:
    return kinds.members(kinds.member_of(group))


def as_condition(source: str, context: Context) -> Argument:
    expression = Expression(source, context, condition=True)
    return Argument(expression.as_condition, expression.source, expression.canonical)


def as_item_test(source: str, context: Context) -> Argument:
    with_item = replace(context, names={**context.names, "item": Item})
    expression = Expression(source, with_item, condition=True)

    def bind(scope: Scope) -> ItemTest:
        it, names = scope.it, scope.names
        return lambda item: expression.holds(scope.but(it=it, names={**names, "item": item}))

    return Argument(bind, expression.source, expression.canonical)
