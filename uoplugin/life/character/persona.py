"""Who a character is."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from enum import StrEnum, auto
from typing import Any

from uoplugin.game.looks import Looks

HUMAN_VOICES = ("plain", "rustic", "courtly", "gruff", "merry", "salty")


class Kind(StrEnum):
    HUMAN = auto()
    LICH = auto()
    OGRE = auto()
    RATMAN = auto()
    LIZARDMAN = auto()
    GARGOYLE = auto()
    DAEMON = auto()


class Sex(StrEnum):
    MALE = auto()
    FEMALE = auto()


_HUMAN_BODIES = {Sex.MALE: 400, Sex.FEMALE: 401}
_MONSTER_BODIES = {
    Kind.LICH: 24,
    Kind.OGRE: 1,
    Kind.RATMAN: 42,
    Kind.LIZARDMAN: 35,
    Kind.GARGOYLE: 4,
    Kind.DAEMON: 9,
}


@dataclass(frozen=True)
class Persona:
    name: str
    _: KW_ONLY
    kind: Kind = Kind.HUMAN
    sex: Sex = Sex.MALE
    looks: Looks = field(default_factory=Looks)
    trade: str = ""
    town: str = ""
    origin: str = ""
    traits: tuple[str, ...] = ()
    backstory: str = ""
    motive: str = ""
    voice: str = HUMAN_VOICES[0]
    """Whose stock lines a human has. A monster has those of its kind."""
    speech: str = ""
    """The way of speaking, in words for a model."""
    examples: tuple[str, ...] = ()
    number: int = 0
    """Its place in the archive, which is never given to another."""

    @property
    def is_monster(self) -> bool:
        return self.kind != Kind.HUMAN

    @property
    def body(self) -> int:
        return _MONSTER_BODIES[self.kind] if self.is_monster else _HUMAN_BODIES[self.sex]


@dataclass(frozen=True)
class Role:
    """What an owner has written of a persona. Whatever is None is rolled."""

    key: str
    """By which the archive finds the same persona again."""
    _: KW_ONLY
    name: str | None = None
    kind: Kind | None = None
    sex: Sex | None = None
    looks: Mapping[str, int] = field(default_factory=dict, hash=False)
    trade: str | None = None
    town: str | None = None
    origin: str | None = None
    traits: tuple[str, ...] | None = None
    backstory: str | None = None
    motive: str | None = None
    voice: str | None = None
    speech: str | None = None
    examples: tuple[str, ...] | None = None
    found_in: str = ""
    """The town that it is given when it is rolled, if none is written."""

    @property
    def written(self) -> dict[str, Any]:
        """The fields of the persona that are given whole."""
        names = (each.name for each in fields(Persona) if each.name not in ("looks", "number"))
        return {name: value for name in names if (value := getattr(self, name)) is not None}
