"""For verbs that handle items, shop, bank and trade."""

from uoplugin.game.dealings import (
    MOST_IN_A_STACK,
    MOST_ITEMS_IN_A_CONTAINER,
    REACH,
    RIDEABLE,
    Dealing,
)
from uoplugin.game.items import CONTAINERS, NEVER_TRAPPED, OFF_HAND, POTIONS, SHIELDS, kind_of
from uoplugin.game.layers import HAND_LAYERS, OUTFIT_LAYERS
from uoplugin.protocol.from_shard.commerce import Bids, Prices
from uoplugin.protocol.from_shard.items import ContainerOpened, Refusal
from uoplugin.world.commerce import Shop, Trade, Ware
from uoplugin.world.inventory import Lifting

# fmt: off
__all__ = [
    "CONTAINERS", "HAND_LAYERS", "MOST_IN_A_STACK", "MOST_ITEMS_IN_A_CONTAINER", "NEVER_TRAPPED",
    "OFF_HAND", "OUTFIT_LAYERS", "POTIONS", "REACH", "RIDEABLE", "SHIELDS", "Bids",
    "ContainerOpened", "Dealing", "Lifting", "Prices", "Refusal", "Shop", "Trade", "Ware",
    "kind_of",
]
# fmt: on
