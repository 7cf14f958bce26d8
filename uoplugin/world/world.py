"""The world: packets go in, and the things that the character knows of come out."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace

from uoplugin.game.bans import Ban
from uoplugin.game.clilocs import Clilocs
from uoplugin.protocol.from_shard.login import (
    CharacterList,
    LoginConfirmed,
    LogoutAnswer,
    Restrictions,
    ShardList,
)
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.serials import is_mobile
from uoplugin.protocol.to_shard import ChooseShard, PlayCharacter
from uoplugin.terrain.atlas import NEWER_AREAS, Atlas
from uoplugin.world.afterlife import Whereabouts
from uoplugin.world.events import Entered, Left, WorldEvent
from uoplugin.world.journal import Journal
from uoplugin.world.profile import Profile
from uoplugin.world.snapshot import Snapshot, copied
from uoplugin.world.stir import ANY_STEP, ANYTHING, NOTHING
from uoplugin.world.things import Cursor, Gump, Item, Layer, Line, Mobile, Player, Thing
from uoplugin.world.visit import Visit

MAX_EARLY_PACKETS = 4_096

_LOGIN_PACKETS = frozenset(
    {CharacterList, LoginConfirmed, LogoutAnswer, PlayCharacter, Restrictions}
    | {ChooseShard, ShardList}
)


class World:
    """Events are announced once the packet that caused them has been applied in full."""

    def __init__(
        self,
        clilocs: Clilocs | None = None,
        on_event: Callable[[WorldEvent], None] = lambda event: None,
    ) -> None:
        self.restrictions = 0
        """The shard's mask of forbidden features."""
        self.shard: str | None = None
        """Its name, if the login was seen."""
        self._shards: dict[int, str] = {}
        self._on_event = on_event
        self._events: deque[WorldEvent] = deque()
        self._journal = Journal(clilocs or Clilocs(), self._events.append)
        self.journal = self._journal.lines
        # The shard shows the world before it says which mobile the player is.
        self._early: deque[tuple[Packet, float]] = deque(maxlen=MAX_EARLY_PACKETS)
        self._entered = False
        self._atlas: Atlas | None = None
        self._newer_areas = False
        self._fellows: Mapping[int, str] = {}
        self._settled_z = 0
        self._graves: dict[int, list[Whereabouts]] = {}
        """By the character's serial. A corpse outlasts a lost connection."""
        self._begin_visit()

    def apply(self, packet: Packet, now: float) -> None:
        """Takes a decoded packet of either direction."""
        if type(packet) in _LOGIN_PACKETS:
            self._apply_login(packet)
        elif self.me.serial:
            self._visit.apply(packet, now)
        else:
            self._early.append((packet, now))
        if not self._entered and self.me.named:
            self._entered = True
            self._events.appendleft(Entered())
        if self._events:
            self._announce()

    def reset(self) -> None:
        """Forgets the character and all that it knew, but for where its corpses lie."""
        if self._entered:
            self._entered = False
            self._events.append(Left())
        if self.in_game:
            self.restrictions = 0
        self.journal.clear()
        self._early.clear()
        self._begin_visit()
        self._announce()

    def doubt(self) -> None:
        """Packets were lost: forgets what they may have changed, to be told of it again."""
        self._visit.doubt()

    def stir(self) -> None:
        """Something that conditions can see may have changed, and not by a packet."""
        self._visit.stir = ANYTHING

    def is_stirred(self, within: float = ANY_STEP) -> bool:
        """Since the last `settle`."""
        return self._visit.stir <= within or self.me.z != self._settled_z

    def settle(self, now: float) -> float:
        """Moves the world's clock on, and gives the stir since the last call."""
        visit, z = self._visit, self.me.z  # No packet says how high a step ends.
        stir = visit.stir if z == self._settled_z else ANYTHING
        visit.now, visit.stir, self._settled_z = now, NOTHING, z
        return stir

    @property
    def in_game(self) -> bool:
        return self.me.serial != 0

    @property
    def clilocs(self) -> Clilocs:
        return self._journal.clilocs

    @clilocs.setter
    def clilocs(self, clilocs: Clilocs) -> None:
        self._journal.clilocs = clilocs

    @property
    def atlas(self) -> Atlas | None:
        """The terrain of the game files; None without them."""
        return self._atlas

    @atlas.setter
    def atlas(self, atlas: Atlas | None) -> None:
        self._atlas = self.footing.atlas = atlas

    @property
    def fellows(self) -> Mapping[int, str]:
        """The names of its own cast. Nothing is asked of them, and their clothes are not kept."""
        return self._fellows

    @fellows.setter
    def fellows(self, names: Mapping[int, str]) -> None:
        self._fellows = self._visit.population.fellows = self.sides.fellows = names

    def recognise(self, fellow: Mobile) -> None:
        """It was seen before it was among the `fellows`."""
        self._visit.recognise(fellow)

    @property
    def cursor(self) -> Cursor | None:
        return self.dialogs.cursor

    @property
    def gumps(self) -> tuple[Gump, ...]:
        """Those that are open, oldest first."""
        return self._visit.dialogs.gumps

    @property
    def held(self) -> Item | None:
        """From the request to lift it until it is dropped, put on or refused."""
        return self._visit.inventory.held

    @property
    def party(self) -> frozenset[int]:
        """Serials, the player's included; empty when in no party."""
        return self._visit.sides.party

    @property
    def opponent(self) -> int | None:
        return self._visit.sides.opponent

    @property
    def backpack(self) -> Item | None:
        return self.worn(Layer.BACKPACK)

    @property
    def last_line(self) -> int:
        return self._journal.last

    def forbids(self, ban: Ban) -> bool:
        return self.restrictions != 0 and self.restrictions >> ban & 1 == 1

    def lines_after(self, number: int) -> list[Line]:
        return self._journal.after(number)

    def get(self, serial: int) -> Mobile | Item | None:
        return self._visit.get(serial)

    def ground(self) -> list[Item]:
        return list(self._visit.inventory.children(None))

    def contents(self, thing: Thing) -> list[Item]:
        """What is known to be directly in it."""
        return list(self._visit.inventory.children(thing.serial))

    def carried(self) -> list[Item]:
        """What is known to be in the backpack, at any depth, the shallowest first."""
        backpack = self.backpack
        return self.inside(backpack) if backpack else []

    def inside(self, container: Item) -> list[Item]:
        """What is known to be in it, at any depth, the shallowest first."""
        return self._visit.inventory.descendants(container.serial)

    def equipment(self, mobile: Mobile) -> list[Item]:
        return [item for item in self.inventory.children(mobile.serial) if item.layer is not None]

    def worn(self, layer: int) -> Item | None:
        for item in self._visit.inventory.children(self.me.serial):
            if item.layer == layer:
                return item
        return None

    def root(self, item: Item) -> Thing:
        """The outermost known holder; the item itself if it lies on the ground."""
        thing: Thing = item
        while isinstance(thing, Item) and (holder := self.get(thing.parent or 0)):
            thing = holder
        return thing

    def is_hostile(self, mobile: Mobile) -> bool:
        return self._visit.sides.is_hostile(mobile, self._visit.now)

    def hostiles(self) -> list[Mobile]:
        return self._visit.sides.hostiles(self.mobiles.values(), self._visit.now)

    def snapshot(self) -> Snapshot:
        backpack, mobiles = self.backpack, self.mobiles.values()
        ground, equipment = self.ground(), self.equipment(self.me)
        stores = [each for each in (*equipment, *ground) if each.opened and each is not backpack]
        sides, title = self.sides, self.survey.title
        return Snapshot(
            me=replace(self.me, skills=dict(self.me.skills)),
            mobiles=tuple(map(copied, mobiles)),
            hostiles=frozenset(each.serial for each in self.hostiles()),
            ground=tuple(map(copied, ground)),
            equipment=tuple(map(copied, equipment)),
            carried=tuple(map(copied, self.carried())) if backpack and backpack.opened else None,
            journal=tuple(self.journal),
            places=tuple(self.places),
            stored=tuple(copied(item) for store in stores for item in self.inside(store)),
            titles={each.serial: words for each in mobiles if (words := title(each))},
            friends=frozenset(each.serial for each in mobiles if sides.is_friend(each)),
            opponent=self.opponent,
        )

    def _begin_visit(self) -> None:
        self._visit = Visit(self._journal, self._events.append)
        self.me: Player = self._visit.me
        self.mobiles = self._visit.population.others
        self.inventory = self._visit.inventory
        self.items = self.inventory.items
        self.commerce = self._visit.commerce
        self.steps = self._visit.steps
        self.sides = self._visit.sides
        self.arrivals = self._visit.population.arrivals
        self.footing = self._visit.footing
        self.footing.atlas, self.footing.newer_areas = self._atlas, self._newer_areas
        self.dialogs = self._visit.dialogs
        self.survey = self._visit.survey
        self.places = self.survey.places
        self.afterlife = self._visit.afterlife
        self.stance = self._visit.stance
        self.profile = Profile()
        self.fellows = self._fellows

    def _apply_login(self, packet: Packet) -> None:
        self.stir()
        match packet:
            case ShardList():
                self._shards = {shard.number: shard.name for shard in packet.shards}
            case ChooseShard():
                self.shard = self._shards.get(packet.number)
            case Restrictions():
                self.restrictions = packet.mask
            case CharacterList():
                self._newer_areas = bool(packet.flags & NEWER_AREAS)
                self.reset()
            case PlayCharacter() | LogoutAnswer(granted=True):
                self.reset()
            case LoginConfirmed() if is_mobile(packet.serial):
                if self.in_game and packet.serial != self.me.serial:
                    self.reset()
                self.afterlife.graves = self._graves.setdefault(packet.serial, [])
                self._visit.log_in(packet, self._early)
                self._early.clear()

    def _announce(self) -> None:
        while self._events:
            self._on_event(self._events.popleft())
