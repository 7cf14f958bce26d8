"""Kinds of item by name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ItemKind:
    """What people mean by `bandage` or `heal potion`: any item with one of these graphics."""

    name: str
    graphics: frozenset[int]


# Each row is the graphics, then the name and any others that people use. Plurals are added below.
_Row = tuple[tuple[int, ...], str]

# Lesser, normal and greater potions share a graphic, so all their names mean any strength.
_POTIONS: tuple[_Row, ...] = (
    ((0xF06,), "night sight, nightsight"),
    ((0xF07,), "cure, lesser cure, greater cure"),
    ((0xF08,), "agility, greater agility"),
    ((0xF09,), "strength, greater strength"),
    ((0xF0A,), "poison, lesser poison, greater poison, deadly poison"),
    ((0xF0B,), "refresh, total refresh, greater refresh, refreshment, stamina"),
    ((0xF0C,), "heal, lesser heal, greater heal, healing, health"),
)

_OTHERS: tuple[_Row, ...] = (
    ((0xF0D,), "explosion potion, lesser explosion potion, greater explosion potion"),
    ((0xF0E,), "empty bottle, bottle"),
    ((0xE21,), "bandage, clean bandage"),
    ((0xEED,), "gold, gold coin"),
    ((0x1021,), "orange petal"),
    ((0x2FD8,), "enchanted apple"),
    # Containers
    ((0xE75,), "backpack"),
    ((0xE76,), "bag"),
    ((0xE79,), "pouch"),
    ((0x2006,), "corpse"),
    # Magic
    ((0xF7A,), "black pearl"),
    ((0xF7B,), "blood moss, bloodmoss"),
    ((0xF84,), "garlic"),
    ((0xF85,), "ginseng"),
    ((0xF86,), "mandrake root, mandrake"),
    ((0xF88,), "nightshade"),
    ((0xF8C,), "sulfurous ash, sulphurous ash"),
    ((0xF8D,), "spider's silk, spiders' silk, spiders silk, spider silk"),
    ((0xF78,), "bat wing, batwing"),
    ((0xF7D,), "daemon blood"),
    ((0xF8A,), "pig iron"),
    ((0xF8E,), "nox crystal"),
    ((0xF8F,), "grave dust"),
    ((0xEFA,), "spellbook"),
    ((0x22C5,), "runebook"),
    ((0x1F14, 0x1F15, 0x1F16, 0x1F17), "recall rune, rune"),
    # Tools
    ((0xA57, 0xA58, 0xA59), "bedroll"),
    ((0xDC0, 0xDBF), "fishing pole"),
    ((0xDE1,), "kindling"),
    ((0xA25, 0xA22), "lantern"),
    ((0x14FC, 0x14FB), "lockpick"),
    ((0xE9B,), "mortar and pestle"),
    ((0xE86, 0xE85), "pickaxe"),
    ((0xF9F, 0xF9E), "scissors"),
    ((0xF9D,), "sewing kit"),
    ((0xF39, 0xF3A), "shovel"),
    ((0x13E3, 0x13E4), "smith's hammer, smith hammer"),
    ((0x1EB8, 0x1EB9), "tinker's tools, tinker tools"),
    ((0xFBB, 0xFBC), "tongs"),
    ((0xF6B, 0xA12), "torch"),
    # Weapons
    ((0xF3F,), "arrow"),
    ((0xF49, 0xF4A), "axe"),
    ((0xF4D, 0xF4E), "bardiche"),
    ((0xF47, 0xF48), "battle axe"),
    ((0xDF0, 0xDF1), "black staff"),
    ((0x13B2, 0x13B1), "bow"),
    ((0xF5E, 0xF5F), "broadsword"),
    ((0x13F6, 0x13F7), "butcher knife, butcher knives"),
    ((0x13B4, 0x13B3), "club"),
    ((0xF50, 0xF4F), "crossbow"),
    ((0x1BFB,), "crossbow bolt, bolt"),
    ((0x1441, 0x1440), "cutlass"),
    ((0xF52, 0xF51), "dagger"),
    ((0xF4B, 0xF4C), "double axe"),
    ((0x13F8, 0x13F9), "gnarled staff"),
    ((0x143E, 0x143F), "halberd"),
    ((0xF43, 0xF44), "hatchet"),
    ((0x13FD, 0x13FC), "heavy crossbow"),
    ((0x13FF, 0x13FE), "katana"),
    ((0x1401, 0x1400), "kryss"),
    ((0xF61, 0xF60), "longsword, long sword"),
    ((0xF5C, 0xF5D), "mace"),
    ((0x143B, 0x143A), "maul"),
    ((0xE89, 0xE8A), "quarter staff, quarterstaff"),
    ((0x13B6, 0x13B5), "scimitar"),
    ((0x1403, 0x1402), "short spear"),
    ((0xEC4, 0xEC5), "skinning knife, skinning knives"),
    ((0xF62, 0xF63), "spear"),
    ((0x13B9, 0x13BA), "viking sword"),
    ((0x1405, 0x1404), "war fork"),
    ((0x1439, 0x1438), "war hammer"),
    # Food
    ((0x9D0,), "apple"),
    ((0x103B,), "bread, bread loaf"),
    ((0x97E,), "cheese, cheese wheel"),
    ((0x9B7,), "cooked bird"),
    ((0x97B,), "fish steak"),
    ((0x9D1,), "grapes"),
    ((0x9C9,), "ham"),
    ((0x9D2,), "peach"),
    ((0x994,), "pear"),
    ((0x9F2,), "ribs"),
)

# fmt: off
SHIELDS = frozenset({
    0x1B72, 0x1B73, 0x1B74, 0x1B76, 0x1B78, 0x1B7A, 0x1B7B, 0x1BC3, 0x1BC4, 0x2B01, 0x7818,
    *range(0x4200, 0x420C), 0x4228, 0x4229, 0x422A, 0x422C,
})
# fmt: on
"""Worn on the two-handed layer, though they take one hand.

