"""The character's own map of named places."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from uoplugin.game.geometry import Place, Spot, distance
from uoplugin.game.landmarks import place_key
from uoplugin.world.things import Player

MOST_PLACES = 1_000
LONGEST_NAME = 60
SAME_PLACE = 12
"""Two bankers within so many tiles keep one bank."""


@dataclass(frozen=True, slots=True)
class Landmark:
    name: str
    facet: int
    x: int
    y: int
    z: int | None = None
    found: bool = False
    """The character came upon it. Otherwise somebody named it, and only they take it away."""

    @property
    def position(self) -> Place | Spot:
        return Place(self.x, self.y) if self.z is None else Spot(self.x, self.y, self.z)

    def is_near(self, other: "Landmark") -> bool:
        """Whether two of one name are the same place."""
        if self.found and other.found:
            return self.facet == other.facet and distance(self, other) <= SAME_PLACE
        return self == other


class Change(NamedTuple):
    landmark: Landmark
    present: bool


class Places:
    def __init__(self, landmarks: Iterable[Landmark] = ()) -> None:
        self.on_change: Callable[[Change], None] = lambda change: None
        """Hears of `add` and `forget`, so that they can be kept."""
        self._by_name: dict[str, list[Landmark]] = {}
        for landmark in landmarks:
            self.apply(Change(landmark, present=True))

    def __iter__(self) -> Iterator[Landmark]:
        return (landmark for alike in self._by_name.values() for landmark in alike)

    def __len__(self) -> int:
        return sum(map(len, self._by_name.values()))

    def named(self, name: str) -> list[Landmark]:
        """On any facet."""
        return list(self._by_name.get(place_key(name), ()))

    def nearest(self, name: str, me: Player) -> Landmark | None:
        """On the character's own facet."""
        here = (each for each in self.named(name) if each.facet == me.facet)
        return min(here, key=lambda each: distance(me, each), default=None)

    def add(self, landmark: Landmark) -> bool:
        """Whether it is on the map now. A full map drops a found place from the commonest kind."""
        if any(map(landmark.is_near, self.named(landmark.name))):
            return True
        if len(self) >= MOST_PLACES:
            found = ([each for each in alike if each.found] for alike in self._by_name.values())
            commonest = max(found, key=len)
            if not commonest:
                return False
            self.forget(commonest[0])
        self._change(Change(landmark, present=True))
        return True

    def give_name(self, name: str, facet: int, x: int, y: int, z: int | None) -> None:
        """It takes the name from any other named place of the facet. Raises `ValueError`."""
        words = " ".join(name.split())
        if not place_key(words) or len(words) > LONGEST_NAME or not words.isprintable():
            raise ValueError(f"a name has 1 to {LONGEST_NAME} letters")
        landmark = Landmark(words, facet, x, y, z)
        for old in self.named(words):
            if old.facet == facet and not old.found and old != landmark:
                self.forget(old)
        if not self.add(landmark):
            raise ValueError("the map of places is full")

    def forget(self, landmark: Landmark) -> None:
        self._change(Change(landmark, present=False))

    def apply(self, change: Change) -> None:
        """Takes in a change from elsewhere, of which `on_change` does not hear."""
        landmark, key = change.landmark, place_key(change.landmark.name)
        others = [each for each in self._by_name.get(key, ()) if not each.is_near(landmark)]
        self._by_name[key] = [*others, landmark] if change.present else others
        if not self._by_name[key]:
            del self._by_name[key]

    def _change(self, change: Change) -> None:
        self.apply(change)
        self.on_change(change)
