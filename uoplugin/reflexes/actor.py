"""One step's dealings with the gate: waiting for it, sending, and seeing the outcome."""

import math
from collections.abc import Callable, Mapping
from inspect import GEN_CREATED, getgeneratorstate
from typing import TypeVar

from uoplugin.game.messages import Message
from uoplugin.game.spells import Intent
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import GumpReply, TargetAnswer
from uoplugin.reflexes.gate import Gate, channel_for
from uoplugin.reflexes.requests import Request, may_bring_a_cursor
from uoplugin.reflexes.trace import Bookmark, Outcome
from uoplugin.reflexes.waiting import (
    FOR_CHANNELS,
    Again,
    Failed,
    Forbidden,
    Progress,
    Refused,
    Steps,
    TimedOut,
    TooSoon,
    Wait,
    Waits,
)
from uoplugin.rules.notes import Author
from uoplugin.rules.stack import Instinct
from uoplugin.rules.terms import Channel

T = TypeVar("T")

Causes = Mapping[int, str]
"""The shard's message numbers that mean failure, each with the cause in words."""

_COMMON_CAUSES: Causes = {
    Message.TARGET_TOO_FAR: "too far away",
    Message.BANDAGE_TOO_FAR: "too far away",
    Message.OUT_OF_REACH: "out of reach",
    Message.TARGET_UNSEEN: "the target cannot be seen",
    Message.GHOST_CANNOT: "a ghost cannot do that",
}


class LookAgain(TooSoon):
    """The verb's first packet had to wait, so what the verb saw before then is stale."""


