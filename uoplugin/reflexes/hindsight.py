"""The moments at which an instinct might have fired and did not, kept for `@why`."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from uoplugin.reflexes.slot import Slot
from uoplugin.reflexes.trigger import READY
from uoplugin.rules.scope import Shared
from uoplugin.rules.stack import Instinct
from uoplugin.world.things import Player

LOOK_EVERY = 1.0
MOST_AT_ONCE = 16
"""Instincts that are looked at before new packets get their turn."""
LOW_POINT_LASTS = 60.0
"""After this long, a lighter wound is the one to ask about."""


class Moment(NamedTuple):
    time: float
    occasion: str
    reason: str


@dataclass(slots=True)
class _Memory:
    closeness: float = 0.0
    near_miss: Moment | None = None
    held_up: Moment | None = None
    low_point: Moment | None = None


class Hindsight:
    """It outlasts a stop, and a reload that leaves the instinct unchanged."""

    def __init__(self) -> None:
        self.is_behind = False
        """Something has happened since its last look began."""
        self._memories: dict[str, _Memory] = {}
        self._next_look = -math.inf
        self._looked_at = 0
        """How many of the instincts this look has got through."""
        self._hits = 0
        self._lowest, self._lowest_at = 0, -math.inf

    @property
    def is_under_way(self) -> bool:
        """Whether it has asked for a think of its own, to go on with a look."""
        return self._looked_at > 0

    def moments(self, instinct: Instinct) -> list[Moment]:
        memory = self._memories.get(instinct.fingerprint, _Memory())
        moments = memory.near_miss, memory.held_up, memory.low_point
        return [each for each in moments if each and each.reason != READY]

    def keep_to(self, instincts: Iterable[Instinct]) -> None:
        known = self._memories
        self._memories = {i.fingerprint: known.get(i.fingerprint, _Memory()) for i in instincts}

    def held_up(self, instinct: Instinct, now: float, reason: str) -> None:
        """A run has ended before its first step could begin."""
        self._memories[instinct.fingerprint].held_up = Moment(now, "its chance passed", reason)

    def look(self, me: Player, slots: list[Slot], now: float) -> float:
        """Call it once the reflexes are on their way. It asks again only if it passed one up."""
        if me.hits != self._hits and self._is_low_point(me, now):
            self._note_low_point(me.hits, slots, now)
        if not self._looked_at:
            if not self.is_behind:
                return math.inf
            if now < self._next_look:
                return self._next_look
            self.is_behind, self._next_look = False, now + LOOK_EVERY
        start, self._looked_at = self._looked_at, self._looked_at + MOST_AT_ONCE
        self._note_near_misses(slots[start : self._looked_at], now)
        if self._looked_at < len(slots):
            return now
        self._looked_at = 0
        return self._next_look if self.is_behind else math.inf

    def _note_low_point(self, hits: int, slots: list[Slot], now: float) -> None:
        for slot in slots:
            if (instinct := slot.trigger.instinct).for_survival:
                reason = slot.run.describe() if slot.run else slot.trigger.why_not(now)
                moment = Moment(now, f"at your lowest, {hits} hits", reason)
                self._memories[instinct.fingerprint].low_point = moment

    def _note_near_misses(self, slots: list[Slot], now: float) -> None:
        shared: Shared = {}
        for slot in slots:
            trigger, memory = slot.trigger, self._memories[slot.trigger.instinct.fingerprint]
            before = memory.closeness
            memory.closeness = 1 if slot.run else trigger.closeness(now, shared)
            if memory.closeness > before and not slot.run:
                occasion = "`when` held" if memory.closeness == 1 else "it came close"
                memory.near_miss = Moment(now, occasion, trigger.why_not(now, shared))

    def _is_low_point(self, me: Player, now: float) -> bool:
        before, self._hits = self._hits, me.hits
        if not 0 < me.hits < before:
            return False
        if me.hits >= self._lowest and now < self._lowest_at + LOW_POINT_LASTS:
            return False
        self._lowest, self._lowest_at = me.hits, now
        return True
