"""A demo's voice and pace in the terminal."""

import time

from rich.console import Console

from uoplugin.practice.demo.drawing import HEIGHT, WIDTH, plain


class Presenter:
    def __init__(self, console: Console, *, paced: bool) -> None:
        self.console = console
        self.paced = paced

    @property
    def has_room(self) -> bool:
        width, height = self.console.size
        return self.console.is_interactive and width >= WIDTH and height >= HEIGHT

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(plain(text, style), soft_wrap=not self.console.is_terminal)

    def pause(self, seconds: float) -> None:
        if self.paced:
            time.sleep(seconds)
