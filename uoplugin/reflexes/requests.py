"""Casts and uses that the shard has yet to answer, and whose each answer is.

No answer names its request. But the shard answers in order, and a cast that it accepts is spoken
aloud at once, which is enough to tell our cursor from the player's when both are in flight.
"""

import math
from collections import deque
from dataclasses import dataclass

from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.messages import Message
from uoplugin.game.spell_messages import REFUSED_AT_ONCE
from uoplugin.game.spells import MANTRAS, SPELLS_BY_ID, Intent, Spell
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.serials import is_item
from uoplugin.protocol.to_shard import (
    Cast,
    DoubleClick,
    GumpReply,
    InvokeVirtue,
    Lift,
    ListChoice,
    MenuChoice,
    PartyInvite,
    SetWarMode,
    Speak,
    TargetAnswer,
    UseOn,
    UseSkill,
)
from uoplugin.reflexes.rules_of_play import is_order
from uoplugin.world.things import Cursor, Line, LineKind
from uoplugin.world.world import World

MAY_BRING_A_CURSOR = (
    *(Cast, DoubleClick, UseSkill, InvokeVirtue),
    *(GumpReply, ListChoice, MenuChoice, PartyInvite, Speak),
)
# If the player's double click has brought no cursor by now, it is taken to bring none.
ROUND_TRIP = 0.75
USE_ANSWERED = 0.5
"""How long a script holds on to the hands for a cursor that its use may not bring."""
LAG_SPIKE = 10.0
"""An answer that is overdue may still come for this long."""
UNKNOWN_SPELL_DELAY = 2.0
# Protection and the shard's timers make a cast late by up to this much.
CAST_LATENESS = 0.75

_TOO_SOON = (
    Message.ACTION_DELAY,
    Message.SKILL_DELAY,
    Message.SPELL_NOT_RECOVERED,
    Message.SPELL_ALREADY_CASTING,
)
_HELD_TO_THE_ACTION_DELAY = (DoubleClick, Lift, SetWarMode, UseOn)
_CAST_REFUSALS = {*REFUSED_AT_ONCE, Message.SPELL_ALREADY_CASTING, Message.SPELL_NOT_RECOVERED}


@dataclass(slots=True, eq=False)
class Request:
    packet: Packet
    sent: float
    expires: float = math.inf
    wants_cursor: bool = True
    intent: Intent | None = None
    """Of the cursor that it should bring, where that is known."""
    origin: Packet | None = None
    """If it answers a cursor to get another: what brought the first."""
    accepted: float | None = None
    """When the words of power came."""
    refusal: int | None = None
    cursor: Cursor | None = None
    lost: bool = False
    """Its cursor was withdrawn or replaced."""
    overdue: bool = False
    given_up: bool = False
    """Its step has no more use for it."""
    earlier: "Request | None" = None
    """The same step's, whose cursor stays open unless this brings one."""
    shared: bool = False
    """The player may answer its cursor too."""

    @property
    def is_cast(self) -> bool:
        return isinstance(self.packet, Cast)

    @property
    def is_bandage(self) -> bool:
        return not self.is_cast and self.intent is Intent.HELPFUL

    @property
    def spell(self) -> Spell | None:
        return SPELLS_BY_ID.get(self.packet.spell) if isinstance(self.packet, Cast) else None

    @property
    def delay(self) -> float:
        if not self.is_cast:
            return 0.0
        return self.spell.delay if self.spell else UNKNOWN_SPELL_DELAY

    @property
    def due_by(self) -> float:
        """Until when the shard is at work on it, and anything else of the hands would cross it."""
        if not (self.unanswered and (self.wants_cursor or self.is_cast)):
            return -math.inf
        if not self.is_cast:
            return self.sent + USE_ANSWERED
        started = self.sent + ROUND_TRIP if self.accepted is None else self.accepted
        return self.latest_end(started)

    def latest_end(self, started: float) -> float:
        """Of a cast. One that brings no cursor gives no sign of being late."""
        is_cursorless = self.spell is not None and self.spell.cursor is None
        return started + self.delay + CAST_LATENESS * (not is_cursorless)

    @property
    def came_too_soon(self) -> bool:
        return self.refusal in _TOO_SOON

    def is_under_way(self, now: float) -> bool:
        return self.is_cast and (self.accepted is not None or now > self.sent + ROUND_TRIP)

    @property
    def unanswered(self) -> bool:
        return not (self.refusal or self.cursor or self.lost)


