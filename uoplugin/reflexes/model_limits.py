"""The further rules of play for what the model wrote. A packet that is not listed is forbidden."""

from collections import deque
from collections.abc import Iterator

from uoplugin.game.dealings import Dealing
from uoplugin.game.items import ITEM_KINDS, RISKY_TO_USE, graphics_of
from uoplugin.game.keywords import Keyword
from uoplugin.game.landmarks import PUBLIC_MOONGATE
from uoplugin.game.menus import MENU_ENTRIES
from uoplugin.game.resources import WOOD
from uoplugin.game.spells import SPELLS
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.serials import is_mobile
from uoplugin.reflexes.honesty import Honesty
from uoplugin.reflexes.innocents import check_victim, harms_innocents
from uoplugin.reflexes.requests import Request
from uoplugin.reflexes.reserves import Reserves
from uoplugin.reflexes.waiting import Forbidden
from uoplugin.reflexes.windows import Windows, gump_of, serves_an_errand
from uoplugin.rules.terms import COMMAND_PREFIXES, Permission
from uoplugin.world.things import Item, Layer, Line
from uoplugin.world.world import World

HOUR = 3600.0
GOLD_AN_HOUR = 2500
MOST_CORPSES = 200

_HARMLESS = (
    *(out.Attack, out.Cast, out.SetAbility, out.SetWarMode, out.TargetAnswer, out.UseSkill),
    *(out.MenuRequest, out.Resync, out.SingleClick, out.StatusRequest, out.TooltipRequest),
    *(out.Buy, out.CancelTrade, out.Lift, out.OpenDoor),
)
# Any other item may be a scroll, a wand, a deed or a trap.
_SAFE_TO_USE = (
    frozenset({PUBLIC_MOONGATE}).union(*(kind.graphics for kind in ITEM_KINDS.values()))
    - RISKY_TO_USE
)
# On anything else a tool may do harm: scissors cut up a robe, and an axe smashes a chest.
_WORK = graphics_of("log", "ore", "forge", "corpse") | WOOD.statics
_CRIMES = (Dealing.CRIME_TO_LOOT_CREATURE, Dealing.CRIME_TO_LOOT_CORPSE)
_ERRAND_WORDS = frozenset(
    keyword
    for keyword in Keyword
    if keyword.name.startswith("ALL_")
    or keyword.name in ("BALANCE", "BANK", "BUY", "SELL", "VENDOR_BUY", "VENDOR_SELL", "WITHDRAW")
    or keyword.name.removeprefix("PET_")
    in ("ATTACK", "COME", "FOLLOW", "FOLLOW_ME", "GUARD", "KILL", "STAY", "STOP")
)
_GIVING_WORDS = frozenset(
    {Keyword.PET_DROP, Keyword.PET_FRIEND, Keyword.PET_RELEASE, Keyword.PET_TRANSFER}
    | {Keyword.UNLOCK, Keyword.UNSECURE, Keyword.DISMISS, Keyword.VENDOR_DISMISS}
)
_ERRAND_ENTRIES = {
    MENU_ENTRIES[name]
    for name in ("buy", "sell", "open bank box", "guard", "follow", "kill", "stop", "stay", "tame")
}
_GIVING_ENTRIES = {MENU_ENTRIES[name] for name in ("drop", "add friend", "transfer", "release")}


class ModelLimits:
    """It outlasts a logout, so that logging in again does not renew the allowance."""

    def __init__(self, world: World) -> None:
        self.allow: frozenset[Permission] = frozenset()
        self.gold_an_hour = GOLD_AN_HOUR
        self.reserves = Reserves((), world)
        self._world = world
        self._honesty = Honesty(world)
        self._spent: deque[tuple[float, int]] = deque()
        self._not_to_rob: deque[int] = deque(maxlen=MOST_CORPSES)

    def check(self, packet: Packet, now: float, asked: Request | None, windows: Windows) -> None:
        """`asked` is what brought the open cursor."""
        check_victim(packet, self._world, asked)
        needed = [*_permissions_for(packet, self._world)]
        if isinstance(packet, out.GumpReply) and needed and not windows.was_asked_for(packet):
            raise Forbidden("the model's rules may not answer a gump that came unasked")
        if asked and (item := _spoilt_by(packet, asked, self._world)):
            self.reserves.check_parting([(item, item.amount)])
            needed.append(Permission.USE_ANYTHING)
        held = asked.spell if asked else None
        if self._robs(packet) or harms_innocents(packet, self._world, held):
            needed.append(Permission.ATTACK_INNOCENTS)
        self._require(needed)
        self.reserves.check(packet)
        for text in _texts_in(packet):
            self._honesty.check(text, now)
        if isinstance(packet, out.Buy) and packet.purchases and Permission.SPEND not in self.allow:
            price, left = self._world.commerce.price_of(packet), self._gold_left(now)
            if price is None or price > left:
                raise Forbidden(f"the model's rules may spend only {left} more gold this hour")

    def check_reply(self, text: str, now: float) -> None:
        self._require([Permission.SPEECH])
        self._honesty.check(text, now)

    def note(self, packet: Packet, now: float) -> None:
        if isinstance(packet, out.Buy) and (price := self._world.commerce.price_of(packet)):
            self._spent.append((now, price))

    def hear(self, line: Line, request: Request | None) -> None:
        self._honesty.hear(line)
        # The shard warns of a crime when a corpse is opened, and then lets it happen.
        if line.cliloc in _CRIMES and request and isinstance(request.packet, out.DoubleClick):
            self._not_to_rob.append(request.packet.serial)

    def _require(self, needed: list[Permission]) -> None:
        for permission in needed:
            if permission not in self.allow:
                raise Forbidden(f"the model's rules need `{permission}` in mind.allow for this")

    def _robs(self, packet: Packet) -> bool:
        world = self._world
        if not isinstance(packet, out.Lift | out.TargetAnswer):
            return False
        item = world.items.get(packet.serial)
        corpse = item and world.root(item).serial
        return corpse in world.inventory.innocents_corpses or corpse in self._not_to_rob

    def _gold_left(self, now: float) -> int:
        while self._spent and self._spent[0][0] <= now - HOUR:
            self._spent.popleft()
        return max(0, self.gold_an_hour - sum(gold for _, gold in self._spent))


