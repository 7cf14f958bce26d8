"""Making a character: a human man with one of the client's ready-made professions."""

from enum import StrEnum

from uoplugin.errors import UserError
from uoplugin.game.skills import SKILLS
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


def newcomer(
    name: str, profession: Profession, slot: int, flags: int, version: ClientVersion
) -> CreateCharacter:
    number, stats, skills = _TEMPLATES[profession]
    # Older clients have three skills, and fewer points to give out.
    values, cut = ((30, 30, 30, 30), 0) if version >= FOUR_SKILLS else ((40, 30, 30), 10)
    strength, dexterity, intelligence = (stat - cut * (stat == max(stats)) for stat in stats)
    chosen = tuple(map(StartingSkill, map(SKILLS.index, skills), values))
    human_man = 2 if version >= STYGIAN_ABYSS else 0
    return CreateCharacter(
        name, number, strength, dexterity, intelligence, chosen, Start(0, slot), human_man, flags
    )
