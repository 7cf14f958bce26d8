"""Looking into containers, which may hold bags which nobody has opened."""

import operator
from collections.abc import Callable
from typing import NoReturn, cast

from uoplugin.game.items import CONTAINERS, NEVER_TRAPPED, ItemKind
from uoplugin.rules.kinds import Store, name_of
from uoplugin.rules.scope import Scope, Unavailable, Unopened
from uoplugin.world.things import Item, Layer, Mobile, Thing
from uoplugin.world.world import World


class AtLeast(float):
    """A count that an unopened bag may add to. It answers only what holds either way."""

    __slots__ = ("doubt",)
    doubt: type[Unavailable]

    def __new__(cls, count: float, doubt: type[Unavailable]) -> "AtLeast":
        self = super().__new__(cls, count)
        self.doubt = doubt
        return self

    def _unknown(self, *_: object) -> NoReturn:
        raise self.doubt(f"there are {self}, and a bag has not been opened")

    def _certainly(self, holds: Callable[[float, float], bool], other: object) -> bool:
        if type(other) not in (int, float) or not holds(float(self), cast(float, other)):
            self._unknown()
        return True

    def __gt__(self, other: object) -> bool:
        return self._certainly(operator.gt, other)

    def __ge__(self, other: object) -> bool:
        return self._certainly(operator.ge, other)

    def __lt__(self, other: object) -> bool:
        return not self >= other

    def __le__(self, other: object) -> bool:
        return not self > other

    def __ne__(self, other: object) -> bool:
        return self > other

    def __eq__(self, other: object) -> bool:
        return not self > other

    def __bool__(self) -> bool:
        return self > 0

    def __add__(self, other: float) -> "AtLeast":
        return AtLeast(float(self) + float(other), self.doubt)

    def __str__(self) -> str:
        return f"at least {int(self)}"

    __radd__ = __add__
    __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _unknown
    __neg__ = __abs__ = __round__ = _unknown


def inside(
    scope: Scope, holder: Thing | Store | None, kind: ItemKind
) -> tuple[list[Item], type[Unavailable] | None]:
    """Those of a kind at any depth, by default in the backpack; and why there may be more."""
    world, container = scope.world, _container(scope, holder)
    is_backpack = container is not None and container is world.backpack
    # The bank closes at the first step, but what was in it stays known.
    if not container or not (container.opened or (holder == "bank" and world.contents(container))):
        scope.notes.counted_blind |= is_backpack
        name = name_of(holder) if isinstance(holder, Thing) else f"the {holder or 'backpack'}"
        raise (Unopened if is_backpack else Unavailable)(f"{name} has not been opened")
    contents, closed = scope.share(_contents, container)
    found = [item for item in contents if item.graphic in kind.graphics]
    if is_backpack and not closed.isdisjoint(NEVER_TRAPPED):
        scope.notes.counted_blind = True
        return found, Unopened
    return found, Unavailable if closed else None


def _contents(world: World, container: Item) -> tuple[list[Item], set[int]]:
    """With the graphics of the bags among them that have not been opened."""
    items = world.inside(container)
    return items, {item.graphic for item in items if item.graphic in CONTAINERS and not item.opened}


def _container(scope: Scope, holder: Thing | Store | None) -> Item | None:
    if isinstance(holder, Item):
        return holder
    if isinstance(holder, Mobile):
        worn = scope.world.equipment(holder)
        return next((item for item in worn if item.layer == Layer.BACKPACK), None)
    return scope.world.worn(Layer.BANK if holder == "bank" else Layer.BACKPACK)
