"""Counting what is in a backpack that may hold bags which nobody has opened."""

import operator
from collections.abc import Callable
from typing import NoReturn, cast

from uoplugin.game.items import CONTAINERS, ItemKind
from uoplugin.rules.scope import Scope, Unavailable


class AtLeast(float):
    """A count that an unopened bag may add to. It answers only what holds either way."""

    __slots__ = ()

    def _unknown(self, *_: object) -> NoReturn:
        raise Unavailable(f"there are {self}, and a bag in the backpack has not been opened")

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
        return AtLeast(float(self) + float(other))

    def __str__(self) -> str:
        return f"at least {int(self)}"

    __radd__ = __add__
    __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _unknown
    __neg__ = __abs__ = __round__ = _unknown


def count_carried(scope: Scope, kind: ItemKind) -> float:
    world = scope.world
    backpack = world.backpack
    if backpack is None or not backpack.opened:
        scope.counted_blind = True
        raise Unavailable("the backpack has not been opened")
    total, complete = 0.0, True
    for item in world.carried():
        if item.graphic in kind.graphics:
            total += item.amount
        if item.graphic in CONTAINERS and not item.opened:
            complete = False
    scope.counted_blind |= not complete
    return total if complete else AtLeast(total)
