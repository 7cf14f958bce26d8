"""Effort that leads nowhere: thrashing, circling and no progress.

Every count here starts afresh at any progress, and standing idle adds to none of them.
"""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from uoplugin.game.geometry import Place, distance
from uoplugin.mind.attention.headway import Change, Headway
from uoplugin.mind.attention.interrupts import RETELL_AFTER, Interrupt, Kind
from uoplugin.reflexes.channels import PLAYER
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.trace import Entry, Outcome
from uoplugin.rules.terms import Channel
from uoplugin.rules.verb import Verb

THRASHING_WITHIN = 30.0
OUSTINGS = 8
UNDOINGS = 10
CHATTER = 15
ANSWER_WITHIN = 2.0
LAP = 20
"""After so many tiles of old ground, it asks who is walking."""
LAPS = 4
RETREATS = 8
TRIES = 10
TRYING_FOR = 120.0
STALEMATE = 90.0

_GO_ROUND_BY_DESIGN = ("follow", "patrol")
_RETREATS = frozenset({"flee", "keep_distance"})
# What they yield may be thrown away at once, which leaves the pack as it was.
_WORK = frozenset({"mine", "chop", "fish", "craft"})
# These may be repeated for the sake of a rare gain in skill, or to keep up a spell.
_PRACTICE = frozenset({"cast", "use_skill", "hide", "meditate", "tame", "peace", "discord"})


class _Often:
    """Tells when something has happened so many times within `THRASHING_WITHIN`."""

    def __init__(self, times: int) -> None:
        self._times: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=times))

    def again(self, key: str, now: float) -> bool:
        times = self._times[key]
        times.append(now)
        return len(times) == times.maxlen and now - times[0] <= THRASHING_WITHIN

    def forget(self, key: str) -> None:
        self._times.pop(key, None)


@dataclass(slots=True)
class _Stall:
    """All that has been done since the last progress."""

    oustings: _Often = field(default_factory=lambda: _Often(OUSTINGS))
    undoings: _Often = field(default_factory=lambda: _Often(UNDOINGS))
    retreats: int = 0
    tiles: int = 0
    laps: int = 0
    tries: Counter[str] = field(default_factory=Counter)
    first_try: dict[str, float] = field(default_factory=dict)
    told: set[Kind] = field(default_factory=set)


