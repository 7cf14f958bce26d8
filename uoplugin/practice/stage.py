"""A character to test with, and the means to arrange the world around it."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Self, TypeVar

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import ITEM_KINDS
from uoplugin.home.includes import Includes
from uoplugin.practice import one_step
from uoplugin.practice.countryside import LANDMARKS, SETTLEMENTS, Door, Settlement
from uoplugin.practice.runner import Runner
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import DoubleClick, PartyAccept, PartyInvite, TargetAnswer
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Event
from uoplugin.reflexes.trace import Entry
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.problems import Unknown
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb
from uoplugin.world.things import Item, Mobile, Thing
from uoplugin.world.visit import VIEW_RANGE
from uoplugin.world.world import World

STARTING_STAT = 90
STARTING_SKILLS = dict.fromkeys(
    (
        *("anatomy", "evaluating intelligence", "healing", "magery", "tactics"),
        *("archery", "fencing", "mace fighting", "swordsmanship", "wrestling"),
    ),
    100.0,
)
STATS = ("strength", "dexterity", "intelligence", "hits", "mana", "stamina")
"""In the order of setting them: the first three limit the others."""
FULL = 1_000
"""As hits, mana or stamina, it means as much as there can be."""

_STAT_ORDER = {stat: index for index, stat in enumerate(STATS)}
_SHOWS_WITHIN = 10.0
_ACTION_DELAY = 1.0

_T = TypeVar("_T", bound=Thing)
_V = TypeVar("_V")


def named(name: str, table: Mapping[str, _V], what: str) -> _V:
    """Its entry in the table. A slip raises `ValueError`, with the nearest name."""
    if name not in table:
        raise ValueError(str(Unknown(what, name, table, 0)))
    return table[name]


class Stage(Runner):
    """Things are named in the game's words, and offsets are in tiles from the character.

    Staging returns once the character has seen the change.
    """

    is_real = False
    """Whether a real server is on the other end."""

    def __init__(
        self,
        core: Core,
        events: list[Event],
        settled: set[Settlement],
        watchers: list[Callable[[], None]],
    ) -> None:
        """The last two are shared by all the stages on one shard."""
        self.core = core
        self.events = events
        self.watchers = watchers
        """They are called whenever something may have changed, even during staging."""
        self.strangers: list[Stage] = []
        self._settled = settled
        self.verbs: dict[str, Verb] = shipped_verbs()
        """Those that `do` and `play` know. Add your own."""

    @property
    def world(self) -> World:
        return self.core.world

    # Playing

    def do(self, step: str, it: Thing | None = None, limit: float = 30) -> Entry:
        """Plays one step in place of the stack, and gives its last entry in the trace."""
        stack = one_step.stack_for(step, it, self.verbs)
        first = len(self.events)
        self.core.stop()
        self.play(stack)
        try:
            self.run_until(lambda: not self.core.playing, limit)
        finally:
            self.core.stop()
        self.catch_up()
        return one_step.ending(stack, self.events[first:])

    def play(self, stack: Stack | str, verbs: Mapping[str, Verb] | None = None) -> None:
        """Starts a stack, which plays whenever the stage runs."""
        if isinstance(stack, str):
            stack = parse_stack(stack, "stage.yaml", {**self.verbs, **(verbs or {})}, Includes())
        self.core.load(stack)
        self.core.go()

    @abstractmethod
    def catch_up(self) -> None:
        """Runs until the character has heard all that the shard has said so far."""

    @abstractmethod
    def send(self, packet: Packet) -> None:
        """Sends a packet as the person at the keyboard."""

    # Looking

    def at(self, dx: int = 0, dy: int = 0) -> Place:
        return Place(self.world.me.x + dx, self.world.me.y + dy)

    def count(self, kind: str) -> int:
        """How many are in the backpack, at any depth."""
        graphics = named(kind, ITEM_KINDS, "kind of item").graphics
        return sum(item.amount for item in self.world.carried() if item.graphic in graphics)

    # Items

    def give(self, kind: str, amount: int = 1, into: Item | None = None) -> Item:
        """Into the backpack, or a container that is carried or open. A spellbook is full."""
        return self._seen(Item, self._give(kind, amount, into))

    def wear(self, kind: str) -> Item:
        return self._seen(Item, self._wear(kind))

    def lay(self, kind: str, dx: int = 0, dy: int = 0, amount: int = 1) -> Item:
        place = self.at(dx, dy)
        return self._placed(Item, self._lay(kind, place, amount), place)

    def look_in(self, container: Item) -> None:
        """Opens it as the player, and waits until the hands are free again."""
        self.send(DoubleClick(container.serial))
        self.run_until(lambda: container.opened, _SHOWS_WITHIN)
        self.run(_ACTION_DELAY)

    @abstractmethod
    def bank(self, kind: str, amount: int = 1) -> None:
        """Puts it in the bank box, which stays shut."""

    @abstractmethod
    def mark(self, rune: Item, dx: int, dy: int, name: str = "") -> None: ...

    @abstractmethod
    def inscribe(self, runebook: Item, rune: Item) -> None:
        """The rune must be marked, and is used up."""

    @abstractmethod
    def remove(self, thing: Thing) -> None: ...

    # Mobiles

    def spawn(
        self, species: str, dx: int = 0, dy: int = 0, *, tame: bool = False, still: bool = False
    ) -> Mobile:
        """A creature or one of the townsfolk. One that is `still` does not walk."""
        place = self.at(dx, dy)
        mobile = self._placed(Mobile, self._spawn(species, place, tame, still), place)

        def is_known() -> bool:
            has_left = mobile.serial not in self.world.mobiles  # The character may be running.
            return has_left or (mobile.named and (mobile.pet or not tame))

        self.run_until(is_known, _SHOWS_WITHIN)
        return mobile

    def door(self, dx: int, dy: int, *, faces_west: bool = False, locked: bool = False) -> Item:
        """A shut door, for a wall that runs from west to east unless it `faces_west`."""
        place = self.at(dx, dy)
        return self._placed(Item, self._hang(Door(place, faces_west, locked)), place)

    def stranger(self, dx: int = 1, dy: int = 0, name: str = "Stranger") -> Self:
        """A second player. Running either stage runs both."""
        self.strangers.append(other := self._admit(self.at(dx, dy), name))
        return other

    def invite(self, guest: "Stage") -> None:
        """Brings another player, who must be near, into the character's party."""
        self.send(PartyInvite())
        self.catch_up()
        if cursor := self.world.cursor:
            self.send(TargetAnswer(cursor.id, guest.world.me.serial))
            self.catch_up()
            guest.send(PartyAccept(self.world.me.serial))
        self.run_until(lambda: guest.world.me.serial in self.world.party, _SHOWS_WITHIN)

    def set(self, who: Mobile | None = None, **stats: int) -> None:
        """Takes any of `STATS`. Like the methods below, it means the character without `who`."""
        for stat in sorted(stats, key=lambda stat: named(stat, _STAT_ORDER, "stat")):
            self._set(who or self.world.me, stat, stats[stat])
        self.catch_up()

    @abstractmethod
    def skill(self, name: str, value: float) -> None: ...

    @abstractmethod
    def hurt(self, amount: int, who: Mobile | None = None) -> None: ...

    @abstractmethod
    def poison(self, level: int = 1, who: Mobile | None = None) -> None:
        """From 0 for lesser to 4 for lethal."""

    @abstractmethod
    def say(self, text: str, who: Mobile | None = None) -> None: ...

    @abstractmethod
    def kill(self, who: Mobile | None = None) -> None: ...

    @abstractmethod
    def resurrect(self) -> None: ...

    # Places

    def teleport(self, dx: int = 0, dy: int = 0, who: Mobile | None = None) -> None:
        self.put(self.at(dx, dy), who)

    def visit(self, landmark: str) -> None:
        """Puts the character at one of the countryside's `LANDMARKS`."""
        place = named(landmark, LANDMARKS, "landmark")
        self.settle(landmark)
        self.put(place)

    def settle(self, landmark: str) -> None:
        """Adds the doors and townsfolk that belong to a landmark, unless they are there."""
        for settlement in SETTLEMENTS:
            if landmark in settlement.landmarks and settlement not in self._settled:
                self._settled.add(settlement)
                for door in settlement.doors:
                    self._hang(door)
                for kind, place in settlement.residents:
                    self._spawn(kind, place, tame=False, still=True)

    @abstractmethod
    def put(self, place: Place, who: Mobile | None = None) -> None: ...

    def command(self, thing: Thing, command: str) -> list[str]:
        """Only if it `is_real`: gives the answers to a staff command, such as `set Hue 5`."""
        raise NotImplementedError("the practice shard has no staff commands")

    @abstractmethod
    def _admit(self, place: Place, name: str) -> Self: ...

    # Each of these gives the serial of what it made.

    @abstractmethod
    def _give(self, kind: str, amount: int, into: Item | None) -> int: ...

    @abstractmethod
    def _wear(self, kind: str) -> int: ...

    @abstractmethod
    def _lay(self, kind: str, place: Place, amount: int) -> int: ...

    @abstractmethod
    def _spawn(self, kind: str, place: Place, tame: bool, still: bool) -> int: ...

    @abstractmethod
    def _hang(self, door: Door) -> int: ...

    @abstractmethod
    def _set(self, who: Mobile, stat: str, value: int) -> None: ...

    def _placed(self, kind: type[_T], serial: int, place: Place) -> _T:
        """What is out of sight has no more than a serial and a place."""

        def is_out_of_sight() -> bool:  # The character may be running.
            return distance(place, self.world.me) > VIEW_RANGE

        self.run_until(lambda: is_out_of_sight() or self.world.get(serial), _SHOWS_WITHIN)
        self.catch_up()
        thing = self.world.get(serial)
        return thing if isinstance(thing, kind) else kind(serial, x=place.x, y=place.y)

    def _seen(self, kind: type[_T], serial: int) -> _T:
        self.catch_up()
        self.happens(lambda: self.world.get(serial), _SHOWS_WITHIN)
        thing = self.world.get(serial)
        if not isinstance(thing, kind):
            raise LookupError("it was made, but the character has not seen it")
        return thing
