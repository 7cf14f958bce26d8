"""Watches a rewrite through its first minutes of live play. It runs on the core's thread."""

import math
import re

from uoplugin.mind.attention.interrupts import Interrupt, Kind
from uoplugin.reflexes.channels import PLAYER
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Event, VerbCrashed
from uoplugin.reflexes.trace import Entry, Finished, Outcome
from uoplugin.rules.stack import Call, Instinct, Stack, calls_in
from uoplugin.rules.terms import Channel
from uoplugin.world.events import Died

PERIOD = 600.0
LAST_MOMENTS = 30.0
"""A step has had a hand in a death that comes within so many seconds."""
GRACE = 45.0
"""For so long after an instinct is known to be failing, it may recover or be mended."""

_RESCUE = re.compile(r"(bandage|cure|drink|flee|heal|keep_distance)\b|cast .*\b(heal|cure)\b", re.I)


class Probation:
    def __init__(self, core: Core, old: Stack, new: Stack, now: float) -> None:
        self.new = new
        self._core, self._ends = core, now + PERIOD
        before, after = ({each.fingerprint for each in stack.instincts} for stack in (old, new))
        self._changed = {
            each.name: each for each in new.instincts if each.fingerprint not in before
        }
        self._lost_guards = [
            each.name
            for each in old.instincts
            if each.fingerprint not in after and _is_a_guard(each)
        ]
        self._risky_steps = {
            call.text
            for each in self._changed.values()
            for call in calls_in(each.do)
            if _is_risky(call)
        }
        self._last_risk: Entry | None = None
        self._rescued_at = -math.inf
        self._crash: VerbCrashed | None = None
        self._failing_since: dict[str, float] = {}
        self._has_worked = False

    def is_over(self, now: float) -> bool:
        return now >= self._ends

    def notice(self, event: Event | Interrupt, now: float) -> str:
        """A cause to roll back, not yet quoted; or nothing."""
        match event:
            case Died() if self._core.playing:
                return self._part_in_death(now)
            case VerbCrashed():
                self._crash = event
            case Entry():
                return self._stepped(event)
            case Finished(routine="") if event.instinct in self._changed:
                return self._ended(event)
            case Interrupt(Kind.FAILING) if event.instinct in self._changed:
                self._failing_since.setdefault(event.instinct, now)
            case Interrupt(Kind.THRASHING) if self._changed.keys() & {event.instinct, event.rival}:
                return f"{event.instinct} thrashed: {event.text}"
        return ""

    def _stepped(self, entry: Entry) -> str:
        crash, self._crash = self._crash, None  # The step that crashed is the next to end.
        if entry.instinct not in self._changed:
            return ""
        if crash:
            return f"{entry.instinct} crashed the verb {crash.verb}: {entry.cause}"
        if entry.cause.startswith(PLAYER):
            self._last_risk = None
        elif entry.outcome is not Outcome.FAILED and entry.step in self._risky_steps:
            self._last_risk = entry
        elif entry.outcome is not Outcome.FAILED and _RESCUE.match(entry.step):
            self._rescued_at = entry.time
        return ""

    def _ended(self, ended: Finished) -> str:
        """While any of the rewrite works, it is better mended than taken away."""
        self._has_worked |= ended.outcome is Outcome.DONE
        known_since = self._failing_since.get(ended.instinct, math.inf)
        is_excused = ended.outcome is Outcome.PREEMPTED or PLAYER in ended.cause
        if self._has_worked or is_excused or ended.time < known_since + GRACE:
            return ""
        if self._core.world.me.dead or self._at_work() - self._failing_since.keys():
            return ""
        return f"{ended.instinct} has only ever failed: {ended.cause}"

    def _part_in_death(self, now: float) -> str:
        if self._lost_guards and now > self._rescued_at + LAST_MOMENTS:
            return f"I died after it took away or changed {' and '.join(self._lost_guards)}"
        holders = self._core.holders()
        if holders.get(Channel.LEGS) == PLAYER:
            return ""
        for name in (holders.get(Channel.LEGS), holders.get(Channel.HANDS)):
            if name in self._changed and not self._only_rescues(name):
                return f"I died while {name} was under way"
        if (risk := self._last_risk) and now <= risk.time + LAST_MOMENTS:
            return f"I died soon after {risk.instinct} did this: {risk.step}"
        return ""

    def _only_rescues(self, name: str) -> bool:
        instinct = self._changed[name]
        return not instinct.holds and not any(map(_is_risky, calls_in(instinct.do)))

    def _at_work(self) -> set[str]:
        statuses = self._core.statuses_of(self._changed)
        return {name for name, status in statuses.items() if status.running}


def _is_a_guard(instinct: Instinct) -> bool:
    saves = (
        _RESCUE.match(call.text) or call.verb.name == "attack" for call in calls_in(instinct.do)
    )
    return instinct.for_survival and any(saves)


def _is_risky(call: Call) -> bool:
    """Talk kills nobody, and a heal that came too late is not what did."""
    acts = call.verb.name == "attack" or call.verb.needs - {Channel.VOICE}
    return bool(acts) and not _RESCUE.match(call.text)