A potion needs a free hand: one of the two hand layers empty, and no weapon on the two-handed one
(unless it is Balanced). So a shield, torch or lantern alone leaves a hand free, and a bow does not.
"""

# fmt: off
CONTAINERS = frozenset({
    0x990, 0x9A8, 0x9A9, 0x9AA, 0x9AB, 0x9AC, 0x9B0, 0x9B1, 0x9B2, *range(0xE3C, 0xE44),
    0xE75, 0xE76, 0xE77, 0xE79, 0xE7A, *range(0xE7C, 0xE81), 0x2256, 0x2257, 0x232A, 0x232B,
    *range(0x24D5, 0x24DE),
})
# fmt: on
"""Bags, pouches, baskets, boxes and chests."""


def _plural(name: str) -> str:
    if name.endswith(("ch", "sh", "ss")):
        return name + "es"
    return name if name.endswith("s") else name + "s"


def _by_name() -> dict[str, ItemKind]:
    kinds: dict[str, ItemKind] = {}
    for graphics, text in _OTHERS:
        names = text.split(", ")
        kind = ItemKind(names[0], frozenset(graphics))
        kinds |= dict.fromkeys(names + [_plural(name) for name in names], kind)
    for graphics, text in _POTIONS:
        names = text.split(", ")
        kind = ItemKind(f"{names[0]} potion", frozenset(graphics))
        endings = ("", " potion", " potions")
        kinds |= {name + ending: kind for name in names for ending in endings}
    return kinds | dict.fromkeys(("shield", "shields"), ItemKind("shield", SHIELDS))


ITEM_KINDS = _by_name()
"""By lower-case name, plurals and other spellings included."""

POTIONS = frozenset(graphic for graphics, _ in _POTIONS for graphic in graphics)
"""The graphics of everything that can be drunk. An explosion potion is thrown."""
