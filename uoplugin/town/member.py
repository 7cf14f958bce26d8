"""One of the cast: a bare core with a life, which thinks only while somebody might notice."""

import math
from typing import TYPE_CHECKING, Any

from uoplugin.game.bodies import PEOPLE
from uoplugin.hosts.headless.client import Client, Link
from uoplugin.life.character.persona import Persona, Role
from uoplugin.life.days.towns import Town
from uoplugin.life.life import Life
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
"""Less than it takes a player on foot to come up from the edge of view."""
PING_INTERVAL = 40.0
"""ServUO hangs up after 90 s of silence."""
DORMANT_REVIEWS = 4.0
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
        self._director = director
        self._playbook, self._census = director.playbook, director.society.census
        self._now = director.venue.now
        self._stack_name, self._edition = director.file.stack, -1
        self._strangers: dict[Mobile, float] = {}
        """The people in view who are not of the cast, and when each came."""
        self._awake_until = self._next_review = -math.inf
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
        self.client.leave()
        self._strangers.clear()
        self.life.watched = False
        self._director.usher.dropped(self, error)

    def review(self, now: float, *, may_set_out: bool) -> None:
        """Call it once a second while it is in the world."""
        if self.state is State.DORMANT and now < self._next_review and not self.life.party:
            return
        self._next_review = now + DORMANT_REVIEWS * self.life.random.uniform(0.5, 1)
        life, me, patience = self.life, self.core.world.me, self._director.limits.dormant_after
        self.dead_since = min(self.dead_since, now) if me.dead else math.inf
        watched_since = self._look_around()
        if life.watched != (watched_since < math.inf):
            life.watched = not life.watched
            self.client.wake()
        if now - watched_since > SECOND_LOOK:
            self._stay_awake(patience)
        elif life.watched or not patience or me.dead or life.busy or life.courier.is_due:
            self._stay_awake(SECOND_LOOK)
        elif may_set_out and life.next_due <= life.society.now():
            self._stay_awake(GETTING_READY)
        if self.state is State.AWAKE and now >= self._awake_until:
            self._doze()
        self._follow_playbook()

    def _start_core(self, client: Client[Any]) -> Core:
        director = self._director
        core = Core(client.version, client, self._on_event, clilocs=self._playbook.clilocs)
        core.codec, core.has_hindsight = director.codec, False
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
            self.client.wake()

    def _doze(self) -> None:
        self.state, self.client.glance = State.DORMANT, DORMANT_GLANCE
        self.core.doze()
        self.core.world.journal.clear()  # Thousands of full journals would be most of the memory.
        self.client.wake()

    def _follow_playbook(self) -> None:
        if self._edition != self._playbook.edition:
            self._edition = self._playbook.edition
            if stack := self._playbook.stack(self._stack_name):
                self.core.load(stack)
                self.client.wake()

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
            self._strangers[stranger] = self._now()
        if self._census.is_player(stranger):
            self.life.watched = True
            self._stay_awake(SECOND_LOOK)
            self.client.wake()
