"""What a session has only inside a client: the panel, hotkeys, and a cursor for `@what`."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Protocol

from uoplugin.protocol.filters import Pattern
from uoplugin.protocol.from_shard.dialogs import TargetRequest
from uoplugin.protocol.in_game import OURS
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import GumpReply, TargetAnswer
from uoplugin.rules.terms import Channel
from uoplugin.session import what
from uoplugin.session.hotkeys import Hotkeys
from uoplugin.session.panel import Panel

if TYPE_CHECKING:
    from uoplugin.session.session import Session


class Display(Protocol):
    """A host with a player at a screen."""

    def show(self, packet: bytes) -> None: ...

    def bind_keys(self, keys: Iterable[Pattern], stops: Iterable[Pattern]) -> None:
        """Such presses go to `Screen.press`, and not to the client. `stops` act like `@stop`."""


class Screen:
    """For the core's thread."""

    def __init__(self, session: "Session", display: Display) -> None:
        self.panel = Panel(session, self._show)
        self.hotkeys = Hotkeys(session)
        self._session = session
        self._display = display
        self._bound: object = None
        session.core.on_answer = lambda answer: session.post(partial(self._take, answer))

    def think(self, now: float, holders: Mapping[Channel, str]) -> float:
        """Returns when to call it again."""
        if (keys := self._session.settings.hotkeys) is not self._bound:
            self._bound = keys
            stops = [pattern for key in keys if key.stops for pattern in key.patterns]
            self._display.bind_keys([pattern for key in keys for pattern in key.patterns], stops)
        return self.panel.think(now, holders)

    def press(self, key: bytes) -> None:
        """It waits in line with commands, so that a stop undoes an earlier `@go`."""
        self._session.post(partial(self.hotkeys.press, key))

    def point(self) -> None:
        """Gives the player a cursor, and says what they aim it at."""
        core = self._session.core
        if core.player_is_aiming:
            core.tell("You have a target cursor already. Use it or press Esc, then ask again.")
        else:
            core.tell("Target a thing or a tile.")
            self._show(TargetRequest(OURS, allows_ground=True))

    def _take(self, answer: Packet) -> None:
        core = self._session.core
        if isinstance(answer, GumpReply):
            self.panel.click(answer.button)
        elif isinstance(answer, TargetAnswer) and not answer.cancels:
            for line in what.targeted(answer, core.world):
                core.tell(line)

    def _show(self, packet: Packet) -> None:
        self._display.show(packet.encode(self._session.core.codec.version))
