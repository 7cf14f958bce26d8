"""What a mobile's body tells of it, on a shard with the usual creatures."""

GHOSTS = frozenset({402, 403, 607, 608, 694, 695})
PEOPLE = frozenset({400, 401, 605, 606, 666, 667}) | GHOSTS
"""Humans, elves and gargoyles: the bodies that a player can have."""
WOMEN = frozenset({401, 403, 606, 608, 667, 695})

# Creatures that attack on sight in ServUO. A body that a harmless creature shares is left out (a
# hell cat looks like a cat, a brigand like anyone), so such a monster is hostile once it attacks.
_MONSTERS = {
    1: "ogre", 2: "ettin", 3: "zombie", 4: "gargoyle", 7: "orc captain", 8: "corpser", 9: "daemon",
    10: "daemon", 11: "dread spider", 12: "dragon", 13: "air elemental", 14: "earth elemental",
    15: "fire elemental", 16: "water elemental", 17: "orc", 18: "ettin", 20: "frost spider",
    21: "giant serpent", 22: "gazer", 23: "dire wolf", 24: "lich", 26: "shade", 28: "giant spider",
    30: "harpy", 31: "headless one", 33: "lizardman", 35: "lizardman", 36: "lizardman",
    39: "mongbat", 40: "balron", 42: "ratman", 43: "ice fiend", 46: "ancient wyrm", 47: "reaper",
    48: "scorpion", 49: "white wyrm", 50: "skeleton", 51: "slime", 52: "snake", 53: "troll",
    54: "troll", 55: "frost troll", 56: "skeleton", 57: "bone knight", 59: "dragon", 60: "drake",
    61: "drake", 62: "wyvern", 66: "swamp tentacle", 67: "stone gargoyle", 70: "terathan warrior",
    71: "terathan drone", 72: "terathan matriarch", 73: "stone harpy", 74: "imp", 75: "cyclops",
    76: "titan", 77: "kraken", 78: "ancient lich", 79: "lich lord", 80: "giant toad",
    83: "ogre lord", 85: "ophidian mage", 86: "ophidian warrior", 87: "ophidian matriarch",
    89: "giant ice serpent", 90: "lava serpent", 92: "silver serpent", 94: "frost ooze",
    98: "hell hound", 99: "dark wolf", 100: "silver wolf", 104: "skeletal dragon",
    106: "shadow wyrm", 107: "agapite elemental", 108: "bronze elemental", 109: "copper elemental",
    110: "dull copper elemental", 111: "shadow iron elemental", 112: "valorite elemental",
    113: "verite elemental", 116: "nightmare", 124: "evil mage", 125: "evil mage lord",
    126: "evil mage lord", 127: "predator hellcat", 129: "tentacle", 130: "fire gargoyle",
    131: "efreet", 135: "arctic ogre lord", 136: "ophidian mage", 138: "orcish lord",
    140: "orcish mage", 142: "ratman archer", 143: "ratman mage", 146: "harrower",
    147: "skeletal knight", 148: "bone mage", 149: "succubus", 150: "sea serpent",
    152: "terathan avenger", 153: "ghoul", 154: "mummy", 155: "rotting corpse",
    157: "giant black widow", 158: "acid elemental", 159: "blood elemental", 161: "ice elemental",
    162: "poison elemental", 163: "snow elemental", 164: "energy vortex", 166: "golden elemental",
    169: "fire beetle", 177: "nightmare", 178: "nightmare", 179: "nightmare", 180: "white wyrm",
    181: "orc scout", 182: "orc bomber", 189: "orc brute", 190: "fire steed", 196: "kaze kemono",
    197: "crimson dragon", 199: "rai-ju", 202: "alligator", 206: "lava lizard", 215: "giant rat",
    218: "frenzied ostard", 240: "kappa", 241: "oni", 243: "hiryu", 244: "rune beetle",
    245: "yomotsu warrior", 246: "bake kitsune", 247: "fan dancer", 249: "yamandon",
    250: "tsuki wolf", 251: "revenant lion", 252: "lady of the snow", 253: "yomotsu priest",
    255: "yomotsu elder", 259: "interred grizzle", 260: "corporeal brume",
    261: "shimmering effusion", 262: "tormented minotaur", 263: "minotaur", 264: "changeling",
    265: "hydra", 267: "troglodyte", 273: "fetid essence", 276: "reptalon", 280: "minotaur general",
    281: "minotaur scout", 287: "bloodworm", 300: "crystal elemental", 303: "devourer of souls",
    304: "flesh golem", 305: "gore fiend", 306: "impaler", 307: "gibberling", 308: "bone demon",
    309: "patchwork skeleton", 310: "wailing banshee", 311: "shadow knight", 312: "abysmal horror",
    313: "darknight creeper", 314: "ravager", 315: "fleshrenderer", 316: "wanderer of the void",
    317: "vampire bat", 318: "demon knight", 319: "mound of maggots", 334: "goblin",
    574: "blade spirit", 637: "spectral armour", 714: "iron beetle", 717: "clockwork scorpion",
    718: "fairy dragon", 719: "dragon wolf", 720: "lava elemental", 721: "maddening horror",
    722: "undead gargoyle", 723: "goblin", 724: "gremlin", 726: "kepetch", 728: "medusa",
    729: "mimic", 730: "raptor", 732: "rotworm", 733: "skree", 734: "slith", 735: "giant spider",
    736: "wolf spider", 737: "trapdoor spider", 738: "fire ant", 740: "dream wraith",
    741: "slasher of veils", 752: "golem", 753: "enslaved gargoyle", 754: "gargoyle enforcer",
    755: "gargoyle destroyer", 756: "exodus overseer", 757: "exodus minion", 763: "exodus sentinel",
    764: "juka warrior", 765: "juka mage", 766: "juka lord", 767: "betrayer", 768: "juggernaut",
    775: "plague beast", 776: "horde minion", 777: "doppleganger", 778: "gazer larva",
    779: "bogling", 780: "bog thing", 781: "red solen worker", 782: "red solen warrior",
    783: "red solen queen", 784: "arcane daemon", 785: "moloch", 787: "ant lion", 789: "quagmire",
    790: "sand vortex", 791: "giant beetle", 792: "chaos daemon", 805: "black solen worker",
    806: "black solen warrior", 807: "black solen queen", 826: "stygian dragon",
    1285: "dimetrosaur", 1286: "gallusaurus", 1287: "archaeosaurus", 1289: "najasaurus",
    1290: "allosaurus", 1291: "saurosaurus", 1292: "anchisaur", 1293: "myrmidex larva",
    1308: "great ape", 1402: "myrmidex drone", 1403: "myrmidex warrior", 1404: "myrmidex queen",
    1417: "platinum drake", 1418: "platinum drake", 1419: "crimson drake", 1420: "crimson drake",
    1422: "stygian drake", 1423: "blood fox", 1424: "frost mite", 1425: "ossein ram", 1426: "lion",
}  # fmt: skip

