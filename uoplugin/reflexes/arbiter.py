"""Serves the instincts of a stack, strongest first.

One whose `when` was false is passed over until something that it read may have changed.
"""

import math
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from itertools import count

from uoplugin.reflexes.bidding import Bidding
from uoplugin.reflexes.channels import Channels
from uoplugin.reflexes.gate import Gate
from uoplugin.reflexes.hindsight import Hindsight
from uoplugin.reflexes.run import Record, Run
from uoplugin.reflexes.slot import Slot
from uoplugin.reflexes.trace import TRACE_LENGTH, Entry, InstinctStatus
from uoplugin.reflexes.trigger import Finding, Trigger
from uoplugin.reflexes.wheel import Wheel
from uoplugin.rules.scope import Shared
from uoplugin.rules.stack import Instinct
from uoplugin.world.stir import ANYTHING, NOTHING

# One sweep can free a channel that a stronger instinct takes in the next. This many is plenty.
MOST_SWEEPS = 8
# So that a stream of mere steps cannot hide for good a change that nobody told the world of.
LONGEST_TRUST = 1.0

Split = tuple[list[Slot], list[Slot]]
"""The slots that rank above the model's errands, and those that rank below."""


class Arbiter:
    def __init__(self, gate: Gate, wheel: Wheel, bidding: Bidding) -> None:
        self.trace: deque[Entry] = deque(maxlen=TRACE_LENGTH)
        self.channels = Channels(gate.player_has)
        self.hindsight = Hindsight()
        self._gate = gate
        self._wheel = wheel
        self._bidding = bidding
        self._slots: dict[str, Slot] = {}
        self._split_alive: Split = [], []
        self._split_dead: Split = [], []
        self._ranked: list[Slot] = []
        self._idlers: list[Slot] = []
        self._leaving: dict[Run, str] = {}
        self._set_aside: dict[str, Trigger] = {}
        self._stir: float = ANYTHING
        self._shared: Shared = {}
        self._verdicts_lapse = -math.inf
        """When time alone may change a `when` that was false."""
        self.trusted_until = -math.inf
        """When every `when` is evaluated again, whatever has happened."""
        self._reach = NOTHING
        """The longest of any trigger."""
        self.wants_bags_opened = False
        """Whether a condition has counted what is carried without knowing all of it."""

    def set_aside(self, keeping: tuple[Instinct, ...]) -> None:
        """Call it before loading the model's rewrite, which could otherwise renew the `once` and
        cooldown of a player's instinct by taking it out and putting it back."""
        kept = {each.fingerprint for each in keeping}
        for slot in self._ranked:
            instinct = slot.trigger.instinct
            if not instinct.by_model and instinct.fingerprint not in kept:
                self._set_aside[instinct.fingerprint] = slot.trigger
                if slot.run:
                    slot.run.use_up()

    def load(self, instincts: tuple[Instinct, ...], cause: str) -> None:
        """Instincts that say the same as before carry on. The others wind down for `cause`."""
        old, self._slots = self._slots, {}
        if instincts:
            self.hindsight.keep_to(instincts)
        for rank, instinct in enumerate(instincts):
            name = instinct.name.casefold()
            if name in old and old[name].trigger.instinct.fingerprint == instinct.fingerprint:
                slot = old.pop(name)
            elif trigger := self._set_aside.pop(instinct.fingerprint, None):
                slot = Slot(trigger)
            else:
                slot = Slot(Trigger(instinct, self._gate.world, self._gate.notes))
            slot.trigger.carry_on_as(instinct)
            slot.rank = rank
            if slot.run:
                slot.run.rank = rank
            self._slots[name] = slot
        self._ranked = list(self._slots.values())
        self._split_alive = self._split_after(lambda each: each.pinned or each.for_survival)
        self._split_dead = self._split_after(lambda each: each.pinned)
        self._idlers = [slot for slot in self._ranked if slot.waits_for_idle]
        self._verdicts_lapse = -math.inf
        self._dismiss(old.values(), cause)

    def stop(self) -> None:
        """Everything starts afresh at the next `load`."""
        self.load((), "stopped")
        self._set_aside.clear()

    def interrupt(self, cause: str) -> None:
        """Winds down what is running. Cooldowns and `once` are kept."""
        self._dismiss(self._ranked, cause)

    def abandon(self, cause: str) -> None:
        """Drops everything without a clean-up, since the character has left the world."""
        self.load((), cause)
        for run in self._leaving:
            run.abandon(cause)
        self._leaving.clear()
        self._wheel.abandon(cause)
        self._bidding.abandon(cause)

    def think(self, *, for_packets: bool) -> float:
        """Returns when the passing of time alone will next change something.

        Every `when` is evaluated unless it is `for_packets`, whose effects the world knows, or to
        go on looking back. So it is for a character with a life, which changes unannounced.
        """
        now, notes, world = self._gate.now, self._gate.notes, self._gate.world
        lapse, self._verdicts_lapse = self._verdicts_lapse, -math.inf
        stir = world.settle(now)
        self.hindsight.is_behind |= stir != NOTHING or now >= lapse
        is_stale = now >= lapse or now >= self.trusted_until
        has_known_cause = for_packets or self.hindsight.is_under_way
        if stir == ANYTHING or is_stale or notes.life or not has_known_cause:
            stir, lapse, self.wants_bags_opened = ANYTHING, math.inf, False
            self.trusted_until = now + LONGEST_TRUST
        notes.wake_at, notes.counted_blind = lapse, self.wants_bags_opened
        for _ in range(MOST_SWEEPS):
            if not self._sweep(stir):
                break
            self.hindsight.is_behind = True
            stir = ANYTHING if notes.life else world.settle(now)
        else:
            return now
        self.wants_bags_opened = notes.counted_blind
        if self._gate.open:
            self._verdicts_lapse = notes.wake_at = min(notes.wake_at, world.sides.forgives_at(now))
        return self._next_change(now)

    def is_unmoved(self) -> bool:
        """Whether nothing is under way, and no `when` minds what has happened since `think`."""
        gate = self._gate
        return not (gate.world.is_stirred(self._reach) or gate.notes.life or self._has_others())

    def is_wound_down(self) -> bool:
        """After `interrupt`: whether all has ended, and only steps have come since `think`."""
        return not (self._gate.world.is_stirred(ANYTHING) or self._has_others())

    def _has_others(self) -> bool:
        """Whether anything but the stack's instincts needs serving."""
        return bool(self._leaving or self._wheel.held or self._bidding.busy)

    def _next_change(self, now: float) -> float:
        soonest, runs, self._reach = self._gate.notes.wake_at, [*self._leaving], ANYTHING
        if self._wheel.held or self._bidding.busy:
            soonest = min(soonest, self._wheel.next_change(now), self._bidding.next_change(now))
            runs += self._errands()
        for slot in self._ranked:
            if (reach := slot.trigger.reach) > self._reach:
                self._reach = reach
            if reach == NOTHING:
                if (time := slot.trigger.next_change(now)) < soonest:
                    soonest = time
                if slot.run:
                    runs.append(slot.run)
        for run in runs:
            if now < (time := run.next_change()) < soonest:
                soonest = time
        return soonest

    def look_back(self) -> float:
        return self.hindsight.look(self._gate.world.me, self._ranked, self._gate.now)

    def trigger_of(self, instinct: Instinct) -> Trigger:
        """While play is stopped, the one that it would start with."""
        slot = self._slots.get(instinct.name.casefold())
        return slot.trigger if slot else Trigger(instinct, self._gate.world, self._gate.notes)

    def statuses(self, known: Mapping[str, InstinctStatus]) -> tuple[InstinctStatus, ...]:
        """Those that are `known` are not worked out again, unless they were running or are."""
        statuses, shared = [], Shared()
        for slot in self._ranked:
            status = None if slot.run else known.get(slot.trigger.instinct.name)
            statuses.append(status if status and not status.running else self._status(slot, shared))
        split = len(self._split()[0])
        errands = (*self._bidding.statuses(), *self._wheel.statuses())
        return (*statuses[:split], *errands, *statuses[split:])

    def under_way(self) -> set[str]:
        return {slot.run.name for slot in self._ranked if slot.run}

    def statuses_of(self, names: Container[str]) -> dict[str, InstinctStatus]:
        shared = Shared()
        slots = (slot for slot in self._ranked if slot.trigger.instinct.name in names)
        return {slot.trigger.instinct.name: self._status(slot, shared) for slot in slots}

    def _status(self, slot: Slot, shared: Shared) -> InstinctStatus:
        run, trigger = slot.run, slot.trigger
        if trigger.instinct.uses.idle:
            self._note_idleness(slot)
        detail = run.describe() if run else trigger.why_not(self._gate.now, shared)
        return InstinctStatus(trigger.instinct.name, bool(run and run.active), detail)

    def _split(self) -> Split:
        """A ghost has nothing to survive, and may need an errand to come back to life."""
        return self._split_dead if self._gate.world.me.dead else self._split_alive

    def _split_after(self, is_vital: Callable[[Instinct], bool]) -> Split:
        slots = self._ranked
        end = max((slot.rank + 1 for slot in slots if is_vital(slot.trigger.instinct)), default=0)
        return slots[:end], slots[end:]

    def _dismiss(self, slots: Iterable[Slot], cause: str) -> None:
        for slot in slots:
            if slot.trigger.instinct.name == self._gate.keeper.name:
                self._gate.keeper.lapse()
            if slot.run:
                slot.run.rank = math.inf
                self._leaving[slot.run] = cause
                slot.run = None

    def _sweep(self, stir: float) -> bool:
        self.channels.begin_sweep()
        changed, self._stir, self._shared = False, stir, {}
        if self._leaving:
            changed |= self._wind_down()
        now, bidding = self._gate.now, self._bidding
        if bidding.busy:
            changed |= bidding.serve(self._launch, _ranks_after(-2), now, urgent=True)
        above_wheel, below_wheel = self._split()
        changed |= self._serve_each(above_wheel)
        if bidding.busy or self._wheel.held:
            ranks = _ranks_after(len(above_wheel) - 1)
            changed |= bidding.serve(self._launch, ranks, now, urgent=False)
            changed |= self._wheel.serve(self._launch, self.channels, ranks, now)
        if self._serve_each(below_wheel) or changed:
            return True
        # Only now is it known whether anything else wants to run.
        return bool(self._idlers) and any(self._serve(s) for s in self._idlers if not s.run)

    def _wind_down(self) -> bool:
        changed = False
        for run, cause in list(self._leaving.items()):
            changed |= run.wind_down(cause)
            if run.over:
                del self._leaving[run]
        return changed

    def _serve_each(self, slots: list[Slot]) -> bool:
        changed = False
        self._follow_the_world()
        for slot in slots:
            if slot.trigger.reach >= self._stir and (slot.run or not slot.waits_for_idle):
                changed |= self._serve(slot)
        return changed

    def _launch(self, errand: Instinct, record: Record) -> Run:
        def record_here_too(entry: Entry, acted: bool) -> None:
            record(entry, acted)
            self._record(entry, acted)

        trigger = Trigger(errand, self._gate.world, self._gate.notes)
        finding = Finding(None, {}, None)
        return Run(trigger, finding, math.inf, self._gate, self.channels, record_here_too)

    def _serve(self, slot: Slot) -> bool:
        if slot.trigger.instinct.uses.idle:
            self._note_idleness(slot)
        starts = slot.run is None
        if not slot.run:
            finding = self._gate.open and slot.trigger.look(self._gate.now, self._shared)
            if not finding:
                return False
            slot.run = Run(
                slot.trigger, finding, slot.rank, self._gate, self.channels, self._record
            )
        changed = slot.run.serve() or starts
        self._follow_the_world()
        if slot.run.over:
            if not slot.run.begun and not slot.run.ending:
                self.hindsight.held_up(slot.trigger.instinct, self._gate.now, slot.run.describe())
            slot.run = None
        return changed

    def _follow_the_world(self) -> None:
        """A step may have changed it in the middle of the sweep."""
        if self._gate.world.is_stirred():
            self._stir, self._shared = ANYTHING, {}

    def _note_idleness(self, asker: Slot) -> None:
        others = [slot.run for slot in self._ranked if slot.run and slot is not asker]
        others += self._leaving
        if self._wheel.busy or self._bidding.busy:
            others += self._errands()
        asker.trigger.scope.idle = not any(run.active for run in others)

    def _errands(self) -> list[Run]:
        return self._wheel.runs() + self._bidding.runs()

    def _record(self, entry: Entry, acted: bool) -> None:
        """A step that does nothing and ends as it did last time would only flood the trace."""
        slot = self._slots.get(entry.instinct.casefold())
        if slot:
            last = slot.last_entries.get(entry.step)
            slot.last_entries[entry.step] = entry
            if not acted and last and (last.outcome, last.cause) == (entry.outcome, entry.cause):
                return
        self.trace.append(entry)
        self._gate.announce(entry)


def _ranks_after(rank: int) -> Iterator[float]:
    """Ever weaker, but all stronger than the next instinct."""
    return (rank + 1 - 1 / place for place in count(2))
