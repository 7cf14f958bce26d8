"""One character: packets and the time go in; packets, steps and events come out."""

import math
from collections.abc import Callable, Container, Mapping
from typing import TYPE_CHECKING

from uoplugin.game.clilocs import Clilocs
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard.dialogs import PromptShown, TargetRequest
from uoplugin.protocol.from_shard.mobiles import MobileStatus, Swing
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.in_game import is_answer
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Speak, Step
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes import why
from uoplugin.reflexes.arbiter import Arbiter
from uoplugin.reflexes.bidding import Bidding
from uoplugin.reflexes.events import Command, Event, Notice, Remark, StopWanted
from uoplugin.reflexes.gate import HOUSEKEEPING, Gate
from uoplugin.reflexes.host import Host
from uoplugin.reflexes.model_limits import ModelLimits
from uoplugin.reflexes.reserves import Reserves
from uoplugin.reflexes.rules_of_play import forbids_instincts
from uoplugin.reflexes.trace import InstinctStatus, Status
from uoplugin.reflexes.upkeep import Upkeep
from uoplugin.reflexes.wheel import Wheel
from uoplugin.rules.stack import Stack, calls_in
from uoplugin.rules.terms import Channel
from uoplugin.rules.vocabulary.talk import addressed
from uoplugin.text import blank_controls
from uoplugin.world.events import Entered, GumpOpened, Left
from uoplugin.world.things import Cursor, Gump, Line
from uoplugin.world.world import World

if TYPE_CHECKING:
    from uoplugin.life.life import Life

NOTICE_HUE = 0x0059
LONGEST_NOTICE = 500


