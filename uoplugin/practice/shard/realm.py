"""The true state of the practice shard. The abilities change it, and `view` tells the players."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from uoplugin.game.geometry import Direction, Place, Tile
from uoplugin.game.items import ItemKind
from uoplugin.practice.shard.ledger import CastFate, CastRecord, CursorRecord, Ledger
from uoplugin.practice.shard.sectors import Sectors
from uoplugin.practice.shard.species import Build, Species
from uoplugin.practice.timeline import Timeline, Timer
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.packet import Packet
from uoplugin.terrain.atlas import Atlas
from uoplugin.world.things import Layer, Notoriety

FIRST_ITEM = 0x40000001

_S = TypeVar("_S")


class Stateful:
    """An ability declares what it keeps about a thing as a class of its own."""

    def state(self, kind: type[_S]) -> _S:
        """The one instance of `kind` for this thing, made on first use."""
        states: dict[type[Any], Any] = vars(self).setdefault("_states", {})
        if kind not in states:
            states[kind] = kind()
        state: _S = states[kind]
        return state


@dataclass(eq=False, kw_only=True)
class Article(Stateful):
    """An item. While it is lifted it has neither a parent nor a place."""

    serial: int
    graphic: int
    name: str
    amount: int = 1
    hue: int = 0
    parent: "Article | Being | None" = field(default=None, repr=False)
    layer: int | None = None
    place: Place | None = None
    z: int = 0
    contents: list["Article"] = field(default_factory=list, repr=False)

    @property
    def root(self) -> "Article | Being":
        if isinstance(self.parent, Article):
            return self.parent.root
        return self.parent or self

    def nested(self) -> Iterator["Article"]:
        for article in self.contents:
            yield article
            yield from article.nested()


@dataclass(eq=False, kw_only=True)
class Being(Stateful):
    serial: int
    name: str
    body: int
    place: Place
    hits: int
    hits_max: int
    melee: float
    notoriety: Notoriety
    z: int = 0
    hue: int = 0
    facing: Direction = Direction.SOUTH
    war: bool = False
    dead: bool = False
    hidden: bool = False
    master: "Being | None" = field(default=None, repr=False)
    poison: int | None = None
    """Its level, from 0 for lesser to 4 for lethal."""
    poison_timer: Timer | None = field(default=None, repr=False)
    opponent: "Being | None" = field(default=None, repr=False)
    next_swing: float = 0.0
    contents: list[Article] = field(default_factory=list, repr=False)
    """What it wears."""

    def worn(self, layer: int) -> Article | None:
        return next((article for article in self.contents if article.layer == layer), None)

    def forget_poison(self) -> None:
        if self.poison_timer:
            self.poison_timer.cancel()
        self.poison = self.poison_timer = None


@dataclass(eq=False, kw_only=True)
class Creature(Being):
    species: Species
    next_step: float = 0.0


@dataclass(slots=True)
class OpenCursor:
    """A target cursor that the shard will take an answer to."""

    record: CursorRecord
    range: int
    on_target: Callable[[Being | Article | Place], None]
    on_close: Callable[[], None]
    on_tile: Callable[[Tile], None] | None = None


@dataclass(slots=True)
class Bandaging:
    patient: Being
    slips: int = 0


@dataclass(eq=False, kw_only=True, repr=False)
class Character(Being):
    """A player's character, and their connection."""

    build: Build
    codec: Codec
    deliver: Callable[[bytes], None]
    mana: int
    stamina: int
    ledger: Ledger = field(default_factory=Ledger)
    online: bool = False
    is_staff: bool = False
    sequence: int = 0
    """0 while the shard insists on a step numbered 0."""
    next_action: float = 0.0
    next_action_message: float = 0.0
    next_heal_potion: float = 0.0
    next_spell: float = 0.0
    last_cast: CastRecord | None = None
    """The latest cast that began, whether or not it has ended."""
    recovering_from: CastRecord | None = None
    cursor: OpenCursor | None = None
    bandaging: Bandaging | None = None
    held: Article | None = None
    put_back: Callable[[], None] = lambda: None
    """Returns `held` to where it was lifted from."""

    def send(self, *packets: Packet) -> None:
        if self.online:
            for packet in packets:
                self.deliver(packet.encode(self.codec.version))

    @property
    def backpack(self) -> Article:
        backpack = self.worn(Layer.BACKPACK)
        assert backpack, "a backpack cannot be taken off"
        return backpack

    @property
    def casting(self) -> bool:
        return self.last_cast is not None and self.last_cast.fate is CastFate.CASTING

    def carried(self, kind: ItemKind) -> list[Article]:
        return [article for article in self.backpack.nested() if article.graphic in kind.graphics]


class Realm(Stateful):
    def __init__(self, timeline: Timeline, seed: int) -> None:
        self.timeline = timeline
        self.random = Random(seed)
        self.atlas: Atlas | None = None
        self.walls: set[Place] = set()
        self.beings: dict[int, Being] = {}
        self.articles: dict[int, Article] = {}
        self.standing, self.lying = Sectors(self.beings), Sectors(self.articles)
        """`view` files each being and article as it tells of its coming."""
        self.mobile_serials = itertools.count(1)
        self.item_serials = itertools.count(FIRST_ITEM)
        self.cursor_ids = itertools.count(1)

    @property
    def now(self) -> float:
        return self.timeline.now

    def find(self, serial: int) -> Being | Article | None:
        return self.beings.get(serial) or self.articles.get(serial)

    def characters(self) -> Iterator[Character]:
        """Those who are logged in."""
        for being in self.beings.values():
            if isinstance(being, Character) and being.online:
                yield being

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability


def can_step(walls: set[Place], origin: Place, direction: Direction) -> bool:
    """A diagonal step also needs both tiles beside it to be free."""
    turns = (-1, 0, 1) if direction % 2 else (0,)
    return not any(origin.toward(direction.turned(turn)) in walls for turn in turns)
