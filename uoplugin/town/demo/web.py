"""`uoplugin demo --town --web`: day after day in the dashboard."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress

from rich.console import Console

from uoplugin.home.folders import Home
from uoplugin.practice.demo.presenter import Presenter
from uoplugin.town.demo.production import example_town
from uoplugin.town.demo.story import Story
from uoplugin.town.transcript import clock_face
from uoplugin.town.web import served

SPEED = 2
_TICK = 0.1


def show_on_the_web(console: Console, home: Home, *, seed: int) -> None:
    """Until Ctrl-C."""
    presenter, jobs = Presenter(console, paced=True), deque[Callable[[], object]]()
    due = time.monotonic()

    def run_jobs() -> None:
        while jobs:
            jobs.popleft()()

    def tick() -> None:
        nonlocal due
        run_jobs()
        due = max(due + _TICK / SPEED, now := time.monotonic())
        time.sleep(due - now)

    with suppress(KeyboardInterrupt), ExitStack() as cleanup:
        town, _, words = cleanup.enter_context(example_town(home, seed, run_jobs))
        url = cleanup.enter_context(served(town.director, jobs.append, home))
        presenter.say(f"Open {url} in a browser.", "bold")
        presenter.say(
            f"Two players visit the town, day after day, at {SPEED} times the game's speed."
        )
        presenter.say(f"{words} Ctrl-C ends it.")
        story = Story(
            town, lambda caption: presenter.say(f"{clock_face(town.time)} {caption}", "dim")
        )
        town.visitor.timeline.every(_TICK, tick)
        while True:
            story.play_a_day()
