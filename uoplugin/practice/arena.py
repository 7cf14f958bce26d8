"""A shard, a lagged link, a stand-in client and the core, joined on simulated time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from random import Random
from typing import Generic, TypeVar

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.geometry import Place
from uoplugin.game.items import ITEM_KINDS
from uoplugin.home.includes import Includes
from uoplugin.practice.link import Lag, Lane
from uoplugin.practice.player import Player
from uoplugin.practice.runner import Runner
from uoplugin.practice.shard import (
    belongings,
    creatures,
    death,
    gumps,
    login,
    looks,
    poison,
    speech,
    walking,
    wounds,
)
from uoplugin.practice.shard.realm import Article, Being, Creature
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.shard.species import Build, Species
from uoplugin.practice.shim import Plugin, Shim
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol.from_shard.login import Restrictions
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import PlayCharacter
from uoplugin.protocol.version import LATEST, ClientVersion
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Event
from uoplugin.reflexes.host import Host
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb
from uoplugin.terrain.atlas import Atlas

_P = TypeVar("_P", bound=Packet, covariant=True)
_E = TypeVar("_E")

_SETTLING_IN = 2.0


@dataclass(frozen=True)
class Sent(Generic[_P]):
    """A packet as it left for the shard."""

    time: float
    by: str
    """`PLAYER`, `CLIENT` or the name of an instinct."""
    packet: _P


class _BareCore:
    def __init__(self, core: Core) -> None:
        self.core = core

    def think(self, now: float) -> float:
        return self.core.think(now)


class Arena(Runner):
    """The character starts logged in, with an empty backpack, on open ground.

    Staging changes the shard at once; the core hears of it when the arena next runs.
    """

    def __init__(
        self,
        seed: int = 0,
        lag: Lag = 0.0,
        *,
        build: Build | None = None,
        version: ClientVersion = LATEST,
        batched: bool = True,
        plugin: Callable[[Host], Plugin] | None = None,
        atlas: Atlas | None = None,
        beside: "Arena | None" = None,
    ) -> None:
        """Unless `batched`, the core thinks between packets that arrive together, as it may in
        the client. `plugin` starts a `Session` in place of a bare core. Both it and the shard have
        the `atlas`. `beside` is another player, whose shard, map and time this one shares.
        """
        self.timeline: Timeline = beside.timeline if beside else Timeline()
        self.events: list[Event] = []
        """From a bare core. A session takes its events itself."""
        self.on_event: Callable[[Event], None] = lambda event: None
        self._sent: list[Sent[Packet]] = []
        chance = Random(f"lag {seed}")
        self._up, self._down = Lane(self.timeline, chance, lag), Lane(self.timeline, chance, lag)

        self.shard: Shard = beside.shard if beside else Shard(self.timeline, seed)
        self.realm = self.shard.realm
        if not beside:
            self.realm.atlas = atlas
        self.me = self.shard.connect(build or Build(), version, self._to_client)
        """The character as the shard has it. `core.world.me` is what the core believes."""
        self.ledger = self.me.ledger

        start = plugin or (lambda host: _BareCore(Core(version, host, self._notice)))
        self._shim = Shim(self.timeline, version, self._to_shard, start, batched=batched)
        self._shims: list[Shim] = beside._shims if beside else []
        self._shims.append(self._shim)
        self.watchers: list[Callable[[], None]] = beside.watchers if beside else []
        """They are called after everything that happens, whichever player's arena runs."""
        self.core = self._shim.plugin.core
        self.core.world.atlas = self.realm.atlas
        self.client = self._shim.client
        self.client.atlas = self.realm.atlas
        self.shown = self._shim.shown
        self.player = Player(self.timeline, self.client)

        self.wake = self._shim.wake
        """Has the plugin think."""
        self._log_in()
        self._sent.clear()

    # Playing

    @property
    def now(self) -> float:
        return self.timeline.now

    def play(self, stack: Stack | str, verbs: Mapping[str, Verb] | None = None) -> None:
        """Loads a stack and starts it. YAML may use `verbs` besides the shipped ones."""
        if isinstance(stack, str):
            known = {**shipped_verbs(), **(verbs or {})}
            stack = parse_stack(stack, "arena.yaml", known, Includes())
        self.core.load(stack)
        self.core.go()

    def happens(self, condition: Callable[[], object], limit: float) -> bool:
        """Stops as soon as the condition holds, or after `limit` seconds. Says whether it held."""
        self._wake()
        end = self.now + limit
        running = True
        while True:
            for watcher in self.watchers:
                watcher()
            if (holds := bool(condition())) or not running:
                return holds
            running = self.timeline.advance(end)

    def catch_up(self) -> None:
        """Runs until what is on its way, in either direction, has arrived."""
        back: list[bool] = []
        self.run(0)
        self._up.carry(lambda: self._down.carry(lambda: back.append(True)))
        self.run_until(lambda: back)
        self.run(0)

    def log_in_again(self) -> None:
        """The connection breaks, and play is stopped as by any logout."""
        self.core.leave()
        self.catch_up()
        login.leave(self.realm, self.me)
        self.client.in_world = False
        self._log_in()

    def stall(self, *, up: float = 0.0, down: float = 0.0) -> None:
        """Holds up the link for so many seconds: `up` to the shard, `down` from it."""
        self._up.stall(up)
        self._down.stall(down)

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        """Does something in the course of a later `run`."""

        def act() -> None:
            action()
            self._wake()

        self.timeline.after(seconds, act)

    # Looking back

    def sent(self, kind: type[_P], by: str | None = None) -> list[Sent[_P]]:
        """What has left for the shard since login. `Packet` is the kind that takes in all."""
        return [
            Sent(each.time, each.by, each.packet)
            for each in self._sent
            if isinstance(each.packet, kind) and by in (None, each.by)
        ]

    def forget(self) -> None:
        """Empties all the records of what has happened, which would grow for as long as it runs."""
        records = [getattr(self.ledger, each.name) for each in fields(self.ledger)]
        records += self._sent, self.events, self.shown, self.client.cursors_shown
        for each in records:
            each.clear()

    def events_of(self, kind: type[_E]) -> list[_E]:
        return [event for event in self.events if isinstance(event, kind)]

    def times_told(self, cliloc: int) -> int:
        return sum(number == cliloc for _, number in self.ledger.messages)

    def count(self, kind: str) -> int:
        """How many are really in the backpack."""
        return sum(article.amount for article in self.me.carried(ITEM_KINDS[kind]))

    # Staging

    def at(self, dx: int = 0, dy: int = 0) -> Place:
        """A place measured from where the character is now."""
        return Place(self.me.place.x + dx, self.me.place.y + dy)

    def spawn(self, species: Species, dx: int = 0, dy: int = 0) -> Creature:
        return creatures.spawn(self.realm, species, self.at(dx, dy))

    def wall(self, *offsets: tuple[int, int], on_map: bool = True) -> None:
        """If it is not `on_map`, the client walks into it and the shard refuses the step."""
        places = {self.at(*offset) for offset in offsets}
        self.realm.walls |= places
        if on_map:
            self.client.walls |= places

    def give(self, kind: str, amount: int = 1, into: Article | None = None) -> Article:
        article = belongings.make(self.realm, ITEM_KINDS[kind], amount)
        article = belongings.put_in(self.realm, article, into or self.me.backpack)
        self.me.send(looks.status(self.me, self.me))
        return article

    def give_reagents(self, amount: int = 50) -> None:
        for kind in ITEM_KINDS["reagents"].each:
            self.give(kind.name, amount)

    def wield(self, kind: str) -> Article:
        """Puts a weapon, shield or spellbook in the character's hand."""
        article = belongings.make(self.realm, ITEM_KINDS[kind])
        layer = belongings.layer_for(article)
        if layer is None or self.me.worn(layer):
            raise ValueError(f"the character cannot take up a {kind}")
        belongings.attach(self.realm, article, self.me, layer)
        return article

    def lay(self, kind: str, dx: int = 0, dy: int = 0, amount: int = 1) -> Article:
        article = belongings.make(self.realm, ITEM_KINDS[kind], amount)
        belongings.put_down(self.realm, article, self.at(dx, dy))
        return article

    def hurt(self, amount: int, victim: Being | None = None) -> None:
        wounds.hurt(self.realm, victim or self.me, amount)

    def poison(self, level: int = 1, victim: Being | None = None) -> None:
        poison.inflict(self.realm, victim or self.me, level)

    def drain(self, *, mana: int = 0, stamina: int = 0) -> None:
        self.me.mana = max(0, self.me.mana - mana)
        self.me.stamina = max(0, self.me.stamina - stamina)
        self.me.send(looks.status(self.me, self.me))

    def resurrect(self) -> None:
        death.resurrect(self.realm, self.me)

    def teleport(self, dx: int = 0, dy: int = 0, who: Creature | None = None) -> None:
        if who:
            creatures.move(self.realm, who, self.at(dx, dy))
        else:
            walking.teleport(self.realm, self.me, self.at(dx, dy))

    def say(self, speaker: Being, text: str) -> None:
        speech.say(self.realm, speaker, text)

    def show_gump(self, text: str, type_id: int = 1) -> None:
        gumps.show(self.me, type_id, text)

    def restrict(self, *bits: int) -> None:
        """Sends the restriction mask."""
        self.me.send(Restrictions(sum(1 << bit for bit in bits)))

    def _log_in(self) -> None:
        self.player.send(PlayCharacter(self.me.name))
        self.run_until(lambda: self.client.in_world)
        self.run(_SETTLING_IN)

    def _notice(self, event: Event) -> None:
        self.events.append(event)
        self.on_event(event)

    def _wake(self) -> None:
        for shim in self._shims:
            shim.wake()

    def _to_client(self, data: bytes) -> None:
        self._down.carry(lambda: self._shim.from_shard(data))

    def _to_shard(self, data: bytes, by: str) -> None:
        if packet := self.me.codec.to_shard(data):
            self._sent.append(Sent(self.now, by, packet))
        self._up.carry(lambda: self.shard.receive(self.me, data, by))
