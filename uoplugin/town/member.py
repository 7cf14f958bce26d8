"""One of the cast: a bare core with a life, which thinks only while somebody might notice."""

import math
from typing import TYPE_CHECKING, Any

from uoplugin.game.bodies import PEOPLE
from uoplugin.hosts.headless.client import Client, Link
from uoplugin.life.character.persona import Persona, Role
from uoplugin.life.days.towns import Town
from uoplugin.life.life import Life
from uoplugin.protocol.from_shard.mobiles import Hits
from uoplugin.protocol.packet import Packet
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Event, Notice, StackWanted, VerbCrashed
from uoplugin.town.status import State
from uoplugin.world.events import Appeared, Attacked, Died, Entered, Hurt, Left
from uoplugin.world.things import Line, Mobile

if TYPE_CHECKING:
    from uoplugin.town.director import Director

GLANCE = 0.5
"""Seconds for which a neighbour's step may go unheeded. A crowd takes hundreds each second."""
DORMANT_GLANCE = 3.0
PING_INTERVAL = 40.0
"""ServUO hangs up after 90 s of silence."""
DORMANT_REVIEWS, UNDISTURBED_REVIEWS = 4.0, 20.0
"""The second is for one who sees no stranger, and has no journey coming up."""
SECOND_LOOK = 3.0
"""Seconds that it takes to be sure that a stranger is a player."""
GETTING_READY = 10.0
"""Seconds that it is kept awake to find something to do: after login, or to set out."""


