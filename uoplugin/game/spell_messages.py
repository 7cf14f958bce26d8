"""Why a shard refuses a spell or a special move, by message number."""

from uoplugin.game.messages import Message

NO_MANA = "not enough mana"
NO_REAGENTS = "no reagents"
NO_BOOK = "not in a spellbook"
NO_SKILL = "not enough skill"
NO_TITHING = "not enough tithing points"
NOT_LEARNED = "not learned"
FIZZLED = "fizzled"

TITHING_NEEDED = 1060173
MANA_FOR_ABILITY = 1060174
MANA_FOR_ATTACK = 1060181
SKILL_FOR_SPELL = 1063013
SKILL_FOR_ATTACK = 1060182
STEALTH_NEEDED = 1063087
WEAPON_NEEDED = 501078
PLACE_BLOCKED = 501942
MANA_RESTORED = 1155789
SONG_HALTED = 1115774


def _by_number(causes: dict[str, tuple[int, ...]]) -> dict[int, str]:
    return {number: cause for cause, numbers in causes.items() for number in numbers}


REFUSED_AT_ONCE = _by_number({
    NO_MANA: (Message.SPELL_NO_MANA, MANA_FOR_ABILITY, MANA_FOR_ATTACK),
    NO_BOOK: (Message.SPELL_UNKNOWN,),
    NO_SKILL: (
        SKILL_FOR_SPELL, SKILL_FOR_ATTACK, 1060184, 1063347, 1063352, 1070768, 1076206, 1079308,
        1072112, 1115709, 1157351,
    ),
    NO_TITHING: (TITHING_NEEDED,),
    NOT_LEARNED: (1063456, 1073220, 1115664),
    "frozen": (Message.SPELL_FROZEN, 502646),
    "calmed": (1072060,),
    "not in this form": (1061091, 1061628, 1061631, 1063024, 1112567, 1113415, 1113750),
    "not while mounted": (1042561, 1063132),
    "not in stealth": (STEALTH_NEEDED,),
    "not here": (500946, 501802, 1019004, 1072111, 1072705),
    "not for a criminal": (1005561,),
    "not in a fight": (1005564, 1061282, 1072586),
    "overloaded": (502359,),
    "too many followers": (1049645, 1063133),
    "too soon after the last time": (501789, 1079335, 1155787),
    "it needs the right weapon or shield": (
        WEAPON_NEEDED, 1060179, 1062944, 1155979, 1155983, 1155992, 1156000, 1156005, 1156016,
        1156096,
    ),
    "it needs a pet": (1156112,),
})  # fmt: skip
"""These come in place of the words of power."""

REFUSED_AT_THE_END = _by_number({
    NO_REAGENTS: (Message.SPELL_NO_REAGENTS,),
    FIZZLED: (Message.SPELL_FIZZLED,),
    "poisoned or mortally wounded": (Message.CANNOT_HEAL_SELF, Message.CANNOT_HEAL_OTHER),
    "not hurt": (Message.BANDAGE_NOT_HURT,),
    "not poisoned": (1060176,),
    "not dead": (501039, 501041),
    "too far away": (501042, 1060178),
    "the target cannot be seen": (501943,),
    "the place is blocked": (PLACE_BLOCKED, 502829, 502831),
    "that may not be harmed or helped": (1001017, 1001018),
    "it does not work on that": (
        501030, 501043, 501762, 501797, 501856, 501857, 502143, 502357, 1005049, 1060177, 1061084,
        1061654, 1074379, 1156015,
    ),
})  # fmt: skip
