"""The objects that rules, verbs and hooks see."""

from dataclasses import dataclass, field
from enum import IntEnum

from uoplugin.game.geometry import Direction
from uoplugin.game.layers import Layer as Layer
from uoplugin.game.spells import Intent


class Notoriety(IntEnum):
    UNKNOWN = 0
    INNOCENT = 1
    ALLY = 2
    ATTACKABLE = 3
    CRIMINAL = 4
    ENEMY = 5
    MURDERER = 6
    INVULNERABLE = 7


@dataclass(slots=True, eq=False)
class Thing:
    serial: int
    name: str = ""
    tooltip: tuple[str, ...] = ()
    hue: int = 0
    x: int = 0
    y: int = 0
    z: int = 0


@dataclass(slots=True, eq=False)
class Item(Thing):
    graphic: int = 0
    amount: int = 1
    parent: int | None = None
    """The serial of its container or wearer; None on the ground."""
    layer: int | None = None
    """Set only while it is worn."""
    opened: bool = False
    """Whether its contents are known. An unopened bag is unknown, not empty."""
    movable: bool = False
    """Whether the shard marks it, on the ground, as something that can be picked up."""
    multi: bool = False
    """A house or a ship, whose `graphic` is numbered apart from those of other items."""


@dataclass(slots=True, eq=False)
class Mobile(Thing):
    body: int = 0
    direction: Direction = Direction.NORTH
    notoriety: Notoriety = Notoriety.UNKNOWN
    hits: int = 0
    hits_max: int = 0
    poisoned: bool = False
    hidden: bool = False
    frozen: bool = False
    war: bool = False
    dead: bool = False
    pet: bool = False
    """One of the player's own."""
    named: bool = False
    """Whether the shard has given its name. Until then, `name` is a guess from its body."""
    blessed: bool = False
    """Its health bar is yellow: nothing can hurt it."""
    paperdoll: str = ""
    """Its name among its titles, once its paperdoll has been opened: `The Fair Ann`."""
    has_trade: bool = False
    """Whether the shard has put a trade after its name, as in `the banker`."""

    @property
    def hits_percent(self) -> float:
        return _percent(self.hits, self.hits_max)


@dataclass(frozen=True, slots=True)
class Skill:
    value: float
    base: float
    cap: float
    lock: int = 0
    """As on the wire: 0 lets it rise, 1 lets it fall, 2 holds it."""


@dataclass(slots=True, eq=False)
class Player(Mobile):
    mana: int = 0
    mana_max: int = 0
    stamina: int = 0
    stamina_max: int = 0
    strength: int = 0
    dexterity: int = 0
    intelligence: int = 0
    gold: int = 0
    weight: int = 0
    weight_max: int = 0
    facet: int = 0
    skills: dict[str, Skill] = field(default_factory=dict)
    """By lower-case name."""
    buffs: frozenset[str] = frozenset()
    """Lower-case names."""
    particulars: dict[str, int] = field(default_factory=dict)
    """Such as `fire_resistance` and `luck`, where the shard gives them. Replaced, not changed."""

    @property
    def mana_percent(self) -> float:
        return _percent(self.mana, self.mana_max)

    @property
    def stamina_percent(self) -> float:
        return _percent(self.stamina, self.stamina_max)


class LineKind(IntEnum):
    SPEECH = 0
    SYSTEM = 1
    EMOTE = 2
    LABEL = 6
    WHISPER = 8
    YELL = 9
    SPELL = 10
    GUILD = 13
    ALLIANCE = 14
    PARTY = 0xFF


@dataclass(frozen=True, slots=True)
class Line:
    """One entry of the journal."""

    number: int
    """Counts up from 1 and is never reused."""
    time: float
    kind: LineKind
    serial: int | None
    """Who or what said it; None for the shard itself."""
    name: str
    text: str
    cliloc: int | None = None
    hue: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Cursor:
    id: int
    intent: Intent
    allows_ground: bool


@dataclass(frozen=True, slots=True)
class Gump:
    serial: int
    type_id: int
    layout: str
    texts: tuple[str, ...]
    x: int = field(default=0, compare=False)
    y: int = field(default=0, compare=False)


def _percent(value: int, maximum: int) -> float:
    # Unknown counts as full, so that nobody is healed before their status has come.
    return 100 * value / maximum if maximum else 100.0