class Member:
    """It outlasts its connections. A venue calls `enter` and `drop`, and drives its `client`."""

    def __init__(self, role: Role, persona: Persona, town: Town, director: "Director") -> None:
        self.role, self.persona, self.town = role, persona, town
        self.state = State.AWAY
        self.cause = ""
        """Why it is away, refused or left dead."""
        self.dead_since = math.inf
        self.next_review = -math.inf
        """Until then it is dormant, and needs none."""
        self._director = director
        self._playbook, self._census = director.playbook, director.society.census
        self._now, self._naps = director.venue.now, director.naps
        self._stack_name, self._edition = director.file.stack, -1
        self._strangers: dict[Mobile, float] = {}
        """The people in view who are not of the cast, and when each came."""
        self._awake_until = -math.inf
        self._in_view = 0
        """How many there were when its nap was set."""
        self.client = Client(director.venue.version, self._start_core, self._now)
        self.client.ping_interval = PING_INTERVAL
        self.client.on_fault, self.client.on_lost = director.faults.report, self.drop
        self.core = self.client.core
        self.core.life = self.life = Life(persona, director.society, self.core.world)
        self.life.wake, self.life.watched = self.client.wake, False

    @property
    def is_in(self) -> bool:
        return self.state in (State.AWAKE, State.DORMANT)

    @property
    def players(self) -> list[Mobile]:
        """Those in view."""
        return list(filter(self._census.is_player, self._strangers))

    def enter(self, link: Link) -> None:
        self._director.usher.entered(self)
        self.state, self.cause, self._edition = State.AWAKE, "", -1
        self.core.dormant, self._awake_until = False, self._now() + GETTING_READY
        self.client.glance = GLANCE
        self.client.enter(link)
        self._census.enrol(self.persona.name, self.town.name, self.core.world.me.serial)
        self._follow_playbook()
        self.core.go()

    def drop(self, error: Exception) -> None:
        """The login has failed, or the connection is over."""
        self._stop_napping()
        self.client.leave()
        self._strangers.clear()
        self.life.watched = False
        self._director.usher.dropped(self, error)

    def review(self, now: float, *, may_set_out: bool) -> None:
        """Call it once a second while it is in the world, from `next_review` on."""
        life, me, patience = self.life, self.core.world.me, self._director.limits.dormant_after
        self.dead_since = min(self.dead_since, now) if me.dead else math.inf
        watched_since = self._look_around()
        if life.watched != (watched_since < math.inf):
            life.watched = not life.watched
            self.client.wake()
        if life.watched:
            self._naps.rouse_all(self.core.world.mobiles.keys())
        if now - watched_since > SECOND_LOOK:
            self._stay_awake(patience)
        elif life.watched or not patience or me.dead or life.busy or life.courier.is_due:
            self._stay_awake(SECOND_LOOK)
        elif may_set_out and life.next_due <= life.society.now():
            self._stay_awake(GETTING_READY)
        if self.state is State.AWAKE and now >= self._awake_until:
            self._doze()
        if self.state is State.DORMANT:
            self._settle_down(now)
        self._follow_playbook()

    def _start_core(self, client: Client[Any]) -> Core:
        director = self._director
        core = Core(client.version, client, self._on_event, clilocs=self._playbook.clilocs)
        core.codec, core.has_hindsight, core.on_packet = director.codec, False, self._on_packet
        core.world.atlas, core.world.fellows = self._playbook.atlas, self._census.names
        if mind := director.file.mind:
            core.model_limits.allow, core.model_limits.gold_an_hour = mind.allow, mind.gold_an_hour
        return core

    def _look_around(self) -> float:
        """When the earliest of the players in view came."""
        world, earliest = self.core.world, math.inf
        for stranger, came in list(self._strangers.items()):
            if world.mobiles.get(stranger.serial) is not stranger:
                del self._strangers[stranger]
            elif stranger.serial in world.fellows:
                world.recognise(stranger)
                del self._strangers[stranger]
            elif came < earliest and self._census.is_player(stranger):
                earliest = came
        return earliest

    def _stay_awake(self, seconds: float) -> None:
        self._awake_until = max(self._awake_until, self._now() + seconds)
        if self.state is State.DORMANT:
            self.state, self.core.dormant, self.client.glance = State.AWAKE, False, GLANCE
            self._stop_napping()
            self._follow_playbook()
            self.client.wake()

    def _stop_napping(self) -> None:
        self.next_review = -math.inf
        self._naps.rouse(self.life.serial)

    def _doze(self) -> None:
        self.state, self.client.glance = State.DORMANT, DORMANT_GLANCE
        self.core.doze()
        self.core.world.journal.clear()  # Thousands of full journals would be most of the memory.
        self.client.wake()

    def _settle_down(self, now: float) -> None:
        life = self.life
        if not life.party:
            is_soon_due = life.next_due < life.society.now() + UNDISTURBED_REVIEWS
            longest = DORMANT_REVIEWS if self._strangers or is_soon_due else UNDISTURBED_REVIEWS
            self.next_review = now + longest * life.random.uniform(0.5, 1)
        in_view = len(self.core.world.mobiles)
        if abs(in_view - self._in_view) > in_view // 10 or not self.client.nap:
            self._in_view = in_view
            self._naps.let_nap(self.client)

    def _follow_playbook(self) -> None:
        if self._edition != self._playbook.edition:
            self._edition = self._playbook.edition
            if stack := self._playbook.stack(self._stack_name):
                self.core.load(stack)
                self.client.wake()

    def _on_packet(self, packet: Packet, data: bytes, by: str | None) -> None:
        if type(packet) is Hits:
            self._naps.rouse(packet.serial)

    def _on_event(self, event: Event) -> None:
        match event:
            case Appeared(mobile) if mobile.serial in self._census.names:
                return  # For hooks, a crowd's comings and goings would grow with its square.
            case Appeared(mobile):
                self._notice(mobile)
            case Hurt() | Attacked() | Died():
                self._stay_awake(max(GETTING_READY, self._director.limits.dormant_after))
            case Line() if self.state is State.AWAKE:
                for watcher in self._director.watchers:
                    watcher(self, event)
            case Notice(text):
                self._director.pass_on(self, text)
            case StackWanted(name) if name != self._stack_name:
                self._stack_name, self._edition = name, -1
            case VerbCrashed(verb, error):
                self._playbook.extensions.verb_crashed(verb, error)
        if self.state is not State.DORMANT or isinstance(event, Entered | Left):
            self._playbook.listeners.announce(event, self.core.world, self.life)

    def _notice(self, stranger: Mobile) -> None:
        if stranger.body in PEOPLE:
            self._strangers[stranger], self.next_review = self._now(), -math.inf
        if self._census.is_player(stranger):
            self.life.watched = True
            self._naps.rouse_all(self.core.world.mobiles.keys())
            self._stay_awake(SECOND_LOOK)
            self.client.wake()
