"""Double clicks: on a serial, on what is in the hands, on potions and on bandages."""

from functools import partial
from typing import Literal

from uoplugin.api import HANDS, ITEM_KINDS, Failed, Intent, ItemKind, Layer, Steps, packets
from uoplugin.api.things import HAND_LAYERS
from uoplugin.behaviors import bandages
from uoplugin.protocol.serials import is_item, is_mobile
from uoplugin.razor.kinds import ScriptError, Serial, Unread
from uoplugin.razor.script import Script
from uoplugin.razor.vocabulary import Role, always, command, hotkey
from uoplugin.razor.words import cursors

BANDAGE, HEAL = ITEM_KINDS["bandage"], ITEM_KINDS["heal potion"]
MUSHROOM = ItemKind("magic mushroom", frozenset({29012}))

_HANDS = {"right": HAND_LAYERS[:1], "left": HAND_LAYERS[1:]}
_SHORT_POTIONS = {"ns": "nightsight", "str": "strength"}
_CONSUMABLES = {
    **{
        f"Drink {name}": ITEM_KINDS[f"{name.lower()} potion"]
        for name in ("Agility", "Cure", "Explosion", "Heal", "Night Sight", "Refresh", "Strength")
    },
    "Drink Magic Resist": ITEM_KINDS["night sight potion"],  # on Outlands, the black potion
    "Eat Enchanted Apple": ITEM_KINDS["enchanted apple"],
    "Eat Magic Mushroom": MUSHROOM,
    "Use Bandage (No Timer)": BANDAGE,
}

Hand = Literal["left", "right", "both", "hands"]
Potion = Literal[
    "heal", "cure", "refresh", "nightsight", "ns", "explosion", "strength", "str", "agility"
]


def hand_layers(hand: str) -> tuple[Layer, ...]:
    return _HANDS.get(hand, HAND_LAYERS)


def valid(serial: int) -> int:
    if not (is_item(serial) or is_mobile(serial)):
        raise ScriptError("that is not a serial: is the variable set?")
    return serial


def _click(script: Script, serial: int) -> packets.DoubleClick:
    """As in Razor, an item that a script uses becomes the last object."""
    if is_item(serial):
        script.game.habits.used = serial
    return packets.DoubleClick(serial)


@command("dclick", "useobject", needs=HANDS, role=Role.BEGINS)
def double_click(script: Script, what: Hand | Serial, *_: Unread) -> Steps:
    """Uses a thing, or what is in the `left` or `right` hand or in the `hands`."""
    game = script.game
    if isinstance(what, int):
        yield from game.send(_click(script, valid(what)))
    elif item := next(filter(None, map(game.world.worn, hand_layers(what))), None):
        yield from game.send(_click(script, item.serial))
    else:
        raise Failed("there is nothing in that hand")


def _potions(word: str) -> list[ItemKind]:
    """None, if the word is a variable."""
    kind = ITEM_KINDS.get(f"{_SHORT_POTIONS.get(word.casefold(), word.casefold())} potion")
    return [kind] if kind else []


@command("potion", needs=HANDS, role=Role.BEGINS, mentions=_potions)
def potion(script: Script, kind: Potion) -> Steps:
    """Uses a potion from the backpack. A heal is held back while the character is poisoned."""
    yield from use_one(script, *_potions(kind))


def use_one(script: Script, kind: ItemKind) -> Steps:
    """Uses one from the backpack."""
    if kind is HEAL and cursors.blocks_heals(script, script.game.me):
        yield from script.remark(cursors.HEAL_BLOCKED)
    else:
        yield from double_click(script, (yield from script.game.find(kind)).serial)


@hotkey("Bandage Self", needs=HANDS, mentions=always(BANDAGE))
def bandage(script: Script, *, on_last: bool = False) -> Steps:
    """Uses a bandage, and aims it when its cursor comes."""
    game = script.game
    click = _click(script, (yield from game.find(BANDAGE)).serial)
    with game.commit():
        yield from game.request_cursor(click, Intent.HELPFUL, bandages.CAUSES)
        yield from cursors.answer_with_last(script) if on_last else game.target(game.me)


@hotkey("Last Object", needs=HANDS, role=Role.BEGINS)
def last_object(script: Script) -> Steps:
    """Uses what the player or a script last double-clicked."""
    if serial := script.game.habits.used:
        yield from script.game.send(packets.DoubleClick(serial))


@hotkey("Dismount", needs=HANDS)
def dismount(script: Script) -> Steps:
    """Gets off the mount."""
    if not script.game.world.worn(Layer.MOUNT):
        raise Failed("not mounted")
    yield from double_click(script, script.game.me.serial)


def _register_hotkeys() -> None:
    hotkey("Bandage LastTarget", needs=HANDS, mentions=always(BANDAGE))(
        partial(bandage, on_last=True)
    )
    for name, kind in _CONSUMABLES.items():
        use = partial(use_one, kind=kind)
        hotkey(name, needs=HANDS, role=Role.BEGINS, mentions=always(kind))(use)
    hands: dict[str, Hand] = {"Hand": "hands", "Left Hand": "left", "Right Hand": "right"}
    for name, hand in hands.items():
        use = partial(double_click, what=hand)
        hotkey(f"Use Item in {name}", needs=HANDS, role=Role.BEGINS)(use)


_register_hotkeys()
