"""Long work in short slices. The core has no clock, so the work says what it costs."""

from collections.abc import Generator
from typing import TypeVar

from uoplugin.terrain.moves import Sliced

SLICE = 1_000

_T = TypeVar("_T")
Work = Generator[int, None, _T]
"""It yields roughly how many microseconds it has taken since it last did."""


def sliced(work: Work[_T]) -> Sliced[_T]:
    spent = 0
    while True:
        try:
            spent += next(work)
        except StopIteration as done:
            result: _T = done.value
            return result
        if spent >= SLICE:
            spent = 0
            yield


def finish(work: Sliced[_T]) -> _T:
    """All the slices at once, for a script or a test. A verb must wait between them."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: _T = done.value
            return result
