"""Skills by number, and what using them involves."""

from enum import IntEnum

SKILLS = (
    "alchemy", "anatomy", "animal lore", "item identification", "arms lore", "parrying", "begging",
    "blacksmithy", "fletching", "peacemaking", "camping", "carpentry", "cartography", "cooking",
    "detecting hidden", "discordance", "evaluating intelligence", "healing", "fishing",
    "forensic evaluation", "herding", "hiding", "provocation", "inscription", "lockpicking",
    "magery", "resisting spells", "tactics", "snooping", "musicianship", "poisoning", "archery",
    "spirit speak", "stealing", "tailoring", "animal taming", "taste identification", "tinkering",
    "tracking", "veterinary", "swordsmanship", "mace fighting", "fencing", "wrestling",
    "lumberjacking", "mining", "meditation", "stealth", "remove trap", "necromancy", "focus",
    "chivalry", "bushido", "ninjitsu", "spellweaving", "mysticism", "imbuing", "throwing",
)  # fmt: skip
"""Lower-case names, in the order of their ids."""

SKILL_TARGETS = {
    **dict.fromkeys(("hiding", "meditation", "spirit speak", "stealth", "tracking"), 0),
    **dict.fromkeys((
        "anatomy", "animal lore", "animal taming", "arms lore", "begging", "detecting hidden",
        "discordance", "evaluating intelligence", "forensic evaluation", "item identification",
        "peacemaking", "remove trap", "stealing", "taste identification",
    ), 1),
    **dict.fromkeys(("inscription", "poisoning", "provocation"), 2),
    "imbuing": 0,
}  # fmt: skip
"""The skills that can be used by themselves, and how many cursors each brings."""

MUSICAL = frozenset({"discordance", "peacemaking", "provocation"})


class SkillMessage(IntEnum):
    NOT_USABLE = 500014

    CANNOT_HIDE_NOW = 501237
    TOO_BUSY_TO_HIDE = 501238
    HIDDEN = 501240
    NOT_HIDDEN = 501241
    MUST_HIDE_FIRST = 502725
    NOT_HIDDEN_WELL_ENOUGH = 502726
    MOVING_QUIETLY = 502730
    NOT_QUIET = 502731

    TRANCE_BROKEN = 500134
    ARMOR_IN_THE_WAY = 500135
    TOO_BUSY_TO_FOCUS = 501845
    AT_PEACE = 501846
    BODY_TOO_WEAK = 501849
    CANNOT_FOCUS = 501850
    IN_TRANCE = 501851
    HANDS_NOT_FREE = 502626

    WHICH_INSTRUMENT = 500617
    NOT_AN_INSTRUMENT = 500619
    INSTRUMENT_GONE = 1062488
    PLAYED_POORLY = 500612

    INCITE_WHOM = 501587
    AGAINST_WHOM = 1008085
    CANNOT_INCITE = 501589
    TOO_LOYAL = 501590
    NOT_AGAINST_ITSELF = 501593
    NOT_ANGRY_ENOUGH = 501599
    FIGHT_STARTED = 501602
    UNPROVOKABLE = 1049446
    TOO_FAR_APART = 1049450

    CALM_WHOM = 1049525
    NONE_CALMED = 500613
    ALL_CALMED = 500615
    UNCALMABLE = 1049526
    ALREADY_CALM = 1049527
    CANNOT_CALM = 1049528
    NOT_CALMED = 1049531
    CALMED = 1049532
    NOBODY_TO_CALM = 1049648

    DISCORD_WHOM = 1049541
    NO_DISCORD_THERE = 1049535
    ALREADY_IN_DISCORD = 1049537
    IN_DISCORD = 1049539
    NOT_DISRUPTED = 1049540

    TAME_WHICH = 502789
    TAMING_BEGUN = 1010597
    BEING_UNTAMABLE = 502469
    TOO_ANGRY = 502794
    TAMING_TOO_FAR = 502795
    TAMER_DIED = 502796
    TAMED_AGAIN = 502797
    NOT_TAMED = 502798
    TAMED = 502799
    THING_UNTAMABLE = 502801
    BEING_TAMED = 502802
    TAME_ALREADY = 502804
    ANGERED = 502805
    NO_CHANCE_OF_TAMING = 502806
    TOO_MANY_FOLLOWERS = 1049611
    NO_CLEAR_PATH = 1049654
    CREATURE_UNTAMABLE = 1049655
    MUST_BE_SUBDUED = 1054025

    PET_GUARDS = 1049671
