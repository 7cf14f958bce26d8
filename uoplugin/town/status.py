"""How a town is doing, as a copy that any thread may read."""

from dataclasses import dataclass
from enum import StrEnum, auto

from uoplugin.life.muse import MuseStatus


class State(StrEnum):
    AWAY = auto()
    ENTERING = auto()
    AWAKE = auto()
    DORMANT = auto()
    REFUSED = auto()
    """The shard will not let it in, and it is not tried again."""


@dataclass(frozen=True, slots=True)
class TownCount:
    name: str
    wanted: int
    awake: int
    dormant: int
    players: int
    """Those whom its members see, wherever they are."""

    @property
    def away(self) -> int:
        return self.wanted - self.awake - self.dormant

    def __str__(self) -> str:
        away = f", {self.away} away" if self.away else ""
        counts = f"{self.awake} awake, {self.dormant} dormant{away}"
        return f"{self.name}: {counts}; players in view: {self.players}."


@dataclass(frozen=True, slots=True)
class TownStatus:
    towns: tuple[TownCount, ...]
    model: MuseStatus
    down: tuple[str, ...]
    """A line for each part that is, with the cause."""

    @property
    def model_line(self) -> str:
        model = self.model
        if not model.has_model:
            return "Model: none that may speak, so all speak stock lines."
        answered, turned_away = sum(model.answered.values()), sum(model.turned_away.values())
        queue = f"{model.waiting} waiting ({model.most_waiting} at most)"
        return f"Model: {queue}, {answered} answered, {turned_away} turned away."

    def lines(self) -> list[str]:
        return [*map(str, self.towns), self.model_line, *(f"Down: {each}" for each in self.down)]
