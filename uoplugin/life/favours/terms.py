"""What the owner of a town decides about favours."""

from dataclasses import dataclass, field

from uoplugin.game.items import graphics_of


@dataclass(frozen=True, slots=True)
class FavourTerms:
    least_reward: int = 10
    most_reward: int = 100
    gold_per_100_tiles: int = 5
    giver_cooldown: float = 600.0
    player_cooldown: float = 300.0
    """Seconds after a parcel is handed over, before its giver or its carrier has another."""
    carry_limit: int = 2
    expires_after: float = 86_400.0
    chance: float = 0.1
    """Of an offer after an answer that no model wrote."""
    parcels: frozenset[int] = field(default_factory=lambda: graphics_of("book"))
    """Graphics. They must not stack, since a parcel is known by its serial."""

    def reward(self, tiles: int) -> int:
        return min(self.most_reward, self.least_reward + tiles * self.gold_per_100_tiles // 100)
