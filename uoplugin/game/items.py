"""Kinds of item by name."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from uoplugin.game.item_tables import DRINKS, GROUPS_OF_GROUPS, SINGLE, STACKING, WORN, Row
from uoplugin.game.layers import Layer


@dataclass(frozen=True, slots=True)
class ItemKind:
    """What people mean by `bandage` or `gems`: any item with one of these graphics."""

    name: str
    graphics: frozenset[int]
    usual_graphic: int = field(default=0, compare=False)
    weight: float = field(default=1, compare=False)
    """Of one, in stones."""
    stacks: bool = field(default=False, compare=False)
    layer: Layer | None = field(default=None, compare=False)
    members: tuple["ItemKind", ...] = field(default=(), compare=False, repr=False)
    """The kinds in a group."""

    @property
    def each(self) -> tuple["ItemKind", ...]:
        """Its members, or itself if it is no group."""
        return self.members or (self,)


def _plural(name: str) -> str:
    if name.endswith(("ch", "sh", "ss", "x")):
        return name + "es"
    return name if name.endswith(("s", "y")) else name + "s"


def _rows() -> Iterator[tuple[str, Row, bool, Layer | None]]:
    """Each with its group, whether it stacks, and its layer."""
    for graphics, weight, text in DRINKS:
        names = [f"{name} potion" for name in text.split(", ")]
        yield "potions", (graphics, weight, f"{', '.join(names)}, {text}"), True, None
    for table, stacks in ((STACKING, True), (SINGLE, False)):
        yield from ((group, row, stacks, None) for group, rows in table.items() for row in rows)
    for (group, layer), rows in WORN.items():
        yield from ((group, row, False, layer) for row in rows)


def _group(name: str, members: list[ItemKind]) -> ItemKind:
    graphics = frozenset().union(*(member.graphics for member in members))
    return ItemKind(name, graphics, members[0].usual_graphic, members=tuple(members))


def _by_name() -> dict[str, ItemKind]:
    kinds: dict[str, ItemKind] = {}
    members: dict[str, list[ItemKind]] = defaultdict(list)
    for group, (graphics, weight, text), stacks, layer in _rows():
        names = text.split(", ")
        kind = ItemKind(names[0], frozenset(graphics), graphics[0], weight, stacks, layer)
        kinds |= dict.fromkeys([*names, *map(_plural, names)], kind)
        members[group].append(kind)
    del members[""]
    groups: dict[str, ItemKind] = {}
    for text, listed in members.items():
        names = text.split(", ")
        singulars = [name.removesuffix("s") for name in names if name != "clothes"]
        groups |= dict.fromkeys(names + singulars, _group(names[0], listed))
    for name, parts in GROUPS_OF_GROUPS.items():
        groups[name] = _group(name, [kind for part in parts for kind in groups[part].members])
    return groups | kinds


ITEM_KINDS = _by_name()
"""By lower-case name, plurals and other spellings included."""

# The first wins, so a recall scroll is that rather than a magery scroll.
_BY_GRAPHIC = {
    graphic: kind
    for kind in reversed(ITEM_KINDS.values())
    if not kind.members
    for graphic in kind.graphics
}


def kind_of(graphic: int) -> ItemKind | None:
    """The narrowest kind that has this graphic."""
    return _BY_GRAPHIC.get(graphic)


def graphics_of(*names: str) -> frozenset[int]:
    return frozenset().union(*(ITEM_KINDS[name].graphics for name in names))


POTIONS = graphics_of("potions")
"""The graphics of everything that can be drunk. An explosion potion is thrown."""

SHIELDS = graphics_of("shields")
"""Worn on the two-handed layer, though they take one hand.

A potion needs a free hand: one of the two hand layers empty, and no weapon on the two-handed one
(unless it is Balanced). So a shield, torch or lantern alone leaves a hand free, and a bow does not.
"""

OFF_HAND = graphics_of("shields", "lights")
"""What may be held beside a one-handed weapon."""

# fmt: off
CONTAINERS = graphics_of("containers") | {
    0x990, 0x9A9, 0x9AC, 0x9B0, 0x9B1, 0x9B2, *range(0xE3C, 0xE40), 0xE77, 0xE7A, 0xE7E, 0xE7F,
    0x2256, 0x2257, 0x232A, 0x232B, *range(0x24D5, 0x24DE),
}
# fmt: on
"""Bags, pouches, baskets, boxes and chests."""

RISKY_TO_USE = graphics_of(
    "poison potion", "explosion potion", "scrolls", "deed", "map", "box", "chest"
)
"""The named kinds that a double click may spend, or set off."""

NEVER_TRAPPED = graphics_of("backpack", "bag")
"""The containers that are safe to open unasked."""
