"""Arithmetic and timers."""

from uoplugin.rules.registry import function
from uoplugin.rules.scope import Scope
from uoplugin.rules.variables import Timer


@function()
def expired(scope: Scope, timer: Timer) -> bool:
    """Whether the timer has run out, or was never started."""
    return timer.has_expired(scope)


@function()
def abs_(scope: Scope, number: float) -> float:
    """The number without its sign."""
    return abs(number)


@function()
def min_(scope: Scope, *numbers: float) -> float:
    """The smallest."""
    return min(numbers)


@function()
def max_(scope: Scope, *numbers: float) -> float:
    """The largest."""
    return max(numbers)
