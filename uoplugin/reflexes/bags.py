"""Which containers may be opened unasked, to learn what the character carries."""

from uoplugin.game.items import NEVER_TRAPPED
from uoplugin.world.things import Item
from uoplugin.world.world import World

RETRY_AFTER = 30.0


class Bags:
    def __init__(self, world: World) -> None:
        self._world = world
        self._tried: dict[int, float] = {}

    def next_to_open(self, now: float) -> Item | None:
        bags = (item for item in self._world.carried() if item.graphic in NEVER_TRAPPED)
        for bag in (self._world.backpack, *bags):
            if bag and not bag.opened and self._tried.get(bag.serial, now) <= now:
                return bag
        return None

    def forget_tries(self) -> None:
        self._tried.clear()

    def leave_alone(self, bag: Item, now: float) -> None:
        self._tried[bag.serial] = now + RETRY_AFTER
