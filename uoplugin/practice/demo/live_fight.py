"""Plays a fight before the user: live in a terminal with room for it, or else as plain lines."""

import time
from collections.abc import Callable, Iterator

from rich.console import RenderableType
from rich.live import Live

from uoplugin.practice.demo import screen
from uoplugin.practice.demo.drawing import is_ascii_only
from uoplugin.practice.demo.fight import Fight, Result
from uoplugin.practice.demo.presenter import Presenter

SPEED = 4
_FRAME_TIME = 1 / 20


def present(presenter: Presenter, fight: Fight, title: str, footer: Callable[[], str]) -> Result:
    """`footer` is asked after every slice of the fight."""
    if presenter.has_room:
        _draw(presenter, fight, title, footer)
    else:
        _narrate(presenter, fight, title, footer)
    result = fight.finish()
    presenter.say(f"The apprentice: {result.verdict}.", f"bold {screen.colour(result)}")
    presenter.say()
    return result


def _draw(presenter: Presenter, fight: Fight, title: str, footer: Callable[[], str]) -> None:
    ascii_only = is_ascii_only(presenter.console)

    def frame(footer: str) -> RenderableType:
        return screen.frame(fight, title, footer, ascii_only=ascii_only)

    with Live(frame(footer()), console=presenter.console, auto_refresh=False) as live:
        next_frame = 0.0
        for _ in _slices(presenter, fight):
            latest = footer()
            if time.monotonic() >= next_frame:
                live.update(frame(latest), refresh=True)
                next_frame = time.monotonic() + _FRAME_TIME
        live.update(frame(footer()))


def _narrate(presenter: Presenter, fight: Fight, title: str, footer: Callable[[], str]) -> None:
    presenter.say(title)
    me, told_until, last_footer = fight.arena.me, fight.arena.now, ""
    for _ in _slices(presenter, fight):
        for entry in fight.arena.core.status().trace:
            if entry.time > told_until:
                presenter.say(f"{fight.since_start(entry.time):5.1f} s {me.hits:3} hits  {entry}")
        told_until = fight.arena.now
        if (latest := footer()) != last_footer:
            presenter.say(last_footer := latest)


def _slices(presenter: Presenter, fight: Fight) -> Iterator[None]:
    # Paced from the start, so a slow machine drops frames rather than running late.
    began = time.monotonic()
    while not fight.over:
        fight.advance()
        yield
        presenter.pause(max(0, began + fight.seconds / SPEED - time.monotonic()))
