"""What may not go out, whoever wrote the rule. `model_limits` has more for the model."""

from uoplugin.game.bans import Ban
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
_NO_INSTINCTS = 1 << Ban.LOOPING_MACROS | 1 << Ban.SCRIPTS


def forbids_instincts(world: World) -> bool:
    return world.restrictions & _NO_INSTINCTS != 0


def check(packet: Packet, world: World) -> None:
    if isinstance(packet, out.Speak) and is_order(packet) and not isinstance(packet.text, _MEANT):
        raise Forbidden("text that is filled in may not become a shard command or a keyword")
    if world.restrictions and (ban := _ban_on(packet, world)) and world.forbids(ban):
        raise Forbidden(f"this shard forbids {ban.name.lower().replace('_', ' ')}")


def is_order(speech: out.Speak) -> bool:
    """Whether the shard may act on it, and not only pass it on."""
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
