"""What may not go out, whoever wrote the rule. `model_limits` has more for the model."""

from enum import IntEnum

from uoplugin.game.dealings import RIDEABLE
from uoplugin.game.items import ITEM_KINDS, POTIONS
from uoplugin.life.overseer.warrant import Order
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.packet import Packet
from uoplugin.reflexes.waiting import Forbidden
from uoplugin.rules.terms import COMMAND_PREFIXES, Typed
from uoplugin.terrain.doors import STOCK_DOORS
from uoplugin.world.inventory import CORPSE
from uoplugin.world.things import Item, Layer
from uoplugin.world.world import World

_MEANT = (Typed, Order)


class Ban(IntEnum):
    """Bits of the shard's restriction mask. The names complete "this shard forbids"."""

    CHECKING_THE_RANGE_OF_TARGETS = 3
    OPENING_DOORS_AUTOMATICALLY = 4
    UNEQUIPPING_TO_CAST = 5
    FREEING_A_HAND_AUTOMATICALLY = 6
    HOLDING_BACK_HEALS_FROM_THE_POISONED = 7
    LOOPING_MACROS = 8
    AUTOMATIC_RESTOCKING = 10
    AUTOMATIC_SELLING = 11
    AUTOMATIC_BUYING = 12
    POTION_HOTKEYS = 13
    TARGETING_AT_RANDOM = 14
    TARGETING_THE_CLOSEST = 15
    AUTOMATIC_LOOTING = 17
    SCRIPTS = 19
    AUTOMATIC_MOUNTING = 20
    AUTOMATIC_BANDAGING = 21


def forbids_instincts(world: World) -> bool:
    return bool(world.restrictions & (1 << Ban.LOOPING_MACROS | 1 << Ban.SCRIPTS))


def check(packet: Packet, world: World) -> None:
    if isinstance(packet, out.Speak) and _is_order(packet) and not isinstance(packet.text, _MEANT):
        raise Forbidden("text that is filled in may not become a shard command or a keyword")
    if world.restrictions and (ban := _ban_on(packet, world)) and world.restrictions >> ban & 1:
        raise Forbidden(f"this shard forbids {ban.name.lower().replace('_', ' ')}")


def _is_order(speech: out.Speak) -> bool:
    return bool(speech.keywords) or speech.text.lstrip().startswith(COMMAND_PREFIXES)


def _ban_on(packet: Packet, world: World) -> Ban | None:
    match packet:
        case out.OpenDoor():
            return Ban.OPENING_DOORS_AUTOMATICALLY
        case out.Buy() if packet.purchases:
            return Ban.AUTOMATIC_BUYING
        case out.Sell():
            return Ban.AUTOMATIC_SELLING
        case out.DoubleClick() if mobile := world.mobiles.get(packet.serial):
            return Ban.AUTOMATIC_MOUNTING if mobile.body in RIDEABLE else None
        case out.DoubleClick() | out.UseOn() if item := world.items.get(packet.serial):
            return _ban_on_using(item)
        case out.Lift() if item := world.items.get(packet.serial):
            return _ban_on_lifting(item, world)
        case _:
            return None


def _ban_on_using(item: Item) -> Ban | None:
    if item.graphic in POTIONS:
        return Ban.POTION_HOTKEYS
    if item.graphic in STOCK_DOORS:
        return Ban.OPENING_DOORS_AUTOMATICALLY
    return Ban.AUTOMATIC_BANDAGING if item.graphic in ITEM_KINDS["bandage"].graphics else None


def _ban_on_lifting(item: Item, world: World) -> Ban | None:
    if item.layer in (Layer.ONE_HANDED, Layer.TWO_HANDED):
        return Ban.FREEING_A_HAND_AUTOMATICALLY
    root = world.root(item)
    if isinstance(root, Item) and root.graphic == CORPSE:
        return Ban.AUTOMATIC_LOOTING
    is_stored = root is not item and item.layer is None and item not in world.carried()
    return Ban.AUTOMATIC_RESTOCKING if is_stored else None
