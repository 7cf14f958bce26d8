"""Whether a packet could harm someone who is not fair game."""

from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.spells import SPELLS_BY_ID, Intent, Spell
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.serials import is_mobile
from uoplugin.world.things import Mobile, Notoriety
from uoplugin.world.world import World

_FAIR_GAME = (Notoriety.ATTACKABLE, Notoriety.CRIMINAL, Notoriety.ENEMY, Notoriety.MURDERER)
_BOMBS = ITEM_KINDS["explosion potion"].graphics


def harms_innocents(packet: Packet, world: World, held: Spell | None) -> bool:
    """`held` is the spell whose cursor is open."""
    match packet:
        case out.Attack():
            return not _is_fair_game(world.mobiles.get(packet.serial), world)
        case out.TargetAnswer():
            intent = world.cursor.intent if world.cursor else Intent(packet.intent)
            if held and held.endangers_bystanders:
                return _has_bystanders(world) or _is_misaimed(packet.serial, Intent.HARMFUL, world)
            return _is_misaimed(packet.serial, intent, world)
        case out.Cast():
            spell = SPELLS_BY_ID.get(packet.spell)
            return (spell is None or spell.endangers_bystanders) and _has_bystanders(world)
        case out.DoubleClick() if item := world.items.get(packet.serial):
            return item.graphic in _BOMBS and _has_bystanders(world)
        case _:
            return False


def _is_misaimed(serial: int, intent: Intent, world: World) -> bool:
    if (item := world.items.get(serial)) and (holder := world.root(item)) is not world.me:
        serial = holder.serial  # as in stealing
    if not is_mobile(serial) or intent is Intent.HELPFUL:
        return False
    if serial == world.me.serial:
        return intent is Intent.HARMFUL
    return not _is_fair_game(world.mobiles.get(serial), world)


def _is_fair_game(mobile: Mobile | None, world: World) -> bool:
    if mobile is None or mobile.pet or mobile.serial in world.party:
        return False
    return mobile.notoriety in _FAIR_GAME


def _has_bystanders(world: World) -> bool:
    return any(not (each.dead or _is_fair_game(each, world)) for each in world.mobiles.values())