class Requests:
    def __init__(self, world: World) -> None:
        self.ours: Request | None = None
        self.players: list[Request] = []
        self._world = world
        self._lapsed: Request | None = None
        """The player's latest use, once it is taken to bring no cursor."""
        self._late_cast: Request | None = None
        """The player's cast, once its cursor is overdue."""
        self._loose: Request | None = None
        """The last to ask for anything, if we did. A cursor that nobody awaits is its doing."""
        self._order: Request | None = None
        """The one before it, if that was spoken. Speech does not wait for the hands."""
        self._ceded: Request | None = None
        """Ours, when a cursor that may have been its own was left to the player."""
        self._actions: deque[Packet] = deque(maxlen=2)
        """The last that could be refused for the action delay, whoever sent them."""
        self._player_asked = -math.inf
        self._is_wordless = False

    def note_ours(self, packet: Packet, now: float) -> None:
        self._note_action(packet)
        if may_bring_a_cursor(packet):
            last = self._loose
            self._order = last if last and isinstance(last.packet, Speak) else None
            self._loose = Request(packet, now, given_up=True)

    def is_unasked(self, now: float) -> bool:
        """Whether a cursor that comes now is surely none of the player's doing."""
        return now > self._player_asked + LAG_SPIKE

    @property
    def players_late_until(self) -> float:
        """Until when the player's cast or bandage, held up by lag, may yet bring its cursor."""
        bandage = self._lapsed if self._lapsed and self._lapsed.is_bandage else None
        return max(_late_until(self._late_cast), _late_until(bandage))

    def note_players(self, packet: Packet, now: float) -> None:
        self._note_action(packet)
        if may_bring_a_cursor(packet) or isinstance(packet, TargetAnswer):
            self._player_asked, self._loose = now, None
        if not may_bring_a_cursor(packet):
            return
        if self.ours and self.ours.given_up and not self.ours.cursor:
            self.ours = None
        request = Request(packet, now, intent=self._likely_intent(packet))
        request.expires = now + ROUND_TRIP + request.delay + CAST_LATENESS * request.is_cast
        self.players.append(request)

    def expire(self, now: float) -> None:
        if self.players:
            requests, self.players = self.players, []
            for each in requests:
                if each.unanswered and now < each.expires:
                    self.players.append(each)
                elif each.unanswered:
                    self._lapse(each)
        ours = self.ours
        if ours and ours.expires <= now and not (ours.cursor and ours.cursor is self._world.cursor):
            self.ours = None

    def hear(self, line: Line) -> None:
        if self._late_cast and line.time > self._late_cast.expires + LAG_SPIKE:
            self._late_cast = None
        if not (self.ours or self.players or self._late_cast):
            return
        waiting = self._unanswered()
        fresh_casts = [each for each in waiting if each.is_cast and each.accepted is None]
        is_mantra = line.kind is LineKind.SPELL or (line.cliloc or 0) in MANTRAS
        if is_mantra and line.serial == self._world.me.serial:
            self._accept(line, fresh_casts)
        elif line.cliloc in _CAST_REFUSALS:
            # Some shards speak no words. There, a cast not refused at once is under way.
            if line.cliloc == Message.SPELL_ALREADY_CASTING and len(fresh_casts) > 1:
                fresh_casts[0].accepted = fresh_casts[0].sent
            later = [each for each in fresh_casts if not each.is_under_way(line.time)]
            _refuse(later or fresh_casts, line)
        elif line.cliloc == Message.SPELL_DISTURBED:
            _refuse([each for each in waiting if each.accepted is not None] or fresh_casts, line)
        elif line.cliloc == Message.ACTION_DELAY:
            _refuse([each for each in waiting if self._may_be_too_soon(each.packet)], line)
        elif line.cliloc == Message.SKILL_DELAY:
            _refuse([each for each in waiting if isinstance(each.packet, UseSkill)], line)

    def owner_of(self, cursor: Cursor, now: float) -> Request | None:
        """When in doubt, it is the player's."""
        owner = self._late_caster(cursor, now) or self._awaiter(cursor, now)
        if owner is self.ours and owner and owner.spell and owner.spell.words:
            self._is_wordless = owner.accepted is None
        if owner and owner is not self.ours:
            self._loose = None  # if this was ours after all, the next is the player's
        return owner or self._loose_end(now)

    def reclaim(self, owner: Request, line: Line) -> Request | None:
        """Our use, if the line refuses the player's next, which has been given the open cursor."""
        ceded = self._ceded
        if not ceded or line.cliloc != Message.ACTION_DELAY:
            return None
        if list(map(id, self._actions)) != [id(ceded.packet), id(owner.packet)]:
            return None
        owner.refusal, self._ceded = line.cliloc, None
        return Request(ceded.packet, ceded.sent, cursor=owner.cursor, given_up=True)

    def _note_action(self, packet: Packet) -> None:
        if isinstance(packet, _HELD_TO_THE_ACTION_DELAY):
            self._actions.append(packet)

    def _loose_end(self, now: float) -> Request | None:
        loose, ours = self._loose, self.ours
        if not loose or now > loose.sent + LAG_SPIKE:
            return None
        is_awaited = ours and ours.packet is loose.packet and ours.wants_cursor and ours.unanswered
        if not is_awaited:
            return loose
        # What awaits a cursor has ruled this one out.
        order = self._order
        return order if order and order.unanswered and now < order.sent + LAG_SPIKE else None

    def _late_caster(self, cursor: Cursor, now: float) -> Request | None:
        cast = self._late_cast
        if cast and cast.accepted is not None and cast.spell and now < _late_until(cast):
            return cast if cursor.intent is cast.spell.cursor else None
        return None

    def _awaiter(self, cursor: Cursor, now: float) -> Request | None:
        ours = self.ours
        rivals = [each for each in self.players if each.unanswered]
        lapsed = self._lapsed
        if lapsed and now < _late_until(lapsed):
            if ours and ours.sent <= lapsed.sent:
                rivals.append(lapsed)
            elif self._is_late_for(lapsed, cursor, now):
                return lapsed
            else:
                self._lapsed = None  # what we asked for later has been answered
        if ours and _could_bring(ours, cursor, now):
            rivals = [each for each in rivals if not _outruns(ours, each, cursor, now)]
            if not rivals:
                return ours
            # If this was ours after all, the next is the player's: so we take neither.
            ours.lost, self._ceded = not ours.is_cast, ours
        return next((each for each in rivals if not each.is_cast), next(iter(rivals), None))

    def _unanswered(self) -> list[Request]:
        """In the order in which they were sent."""
        requests = filter(None, (self.ours, self._late_cast, *self.players))
        return sorted((each for each in requests if each.unanswered), key=lambda each: each.sent)

    def _lapse(self, request: Request) -> None:
        packet = request.packet
        item = self._world.items.get(packet.serial) if isinstance(packet, DoubleClick) else None
        if item and item.opened:  # a bag brings none
            return
        if not request.is_cast:
            self._lapsed = request
        elif request.spell and request.spell.cursor is not None:
            self._late_cast = request

    def _may_be_too_soon(self, packet: Packet) -> bool:
        if isinstance(packet, Lift):
            return self._world.inventory.is_next_to_be_answered(packet.serial)
        return not isinstance(packet, Cast | UseSkill)

    def _is_late_for(self, lapsed: Request, cursor: Cursor, now: float) -> bool:
        """Whether lag has held up the cursor of a use of the player's that came before ours."""
        ours = self.ours if self.ours and self.ours.unanswered else self._loose
        if ours is None:
            return True
        if not ours.is_cast or ours is self._loose:
            return lapsed.is_bandage and cursor.intent is Intent.HELPFUL
        return not ours.is_under_way(now) if self._is_wordless else ours.accepted is None

    def _accept(self, line: Line, casts: list[Request]) -> None:
        words = line.text.casefold()
        named = [each for each in casts if each.spell and each.spell.words.casefold() == words]
        unknown = [each for each in casts if not each.spell]
        for earlier in self._unanswered():
            earlier.lost = earlier.accepted is not None
        if request := next(iter(named or unknown or casts), None):
            request.accepted = line.time
            if request is not self.ours:
                request.expires = request.latest_end(line.time)
            if request is self._late_cast:
                self._late_cast = None
                self.players.append(request)

    def _likely_intent(self, packet: Packet) -> Intent | None:
        if not isinstance(packet, DoubleClick):
            return None
        item = self._world.items.get(packet.serial)
        is_bandage = item is not None and item.graphic in ITEM_KINDS["bandage"].graphics
        return Intent.HELPFUL if is_bandage else Intent.NEUTRAL


