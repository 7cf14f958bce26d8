"""What the keys of the settings do when they are pressed."""

from functools import partial
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.home.hotkeys import Hotkey
from uoplugin.reflexes.errands import Deed, describe_steps
from uoplugin.reflexes.trace import Outcome
from uoplugin.rules.parse import parse_errand
from uoplugin.rules.stack import NO_STACK, Instinct

if TYPE_CHECKING:
    from uoplugin.session.session import Session


class Hotkeys:
    def __init__(self, session: "Session") -> None:
        self._session = session

    def press(self, pressed: bytes) -> None:
        for key in self._session.settings.hotkeys:
            if any(pattern.matches(pressed) for pattern in key.patterns):
                if key.command is None:
                    self._start(key)
                else:
                    self._session.seat.obey(key.command)

    def describe(self, key: Hotkey) -> str:
        if key.command is not None:
            return f"{key.name}: @{key.command}"
        try:
            return f"{key.name}: {describe_steps(self._steps(key))}"
        except UserError as error:
            return str(error)

    def _start(self, key: Hotkey) -> None:
        session = self._session

        def report(deed: Deed) -> None:
            if deed.outcome in (Outcome.FAILED, Outcome.TIMED_OUT):
                session.post(partial(session.core.tell, f"{key.name} {deed.outcome}: {deed.cause}"))

        try:
            steps = self._steps(key)
        except UserError as error:
            session.board.tell_lines(str(error))
            return
        if not session.core.bidding.has(steps.name):
            session.core.bidding.take(steps, report, urgent=True)

    def _steps(self, key: Hotkey) -> Instinct:
        """They are read at each press, since their routines are those of whichever stack plays."""
        session = self._session
        file, verbs = session.home.settings.name, session.seat.verbs
        stack = (session.core.stack or NO_STACK).trusted
        try:
            return parse_errand(key.action, file, f"key {key.name}", stack, verbs)
        except UserError as error:
            raise UserError(f"{key.name} cannot work with {session.stack_name}: {error}") from None
