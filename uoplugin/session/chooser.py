"""Which stack is in play, and what the player hears of a change."""

from collections.abc import Iterable

from uoplugin.home.names import stack_key
from uoplugin.reflexes.core import Core
from uoplugin.rules.stack import Stack
from uoplugin.session.board import Board
from uoplugin.session.checks import describe_stack
from uoplugin.session.reloader import Reloader


class Chooser:
    """For the core's thread. It asks the reloader, whose answers come to the `take` methods."""

    def __init__(self, core: Core, board: Board, reloader: Reloader) -> None:
        self._core, self._board, self._reloader = core, board, reloader
        self.name = ""
        self._awaited = ""
        """The stack of a switch under way. The old one may be loaded again before it comes."""
        self._asked_for: set[str] = set()
        self._refusal_told = ""

    def follow_player(self, name: str) -> None:
        self._refusal_told = ""
        self._switch(name)

    def follow_instinct(self, name: str) -> None:
        """It may ask at every turn, also for a stack that cannot be had."""
        name = stack_key(name)
        if name != self.name and name not in self._asked_for:
            self._asked_for.add(name)
            self._switch(name)

    def take_stack(self, name: str, stack: Stack, *, quietly: bool) -> None:
        old = self._core.stack
        is_answer = name == self._awaited
        is_news = is_answer or not old or (old.file, old.text) != (stack.file, stack.text)
        self._core.load(stack)
        self.name, self._awaited = name, "" if is_answer else self._awaited
        self._asked_for.clear()
        if is_news and not quietly:
            self._core.tell(self._in_force())

    def take_refusal(self, cause: str) -> None:
        """An instinct asks again after each save, and the player need not hear the same again."""
        self._awaited = ""
        if cause != self._refusal_told:
            self._refusal_told = cause
            self._board.tell_lines(f"{cause}\nStill on {self.name}.")

    def take_list(self, names: Iterable[str]) -> None:
        self._core.tell(f"{self._in_force()} Stacks: {', '.join(names)}.")
        self._board.repeat("stack")

    def _switch(self, name: str) -> None:
        self._awaited = stack_key(name)
        self._reloader.switch(name)

    def _in_force(self) -> str:
        stack = self._core.stack
        return f"In force: {describe_stack(stack) if stack and stack.file else 'nothing'}."
