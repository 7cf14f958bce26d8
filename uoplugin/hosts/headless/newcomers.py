"""Making a character: a human with one of the client's ready-made professions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from uoplugin.errors import UserError
from uoplugin.game.geometry import Place, distance
from uoplugin.game.looks import Looks
from uoplugin.game.skills import SKILLS
from uoplugin.protocol.from_shard.login import Town
from uoplugin.protocol.to_shard import (
    CHARACTER_NAME,
    FOUR_SKILLS,
    CreateCharacter,
    Start,
    StartingSkill,
)
from uoplugin.protocol.version import STYGIAN_ABYSS, ClientVersion


class Profession(StrEnum):
    WARRIOR = "warrior"
    MAGE = "mage"
    BLACKSMITH = "blacksmith"

    @classmethod
    def parse(cls, text: str) -> "Profession":
        try:
            return cls(text.strip().lower())
        except ValueError:
            raise UserError(f"{text[:40]!r} is not one of: {', '.join(cls)}") from None


@dataclass(frozen=True, slots=True)
class Newcomer:
    """What is chosen besides the name and the profession."""

    female: bool = False
    looks: Looks = field(default_factory=Looks)
    near: Place | None = None
    """It starts in the nearest of the towns that the shard offers, or else in the first."""

    def start(self, towns: Sequence[Town], slot: int) -> Start:
        looks, near = self.looks, self.near
        town = min(towns, key=lambda each: distance(each, near)) if near and towns else None
        head = looks.skin, looks.hair, looks.hair_hue, looks.beard, looks.hair_hue
        return Start(*head, towns.index(town) if town else 0, slot, looks.shirt, looks.trousers)


# Its number, its stats and its skills. Some shards go by the number, and others by the rest.
_TEMPLATES = {
    Profession.WARRIOR: (1, (45, 35, 10), ("swordsmanship", "tactics", "healing", "anatomy")),
    Profession.MAGE: (
        2,
        (25, 20, 45),
        ("magery", "evaluating intelligence", "meditation", "wrestling"),
    ),
    Profession.BLACKSMITH: (3, (60, 20, 10), ("blacksmithy", "mining", "tinkering", "arms lore")),
}


def check_name(name: str) -> None:
    if not CHARACTER_NAME.fullmatch(name):
        raise UserError(
            "a new character needs a name (--character) of 2 to 16 letters,"
            " with at most one space, dash, dot or apostrophe between them"
        )


def creation(
    name: str,
    profession: Profession,
    start: Start,
    flags: int,
    version: ClientVersion,
    *,
    female: bool,
) -> CreateCharacter:
    number, stats, skills = _TEMPLATES[profession]
    # Older clients have three skills, and fewer points to give out.
    values, cut = ((30, 30, 30, 30), 0) if version >= FOUR_SKILLS else ((40, 30, 30), 10)
    strength, dexterity, intelligence = (stat - cut * (stat == max(stats)) for stat in stats)
    chosen = tuple(map(StartingSkill, map(SKILLS.index, skills), values))
    race_and_sex = (2 if version >= STYGIAN_ABYSS else 0) + female
    return CreateCharacter(
        name, number, strength, dexterity, intelligence, chosen, start, race_and_sex, flags
    )
