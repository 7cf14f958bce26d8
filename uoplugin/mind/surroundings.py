"""What a mind needs of whoever runs it."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from uoplugin.home.folders import Home
from uoplugin.home.settings import ModelSettings
from uoplugin.home.stacks import StackStore
from uoplugin.mind.models.meter import Meter
from uoplugin.mind.models.model import Model
from uoplugin.mind.news import News
from uoplugin.mind.trials.trial import Review, Trial
from uoplugin.reflexes.core import Core
from uoplugin.rules.verb import Verb

Job = Callable[[], object]


class Surroundings(Protocol):
    """A session has threads and real endpoints. A `Lockstep` has one thread and simulated time."""

    home: Home
    core: Core
    store: StackStore
    meter: Meter

    @property
    def stack_name(self) -> str:
        """The name that the store knows the stack in play by."""

    @property
    def verbs(self) -> Mapping[str, Verb]: ...

    @property
    def game_files(self) -> Path | None: ...

    def connect(self, settings: ModelSettings) -> Model: ...

    def rehearse(self, trial: Trial, superseded: threading.Event) -> Review: ...

    def announce(self, news: News) -> None:
        """For those who watch the mind. Any thread may call it."""

    def reload(self) -> None:
        """Has what the store now holds put in force."""

    def post(self, job: Job) -> None:
        """Has the job run on the core's thread, and the core think after it."""

    def peek(self, job: Job) -> None:
        """The same for a job that only reads, which costs the reflexes less."""

    def start(self, job: Job) -> None:
        """Has the job run off the core's thread."""

    def start_turn(self, job: Job) -> None:
        """The same, for the one job at a time during which the game moves on."""
