"""What the world announces as packets change it. A `Line` of the journal is announced too."""

from dataclasses import dataclass

from uoplugin.world.things import Gump, Item, Line, Mobile


@dataclass(frozen=True, slots=True)
class Entered:
    """The character is in the world and has a name."""


@dataclass(frozen=True, slots=True)
class Left:
    """The character has logged out, or another is logging in."""


@dataclass(frozen=True, slots=True)
class Hurt:
    amount: int


@dataclass(frozen=True, slots=True)
class Died:
    pass


@dataclass(frozen=True, slots=True)
class Resurrected:
    pass


@dataclass(frozen=True, slots=True)
class Appeared:
    mobile: Mobile


@dataclass(frozen=True, slots=True)
class Killed:
    """Another mobile has died, by whoever's hand."""

    mobile: Mobile
    killer: Mobile | None = None
    """No packet names one. This is who had just swung at it, or else the only one poised at it."""


@dataclass(frozen=True, slots=True)
class Attacked:
    """The mobile has begun a fight with the character."""

    mobile: Mobile


@dataclass(frozen=True, slots=True)
class Bandaged:
    """The mobile has begun to bandage the character."""

    mobile: Mobile


@dataclass(frozen=True, slots=True)
class PaperdollOpened:
    """Somebody else's."""

    mobile: Mobile
    worn: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class GumpOpened:
    gump: Gump


WorldEvent = (
    Entered
    | Left
    | Hurt
    | Died
    | Resurrected
    | Appeared
    | Killed
    | Attacked
    | Bandaged
    | PaperdollOpened
    | GumpOpened
    | Line
)