class Actor:
    def __init__(
        self, gate: Gate, instinct: Instinct, needs: frozenset[Channel], progress: Progress
    ) -> None:
        self.gate = gate
        self.instinct = instinct
        self.needs = needs
        self.freed: frozenset[Channel] = frozenset()
        self.wanted: frozenset[Channel] = frozenset()
        """The further channels that it is waiting for."""
        self.takings = 0
        """How often it has asked for any."""
        self.progress = progress
        self.bookmark: Bookmark | None = None
        self.report: Callable[[Outcome, str], None] = lambda outcome, cause: None
        """Traces how the part of the step that is at the bookmark has ended."""
        self.request: Request | None = None
        self.latest: Waits[object] | None = None
        """What the verb last got from a method of `Game` that waits."""
        self.named_gumps: set[tuple[int, int]] = set()
        self.acted = False
        """It has sent, stepped or slept, rather than only waited for its turn."""
        self.sent = False
        """It has sent something that uses up the instinct's `once` and `cooldown`."""
        self.sendings = 0
        """How many packets and steps that has been."""
        self.says_reply = False
        self.commits_on_send = False
        self.committed = False
        """It cannot be interrupted."""
        self.resists = False
        """It has been told to give way, and could not yet."""
        self.hindered = False
        """It is waiting for the gate."""
        self.fresh = True
        """It has yet to wait for anything."""
        self.keeps = False
        """Its cursor and what it has lifted outlast it, if it ends well."""
        self.shares = False
        """Its cursor stays open while it does other things, and the player may answer it."""

    @property
    def busy_until(self) -> float:
        """A step that shares its cursors goes on while its cast or use is under way."""
        is_ours = self.shares and self.request is self.gate.requests.ours
        return self.request.due_by if is_ours and self.request else -math.inf

    def take(self, channels: frozenset[Channel]) -> Steps:
        self.takings += 1
        if not channels <= self.needs:
            self.wanted = channels
            try:
                yield Wait(lambda: not self.wanted)
            finally:
                self.wanted = frozenset()

    def grant(self) -> None:
        self.needs |= self.wanted
        self.freed -= self.wanted
        self.wanted = frozenset()

    def check_started(self) -> None:
        if self.latest and getgeneratorstate(self.latest) == GEN_CREATED:
            raise TypeError("a call to `game` that waits does nothing without `yield from`")

    def require(self, channel: Channel | None) -> None:
        if channel and channel not in self.needs:
            raise RuntimeError(f"this takes the {channel}: list that in the verb's `needs`")

    def clear(self, packet: Packet) -> Steps:
        """Waits until the gate would let the packet through."""
        gate = self.gate
        if self.shares and _may_ask_for_a_target(packet):  # only the hands may await a cursor
            yield from self.take(frozenset({Channel.HANDS}))
        self.require(channel_for(packet))
        is_first = self.fresh
        if is_first:
            self.check(packet)
            yield FOR_CHANNELS
        if Channel.HANDS in self.needs:
            gate.keeper.let_go()
        while (ready := gate.ready_at(packet)) > gate.now:
            self.hindered = True
            yield Wait(lambda: gate.ready_at(packet) != ready, ready, "the shard's delay")
        waited, self.hindered = self.hindered, False
        if waited and is_first:
            raise LookAgain

    def transmit(self, packet: Packet, cursor: Intent | bool | None = None) -> None:
        """With `cursor` given, the shard's refusal or cursor will be found in `request`."""
        self.check(packet)
        if isinstance(packet, TargetAnswer) and not self.gate.cursors.ours_is_open:
            raise Forbidden("only a cursor from `request_cursor` may be answered")
        if cursor is None and self.keeps and _may_ask_for_a_target(packet):
            cursor = True
        if cursor is not None:
            is_answer = isinstance(packet, TargetAnswer)  # which ends its request by itself
            earlier = self.gate.asker_of_cursor(self.request) if self.shares else None
            if not (is_answer or earlier):
                self.finish()
            self.request = self.gate.expect(packet, cursor)
            self.request.earlier, self.request.shared = earlier, self.shares
        if self.says_reply and not self.sent:
            self.gate.notes.reply = ""
        if self.instinct.author is Author.MODEL:
            self.gate.model_limits.note(packet, self.gate.now)
        self.gate.transmit(packet, self.instinct.name, as_razor=self.shares)
        self.acted = self.sent = True
        self.sendings += 1
        self.committed = self.commits_on_send

    def exchange(
        self,
        packet: Packet,
        cursor: Intent | bool,
        until: Callable[[], T],
        causes: Causes,
        timeout: float,
    ) -> Waits[T]:
        midway = self.committed
        tracked = cursor is not False or channel_for(packet) is Channel.HANDS
        while True:
            yield from self.clear(packet)
            self.transmit(packet, cursor if tracked else None)
            request = self.request if tracked else None
            try:
                return (yield from self.outcome(until, causes, timeout, request))
            except TooSoon:
                # Unless it is midway, the step starts afresh, so a stronger instinct can go first.
                if not midway:
                    raise

    def outcome(
        self, until: Callable[[], T], causes: Causes, timeout: float, request: Request | None = None
    ) -> Waits[T]:
        world, mark = self.gate.world, self.gate.world.last_line
        # While we only wait for a spell's cursor, "too far" and the like are about the player.
        listens = not (request and request.is_cast and request.wants_cursor)

        def settled() -> T | Failed | Again | None:
            if found := (request and _refusal(request, causes)) or until():
                return found
            if request and world.me.dead:
                return Failed(_COMMON_CAUSES[Message.GHOST_CANNOT])
            for line in world.lines_after(mark) if listens else ():
                cliloc = line.cliloc or 0
                if cause := causes.get(cliloc) or _COMMON_CAUSES.get(cliloc):
                    return Refused(cause, cliloc)
            return None

        deadline = self.gate.now + timeout
        ending: T | Failed | Again | None = yield Wait(settled, deadline, "an answer")
        if isinstance(ending, Failed | Again):
            raise ending
        if ending is None:
            if request:
                request.overdue = True
            raise TimedOut("no answer came")
        return ending

    def finish(self) -> None:
        if self.request:
            self.gate.give_up(self.request)
            self.request = None

    def end(self, *, well: bool) -> None:
        if self.keeps:
            request, self.request = self.request, None
            self.gate.keeper.keep(self.instinct.name, request)
            if not (well and self.gate.open):
                self.gate.keeper.let_go()
        self.finish()

    def check(self, packet: Packet) -> None:
        if (
            isinstance(packet, GumpReply)
            and (packet.serial, packet.type_id) not in self.named_gumps
        ):
            raise Forbidden("only a gump that was found by its type or text may be answered")
        if self.gate.world.me.dead and channel_for(packet) is Channel.HANDS:
            raise Failed(_COMMON_CAUSES[Message.GHOST_CANNOT])
        self.gate.check(packet, self.instinct)


class Commitment:
    """`Game.commit`. A `contextmanager` would take several times as long, just before a heal."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def __enter__(self) -> None:
        self._outer, self._actor.commits_on_send = self._actor.commits_on_send, True

    def __exit__(self, *error: object) -> None:
        self._actor.commits_on_send = self._outer
        self._actor.committed &= self._outer


def _may_ask_for_a_target(packet: Packet) -> bool:
    is_answer = isinstance(packet, TargetAnswer) and packet.intent == Intent.NEUTRAL
    return is_answer or may_bring_a_cursor(packet)


def _refusal(request: Request, causes: Causes) -> Failed | Again | None:
    if request.came_too_soon:
        return TooSoon()
    if request.refusal == Message.SPELL_DISTURBED:
        return Again("disturbed")
    if request.refusal:
        return Refused(causes.get(request.refusal, "refused"), request.refusal)
    return None
