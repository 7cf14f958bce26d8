"""One stack plays one scene on one seed, and what matters is noted."""

import re
from collections import Counter, deque
from dataclasses import dataclass, replace

from uoplugin.mind.attention.interrupts import Interrupt, Kind
from uoplugin.mind.attention.watch import TICK, Watch
from uoplugin.mind.trials.trial import Script
from uoplugin.practice.rehearsal.likeness import Likeness
from uoplugin.practice.rehearsal.repertoire import Scene
from uoplugin.reflexes.events import Event, Signal, StackWanted, StopWanted, VerbCrashed
from uoplugin.reflexes.trace import Entry, Finished, InstinctStatus, Outcome
from uoplugin.rules.stack import Stack
from uoplugin.terrain.atlas import Atlas
from uoplugin.world.events import Died, Killed

TRACE_KEPT = 6
_BEHIND = re.compile(r": waits for the (?:legs|hands|voice) \((.*)\)$")


@dataclass(slots=True)
class Wait:
    """An instinct is ready to act, and a stronger one has the channel."""

    instinct: str
    step: str
    holder: str
    holders_step: str
    holders_passes: int
    """Those that it had made when the wait began."""
    seconds: float = 0.0


class Take:
    def __init__(
        self, script: Script, stack: Stack, scene: Scene, seed: int, atlas: Atlas | None
    ) -> None:
        self.scene, self.seed = scene, seed
        self.died_at: float | None = None
        self.stopped_by = self.switched_to = ""
        self.crash: Entry | None = None
        self.ruts: list[Interrupt] = []
        self.trace: deque[Entry] = deque(maxlen=TRACE_KEPT)
        self.started: set[str] = set()
        self.passes: Counter[str] = Counter()
        """Those that ended well."""
        self.failures: dict[str, Entry] = {}
        """By the step."""
        self.oustings: Counter[tuple[str, str]] = Counter()
        self.signals: Counter[str] = Counter()
        self.has_killed = False
        self.waits: dict[str, Wait] = {}
        """Those that last to the end."""
        self.longest_waits: dict[str, Wait] = {}
        self._has_crashed = False

        likeness = Likeness(script.snapshot, seed, atlas if scene.is_on_the_map else None)
        self._arena = arena = likeness.arena
        arena.core.has_hindsight = False
        arena.core.model_limits.allow = script.allow
        arena.core.model_limits.gold_an_hour = script.gold_an_hour
        scene.stage(likeness)
        arena.catch_up()
        self._start, self._watch = arena.now, Watch(arena.core)
        self._play(stack)

    def _play(self, stack: Stack) -> None:
        arena = self._arena
        arena.events.clear()
        arena.play(stack)
        arena.timeline.every(TICK, self._look)
        arena.happens(self._read_events, self.scene.seconds)

    def _read_events(self) -> bool:
        """Whether there is no more to see."""
        events = self._arena.events
        for event in events:
            self._note_ruts(self._watch.notice(event, self._arena.now))
            self._follow(event)
        events.clear()
        return bool(self.died_at is not None or self.switched_to or self.crash)

    def _follow(self, event: Event) -> None:
        match event:
            case Entry():
                self._stepped(replace(event, time=event.time - self._start))
            case Finished(routine="", outcome=Outcome.DONE):
                self.passes[event.instinct] += 1
            case VerbCrashed():
                self._has_crashed = True
            case Died():
                self.died_at = self._arena.now - self._start
            case Killed():
                self.has_killed = True
            case Signal():
                self.signals[event.instinct] += 1
            case StopWanted():
                self.stopped_by = event.instinct
            case StackWanted():
                self.switched_to = event.name

    def _stepped(self, entry: Entry) -> None:
        self.trace.append(entry)
        self.started.add(entry.instinct)
        if self._has_crashed:
            self.crash = self.crash or entry
        if entry.outcome is Outcome.PREEMPTED:
            self.oustings[entry.instinct, entry.cause.rpartition(" took the ")[0]] += 1
        elif entry.outcome in (Outcome.FAILED, Outcome.TIMED_OUT):
            self.failures.setdefault(entry.step, entry)

    def _look(self) -> None:
        core = self._arena.core
        self._note_ruts(self._watch.tick(self._arena.now))
        statuses = core.statuses_of(core.under_way() | {*core.holders().values()})
        before, self.waits = self.waits, {}
        for name, status in statuses.items():
            if status.running:
                self.started.add(name)
            behind = _BEHIND.search(status.detail)
            if behind and (holder := statuses.get(behind[1])):
                self._note_wait(status, holder, before.get(name))

    def _note_wait(self, its: InstinctStatus, holder: InstinctStatus, wait: Wait | None) -> None:
        """One wait may go on behind several holders in turn, and then names the first."""
        name, passes = its.name, self.passes[holder.name]
        wait = self.waits[name] = wait or Wait(name, its.detail, holder.name, holder.detail, passes)
        wait.seconds += TICK
        if wait.seconds >= self.longest_waits.get(name, wait).seconds:
            self.longest_waits[name] = wait

    def _note_ruts(self, interrupts: list[Interrupt]) -> None:
        self.ruts += (each for each in interrupts if each.kind in (Kind.THRASHING, Kind.CIRCLING))
