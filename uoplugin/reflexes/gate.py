"""The one way out: every packet is paced here, held to the rules of play, and remembered."""

import math
from collections.abc import Callable
from typing import Any

from uoplugin.game.messages import Message
from uoplugin.game.spells import Intent
from uoplugin.life.overseer.warrant import Warrant
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.razor_forms import encode_as_razor
from uoplugin.protocol.serials import is_item
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes import rules_of_play
from uoplugin.reflexes.bags import Bags
from uoplugin.reflexes.cursors import Cursors
from uoplugin.reflexes.curtain import Curtain
from uoplugin.reflexes.delays import Bandaging, LearnedDelay, SkillDelay
from uoplugin.reflexes.events import Event, Remark
from uoplugin.reflexes.habits import Habits
from uoplugin.reflexes.host import Host
from uoplugin.reflexes.keeper import Keeper
from uoplugin.reflexes.legs import Legs
from uoplugin.reflexes.model_limits import ModelLimits
from uoplugin.reflexes.picks import Picks
from uoplugin.reflexes.player import PlayerInput
from uoplugin.reflexes.requests import (
    MAY_BRING_A_CURSOR,
    ROUND_TRIP,
    Request,
    Requests,
    is_move,
    may_bring_a_cursor,
)
from uoplugin.reflexes.waiting import Forbidden, soonest
from uoplugin.reflexes.windows import Windows
from uoplugin.rules.notes import Author, Notes
from uoplugin.rules.stack import Instinct
from uoplugin.rules.terms import Channel
from uoplugin.world.things import Cursor, Line
from uoplugin.world.world import World

SPEECH_INTERVAL = 1.0
PACKETS_A_SECOND = 20
# A cursor that comes after its step has timed out is still ours to cancel for this long.
LATE_CURSOR = 10.0
LONGEST_STALL = 60.0
# When the player's cast is refused for coming too soon, ours wait this long for them to try again.
PLAYERS_TURN = 1.5
HOUSEKEEPING = "(uoplugin)"
"""In place of an instinct's name, for what the core sends by itself."""

_STARTS_ACTION_DELAY = (out.DoubleClick, out.Lift, out.UseOn)
_BY_HAND = (*_STARTS_ACTION_DELAY, out.Cast, out.UseSkill, out.TargetAnswer, out.Drop, out.Equip)
_BUSY_CASTING = (Message.SPELL_NOT_RECOVERED, Message.SPELL_ALREADY_CASTING)
_SPEECH = (out.Speak, out.PartySpeak)


def channel_for(packet: Packet) -> Channel | None:
    if isinstance(packet, _SPEECH):
        return Channel.VOICE
    return Channel.HANDS if isinstance(packet, _BY_HAND) else None


