"""Where ore, wood and fish are found, and what the shard says of the work."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from uoplugin.game.geometry import Located
from uoplugin.game.items import ItemKind, graphics_of


class Work(IntEnum):
    TOOL_WORN_OUT = 1044038
    WHAT_TO_USE_IT_ON = 1010018

    WHERE_TO_DIG = 503033
    NO_METAL = 503040
    LEFT_THE_VEIN = 503041
    METAL_TAKEN = 503042
    NO_ORE_FOUND = 503043
    ORE_DUG = 1007072
    """Each of the eight rarer metals has the next number."""
    ORE_LOST = 1010481
    CANNOT_MINE_THERE = 501862
    CANNOT_MINE_THAT = 501863
    CANNOT_MINE_RIDING = 501864

    AXE_NOT_IN_HAND = 500487
    CANNOT_CHOP_THAT = 500489
    NO_WOOD = 500493
    NO_LOGS_FOUND = 500495
    WOOD_LOST = 500497
    LOGS_CHOPPED = 1072540
    """Each of the six rarer woods has the next number."""
    LOGS_NOT_CARRIED = 1062334
    STRANGE_WOOD = 1072652

    CANNOT_FISH_RIDING = 500971
    ALREADY_FISHING = 500972
    WHERE_TO_FISH = 500974
    WATER_TOO_FAR = 500976
    NO_FISH_CAUGHT = 503171
    NOT_BITING = 503172
    FISH_LOST = 503176
    FISH_CAUGHT = 1043297

    WHICH_FORGE = 501971
    STRANGE_ORE = 501986
    TOO_LITTLE_ORE = 501987
    SMELTED = 501988
    ORE_BURNT = 501990
    SMELTED_BY_TALISMAN = 1152620


@dataclass(frozen=True, eq=False)
class Resource:
    source: str
    tools: ItemKind
    reach: int
    lands: frozenset[int]
    statics: frozenset[int]
    vein_size: tuple[int, int]
    """The map is cut into blocks of this size, whose tiles share one store."""
    regrows_in: float
    """Seconds, at the most."""
    longest_try: float
    endings: frozenset[int]
    """The try is over, with or without a yield."""
    spent: Mapping[int, str]
    misaimed: Mapping[int, str]
    refusals: Mapping[int, str]

    def vein(self, place: Located) -> tuple[int, int]:
        return place.x // self.vein_size[0], place.y // self.vein_size[1]


def _numbers(text: str) -> frozenset[int]:
    """From hex numbers and ranges such as `dc-e7`."""
    spans = [[int(end, 16) for end in span.split("-")] for span in text.split()]
    return frozenset(number for span in spans for number in range(span[0], span[-1] + 1))


_FULL = "the backpack is full"
_AXES = (
    *("axe", "battle axe", "double axe", "executioner's axe"),
    *("hatchet", "large battle axe", "two handed axe"),
)

ORE = Resource(
    source="rock",
    tools=ItemKind("pickaxe or shovel", graphics_of("pickaxe", "shovel")),
    reach=2,
    lands=_numbers(
        "dc-e7 ec-f7 fc-107 10c-117 11e-126 128-129 141-144 1d3-1da 1dc-1e7 1ec-1ef 21f-243 "
        "245-259 262-265 3f2 6cd-6dd 6eb-6fe 709-711 713-720 727-73e 745-75c 7bd-7d4 7ec-7f1 "
        "834-839"
    ),
    statics=_numbers("53b-54f"),
    vein_size=(8, 8),
    regrows_in=20 * 60,
    longest_try=9,  # for sand
    endings=frozenset(
        {*range(Work.ORE_DUG, Work.ORE_DUG + 9), Work.NO_ORE_FOUND}
        | {1044606, 1112233, 1149918, 1044630, 1044631}  # stone, a gem, niter, sand or none
    ),
    spent=dict.fromkeys((Work.NO_METAL, Work.METAL_TAKEN, 1044629), "the vein is spent"),
    misaimed=dict.fromkeys((Work.CANNOT_MINE_THERE, Work.CANNOT_MINE_THAT), "that cannot be mined"),
    refusals={
        Work.ORE_LOST: _FULL,
        1044632: _FULL,
        Work.LEFT_THE_VEIN: "too far away",
        Work.CANNOT_MINE_RIDING: "a rider cannot mine",
        501865: "only a human shape can mine",
    },
)

WOOD = Resource(
    source="tree",
    tools=ItemKind("axe", graphics_of(*_AXES)),
    reach=2,
    lands=frozenset(),
    statics=_numbers(
        "cca-ce8 cf8-d03 d41-d53 d57-d69 d6e-d7f d84-d90 d95-d97 d99-d9b d9d-d9f da1-da3 da5-da7 "
        "da9-dab 12b5-12c7"
    ),
    vein_size=(4, 3),
    regrows_in=30 * 60,
    longest_try=5,
    endings=frozenset(
        {*range(Work.LOGS_CHOPPED, Work.LOGS_CHOPPED + 7), Work.NO_LOGS_FOUND}
        | {500498, 1158776}  # logs in older eras, boards from a magic axe
    ),
    spent={Work.NO_WOOD: "the tree has no more wood"},
    misaimed=dict.fromkeys((Work.CANNOT_CHOP_THAT, 500464), "that is no tree"),
    refusals={Work.WOOD_LOST: _FULL, Work.AXE_NOT_IN_HAND: "no axe in hand"},
)

FISH = Resource(
    source="water",
    tools=ItemKind("fishing pole", graphics_of("fishing pole")),
    reach=4,
    lands=_numbers("a8-ab 136-137"),
    statics=_numbers("1797-179c 346e-3485 3490-34ab 34b5-35d5"),
    vein_size=(8, 8),
    regrows_in=20 * 60,
    longest_try=8,
    endings=frozenset(
        {Work.FISH_CAUGHT, Work.NO_FISH_CAUGHT}
        | {503170, 503175, 1008124, 1008125, 1042635, 1095047, 1095064}  # rarer catches
    ),
    spent={Work.NOT_BITING: "the fish are not biting"},
    misaimed={},
    refusals={
        Work.FISH_LOST: _FULL,
        Work.WATER_TOO_FAR: "too far away",
        Work.CANNOT_FISH_RIDING: "a rider cannot fish",
    },
)
