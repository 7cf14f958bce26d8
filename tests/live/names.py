"""ServUO's names for what the game's words name. Most are those words without the spaces."""

import re

from uoplugin.game.items import ITEM_KINDS

_CLASSES = {
    "book": "BlueBook",
    "box": "WoodenBox",
    "bracelet": "GoldBracelet",
    "bread": "BreadLoaf",
    "cheese": "CheeseWheel",
    "chest": "WoodenChest",
    "crossbow bolt": "Bolt",
    "deed": "BankCheck 5000",
    "dragon's blood": "DragonBlood",
    "drum": "Drums",
    "earrings": "GoldEarrings",
    "empty bottle": "Bottle",
    "fletcher's tools": "FletcherTools",
    "flute": "BambooFlute",
    "gargish shield": "GargishWoodenShield",
    "hay": "SheafOfHay",
    "ingot": "IronIngot",
    "magery scroll": "HealScroll",
    "map": "BlankMap",
    "mortar and pestle": "MortarPestle",
    "necromancy scroll": "PainSpikeScroll",
    "orange petal": "OrangePetals",
    "ore": "IronOre",
    "ring": "GoldRing",
    "smith's hammer": "SmithHammer",
    "tinker's tools": "TinkerTools",
    "agility potion": "GreaterAgilityPotion",
    "cure potion": "GreaterCurePotion",
    "heal potion": "GreaterHealPotion",
    "strength potion": "GreaterStrengthPotion",
    "refresh potion": "TotalRefreshPotion",
    "murderer": "Brigand set Kills 5",
    "sparrow": 'Bird set Name "a sparrow"',
    "townsfolk": "Artist",
    "spellbook": f"Spellbook {2**64 - 1}",
    "necromancer spellbook": f"NecromancerSpellbook {2**17 - 1}",
    "spellweaving book": f"SpellweavingBook {2**16 - 1}",
    "mystic book": f"MysticBook {2**16 - 1}",
}

_SKILLS = {
    "blacksmithy": "Blacksmith",
    "detecting hidden": "DetectHidden",
    "evaluating intelligence": "EvalInt",
    "forensic evaluation": "Forensics",
    "inscription": "Inscribe",
    "item identification": "ItemID",
    "mace fighting": "Macing",
    "parrying": "Parry",
    "resisting spells": "MagicResist",
    "swordsmanship": "Swords",
    "taste identification": "TasteID",
}

STATS = {
    "strength": "Str",
    "dexterity": "Dex",
    "intelligence": "Int",
    "hits": "Hits",
    "mana": "Mana",
    "stamina": "Stam",
}
POISONS = ("Lesser", "Regular", "Greater", "Deadly", "Lethal")


def recipe(name):
    """A class and its arguments. A name that is not in lower case is taken to be that already."""
    if name != name.lower():
        return name
    if name in ITEM_KINDS and not re.match(r"(lesser|greater|deadly) \w+ potion$", name):
        name = ITEM_KINDS[name].each[0].name
    return _CLASSES.get(name) or _joined(name)


def skill(name):
    return _SKILLS.get(name) or _joined(name)


def _joined(words):
    return "".join(word.capitalize() for word in words.replace("'", "").split())