def _permissions_for(packet: Packet, world: World) -> tuple[Permission, ...]:
    match packet:
        case out.Speak():
            return tuple(_permissions_to_say(packet))
        case out.PartySpeak() | out.PromptReply() | out.Animate():
            return (Permission.SPEECH,)
        case out.PartyInvite() | out.PartyAccept() | out.PartyRemove():
            return (Permission.COMMANDS,)
        case out.Drop() | out.Equip() | out.Sell() | out.MarkTrade() | out.OfferGold():
            return (Permission.GIVE,) if _gives(packet, world) else ()
        case out.DoubleClick() | out.UseOn():
            item = world.items.get(packet.serial)
            is_safe = is_mobile(packet.serial) or (item and item.graphic in _SAFE_TO_USE)
            return () if is_safe else (Permission.USE_ANYTHING,)
        case out.MenuChoice():
            return _permissions_to_choose(packet, world)
        case out.GumpReply():
            gump = gump_of(packet, world)
            return () if gump and serves_an_errand(gump) else (Permission.USE_ANYTHING,)
        case _ if isinstance(packet, _HARMLESS):
            return ()
        case _:
            raise Forbidden(f"the model's rules may not send {type(packet).__name__}")


def _texts_in(packet: Packet) -> list[str]:
    match packet:
        case out.Speak() | out.PartySpeak() | out.PromptReply() if packet.text:
            return [packet.text]
        case out.GumpReply():
            return [entry.text for entry in packet.entries if entry.text]
    return []


def _spoilt_by(packet: Packet, asked: Request, world: World) -> Item | None:
    item = world.items.get(packet.serial) if isinstance(packet, out.TargetAnswer) else None
    if item and asked.spell is SPELLS["mark"]:
        return None if _is_blank(item) else item
    is_tool = isinstance(asked.packet, out.DoubleClick)
    return item if item and is_tool and item.graphic not in _WORK else None


def _is_blank(rune: Item) -> bool:
    words = " ".join((rune.name, *rune.tooltip))
    return bool(words) and not rune.hue and "rune for" not in words


def _permissions_to_say(speech: out.Speak) -> Iterator[Permission]:
    yield Permission.SPEECH
    keywords = set(speech.keywords)
    if speech.text.lstrip().startswith(COMMAND_PREFIXES) or not keywords <= _ERRAND_WORDS:
        yield Permission.COMMANDS
    if keywords & _GIVING_WORDS:
        yield Permission.GIVE


def _permissions_to_choose(choice: out.MenuChoice, world: World) -> tuple[Permission, ...]:
    menu = world.dialogs.menu
    entries = menu.entries if menu and menu.serial == choice.serial else ()
    cliloc = next((entry.cliloc for entry in entries if entry.choice == choice.index), None)
    if cliloc in _ERRAND_ENTRIES:
        return ()
    if cliloc is None or cliloc in _GIVING_ENTRIES:
        return (Permission.USE_ANYTHING, Permission.GIVE)
    return (Permission.USE_ANYTHING,)


def _gives(packet: Packet, world: World) -> bool:
    match packet:
        case out.Equip():
            return packet.wearer != world.me.serial
        case out.Drop():
            stays_mine = packet.puts_back or _is_own_container(packet.container, world)
            return not (stays_mine or _feeds_a_pet(packet, world))
        case out.MarkTrade():
            return bool(packet.accepts)
        case _:
            return True


def _feeds_a_pet(drop: out.Drop, world: World) -> bool:
    eater, food = world.mobiles.get(drop.container), world.items.get(drop.serial) or world.held
    return bool(eater and eater.pet and food and food.graphic in ITEM_KINDS["pet food"].graphics)


def _is_own_container(serial: int, world: World) -> bool:
    """The backpack, the bank box, or something in them. A trade's side is worn too, so not that."""
    item = world.items.get(serial)
    while item and item.parent != world.me.serial:
        item = world.items.get(item.parent or 0)
    return item is not None and item.layer in (Layer.BACKPACK, Layer.BANK)