class Gate:
    """It lasts for one login."""

    def __init__(
        self,
        world: World,
        host: Host,
        version: ClientVersion,
        announce: Callable[[Event], None],
        model_limits: ModelLimits,
    ) -> None:
        self.world = world
        self.announce = announce
        self.now = 0.0
        self.open = False
        """Whether instincts may start anything. Clean-ups pass either way."""
        self.model_limits = model_limits
        self.memory: dict[Any, Any] = {}
        self.notes = Notes()
        self.requests = Requests(world)
        self.cursors = Cursors(world, self.requests, host, version)
        self.player = PlayerInput(world, self.requests, self.cursors)
        self.legs = Legs(world, host)
        self.bags = Bags(world)
        self.curtain = Curtain(host)
        self.windows = Windows(world, host, version, lambda text: announce(Remark(text)))
        self.bandaging = Bandaging()
        self.keeper = Keeper(self)
        self.picks = Picks(self.cursors, lambda packet: host.show(packet.encode(version)))
        self.habits = {author: Habits() for author in Author}
        """Apart, so that the model cannot choose the last target of the player's scripts."""
        self.on_sent: Callable[[Packet, bytes, str], None] = lambda packet, data, sender: None
        self._host = host
        self.version = version
        self._action_delay = LearnedDelay(guess=0.55, shortest=0.55, longest=1.1, step=0.2)
        self._recovery = LearnedDelay(guess=1.5, shortest=0.0, longest=1.6, step=0.25)
        self._skill_delay = SkillDelay()
        self._spoke = self._flood_level = self._players_turn = -math.inf
        self._stalled_until = self._rejection_due = -math.inf
        self._sender = HOUSEKEEPING
        self._opponent: int | None = None
        self._tend_at: list[float] = []

    @property
    def warrant(self) -> Warrant | None:
        """Only a member of staff has one."""
        life = self.notes.life
        return life.office.warrant if life and life.office else None

    def player_has(self, channel: Channel) -> bool:
        return self.now < self.player.has_until(channel)

    def ready_at(self, packet: Packet) -> float:
        """When the shard's delays and the player will let this packet go."""
        player = self.player
        match packet:
            case out.Cast() if is_move(packet):
                ready = player.has_until(Channel.HANDS)
            case out.Cast():
                channels = (player.has_until(Channel.HANDS), player.has_until(Channel.LEGS))
                ready = max(self._recovery.ends, self._players_turn, *channels)
            case out.UseSkill():
                ready = max(self._skill_delay.ends, player.has_until(Channel.HANDS))
            case out.DoubleClick() | out.Lift() | out.UseOn():
                ready = max(self._action_delay.ends, player.has_until(Channel.HANDS))
            case out.SetWarMode():
                ready = self._action_delay.ends
            case out.Equip():  # it would disturb the player's cast
                ready = player.asking_until(casts=True)
            case out.TargetAnswer():  # the player's cursor may already have replaced ours
                ready = player.asking_until(casts=False)
            case out.Speak() | out.PartySpeak():
                ready = max(self._spoke + SPEECH_INTERVAL, player.has_until(Channel.VOICE))
            case _:
                ready = -math.inf
        if isinstance(packet, out.Lift) and self.world.inventory.lifting.refusal is None:
            ready = max(ready, self._rejection_due)
        if self.now < self._stalled_until and may_bring_a_cursor(packet):
            ready = max(ready, self._stalled_until)
        return max(ready, self._flood_level - 1)

    def check(self, packet: Packet, instinct: Instinct) -> None:
        rules_of_play.check(packet, self.world)
        if (warrant := self.warrant) and (objection := warrant.objection(packet)):
            raise Forbidden(objection)
        self.windows.check(packet)
        if instinct.author is Author.MODEL:
            asked = self.cursors.asked_for_by if self.cursors.ours_is_open else None
            self.model_limits.check(packet, self.now, asked, self.windows)

    def expect(self, packet: Packet, cursor: Intent | bool) -> Request:
        """Makes the next answer, and cursor if one is wanted, this packet's. Send it next."""
        intent = cursor if isinstance(cursor, Intent) else None
        request = Request(packet, self.now, wants_cursor=cursor is not False, intent=intent)
        if isinstance(packet, out.TargetAnswer) and (last := self.cursors.asked_for_by):
            request.origin = last.origin or last.packet
        self.requests.ours = request
        self.cursors.tend()
        return request

    def transmit(self, packet: Packet, sender: str, *, as_razor: bool = False) -> None:
        if sender != HOUSEKEEPING:
            self.windows.before_sending(packet, self.now)
        data = encode_as_razor(packet, self.version) if as_razor else packet.encode(self.version)
        self._host.send(data, sender)
        if sender != HOUSEKEEPING:
            self.requests.note_ours(packet, self.now)
            self._sender = sender
        self.on_sent(packet, data, sender)
        self._flood_level = max(self._flood_level, self.now) + 1 / PACKETS_A_SECOND
        if isinstance(packet, out.Lift):
            self.player.disown_lift()
        self._note(packet)
        self.world.apply(packet, self.now)

    def open_cursor_of(self, request: Request | None) -> Cursor | None:
        asker = self.asker_of_cursor(request)
        return asker.cursor if asker else None

    def asker_of_cursor(self, request: Request | None) -> Request | None:
        """This request or its `earlier`, whichever brought the open cursor."""
        for each in (request, request.earlier) if request else ():
            if each and each.cursor and each.cursor is self.world.cursor:
                return each
        return None

    def give_up(self, request: Request) -> None:
        """Its step has no more use for it. A cursor that it has, or gets late, is cancelled."""
        if request is not self.requests.ours:
            return
        request.given_up = True
        if request.accepted is not None and not (request.wants_cursor or request.refusal):
            self.cast_ended()
        request.expires = self.now
        if request.wants_cursor and request.unanswered and not self.requests.players:
            request.expires = request.sent + ROUND_TRIP
            if request.overdue:
                # If the link has stalled, asking again would bring two cursors for one request.
                request.expires = self._stalled_until = self.now + LONGEST_STALL
                self.transmit(out.StatusRequest(self.world.me.serial), HOUSEKEEPING)
        self.tend()

    def status_arrived(self) -> None:
        """The shard answers in order, so it has dealt with what seemed to be lost."""
        if self.now >= self._stalled_until:
            return
        self._stalled_until = -math.inf
        if (ours := self.requests.ours) and ours.overdue and ours.unanswered:
            ours.expires = self.now + LATE_CURSOR
            if ours.accepted is not None:
                self._stalled_until = ours.accepted + ours.delay + ROUND_TRIP

    def observe_player(self, packet: Packet) -> None:
        if isinstance(packet, MAY_BRING_A_CURSOR):
            self.cursors.claim_voided()
        is_aimed = isinstance(packet, out.TargetAnswer) and not packet.cancels
        asked = self.cursors.asked_for_by if is_aimed else None
        if isinstance(packet, out.UseOn) or (asked and asked.is_bandage):
            self.bandaging.expect(self.now + ROUND_TRIP)
        elif asked and asked.spell and asked.spell.cursor is Intent.HELPFUL:
            self.player.await_effect(self.now + ROUND_TRIP)
        if isinstance(packet, out.TargetAnswer) and self.cursors.player_answered():
            self.windows.before_sending(packet, self.now)
        else:
            self.windows.observe_player(packet, self.now)
        for habits in self.habits.values():
            habits.observe(packet, self.world.me.serial)
        self.player.observe(packet, self.now)
        self._note(packet)

    def hear(self, line: Line) -> None:
        ours = self.requests.ours
        was_unanswered = ours is not None and ours.unanswered
        self.requests.hear(line)
        self.cursors.hear(line)
        self.bandaging.hear(line, self.world.me)
        self.model_limits.hear(line, ours)
        if any(each.refusal in _BUSY_CASTING for each in self.requests.players):
            self._players_turn = self.now + PLAYERS_TURN
        if not (ours and was_unanswered):
            return
        if ours.refusal == Message.ACTION_DELAY:
            self._action_delay.undo_start()
            self._action_delay.refused(ours.sent)
            if isinstance(ours.packet, out.Lift):
                # A rejection follows these words, and would be taken for that of the next lift.
                self._rejection_due = self.now + ROUND_TRIP
        elif ours.refusal == Message.SKILL_DELAY:
            self._skill_delay.refused(ours.sent)
        elif ours.refusal in _BUSY_CASTING:
            self._recovery.refused(ours.sent)

    def cast_ended(self) -> None:
        self._recovery.start(self.now)

    def cursor_arrived(self, data: bytes, *, hidden: bool, replaces: Cursor | None) -> None:
        owner = self.cursors.arrived(data, self.now, hidden=hidden, replaces=replaces)
        if owner and owner.is_cast:
            self.cast_ended()

    def open_a_bag(self) -> float:
        """Opens one if the hands are free for it, or says when to try again."""
        bag = self.bags.next_to_open(self.now)
        if bag is None or self.requests.ours or self.world.me.dead or not self.open:
            return math.inf
        packet = out.DoubleClick(bag.serial)
        if (ready := self.ready_at(packet)) > self.now:
            return ready
        self.bags.leave_alone(bag, self.now)
        self.curtain.hide_window(bag)
        self.transmit(packet, HOUSEKEEPING)
        return math.inf

    def disconnect(self) -> None:
        self.requests.ours = None
        self.cursors.claim_voided()

    def tend(self) -> None:
        """Does what is owed to the shard and the player."""
        requests, cursors, kept_until = self.requests, self.cursors, self.keeper.tend()
        requests.expire(self.now)
        if (opponent := self.world.sides.opponent) != self._opponent:
            self._opponent = opponent
            for habits in self.habits.values():
                habits.combatant = opponent or habits.combatant
        cursor = self.world.dialogs.cursor
        # A cancel closes whichever cursor is open, so none is sent while the player awaits one.
        cancel_at = requests.players_late_until if cursor and cursors.is_unwanted else math.inf
        if cursor and self.now >= cancel_at and not requests.players:
            cancel, asker = out.TargetAnswer(cursor.id, intent=cursor.intent), cursors.asked_for_by
            self.transmit(cancel, self._sender, as_razor=bool(asker and asker.shared))
        if cursors.displaced and not cursors.ours_is_open and self.now >= self._action_delay.ends:
            self._restore_players_cursor(cursors.displaced)
        shared_at = cursors.share(self.now)
        cursors.tend()
        picks_at = self.picks.tend(self.now, playing=self.open)
        self._tend_at = [kept_until, cancel_at, shared_at, picks_at, self.windows.tend(self.now)]

    def next_change(self) -> float:
        """Call it just after `tend`, for when to call that again."""
        times = self._tend_at + self.player.changes_at()
        if self.requests.ours:
            times.append(self.requests.ours.expires)
        if self.cursors.displaced:
            times.append(self._action_delay.ends)
        return soonest(self.now, times)

    def _restore_players_cursor(self, packet: out.DoubleClick) -> None:
        self.cursors.displaced = None
        if not self.player_has(Channel.HANDS):
            self.transmit(packet, HOUSEKEEPING)
            self.requests.note_players(packet, self.now)

    def _note(self, packet: Packet) -> None:
        if isinstance(packet, _SPEECH):
            self._spoke = self.now
        elif isinstance(packet, out.UseSkill):
            self._skill_delay.start(packet.skill, self.now)
        elif isinstance(packet, out.SetWarMode) or (
            isinstance(packet, _STARTS_ACTION_DELAY) and is_item(packet.serial)
        ):
            self._action_delay.start(self.now)
