"""What a script means by a type: `0xE21`, `clean bandage%s%`, or several, as in `lute|drum`."""

import re
from functools import lru_cache

from uoplugin.api import Failed
from uoplugin.game.items import ITEM_KINDS, ItemKind, kind_of
from uoplugin.protocol.serials import is_item
from uoplugin.razor.kinds import number_in
from uoplugin.rules.problems import Unknown
from uoplugin.terrain.tile_data import GRAPHICS, TileData
from uoplugin.world.things import Mobile

_PLURAL_MARK = re.compile(r"%(?:[^%/]*/([^%]*)|[^%]*)(?:%|$)")
"""As in `ingot%s`, `root%s%` and `loa%ves/f%`. The group is the ending of the singular."""

# The game's own names, where they are not ours.
_GAME_NAMES = {
    "black potion": (0xF06,),
    "orange potion": (0xF07,),
    "blue potion": (0xF08,),
    "white potion": (0xF09,),
    "green potion": (0xF0A,),
    "red potion": (0xF0B,),
    "yellow potion": (0xF0C,),
    "purple potion": (0xF0D,),
    "iron ore": ITEM_KINDS["ore"].graphics,
    "iron ingot": ITEM_KINDS["ingot"].graphics,
    "cut up leather": ITEM_KINDS["leather"].graphics,
    "cut of ribs": ITEM_KINDS["ribs"].graphics,
    "cut of raw ribs": ITEM_KINDS["raw ribs"].graphics,
    "tool kit": ITEM_KINDS["tinker tools"].graphics,
    "pen and ink": ITEM_KINDS["pen"].graphics,
    "wooden box": (0x9AA, 0xE7D),
    "strong box": (0x9A8, 0xE80),
    "wooden chest": (0xE42, 0xE43),
    "metal chest": (0xE40, 0xE41, 0x9AB, 0xE7C),
    "blue moongate": range(0xF6C, 0xF71),
    "campfire": range(0xDE3, 0xDE9),
}


class Type:
    """Graphics and names. A number is an item's graphic or a mobile's body."""

    def __init__(self, text: str) -> None:
        parts = [part for part in text.casefold().split("|") if part.strip()]
        numbers = {part: number_in(part.strip()) for part in parts}
        self._numbers = {
            each for each in numbers.values() if isinstance(each, int) and 0 < each < GRAPHICS
        }
        self._names = {part for part in parts if numbers[part] not in self._numbers}
        self._ours = {graphic for name in self._names for graphic in _our_graphics(name)}
        self._in_name = re.compile("|".join(map(re.escape, self._names)) or "(?!)")
        self._verdicts = _Verdicts(self, TileData())

    def kinds(self) -> set[ItemKind]:
        """Those of ours that it covers."""
        return set(filter(None, map(kind_of, {*self._numbers, *self._ours})))

    def graphics(self, tile_data: TileData) -> dict[int, bool]:
        """Gives for any graphic whether it is of this type."""
        if self._verdicts.tile_data is not tile_data:
            self._verdicts = _Verdicts(self, tile_data)
        return self._verdicts

    def has_graphic(self, graphic: int, tile_data: TileData) -> bool:
        if graphic in self._numbers or not self._names:
            return graphic in self._numbers
        name, kind = tile_data.static(graphic).name.casefold(), kind_of(graphic)
        # Our names do not overrule the game's files.
        is_ours = graphic in self._ours and name in ("", kind.name if kind else "")
        return is_ours or name in self._names

    def has_mobile(self, mobile: Mobile) -> bool:
        """Part of a mobile's name will do."""
        return mobile.body in self._numbers or bool(self._in_name.search(mobile.name.casefold()))


class _Verdicts(dict[int, bool]):
    """Each graphic is judged once, so a search costs one look-up for each item."""

    def __init__(self, type_: Type, tile_data: TileData) -> None:
        self._type, self.tile_data = type_, tile_data

    def __missing__(self, graphic: int) -> bool:
        verdict = self[graphic] = self._type.has_graphic(graphic, self.tile_data)
        return verdict


@lru_cache(maxsize=512)
def type_named(text: str) -> Type:
    return Type(text)


def kinds_of(text: str) -> set[ItemKind]:
    return type_named(text).kinds()


def kind_named(text: str) -> ItemKind:
    """By our name for it, or by graphic."""
    if isinstance(number := number_in(text), int):
        if is_item(number):
            raise Failed(f"{number:#x} is out of view")
        return ItemKind(text, frozenset({number}))
    if text.casefold() not in ITEM_KINDS:
        raise Unknown("item", text, ITEM_KINDS)
    return ITEM_KINDS[text.casefold()]


def _our_graphics(name: str) -> frozenset[int]:
    singular = _PLURAL_MARK.sub(lambda mark: mark[1] or "", name)
    kind = ITEM_KINDS.get(singular)
    if kind and not kind.members:
        return kind.graphics
    return frozenset(_GAME_NAMES.get(singular, ()))
