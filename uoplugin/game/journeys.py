"""What the shard says of doors, runes and gates."""

from enum import IntEnum


class Travel(IntEnum):
    MOUNT_TOO_TIRED = 500108
    OPENING_DOOR = 500024
    DOOR_LOCKED = 502503
    SHOVED = 1019042
    SELECT_RUNE = 501029
    NAME_THE_RUNE = 501804
    RUNE_RENAMED = 1010474
    GATE_OPENED = 501024
    RECALL_BLOCKED = 501025
    CANNOT_MARK_THAT = 501797
    CANNOT_MARK_HERE = 501800
    RUNE_UNMARKED = 501805
    GATE_BLOCKED = 501942
    BOOK_UNMARKED = 502354
    CANNOT_RECALL_FROM_THAT = 502357
    TOO_HEAVY = 502359
    BOOK_RECHARGING = 502406
    NO_CHARGES = 502412
    EMPTY_ENTRY = 502423
    RECALL_TO_OTHER_FACET = 1005569
    GATE_TO_OTHER_FACET = 1005570
    GATE_TOO_FAR = 1019002
    ALREADY_THERE = 1019003
    TOO_YOUNG = 1049543
    TOO_BUSY = 1049616
    CARRYING_A_SIGIL = 1061632
    RUNE_NOT_CARRIED = 1062422
    GATE_ALREADY_THERE = 1071242
    HOLDING_AN_ITEM = 1071955
    CARRYING_A_TRADE_ORDER = 1151733


TRAVEL_REFUSALS: dict[int, str] = {
    Travel.RECALL_BLOCKED: "the place is blocked",
    Travel.CANNOT_MARK_HERE: "not here",
    Travel.RUNE_UNMARKED: "the rune is not marked",
    Travel.BOOK_UNMARKED: "the runebook has no default",
    Travel.BOOK_RECHARGING: "the runebook needs time",
    Travel.NO_CHARGES: "no charges",
    Travel.EMPTY_ENTRY: "that entry is empty",
    Travel.RECALL_TO_OTHER_FACET: "not here",
    Travel.GATE_TO_OTHER_FACET: "not here",
    Travel.TOO_YOUNG: "not here",
    Travel.GATE_TOO_FAR: "too far away",
    Travel.TOO_BUSY: "busy casting",
    Travel.CARRYING_A_SIGIL: "not with what is carried",
    Travel.CARRYING_A_TRADE_ORDER: "not with what is carried",
    Travel.HOLDING_AN_ITEM: "not while an item is lifted",
    Travel.RUNE_NOT_CARRIED: "the rune is not in the backpack",
    Travel.GATE_ALREADY_THERE: "there is a gate already",
}
"""Besides those that any spell may meet."""

# Gumps are known by a message number that is on them.
RUNEBOOK_GUMP, MOONGATE_GUMP, GATE_WARNING = 1011299, 1012011, 1062051
FELUCCA_WARNING, TOWN_WARNING = 1062050, 1062049
RECALL_LABEL, GATE_LABEL, JOURNEY_LABEL = 1062722, 1062723, 1062724
RUNEBOOK_ENTRIES = 16

MOONGATE_FACETS = {
    **dict.fromkeys((1012001, 1012013), 0),
    **dict.fromkeys((1012000, 1012012), 1),
    **dict.fromkeys((1012002, 1012014), 2),
    **dict.fromkeys((1060643, 1062039), 3),
    **dict.fromkeys((1063258, 1063415), 4),
    **dict.fromkeys((1113602, 1113604), 5),
}
"""The two labels of each facet on a public moongate's gump: plain, and on its own page."""

MOONGATE_TOWNS = {
    "moonglow": 1012003,
    "britain": 1012004,
    "jhelom": 1012005,
    "yew": 1012006,
    "minoc": 1012007,
    "trinsic": 1012008,
    "skara brae": 1012009,
    "magincia": 1012010,
    "new magincia": 1012010,
    "new haven": 1078098,
    "buccaneers den": 1019001,
    "compassion": 1012015,
    "honesty": 1012016,
    "honor": 1012017,
    "humility": 1012018,
    "justice": 1012019,
    "sacrifice": 1012020,
    "spirituality": 1012021,
    "valor": 1012022,
    "chaos": 1019000,
    "luna": 1060641,
    "umbra": 1060642,
    "isamu jima": 1063412,
    "makoto jima": 1063413,
    "homare jima": 1063414,
    "royal city": 1113603,
    "holy city": 1112572,
    "valley of eodon": 1156262,
}
