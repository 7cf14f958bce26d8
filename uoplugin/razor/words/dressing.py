"""Putting things on and taking them off."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from uoplugin.api import HANDS, Failed, Item, ItemKind, Layer, Steps
from uoplugin.api.things import HAND_LAYERS, OUTFIT_LAYERS
from uoplugin.behaviors import wearing
from uoplugin.razor.item_types import kind_named
from uoplugin.razor.kinds import Word
from uoplugin.razor.script import Script
from uoplugin.razor.vocabulary import Role, command, hotkey
from uoplugin.razor.words.spellings import find_layer
from uoplugin.razor.words.using import Hand, hand_layers
from uoplugin.rules.problems import Unknown, quote

_UNDRESSINGS = {
    "Both Hands": HAND_LAYERS,
    "Right Hand": hand_layers("right"),
    "Left Hand": hand_layers("left"),
    "Hat": (Layer.HELM,),
    "Jewelry": (Layer.RING, Layer.BRACELET, Layer.EARRINGS),
}


@dataclass(slots=True)
class _PutAway:
    by_hand: dict[Layer, int] = field(default_factory=dict)


def _names(*outfit: str) -> tuple[str, ...]:
    return outfit


@command("dress", needs=HANDS, role=Role.RESUMES, mentions=_names)
@hotkey("Dress: *", needs=HANDS, role=Role.RESUMES, mentions=_names)
def dress(script: Script, what: Word) -> Steps:
    """Puts on an item, an outfit from `remember_outfit`, or a list of serials and kinds."""
    yield from wearing.dress(script.game, _outfit(script, what))


@command("undress", needs=HANDS, role=Role.RESUMES, mentions=_names)
@hotkey("Undress All", "Undress: *", needs=HANDS, role=Role.RESUMES, mentions=_names)
def undress(script: Script, what: Word | None = None) -> Steps:
    """Takes off everything, a layer, or what `dress` would put on."""
    if what is None:
        yield from wearing.unequip(script.game, "all")
        return
    if script.text(what) not in script.state.lists:
        with suppress(Unknown):
            return (yield from take_off(script, [find_layer(script.text(what))]))
    yield from wearing.unequip(script.game, _outfit(script, what))


@command("clearhands", needs=HANDS, role=Role.RESUMES)
def clear_hands(script: Script, hand: Hand) -> Steps:
    """Puts what is in the `left` or `right` hand, or in `both`, into the backpack."""
    yield from take_off(script, reversed(hand_layers(hand)))


def take_off(script: Script, layers: Iterable[Layer]) -> Steps:
    """Puts what is on these layers into the backpack."""
    for layer in layers:
        if layer in OUTFIT_LAYERS and (item := script.game.world.worn(layer)):
            yield from wearing.unequip(script.game, [item])


def arm_or_disarm(script: Script, hand: Layer) -> Steps:
    """Puts away what is in the hand, or takes up what this last put away."""
    world, put_away = script.game.world, script.shared(_PutAway).by_hand
    if item := world.worn(hand):
        put_away[hand] = item.serial
        yield from take_off(script, [hand])
    elif item := world.items.get(put_away.get(hand, 0)):
        yield from wearing.wear(script.game, item)
    else:
        raise Failed("nothing has been put away from that hand")


def _outfit(script: Script, word: str) -> list[ItemKind | Item]:
    game, name = script.game, script.text(word)
    if entries := script.state.lists.get(name):
        return [game.world.items.get(script.serial(each)) or kind_named(each) for each in entries]
    if outfit := game.memory.get(wearing.OUTFITS, {}).get(name.casefold()):
        return list(outfit)
    if item := game.world.items.get(script.serial(word)):
        return [item]
    raise Failed(f"{quote(name)} is no list, no outfit from `remember_outfit` and no item in view")


def _register_hotkeys() -> None:
    for name, layers in _UNDRESSINGS.items():
        hotkey(f"Undress {name}", needs=HANDS, role=Role.RESUMES)(partial(take_off, layers=layers))
    for name, hand in zip(("Right", "Left"), HAND_LAYERS, strict=True):
        hotkey(f"Arm/Disarm {name} Hand", needs=HANDS)(partial(arm_or_disarm, hand=hand))


_register_hotkeys()
