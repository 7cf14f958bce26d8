"""The mind's thread, and all that the session sees of it."""

import logging
import threading
import time
from collections.abc import Callable

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings
from uoplugin.home.stacks import StackStore
from uoplugin.mind.endpoint import Endpoint, load_client_library
from uoplugin.mind.failures import EndpointError
from uoplugin.mind.schedule import Cues, Schedule
from uoplugin.mind.situation import Situation
from uoplugin.mind.supervisor import Supervisor

log = logging.getLogger(__name__)


class Mind:
    """No method blocks, and any thread may call them.

    `look` and `tell` are called on the mind's own thread. `look` gives None outside the game.
    """

    def __init__(
        self,
        settings: MindSettings,
        home: Home,
        store: StackStore,
        look: Callable[[], Situation | None],
        tell: Callable[[str], None],
    ) -> None:
        self._look_at_game = look
        self._tell_player = tell
        self._supervisor = Supervisor(
            Endpoint(settings, home),
            store,
            settings.allow,
            self._look,
            self._tell,
            full_reference=settings.full_reference,
        )
        self._schedule = Schedule(settings.heartbeat, time.monotonic())
        self._changed = threading.Condition()
        self._closed = False
        self._thinking = False
        self._trouble = ""

    @property
    def down(self) -> bool:
        return bool(self._trouble)

    @property
    def state(self) -> str:
        if trouble := self._trouble:
            return f"down: {trouble}"
        return "thinking" if self._thinking else "ready"

    def start(self) -> None:
        threading.Thread(target=self._run, name="uoplugin mind", daemon=True).start()

    def close(self) -> None:
        """A call under way is abandoned, and its answer dropped."""
        with self._changed:
            self._closed = True
            self._changed.notify()

    def signal(self, text: str, instinct: str) -> None:
        with self._changed:
            self._schedule.cues.add_signal(instinct, text)
            self._changed.notify()

    def order(self, text: str) -> None:
        with self._changed:
            self._schedule.cues.add_order(text)
            self._changed.notify()

    def _run(self) -> None:
        # The import competes with the reflexes for the GIL. Now, the player is still logging in;
        # at the first signal, they would be in a fight.
        try:
            load_client_library()
        except UserError as error:
            self._go_down(str(error), Cues())
        while (cues := self._wait()) is not None:
            self._thinking = True
            try:
                self._take_turn(cues)
            except UserError as error:
                wait = error.retry_after if isinstance(error, EndpointError) else 0.0
                self._go_down(str(error), cues, wait)
            except Exception as error:
                log.exception("The mind's turn failed")
                self._go_down(f"it met an unexpected {type(error).__name__}; see the log.", cues)
            self._thinking = False

    def _wait(self) -> Cues | None:
        with self._changed:
            while not self._closed:
                wait = self._schedule.due - time.monotonic()
                if wait <= 0:
                    return self._schedule.take()
                self._changed.wait(min(wait, threading.TIMEOUT_MAX))
        return None

    def _take_turn(self, cues: Cues) -> None:
        calls = self._supervisor.take_turn(cues)
        self._schedule.rest(time.monotonic(), calls)
        if calls and self._trouble:
            self._trouble = ""
            self._tell("The mind is back.")

    def _go_down(self, trouble: str, cues: Cues, wait: float = 0.0) -> None:
        self._schedule.back_off(time.monotonic(), wait)
        was_down, self._trouble = self.down, trouble
        if cues.orders:
            self._tell(f"The mind is down: {trouble} Your order is kept for when it is back.")
        elif not was_down:
            self._tell(f"The mind is down: {trouble} The instincts play on.")

    def _look(self) -> Situation | None:
        situation = None if self._closed else self._look_at_game()
        return None if self._closed else situation  # Looking takes time.

    def _tell(self, text: str) -> None:
        if not self._closed:
            self._tell_player(text)
