"""The day in the terminal: live where there is room for it, or else as plain lines."""

import time
from contextlib import ExitStack

from rich.console import Console
from rich.live import Live

from uoplugin.home.folders import Home
from uoplugin.practice.demo.presenter import Presenter
from uoplugin.town.demo.chronicle import BY_THE_MODEL, Chronicle, Entry
from uoplugin.town.demo.guest_voice import GuestVoice
from uoplugin.town.demo.outcome import outcome
from uoplugin.town.demo.production import example_town
from uoplugin.town.demo.screen import Screen
from uoplugin.town.simulation import SimulatedTown

SPEED = 70
"""While nobody speaks."""
LONGEST_WAIT = 25.0
"""For the model, in all."""
_TICK, _FRAME_TIME = 0.5, 1 / 15
_BUSY_START = 150.0
"""The logins and the first scenes cost as much work as so many more seconds of the day."""
_HURRIES_WITHIN = 6.0
"""With fewer seconds than this to spare, lines are given less and less time."""


def show(console: Console, home: Home, *, seed: int, paced: bool, deadline: float) -> None:
    """It neither pauses nor waits for the model after `deadline`, on the monotonic clock."""
    presenter = Presenter(console, paced=paced)
    with example_town(home, seed, lambda: day.draw()) as (town, voice, words):
        cast = len(town.file.roles)
        presenter.say(f"A day in the life of {cast} characters, on the practice shard.", "bold")
        presenter.say("Two players follow a script. Everybody else is the town's own doing.")
        presenter.say(words)
        day = _Day(console, presenter, town, voice, words, deadline)
        day.play()
        presenter.say()
        for line in outcome(town, day.chronicle, voice):
            presenter.say(line)
        presenter.say("To run this town yourself: uoplugin town my-town/town.yaml --example", "dim")


class _Day:
    def __init__(
        self,
        console: Console,
        presenter: Presenter,
        town: SimulatedTown,
        voice: GuestVoice | None,
        words: str,
        deadline: float,
    ) -> None:
        self._console, self._presenter, self._town = console, presenter, town
        self._voice, self._words, self._deadline = voice, words, deadline
        self.chronicle = Chronicle(town, voice)
        self._story = self.chronicle.story
        self._screen = Screen(console, town, self.chronicle)
        self._read: list[Entry] = []
        self._live: Live | None = None
        self._began = self._due = self._next_frame = time.monotonic()
        self._paused = 0.0

    def play(self) -> None:
        with ExitStack() as cleanup:
            if self._presenter.has_room:
                self._live = cleanup.enter_context(Live(console=self._console, auto_refresh=False))
            self._town.visitor.timeline.every(_TICK, self._tick)
            self._story.play_a_day()
            self._next_frame = 0
            self._tick()

    def draw(self) -> None:
        if self._live and time.monotonic() >= self._next_frame:
            self._live.update(self._screen.frame(self._read, self._footer()), refresh=True)
            self._next_frame = time.monotonic() + _FRAME_TIME

    def _tick(self) -> None:
        chronicle = self.chronicle
        chronicle.catch_up()
        while chronicle.unread:
            self._read.append(entry := chronicle.unread.popleft())
            if self._live and self._presenter.paced:
                self._next_frame = 0
            elif not self._live:
                self._presenter.say(f"{entry.time} {entry.town:<10} {entry.text}")
            self.draw()
            self._pause(entry.reading_time * min(1, self._spare_time() / _HURRIES_WITHIN))
        self.draw()
        self._pause(_TICK / SPEED)
        if voice := self._voice:
            voice.deadline = time.monotonic() + min(self._spare_time(), LONGEST_WAIT - voice.waited)

    def _pause(self, seconds: float) -> None:
        # Work counts toward a pause, but a long wait for the model does not use up later ones.
        now = time.monotonic()
        self._due = min(max(self._due, now - _FRAME_TIME) + max(seconds, 0), self._deadline)
        self._presenter.pause(max(0, self._due - now))
        self._paused += time.monotonic() - now

    def _spare_time(self) -> float:
        """What is left once the rest of the day has run, as fast as this computer has managed."""
        now, town = time.monotonic(), self._town
        worked = now - self._began - self._paused - (self._voice.waited if self._voice else 0)
        played = town.visitor.now
        pace = max(1 / SPEED, worked / (played + _BUSY_START))
        return self._deadline - now - pace * (town.file.day - played)

    def _footer(self) -> str:
        if not (voice := self._voice):
            return self._words
        if voice.is_thinking:
            return f"Time stands still while {voice.name} thinks."
        if trouble := self._town.society.muse.status.trouble:
            return f"Stock lines, since the model is down: {trouble}"
        return f"Lines marked {BY_THE_MODEL} are by {voice.name}. The others are stock lines."
