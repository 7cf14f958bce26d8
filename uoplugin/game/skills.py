"""Skills by number."""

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