_ANIMALS = {
    5: "eagle", 6: "bird", 25: "grey wolf", 27: "grey wolf", 29: "gorilla", 34: "white wolf",
    37: "white wolf", 58: "wisp", 63: "cougar", 64: "snow leopard", 65: "snow leopard",
    81: "bullfrog", 88: "mountain goat", 95: "turkey", 101: "centaur", 117: "silver steed",
    122: "unicorn", 128: "pixie", 132: "ki-rin", 151: "dolphin", 165: "wisp", 167: "brown bear",
    187: "ridgeback", 188: "savage ridgeback", 200: "horse", 201: "cat", 203: "pig", 204: "horse",
    205: "rabbit", 207: "sheep", 208: "chicken", 209: "goat", 210: "desert ostard",
    211: "black bear", 212: "grizzly bear", 213: "polar bear", 214: "panther", 216: "cow",
    217: "dog", 219: "forest ostard", 220: "llama", 221: "walrus", 223: "sheep", 225: "timber wolf",
    226: "horse", 228: "horse", 231: "cow", 232: "bull", 233: "bull", 234: "great hart",
    237: "hind", 238: "rat", 248: "gaman", 254: "crane", 277: "cu sidhe", 278: "squirrel",
    279: "ferret", 282: "parrot", 290: "boar", 291: "pack horse", 292: "pack llama", 715: "boura",
    716: "chicken lizard", 794: "swamp dragon", 799: "swamp dragon",
}  # fmt: skip

AGGRESSIVE = frozenset(_MONSTERS)

_NAMES = {
    body: ("an " if name.startswith(("a", "e", "i", "o", "und")) else "a ") + name
    for body, name in (_MONSTERS | _ANIMALS).items()
}


def body_name(body: int) -> str:
    """Its usual name, such as `a zombie`; empty for people and rare creatures."""
    return _NAMES.get(body, "")
