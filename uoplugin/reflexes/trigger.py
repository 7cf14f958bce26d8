"""When an instinct may start: `when`, `once`, `cooldown`, and backing off after a failure."""

import math
from dataclasses import dataclass
from typing import Any

from uoplugin.reflexes.waiting import soonest
from uoplugin.rules.notes import Notes
from uoplugin.rules.scope import NEWS_LIFETIME, Scope, Shared, Unavailable
from uoplugin.rules.stack import Instinct
from uoplugin.world.stir import ANYTHING, NOTHING
from uoplugin.world.things import Line, Thing
from uoplugin.world.world import World

FIRST_BACK_OFF = 0.25
# A failure that the shard never heard of costs nothing to try again.
LONGEST_QUIET_BACK_OFF = 0.5
LONGEST_BACK_OFF = 8.0
IDLE = "its steps had nothing to do"
DONE_ONCE, READY = "done once", "ready"
_INSTANT = 1e-6


@dataclass(slots=True)
class Finding:
    """What `when` and `let` found."""

    it: Thing | None
    names: dict[str, Any]
    line: Line | None

    @property
    def target(self) -> int | None:
        return self.it.serial if self.it else None


@dataclass(frozen=True, slots=True)
class BackOff:
    length: float
    ends: float
    cause: str


class Trigger:
    """It outlives a reload that leaves its instinct unchanged."""

    def __init__(self, instinct: Instinct, world: World, notes: Notes) -> None:
        self.instinct = instinct
        self.reach = NOTHING
        """Until a stir comes within it, or `Notes.wake_at` comes, `look` would find nothing."""
        self._shunned: set[int] = set()
        self.scope = Scope(
            world, 0.0, notes, instinct.author, shunned=self._shunned, heard_after=world.last_line
        )
        self._cool_at = -math.inf
        self._back_offs: dict[int | None, BackOff] = {}
        self._spent_on: Finding | None = None
        self._was_false = False
        self._no_value = ""

    def carry_on_as(self, instinct: Instinct) -> None:
        """It says the same, but may have moved or changed hands."""
        self.instinct, self.scope.author = instinct, instinct.author

    def look(self, now: float, shared: Shared) -> Finding | None:
        """What `when` finds now, if the instinct may start on it."""
        self.reach = NOTHING
        if (self._spent_on and self._is_still_spent(self._spent_on, now)) or now < self._cool_at:
            return None
        finding = self.find(now, shared)
        if not (finding or self._back_offs or self.instinct.uses.idle):
            self.reach = self.scope.reach
        if not finding or self.backing_off(finding, now):
            return None
        self._was_false = False
        return finding

    def watch(self, now: float) -> None:
        """While a run lasts, `when` may turn false and true again, which re-arms `once`."""
        self._was_false = self._was_false or not self.find(now, shunning=False)

    def find(
        self, now: float, shared: Shared | None = None, *, shunning: bool = True
    ) -> Finding | None:
        scope, instinct = self.scope, self.instinct
        scope.now, scope.shared, scope.reach = now, shared, ANYTHING
        scope.it = scope.heard_line = None
        stale_at = now - NEWS_LIFETIME + _INSTANT
        scope.heard_since = stale_at if stale_at > self._cool_at else self._cool_at
        self._shunned.clear()
        if shunning and self._back_offs:
            self._review_back_offs(now)
        name = self._no_value = ""
        try:
            if instinct.when and not instinct.when.evaluate(scope):
                return None
            finding = Finding(scope.it, {}, scope.heard_line)
            for name, expression in instinct.let:
                finding.names[name] = expression.evaluate(self.view(finding, now))
        except Unavailable as cause:
            self._no_value = name and f"`let` has no value for {name}: {cause}"
            return None
        return finding

    def view(self, finding: Finding, now: float) -> Scope:
        """The scope in which `let` and `until` are evaluated."""
        scope = self.scope
        scope.now, scope.it, scope.names, scope.shared = now, finding.it, finding.names, None
        return scope

    def scope_for_steps(self, finding: Finding) -> Scope:
        """For one pass, which hears what is said from now on."""
        return self.scope.but(
            it=finding.it,
            names=finding.names,
            heard_after=self.scope.world.last_line,
            heard_since=-math.inf,
            read_up_to={},
            shared=None,
        )

    def use_up(self, finding: Finding, now: float, *, did_something: bool) -> None:
        """A run has ended."""
        if finding.line:
            self.scope.heard_after = finding.line.number
        if finding.it:
            recent = {s: at for s, at in self.scope.met.items() if now - at < NEWS_LIFETIME}
            self.scope.met = recent | {finding.it.serial: now}
        if did_something:
            self._cool_at = now + self.instinct.cooldown if self.instinct.cooldown else -math.inf
            self._spent_on = finding if self.instinct.once and not self._was_false else None

    def succeeded(self, finding: Finding) -> None:
        self._back_offs.pop(finding.target, None)
        self._shunned.discard(finding.target)

    def failed(self, finding: Finding, now: float, cause: str, *, quietly: bool, by: float) -> None:
        """Backs off from this target, for longer each time, but no later than `by`."""
        last = self._back_offs.get(finding.target)
        longest = LONGEST_QUIET_BACK_OFF if quietly else LONGEST_BACK_OFF
        length = min(2 * last.length if last else FIRST_BACK_OFF, longest)
        self._back_offs[finding.target] = BackOff(length, min(now + length, by), cause or IDLE)

    def backing_off(self, finding: Finding, now: float) -> BackOff | None:
        back_off = self._back_offs.get(finding.target)
        return back_off if back_off and now < back_off.ends else None

    def next_change(self, now: float) -> float:
        if not self._back_offs:
            return self._cool_at if now < self._cool_at else math.inf
        return soonest(now, [self._cool_at, *[each.ends for each in self._back_offs.values()]])

    def why_not(self, now: float, shared: Shared | None = None) -> str:
        if now < self._cool_at:
            return f"cooling down for {self._cool_at - now:.1f} s"
        for back_off in self._back_offs.values():
            if now < back_off.ends:
                return f"backing off: {back_off.cause}"
        return self.why_false(now, shared) or (DONE_ONCE if self._spent_on else READY)

    def why_false(self, now: float, shared: Shared | None = None) -> str:
        """Empty if `when` holds and `let` has its values."""
        if self.find(now, shared):
            return ""
        when, self.scope.it = self.instinct.when, None
        return self._no_value or (when.explain(self.scope) if when else "")

    def closeness(self, now: float, shared: Shared | None = None) -> float:
        """How near `when` is to holding. It hears what a cooldown would make it miss."""
        when, scope = self.instinct.when, self.scope
        scope.now, scope.it, scope.shared = now, None, shared
        scope.heard_since = now - NEWS_LIFETIME + _INSTANT
        return when.closeness(scope) if when else 0

    def _is_still_spent(self, spent_on: Finding, now: float) -> bool:
        finding = self.find(now, shunning=False)
        # A line that `once` turns down must not hide another speaker's behind it.
        while finding and finding.line and finding.target == spent_on.target:
            self.scope.heard_after = finding.line.number
            finding = self.find(now, shunning=False)
        if not finding or finding.target != spent_on.target:
            self._spent_on = None
        return self._spent_on is not None

    def _review_back_offs(self, now: float) -> None:
        for target, back_off in list(self._back_offs.items()):
            if now > back_off.ends + LONGEST_BACK_OFF:
                del self._back_offs[target]
            elif target is not None and now < back_off.ends:
                self._shunned.add(target)