def is_move(cast: Cast) -> bool:
    return cast.spell in SPELLS_BY_ID and SPELLS_BY_ID[cast.spell].is_move


def may_bring_a_cursor(packet: Packet) -> bool:
    match packet:
        case Cast():
            return not is_move(packet)
        case DoubleClick():
            return is_item(packet.serial)
        case Speak():
            return is_order(packet)
        case GumpReply():
            return packet.button != 0
        case _:
            return isinstance(packet, MAY_BRING_A_CURSOR)


def _late_until(request: Request | None) -> float:
    return request.expires + LAG_SPIKE if request and request.unanswered else -math.inf


def _refuse(requests: list[Request], line: Line) -> None:
    if requests and line.cliloc:
        requests[0].refusal = line.cliloc


def _could_bring(request: Request, cursor: Cursor, now: float) -> bool:
    # Shards differ in which cursors they mark as neutral, so that alone rules nothing out.
    opposed = {request.intent, cursor.intent} == {Intent.HARMFUL, Intent.HELPFUL}
    is_early = request.accepted is not None and now < request.accepted + request.delay / 3
    unlikely = opposed or (is_early and cursor.intent != request.intent)
    return request.unanswered and request.wants_cursor and not unlikely


def _outruns(ours: Request, rival: Request, cursor: Cursor, now: float) -> bool:
    """Whether this cursor is surely for our request rather than for the player's later one."""
    if ours.is_cast and not ours.is_under_way(now):
        return False
    if rival.is_cast:
        # Theirs has no cursor before its words, and its words would have ended ours.
        return rival.accepted is None
    if cursor.intent != ours.intent:
        return False
    if not ours.is_cast:
        return True  # two uses are answered in order
    # Their use is answered at once, and our cast whenever it ends.
    is_due = now >= (ours.accepted or ours.sent) + ours.delay - 0.1
    return is_due or rival.intent not in (None, cursor.intent)
