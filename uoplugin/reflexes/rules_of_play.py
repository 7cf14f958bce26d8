"""What may not go out, whatever a rule or a model asks for."""

from collections.abc import Set

from uoplugin.game.items import ITEM_KINDS, POTIONS, RISKY_TO_USE
from uoplugin.game.spells import SPELLS_BY_ID, Intent, Spell
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.serials import is_mobile
from uoplugin.reflexes.waiting import Forbidden
from uoplugin.rules.terms import COMMAND_PREFIXES, Permission, Typed
from uoplugin.world.things import Layer, Mobile, Notoriety
from uoplugin.world.world import World

# Bits of the shard's restriction mask.
REEQUIPPING_AROUND_POTIONS = 1 << 6
LOOPING_MACROS = 1 << 8
POTION_HOTKEYS = 1 << 13
SCRIPTS = 1 << 19
AUTOMATIC_BANDAGES = 1 << 21

_FAIR_GAME = (Notoriety.ATTACKABLE, Notoriety.CRIMINAL, Notoriety.ENEMY, Notoriety.MURDERER)
# Any other item may be a scroll, a wand, a deed or a trap.
_SAFE_TO_USE = frozenset().union(*(kind.graphics for kind in ITEM_KINDS.values())) - RISKY_TO_USE
_UNDERSTOOD = (
    out.Attack,
    out.Cast,
    out.DoubleClick,
    out.TargetAnswer,
    out.SingleClick,
    out.StatusRequest,
    out.TooltipRequest,
    out.SetWarMode,
    out.Resync,
    out.MenuRequest,
    out.Lift,
    out.UseOn,
    out.UseSkill,
)


def forbids_instincts(world: World) -> bool:
    return bool(world.restrictions & (LOOPING_MACROS | SCRIPTS))


def check(packet: Packet, world: World) -> None:
    """The rules for everyone."""
    match packet:
        case out.Speak() if _is_order(packet) and not isinstance(packet.text, Typed):
            raise Forbidden("text that is filled in may not become a shard command or a keyword")
        case out.DoubleClick() | out.UseOn() if item := world.items.get(packet.serial):
            if item.graphic in POTIONS and world.restrictions & POTION_HOTKEYS:
                raise Forbidden("this shard forbids potion hotkeys")
            if _is(item.graphic, "bandage") and world.restrictions & AUTOMATIC_BANDAGES:
                raise Forbidden("this shard forbids automatic bandaging")
        case out.Lift() if world.restrictions & REEQUIPPING_AROUND_POTIONS:
            item = world.items.get(packet.serial)
            if item and item.layer in (Layer.ONE_HANDED, Layer.TWO_HANDED):
                raise Forbidden("this shard forbids freeing a hand automatically")


def check_models(packet: Packet, world: World, allow: Set[Permission], held: Spell | None) -> None:
    """The further rules for what the model wrote. `held` is the spell whose cursor is open."""
    needed = [*_permissions_for(packet, world)]
    if _harms_innocents(packet, world, held):
        needed.append(Permission.ATTACK_INNOCENTS)
    for permission in needed:
        if permission not in allow:
            raise Forbidden(f"the model's rules need `{permission}` in mind.allow for this")


def _permissions_for(packet: Packet, world: World) -> tuple[Permission, ...]:
    match packet:
        case out.Speak() if _is_order(packet):
            return (Permission.SPEECH, Permission.COMMANDS)
        case out.Speak() | out.PartySpeak() | out.PromptReply():
            return (Permission.SPEECH,)
        case out.PartyInvite() | out.PartyAccept() | out.PartyRemove():
            return (Permission.COMMANDS,)
        case out.Drop() | out.Equip():
            return () if _stays_mine(packet, world) else (Permission.GIVE,)
        case out.DoubleClick() | out.UseOn() if not is_mobile(packet.serial):
            item = world.items.get(packet.serial)
            return () if item and item.graphic in _SAFE_TO_USE else (Permission.USE_ANYTHING,)
        case _ if isinstance(packet, _UNDERSTOOD):
            return ()
        case _:
            raise Forbidden(f"the model's rules may not send {type(packet).__name__}")


def _is_order(speech: out.Speak) -> bool:
    return bool(speech.keywords) or speech.text.lstrip().startswith(COMMAND_PREFIXES)


def _stays_mine(packet: out.Drop | out.Equip, world: World) -> bool:
    if isinstance(packet, out.Equip):
        return packet.wearer == world.me.serial
    return any(bag and bag.serial == packet.container for bag in (world.backpack, *world.carried()))


def _harms_innocents(packet: Packet, world: World, held: Spell | None) -> bool:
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
            return _is(item.graphic, "explosion potion") and _has_bystanders(world)
        case _:
            return False


def _is_misaimed(serial: int, intent: Intent, world: World) -> bool:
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


def _is(graphic: int, kind: str) -> bool:
    return graphic in ITEM_KINDS[kind].graphics
