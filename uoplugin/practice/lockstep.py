"""The whole mind beside an arena, on one thread and simulated time."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.folders import Home
from uoplugin.home.names import stack_key
from uoplugin.home.settings import Asking, MindSettings, ModelSettings
from uoplugin.home.stacks import StackStore
from uoplugin.mind.mind import Mind
from uoplugin.mind.models.endpoint import Endpoint
from uoplugin.mind.models.meter import Meter
from uoplugin.mind.models.model import Answer, Model, Question, Superseded
from uoplugin.mind.news import News
from uoplugin.mind.surroundings import Job
from uoplugin.mind.trials.trial import Review, Trial
from uoplugin.practice.arena import Arena
from uoplugin.practice.rehearsal import judge
from uoplugin.practice.runner import Runner
from uoplugin.reflexes.events import Notice, StackWanted

REHEARSAL_TIME = 2.0


class Lockstep(Runner):
    """The game stands still while a model really thinks, and then runs on for `latency` seconds.

    It loads the stack from the home and starts play. The arena must have a bare core.
    """

    game_files: Path | None = None

    def __init__(
        self,
        arena: Arena,
        home: Home,
        settings: MindSettings,
        connect: Callable[[ModelSettings], Model] | None = None,
        latency: float = 3.0,
        stack: str = "survive",
    ) -> None:
        self.arena, self.core, self.home = arena, arena.core, home
        self.store, self.verbs, self.stack_name = StackStore(home), shipped_verbs(), stack
        self.meter = Meter(lambda: arena.now)
        self.told: list[str] = []
        """The lines that the player has been shown."""
        self.news: list[News] = []
        self._latency = latency
        self._connect = connect or (lambda each: Endpoint(each, home))
        self._turn: Job | None = None
        self._read = len(arena.events)
        self._wake_at = math.inf
        self._set_limits(settings)
        self.reload()
        self.core.go()
        self.mind = Mind(settings, self, arena.now)
        arena.watchers.append(self._attend)

    @property
    def now(self) -> float:
        return self.arena.now

    def order(self, text: str) -> None:
        self.mind.order(text)

    def take_settings(self, settings: MindSettings) -> None:
        self._set_limits(settings)
        self.mind.take_settings(settings)

    def happens(self, condition: Callable[[], object], limit: float) -> bool:
        """A turn is always taken to its end, so this may run on a little."""
        end = self.now + limit
        while self.arena.happens(lambda: self._turn or condition(), max(end - self.now, 0.0)):
            if condition():
                return True
            turn, self._turn = self._turn, None
            assert turn
            turn()
        return False

    def close(self) -> None:
        self.arena.watchers.remove(self._attend)
        self.mind.close()

    # The mind's surroundings

    def connect(self, settings: ModelSettings) -> Model:
        model = self._connect(settings)
        return _Slowed(model, self._pass_time) if isinstance(settings, MindSettings) else model

    def rehearse(self, trial: Trial, superseded: threading.Event) -> Review:
        review = judge(trial)
        self._pass_time(superseded, REHEARSAL_TIME)
        return review

    def announce(self, news: News) -> None:
        self.news.append(news)

    def reload(self) -> None:
        self.core.load(self.store.load(self.stack_name, self.core.world.me.name, self.verbs))
        self._wake_in(0.0)

    def post(self, job: Job) -> None:
        job()
        self._wake_in(0.0)

    def peek(self, job: Job) -> None:
        self.post(job)

    def start(self, job: Job) -> None:
        job()

    def start_turn(self, job: Job) -> None:
        self._turn = job

    # Inside

    def _set_limits(self, settings: MindSettings) -> None:
        self.core.model_limits.allow = settings.allow
        self.core.model_limits.gold_an_hour = settings.gold_an_hour

    def _attend(self) -> None:
        events, now = self.arena.events, self.now
        while self._read < len(events):
            event, self._read = events[self._read], self._read + 1
            self.mind.notice(event, now)
            if isinstance(event, Notice):
                self.told.append(event.text)
            elif isinstance(event, StackWanted):
                self._switch(stack_key(event.name))
        wanted = self.mind.think(now)
        if wanted < self._wake_at or self._wake_at <= now < wanted < math.inf:
            self._wake_at = wanted
            self._wake_in(max(wanted - now, 0.0))

    def _switch(self, name: str) -> None:
        before, self.stack_name = self.stack_name, name
        try:
            if name != before:
                self.reload()
        except UserError:
            self.stack_name = before

    def _wake_in(self, seconds: float) -> None:
        self.arena.after(seconds, lambda: None)

    def _pass_time(self, superseded: threading.Event, seconds: float | None = None) -> None:
        if self.arena.happens(superseded.is_set, self._latency if seconds is None else seconds):
            raise Superseded


@dataclass(frozen=True)
class _Slowed:
    model: Model
    pass_time: Callable[[threading.Event], None]

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def way(self) -> Asking:
        return self.model.way

    def ask(self, question: Question, superseded: threading.Event) -> Answer:
        answer = self.model.ask(question, superseded)
        self.pass_time(superseded)
        return answer
