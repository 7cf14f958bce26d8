"""How a new human character looks: what the client's creation screen lets a player choose."""

from dataclasses import dataclass
from random import Random

SKINS = range(1002, 1059)
HAIR_HUES = range(1102, 1150)
CLOTH_HUES = range(2, 1002)
_HAIR_OF_EITHER_SEX = (0x203B, 0x203C, 0x203D, 0x2045, 0x2047, 0x2049, 0x204A)
MENS_HAIR = (*_HAIR_OF_EITHER_SEX, 0x2044, 0x2048)
WOMENS_HAIR = (*_HAIR_OF_EITHER_SEX, 0x2046)
BEARDS = (0x203E, 0x203F, 0x2040, 0x2041, 0x204B, 0x204C, 0x204D)


@dataclass(frozen=True, slots=True)
class Looks:
    skin: int = SKINS[0]
    """A hue from 1002 to 1058."""
    hair: int = MENS_HAIR[0]
    """The graphic of the style, or 0 for none."""
    hair_hue: int = HAIR_HUES[0]
    """From 1102 to 1149. The beard has it too."""
    beard: int = 0
    """The graphic of the style, or 0 for none."""
    shirt: int = 3
    """A hue from 2 to 1001."""
    trousers: int = 3
    """A hue from 2 to 1001. A woman gets a skirt."""

    @classmethod
    def rolled(cls, random: Random, *, female: bool) -> "Looks":
        pick = random.choice
        hair = pick(WOMENS_HAIR if female else MENS_HAIR)
        beard = 0 if female else pick((0, pick(BEARDS)))
        return cls(pick(SKINS), hair, pick(HAIR_HUES), beard, pick(CLOTH_HUES), pick(CLOTH_HUES))