class Ruts:
    """It gives interrupts again and again while a rut lasts. `is_news` picks those to tell."""

    def __init__(self, core: Core) -> None:
        self._core, self._world = core, core.world
        self._headway = Headway(core.world)
        self._stall = _Stall()
        self._chatter = _Often(CHATTER)
        self._heard_at = -math.inf
        self._told_at: dict[Kind, float] = {}
        self._ousted = self._mover = ""
        self._place = Place(core.world.me.x, core.world.me.y)
        self._foe: int | None = None
        self._foe_unhurt_for = 0.0

    def is_news(self, rut: Interrupt, now: float) -> bool:
        """One rut has many signs. The first is told, and thrashing too, being graver."""
        told = self._stall.told
        is_known = rut.kind in told if rut.kind is Kind.THRASHING else bool(told)
        if is_known or now < self._told_at.get(rut.kind, -math.inf) + RETELL_AFTER:
            return False
        told.add(rut.kind)
        self._told_at[rut.kind] = now
        return True

    def heard_someone(self, now: float) -> None:
        self._heard_at = now

    def ousted(self, entry: Entry, by: str) -> Interrupt | None:
        self._ousted = entry.instinct
        if not self._stall.oustings.again(entry.instinct, entry.time):
            return None
        text = f"{by} keeps pre-empting it, and neither gets anywhere: {entry.step}"
        return Interrupt(Kind.THRASHING, text, entry.instinct, rival=by)

    def stepped(self, entry: Entry, verb: Verb) -> Interrupt | None:
        """A step has ended in any way but by being pre-empted."""
        is_done = entry.outcome is Outcome.DONE
        if is_done:
            self._stall.oustings.forget(entry.instinct)
        if verb.needs == {Channel.VOICE}:
            return self._spoke(entry)
        if verb.needs == {Channel.LEGS} and is_done:
            return self._arrived(entry, verb)
        if Channel.HANDS in verb.needs:
            change = self._headway.change_in_holdings()
            rival = self._mover
            if change is not Change.NONE:
                self._mover = entry.instinct
            if change is Change.PROGRESS or (is_done and verb.name in _WORK):
                self._stall = _Stall()
                return None
            if change is Change.UNDONE and self._stall.undoings.again("", entry.time):
                text = f"the same things keep being moved to and fro: {entry.step}"
                return Interrupt(Kind.THRASHING, text, entry.instinct, rival=rival)
        return self._tried(entry) if verb.needs and verb.name not in _PRACTICE else None

    def tick(self, elapsed: float) -> tuple[Interrupt | None, ...]:
        me, headway = self._world.me, self._headway
        was, self._place = self._place, Place(me.x, me.y)
        hits_changed, has_new_skill = headway.newly_struck_or_healed(), headway.has_new_skill()
        has_new_things = headway.change_in_holdings() is Change.PROGRESS
        if headway.has_new_ground() or has_new_things or has_new_skill or hits_changed:
            self._stall = _Stall()
        return (
            self._walked(min(distance(was, self._place), LAP)),
            self._fought(elapsed, gained=has_new_skill or self._world.opponent in hits_changed),
        )

    def _spoke(self, entry: Entry) -> Interrupt | None:
        # Otherwise a stranger could have a rule that answers them rolled back.
        is_answer = entry.time < self._heard_at + ANSWER_WITHIN
        if is_answer or not self._chatter.again(entry.instinct, entry.time):
            return None
        text = f"it speaks without a pause, and may need a cooldown: {entry.step}"
        return Interrupt(Kind.THRASHING, text, entry.instinct)

    def _arrived(self, entry: Entry, verb: Verb) -> Interrupt | None:
        stall, ousted, self._ousted = self._stall, self._ousted, ""
        if verb.name in _RETREATS:
            stall.retreats += 1
            if stall.retreats >= RETREATS:
                text = f"it keeps running away over the same ground: {entry.step}"
                return Interrupt(Kind.CIRCLING, text, entry.instinct)
        elif ousted in ("", entry.instinct):  # As on a patrol, nothing else was cut short for it.
            stall.tiles = stall.laps = 0
            stall.tries.clear()
            stall.first_try.clear()
        return None

    def _tried(self, entry: Entry) -> Interrupt | None:
        stall = self._stall
        stall.tries[entry.instinct] += 1
        seconds = entry.time - stall.first_try.setdefault(entry.instinct, entry.time)
        if stall.tries[entry.instinct] < TRIES or seconds < TRYING_FOR:
            return None
        text = f"nothing has come of {seconds:.0f} s of trying: {entry.step}: {entry.outcome}"
        cause = f" ({entry.cause})" if entry.cause else ""
        return Interrupt(Kind.NO_PROGRESS, text + cause, entry.instinct)

    def _walked(self, tiles: int) -> Interrupt | None:
        stall = self._stall
        stall.tiles += tiles
        if stall.tiles < LAP:
            return None
        walker = self._core.holders().get(Channel.LEGS)
        if walker is None:
            return None
        statuses = self._core.statuses_of({walker}).values() or self._core.status().instincts
        doing = next((each.detail for each in statuses if each.name == walker), "")
        is_meant = walker == PLAYER or doing.rpartition(" > ")[2].startswith(_GO_ROUND_BY_DESIGN)
        stall.tiles, stall.laps = 0, 0 if is_meant else stall.laps + 1
        if stall.laps < LAPS:
            return None
        text = f"it has walked {stall.laps * LAP} tiles of the same ground in vain: {doing}"
        return Interrupt(Kind.CIRCLING, text, walker)

    def _fought(self, elapsed: float, *, gained: bool) -> Interrupt | None:
        foe = self._world.mobiles.get(self._world.opponent or 0)
        if not foe or foe.dead or not (foe.war or distance(foe, self._world.me) <= 1):
            return None  # One that has been calmed, or left behind, is still the opponent.
        if gained or foe.serial != self._foe:
            self._foe, self._foe_unhurt_for = foe.serial, 0.0
        self._foe_unhurt_for += elapsed
        if not STALEMATE <= self._foe_unhurt_for < STALEMATE + elapsed:
            return None
        text = f"the opponent is no weaker after {self._foe_unhurt_for:.0f} s: {foe.name}"
        return Interrupt(Kind.NO_PROGRESS, text)
