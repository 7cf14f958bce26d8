"""What marks a place, and what people call it."""

import re
import unicodedata

FACETS = ("felucca", "trammel", "ilshenar", "malas", "tokuno", "ter mur")
"""By their number on the wire."""

PLACE_BY_TITLE = {
    "alchemist": "alchemist",
    "animal trainer": "stable",
    "armorer": "armourer",
    "armourer": "armourer",
    "baker": "bakery",
    "banker": "bank",
    "bard": "bard",
    "barkeeper": "tavern",
    "blacksmith": "smithy",
    "bowyer": "bowyer",
    "butcher": "butcher",
    "carpenter": "carpenter",
    "cobbler": "cobbler",
    "farmer": "farm",
    "fisher": "fisher",
    "furtrader": "furtrader",
    "healer": "healer",
    "herbalist": "herbalist",
    "innkeeper": "inn",
    "jeweler": "jeweler",
    "mage": "mage shop",
    "mapmaker": "mapmaker",
    "miner": "miner",
    "minter": "bank",
    "mystic": "mystic",
    "provisioner": "provisioner",
    "scribe": "scribe",
    "shipwright": "shipwright",
    "tailor": "tailor",
    "tanner": "tanner",
    "tavern keeper": "tavern",
    "tinker": "tinker",
    "vet": "vet",
    "weaponsmith": "weaponsmith",
    "weaver": "weaver",
}

PUBLIC_MOONGATE = 0x0F6C
MOONGATES = frozenset({PUBLIC_MOONGATE, 0x0DDA})
"""A summoned gate is blue as a public one is, or red if it leads to Felucca."""
PLACE_BY_GRAPHIC = {
    **dict.fromkeys((*range(0x0002, 0x0006), 0x1D97, 0x1D98, 0x1E5C, 0x1E5D), "ankh"),
    **dict.fromkeys((0x0FAF, 0x0FB0, 0x2DD5, 0x2DD6), "anvil"),
    **dict.fromkeys((0x0FB1, *range(0x197A, 0x19AA), 0x2DD8), "forge"),
    PUBLIC_MOONGATE: "moongate",
}

_OTHER_NAMES = {
    **PLACE_BY_TITLE,
    "healers": "healer",
    "jeweller": "jeweler",
    "magic shop": "mage shop",
    "moon gate": "moongate",
    "pub": "tavern",
    "smith": "smithy",
    "stable master": "stable",
    "stablemaster": "stable",
    "stables": "stable",
    "tavernkeeper": "tavern",
    "veterinarian": "vet",
}
_APOSTROPHES = re.compile("['\u2019]")
_BETWEEN_WORDS = re.compile(r"[\s_.,;:!?\"\u201c\u201d-]+")


def plain_words(text: str) -> str:
    """One spelling for `The Smith's  Shop` and `smiths shop`."""
    text = _APOSTROPHES.sub("", unicodedata.normalize("NFC", text).casefold())
    return _BETWEEN_WORDS.sub(" ", text).strip().removeprefix("the ")


def place_key(name: str) -> str:
    """One spelling for `Bank`, `the bank` and `banker`."""
    words = plain_words(name)
    return _OTHER_NAMES.get(words, words)


def facet_name(number: int) -> str:
    return FACETS[number] if number < len(FACETS) else str(number)
