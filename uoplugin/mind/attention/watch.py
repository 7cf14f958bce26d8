"""Turns the core's events into interrupts. It runs on the core's thread."""

import math

from uoplugin.mind.attention.endings import Endings
from uoplugin.mind.attention.interrupts import Interrupt, Kind
from uoplugin.mind.attention.remarks import Remarks
from uoplugin.mind.attention.ruts import Ruts
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.events import Event, Signal
from uoplugin.reflexes.trace import Entry, Finished, Outcome
from uoplugin.rules.stack import Instinct, Stack, calls_in
from uoplugin.rules.verb import Verb
from uoplugin.world.events import Died
from uoplugin.world.talk import is_typed
from uoplugin.world.things import Line

TICK = 1.0
LAST_BLOWS = 20.0
MOST_KILLERS = 3


class Watch:
    """One is for one login."""

    def __init__(self, core: Core, *, may_speak: bool = False, triaged: bool = False) -> None:
        self._core = core
        self.listen(may_speak=may_speak, triaged=triaged)
        self._endings = Endings(core)
        self._ruts = Ruts(core)
        self._stack: Stack | None = None
        self._instincts: dict[str, Instinct] = {}
        self._verbs: dict[str, Verb] = {}
        self._ticked_at = -math.inf

    def listen(self, *, may_speak: bool, triaged: bool) -> None:
        """If a model has the remarks `triaged`, the doubtful ones are passed on too."""
        self._remarks = Remarks(self._core.world, may_speak=may_speak, triaged=triaged)

    @property
    def next_tick(self) -> float:
        return self._ticked_at + TICK if self._core.playing else math.inf

    def notice(self, event: Event, now: float) -> list[Interrupt]:
        found = None
        match event:
            case Signal():
                self._endings.signalled(event.instinct)
                found = Interrupt(Kind.SIGNAL, event.text, event.instinct)
            case Died():
                found = Interrupt(Kind.DEATH, self._obituary(now))
            case Line() if self._core.playing:
                if is_typed(event) and event.serial != self._core.world.me.serial:
                    self._ruts.heard_someone(now)
                if not self._is_the_personas(event):
                    found = self._remarks.hear(event, now)
            case Entry() if self._is_at_work() and event.instinct in self._instincts:
                return self._untold_ruts(self._stepped(event), now=now)
            case Finished(routine="") if self._is_at_work() and event.instinct in self._instincts:
                found = self._endings.note(event, self._instincts[event.instinct])
        return [found] if found else []

    def tick(self, now: float) -> list[Interrupt]:
        """It may be called at any time, and does nothing before `next_tick`."""
        if now < self.next_tick:
            return []
        elapsed, self._ticked_at = min(now - self._ticked_at, 2 * TICK), now
        if not self._is_at_work():
            return []
        return self._untold_ruts(*self._ruts.tick(elapsed), now=now) + self._endings.errands_over()

    def _is_the_personas(self, line: Line) -> bool:
        """It answers with calls of its own, and the mind would answer a second time."""
        life = self._core.life
        return bool(life and line in life.ear.lines_of(line.serial or 0))

    def _is_at_work(self) -> bool:
        """A ghost fails at everything, and its death has been told."""
        if self._core.stack is not self._stack:
            self._follow(self._core.stack)
        return self._core.playing and not self._core.world.me.dead

    def _follow(self, stack: Stack | None) -> None:
        """What is known of an instinct lasts while it is unchanged. A rut may be any one's."""
        before, self._stack = self._instincts, stack
        self._instincts = {each.name: each for each in (stack.instincts if stack else ())}
        calls = (call for each in self._instincts.values() for call in calls_in(each.do))
        self._verbs = {call.text: call.verb for call in calls}
        for name, old in before.items():
            if name not in self._instincts or self._instincts[name].fingerprint != old.fingerprint:
                self._endings.forget(name)
        self._ruts = Ruts(self._core)

    def _stepped(self, entry: Entry) -> Interrupt | None:
        if entry.outcome is Outcome.PREEMPTED:
            by = entry.cause.rpartition(" took the ")[0]
            return self._ruts.ousted(entry, by) if by in self._instincts else None
        verb = self._verbs.get(entry.step)
        return self._ruts.stepped(entry, verb) if verb else None

    def _untold_ruts(self, *found: Interrupt | None, now: float) -> list[Interrupt]:
        """That a failing instinct gets nowhere is no news."""
        ruts = (rut for rut in found if rut and not self._endings.is_known_to_fail(rut.instinct))
        return [rut for rut in ruts if self._ruts.is_news(rut, now)]

    def _obituary(self, now: float) -> str:
        world = self._core.world
        blows = reversed(world.sides.attacked_at.items())
        killers = (world.mobiles.get(serial) for serial, at in blows if now - at < LAST_BLOWS)
        names = [each.name for each in killers if each and each.name][:MOST_KILLERS]
        by = f", attacked by {' and '.join(names)}" if names else ""
        return f"I died at [{world.me.x}, {world.me.y}]{by}"
