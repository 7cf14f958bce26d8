"""Finds what is near a place without looking at everything on the shard."""

from collections import defaultdict
from itertools import product
from typing import Generic, Protocol, TypeVar

from uoplugin.game.geometry import Place

SIZE = 16


class _Placed(Protocol):
    @property
    def serial(self) -> int: ...
    @property
    def place(self) -> Place | None: ...


_T = TypeVar("_T", bound=_Placed)


class Sectors(Generic[_T]):
    """Each thing is filed whenever it comes to a place. One that has gone is dropped when met."""

    def __init__(self, existing: dict[int, _T]) -> None:
        self._existing = existing
        self._sectors: defaultdict[tuple[int, int], dict[int, _T]] = defaultdict(dict)

    def file(self, thing: _T) -> None:
        if place := thing.place:
            self._sectors[place.x // SIZE, place.y // SIZE][thing.serial] = thing

    def near(self, place: Place, within: int) -> list[_T]:
        found, existing = [], self._existing
        west, east = place.x - within, place.x + within
        north, south = place.y - within, place.y + within
        for column, row in product(_span(west, east), _span(north, south)):
            sector = self._sectors.get((column, row), {})
            for serial, thing in list(sector.items()):
                x, y = thing.place or (-SIZE, -SIZE)
                if x // SIZE != column or y // SIZE != row or serial not in existing:
                    del sector[serial]
                elif west <= x <= east and north <= y <= south:
                    found.append(thing)
        return found


def _span(first: int, last: int) -> range:
    return range(first // SIZE, last // SIZE + 1)