class Core:
    """Only one thread may use it. Call `think` after each batch of packets or commands."""

    def __init__(
        self,
        version: ClientVersion,
        host: Host,
        on_event: Callable[[Event], None] = lambda event: None,
        *,
        clilocs: Clilocs | None = None,
    ) -> None:
        self.codec = Codec(version)
        self.world = World(clilocs, self._announce)
        self.model_limits = ModelLimits(self.world)
        self.wheel = Wheel(self)
        self.bidding = Bidding(self)
        self.playing = False
        self.dormant = False
        """Set by `doze`. No instinct starts until it is false again."""
        self.has_hindsight = True
        """Whether it notes near misses for `why`, which is a tenth of the thinking in a crowd."""
        self.stack: Stack | None = None
        self.on_answer: Callable[[Packet], None] = lambda answer: None
        """Hears what the player does with our own gump and cursor. It must not call the core."""
        self.on_packet: Callable[[Packet, bytes, str | None], None] = lambda packet, data, by: None
        """Sees each just before the world does. `by` is None for the shard, empty for the player
        and their client, or else an instinct. It must not call the core."""
        self.on_unread: Callable[[int], None] = lambda packet_id: None
        """Hears of each packet from the client that has no definition."""
        self._host = host
        self._on_event = on_event
        self._begin_login()
        self._in_force: Stack | None = None
        self._was_stopped = self._uses_hands = self._lost_packets = self._has_packets = False
        self._was_dormant = False
        self._rests_until = -math.inf
        """Until then, packets that no instinct minds need no thought."""

    # From the host

    def receive(self, data: bytes, now: float, *, hidden: bool = False) -> None:
        """A packet from the shard. `hidden`: a filter kept it from the client."""
        self._gate.now, self._has_packets = now, True
        packet = self.codec.from_shard(data)
        if packet is None:
            if hidden:
                self._host.show(data)
            return
        cursor = self.world.dialogs.cursor
        self.on_packet(packet, data, None)
        self.world.apply(packet, now)
        if type(packet) is TargetRequest:
            self._gate.cursor_arrived(data, hidden=hidden, replaces=cursor)
        elif type(packet) is PromptShown:
            self._gate.windows.prompt_opened(packet, now, hidden=hidden)
        elif type(packet) is MobileStatus and packet.serial == self.world.me.serial:
            self._gate.status_arrived()
        elif type(packet) is Swing and packet.attacker == self.world.me.serial:
            self._gate.player.swung(now)

    def observe(self, data: bytes, now: float, *, ours: bool = False, hidden: bool = False) -> None:
        """A packet from the client. `ours`: our step request caused it. `hidden`: it never left."""
        gate = self._gate
        gate.now = now
        packet = self.codec.to_shard(data)
        if type(packet) is Step and not hidden:
            self._observe_step(packet, data, ours=ours)
            return
        self._rests_until = -math.inf
        if isinstance(packet, Speak) and packet.text.startswith("@"):
            gate.cursors.claim_voided()
            self._on_event(Command(packet.text[1:]))
            return
        if packet and hidden and is_answer(data):
            gate.cursors.claim_voided()
            if not gate.picks.take(packet):
                self.on_answer(packet)
        if packet is None and data and not hidden:
            self.on_unread(data[0])
        if packet is None or hidden:
            return
        if not ours:
            gate.observe_player(packet)
        self._take_in(packet, data, ours=ours)

    def step_refused(self) -> None:
        self._gate.legs.went = False

    def leave(self) -> None:
        """The character has left the world."""
        self.world.reset()

    def resync(self) -> None:
        """Packets were lost. Play pauses while the shard describes everything again."""
        self._lost_packets, self._rests_until = True, -math.inf

    def think(self, now: float, *, for_a_peek: bool = False) -> float:
        """Decides and acts. Returns when to call it again, if no packet comes first.

        `for_a_peek`: the host woke for a reader, so it need not suspect an untold change.
        """
        self._gate.now = now
        for_packets, self._has_packets = self._has_packets or for_a_peek, False
        if reply := self.wheel.take_reply():
            self._gate.notes.leave_reply(reply, now)
            self.world.stir()
        if now < self._rests_until and self._may_rest(for_packets=for_packets):
            return self._rests_until
        wake, self._was_dormant = self._decide(now, for_packets=for_packets), self.dormant
        self._rests_until = wake if self.dormant else min(wake, self._arbiter.trusted_until)
        return wake

    # From the session

    def load(self, stack: Stack) -> None:
        if self.stack and _is_the_players_doing(self.stack, stack):
            self.wheel.cut_short("the stack changed")
        self.stack = stack
        self.world.sides.friends = stack.friends

    def go(self) -> None:
        self.playing = True

    def stop(self) -> None:
        self._was_stopped |= self.playing
        self.playing = self._gate.open = False
        self.wheel.cut_short("stopped")
        self.bidding.cut_short("stopped")
        self._gate.keeper.lapse()
        self.wheel.take_reply()
        self._gate.notes.reply, self._rests_until = "", -math.inf

    def doze(self) -> None:
        """Winds down what is running. Unlike `stop`, it keeps cooldowns and `once`."""
        self.dormant, self._gate.open, self._rests_until = True, False, -math.inf
        self._arbiter.interrupt("it went dormant")

    def tell(self, text: str, hue: int | None = None, over: int | None = None) -> None:
        """Shows a line in the game, perhaps over a thing. The shard never sees it."""
        line = Said(blank_controls(text[:LONGEST_NOTICE]), name="uoplugin")
        line.hue = NOTICE_HUE if hue is None else hue & 0xFFFF
        if thing := over and self.world.get(over):
            line.serial, line.name = thing.serial, thing.name or ""
        if self.world.in_game:
            self._host.show(line.encode(self.codec.version))
        self._on_event(Notice(text))

    @property
    def now(self) -> float:
        """The latest time that the host has given."""
        return self._gate.now

    @now.setter
    def now(self, now: float) -> None:
        self._gate.now = now

    @property
    def life(self) -> "Life | None":
        """A persona, and all that goes with it. It outlasts a logout."""
        return self._gate.notes.life

    @life.setter
    def life(self, life: "Life | None") -> None:
        if self.life:
            self.life.leave()
            self._arbiter.interrupt("the persona changed")
        self._gate.notes.life = life
        if life and self.world.in_game:
            life.enter()

    @property
    def player_is_aiming(self) -> bool:
        return self._gate.cursors.players_is_open

    def holders(self) -> dict[Channel, str]:
        """For each channel in use, an instinct, an errand or `the player`."""
        return self._arbiter.channels.names()

    @property
    def kept_cursor(self) -> Cursor | None:
        """The one that a step has left open for a later step to answer."""
        return self._gate.keeper.cursor

    def harmless_gumps(self) -> list[Gump]:
        """Those that a script may be shown."""
        return self._gate.windows.harmless()

    def status(self, known: Mapping[str, InstinctStatus] | None = None) -> Status:
        """Explaining a long stack holds up the reflexes, unless most of it is `known` already."""
        arbiter, name = self._arbiter, self.stack.name if self.stack else ""
        instincts = arbiter.statuses(known or {})
        return Status(self.playing, name, instincts, self.holders(), tuple(arbiter.trace))

    def under_way(self) -> set[str]:
        """The instincts that have started, even if they are waiting or backing off."""
        return self._arbiter.under_way()

    def statuses_of(self, names: Container[str]) -> dict[str, InstinctStatus]:
        """Those of the stack's instincts that have these names."""
        return self._arbiter.statuses_of(names)

    def why(self, name: str = "") -> list[str]:
        """What each instinct is doing or why it is not; or one instinct, now and of late."""
        status, arbiter, name = self.status(), self._arbiter, name.strip()
        if not name:
            return why.overview(status, self.world, self.now)
        for each in self.stack.instincts if self.stack else ():
            if each.name.casefold() == name.casefold():
                moments = arbiter.hindsight.moments(each)
                return why.of_one(status, arbiter.trigger_of(each), moments, self.now)
        return why.of_other(status, self.stack, name)

    # Inside

    def _begin_login(self) -> None:
        gate = Gate(self.world, self._host, self.codec.version, self._announce, self.model_limits)
        gate.on_sent = lambda packet, data, by: self.on_packet(packet, data, by)
        self._gate, self._upkeep = gate, Upkeep(gate)
        self._arbiter = Arbiter(gate, self.wheel, self.bidding)

    def _observe_step(self, step: Step, data: bytes, *, ours: bool) -> None:
        """Until the shard answers it, a step concerns only what is under way."""
        gate, self._has_packets = self._gate, True
        gate.legs.going(step, gate.now, ours=ours)
        if not ours:
            gate.player.stepped(step, gate.now)
        self._take_in(step, data, ours=ours)

    def _take_in(self, packet: Packet, data: bytes, *, ours: bool) -> None:
        self.on_packet(packet, data, self.holders().get(Channel.LEGS, HOUSEKEEPING) if ours else "")
        self.world.apply(packet, self._gate.now)

    def _may_rest(self, *, for_packets: bool) -> bool:
        if self.dormant != self._was_dormant:
            return False
        arbiter = self._arbiter
        is_quiet = arbiter.is_wound_down() if self.dormant else for_packets and arbiter.is_unmoved()
        return is_quiet and not self._has_orders()

    def _decide(self, now: float, *, for_packets: bool) -> float:
        gate = self._gate
        if self._lost_packets:
            self._start_resync()
        if forbids_instincts(self.world) and (self.playing or self.bidding.wants_to_act):
            self.stop()
            self.tell("This shard forbids looping scripts, so the instincts are stopped.")
        opens_at = self._upkeep.opens_at()
        stack = self._wanted()
        has_work = stack is not None or self.bidding.wants_to_act
        gate.open = has_work and now >= opens_at and not self.dormant
        if self._was_stopped or stack is not self._in_force:
            self._put_in_force(stack)
        gate.tend()
        wake = self._arbiter.think(for_packets=for_packets)
        for_a_count = self._arbiter.wants_bags_opened
        bags_at = self._upkeep.look_in_bags(for_a_count=for_a_count, uses_hands=self._uses_hands)
        questions_at = self._upkeep.ask_about_view()
        gate.tend()
        looks_at = self._arbiter.look_back() if gate.open and self.has_hindsight else math.inf
        wake = min(wake, bags_at, questions_at, looks_at, gate.next_change())
        if now < opens_at:
            wake = min(wake, opens_at)
        return now if self._has_orders() else wake

    def _wanted(self) -> Stack | None:
        return self.stack if self.playing and self.world.in_game else None

    def _has_orders(self) -> bool:
        return self._was_stopped or self._wanted() is not self._in_force

    def _put_in_force(self, stack: Stack | None) -> None:
        before, self._in_force = self._in_force, stack
        if self.life and not (stack and _may_answer(stack)):
            self.life.ear.is_listening = False
        if self._was_stopped or stack is None:
            self._arbiter.stop()
            self._was_stopped = False
        if stack:
            self.model_limits.reserves = Reserves(stack.instincts, self.world)
            calls = (call for each in stack.instincts for call in calls_in(each.do))
            self._uses_hands = any(Channel.HANDS in call.verb.needs for call in calls)
            self.world.sides.friends = stack.friends
            if before and stack.is_rewrite_of(before):
                self._arbiter.set_aside(stack.instincts)
            self._arbiter.load(stack.instincts, "the stack changed")

    def _start_resync(self) -> None:
        self._lost_packets = False
        self._arbiter.interrupt("packets were lost")
        self.wheel.cut_short("packets were lost")
        self.bidding.cut_short("packets were lost")
        self._upkeep.resync()
        if self.world.in_game:
            self.tell("Some packets were missed. Pausing to catch up.")

    def _announce(self, event: Event) -> None:
        match event:
            case Line():
                self._gate.hear(event)
                if life := self.life:
                    life.ear.hear(event)
            case Remark():
                self.tell(event.text, event.hue, event.over)
                return
            case StopWanted():
                self.stop()
                self.tell(f"Stopped by {event.instinct}. Type @go to play on.")
            case GumpOpened():
                self._gate.windows.gump_opened(event.gump, self._gate.now, playing=self.playing)
            case Entered() if self.life:
                self.life.enter()
            case Left():
                self._forget_character()
        self._on_event(event)

    def _forget_character(self) -> None:
        old = self._gate
        old.disconnect()
        self._arbiter.abandon("logged out")
        self._begin_login()
        self._gate.now, self._gate.notes.life = old.now, old.notes.life
        if self.life:
            self.life.leave()
        self.playing, self._in_force = False, None


def _may_answer(stack: Stack) -> bool:
    return any(addressed in each.uses.mentions for each in stack.instincts)


def _is_the_players_doing(old: Stack, new: Stack) -> bool:
    """Whether a reload brings anything but the model's own edits."""
    known = {each.fingerprint for each in old.instincts}
    brings = any(not each.by_model and each.fingerprint not in known for each in new.instincts)
    return brings or new.name != old.name
