"""Plays a fight before the user: live in a terminal with room for it, or else as plain lines."""

import time
from collections.abc import Callable, Iterator

from rich.console import Console, RenderableType
from rich.live import Live

from uoplugin.practice.demo import screen
from uoplugin.practice.demo.fight import Fight, Result

SPEED = 4
_FRAME_TIME = 1 / 20


class Stage:
    def __init__(self, console: Console, *, paced: bool) -> None:
        self._console = console
        self.paced = paced

    @property
    def has_room(self) -> bool:
        width, height = self._console.size
        return self._console.is_interactive and width >= screen.WIDTH and height >= screen.HEIGHT

    def say(self, text: str = "", style: str = "") -> None:
        self._console.print(screen.plain(text, style), soft_wrap=not self._console.is_terminal)

    def pause(self, seconds: float) -> None:
        if self.paced:
            time.sleep(seconds)

    def play(self, fight: Fight, title: str, footer: Callable[[], str]) -> Result:
        """`footer` is asked after every slice of the fight."""
        if self.has_room:
            self._draw(fight, title, footer)
        else:
            self._narrate(fight, title, footer)
        result = fight.finish()
        self.say(f"The apprentice: {result.verdict}.", f"bold {screen.colour(result)}")
        self.say()
        return result

    def _draw(self, fight: Fight, title: str, footer: Callable[[], str]) -> None:
        options = self._console.options
        ascii_only = options.ascii_only or options.legacy_windows

        def frame(footer: str) -> RenderableType:
            return screen.frame(fight, title, footer, ascii_only=ascii_only)

        with Live(frame(footer()), console=self._console, auto_refresh=False) as live:
            next_frame = 0.0
            for _ in self._slices(fight):
                latest = footer()
                if time.monotonic() >= next_frame:
                    live.update(frame(latest), refresh=True)
                    next_frame = time.monotonic() + _FRAME_TIME
            live.update(frame(footer()))

    def _narrate(self, fight: Fight, title: str, footer: Callable[[], str]) -> None:
        self.say(title)
        me, told_until, last_footer = fight.arena.me, fight.arena.now, ""
        for _ in self._slices(fight):
            for entry in fight.arena.core.status().trace:
                if entry.time > told_until:
                    self.say(f"{fight.since_start(entry.time):5.1f} s {me.hits:3} hits  {entry}")
            told_until = fight.arena.now
            if (latest := footer()) != last_footer:
                self.say(last_footer := latest)

    def _slices(self, fight: Fight) -> Iterator[None]:
        # Paced from the start, so a slow machine drops frames rather than running late.
        began = time.monotonic()
        while not fight.over:
            fight.advance()
            yield
            self.pause(max(0, began + fight.seconds / SPEED - time.monotonic()))
