"""Counting what is in a backpack that may hold bags which nobody has opened."""

import operator
from collections.abc import Callable
from typing import NoReturn, cast

from uoplugin.game.items import ItemKind
from uoplugin.rules.scope import Scope, Unavailable

# fmt: off
_BAGS = frozenset({
    0x990, 0x9A8, 0x9A9, 0x9AA, 0x9AB, 0x9AC, 0x9B0, 0x9B1, 0x9B2, *range(0xE3C, 0xE44),
    0xE75, 0xE76, 0xE77, 0xE79, 0xE7A, *range(0xE7C, 0xE81), 0x2256, 0x2257, 0x232A, 0x232B,
    *range(0x24D5, 0x24DE),
})
# fmt: on
"""Bags, pouches, baskets, boxes and chests."""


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
        if item.graphic in _BAGS and not item.opened:
            complete = False
    scope.counted_blind |= not complete
    return total if complete else AtLeast(total)
