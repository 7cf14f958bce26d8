"""The small gump in the game: when it is drawn, and what its buttons do."""

import math
import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from uoplugin.home.hotkeys import PANEL_AT
from uoplugin.protocol.from_shard.dialogs import GumpClosed
from uoplugin.protocol.in_game import OURS, Button
from uoplugin.protocol.packet import Packet
from uoplugin.reflexes.channels import PLAYER
from uoplugin.rules.terms import Channel
from uoplugin.session.commands import describe_mode
from uoplugin.session.panel_layout import Face, draw

if TYPE_CHECKING:
    from uoplugin.session.session import Session

LOOK_EVERY = 0.25
DRAW_EVERY = 2.0
"""For mere news. The client loses a click if the gump is drawn while the button is down."""

_COMMANDS: dict[int, str] = {Button.STOP: "stop", Button.GO: "go", Button.UNDO: "undo"}


class Panel:
    """The client draws a gump over one of the same serial and type, in place and with no blink."""

    def __init__(self, session: "Session", show: Callable[[Packet], None]) -> None:
        self._session = session
        self._show = show
        self._wanted: bool | None = None
        """What the player has asked for since the setting last changed."""
        self._setting = session.settings.panel
        self._visit: object = None
        self._drawn: Face | None = None
        self._stacks: tuple[str, ...] = ()
        self._in_control: tuple[str, ...] = ()
        self._next_look = self._next_draw = self._idle_at = -math.inf

    def think(self, now: float, holders: Mapping[Channel, str]) -> float:
        """Nothing changes without a think, so it asks for one only after passing one up."""
        idle_at = self._follow_control(now, holders)
        if now < self._next_look:
            return self._next_look
        self._next_look = now + LOOK_EVERY
        return min(idle_at, self._look(now))

    def open(self) -> None:
        """The client can close it without a word, so it is drawn even if it seems to be there."""
        self._wanted, self._drawn, self._next_look = True, None, -math.inf

    def close(self) -> None:
        self._wanted, self._drawn, self._stacks = False, None, ()
        self._show(GumpClosed(OURS))
        self._session.core.tell("The panel is closed. Type @panel to bring it back.")

    def click(self, button: int) -> None:
        """The client has closed the gump, as it does at any button."""
        if button == Button.CLOSE:
            self.close()
            return
        listed, self._stacks = self._stacks, ()
        self.open()
        if command := _COMMANDS.get(button):
            self._session.seat.obey(command)
        elif button == Button.STACKS and not listed:
            threading.Thread(target=self._find_stacks, name="uoplugin panel", daemon=True).start()
        elif 0 <= (place := button - Button.FIRST_STACK) < len(listed):
            self._session.seat.obey(f"stack {listed[place]}")

    def _follow_control(self, now: float, holders: Mapping[Channel, str]) -> float:
        """The last in control stays named for a moment, or a potion would never be seen."""
        core = self._session.core
        if names := set(holders.values()) - {PLAYER}:
            self._in_control, self._idle_at = tuple(sorted(names)), math.inf
        elif self._in_control:
            self._idle_at = min(self._idle_at, now + DRAW_EVERY) if core.playing else now
            if now < self._idle_at:
                return self._idle_at
            self._in_control = ()
        return math.inf

    def _look(self, now: float) -> float:
        core, setting = self._session.core, self._session.settings.panel
        if setting != self._setting:
            self._setting, self._wanted = setting, None
        if core.world.me is not self._visit:
            self._visit, self._drawn, self._stacks = core.world.me, None, ()
        is_wanted = bool(setting) if self._wanted is None else self._wanted
        face = self._face() if is_wanted and core.world.in_game and core.stack else None
        if face == self._drawn:
            return math.inf
        if now < self._next_draw and face and self._drawn and face.has_controls_of(self._drawn):
            return self._next_draw
        self._show(draw(face, *(setting or PANEL_AT)) if face else GumpClosed(OURS))
        self._drawn, self._next_draw = face, now + DRAW_EVERY
        return math.inf

    def _find_stacks(self) -> None:
        self._session.post(partial(self._offer, self._session.remote.stacks.names()))

    def _offer(self, stacks: tuple[str, ...]) -> None:
        self._stacks, self._next_look = stacks, -math.inf

    def _face(self) -> Face:
        session, core = self._session, self._session.core
        can_undo = bool(core.stack and core.stack.is_copy)
        heading = session.stack_name, core.playing
        if self._stacks:  # It keeps still while the player chooses.
            return Face(*heading, (), can_undo, "", "", (), self._stacks)
        mind = session.mind.status if session.mind else None
        down = {each.part: each.text for each in session.findings() if not each.ok}
        down |= mind.down if mind else {}
        return Face(
            *heading,
            in_control=self._in_control,
            can_undo=can_undo,
            mind=describe_mode(mind) if mind else "none",
            thought=mind.thought if mind else "",
            down=tuple(f"Down: {part}. {cause}" for part, cause in down.items()),
            stacks=(),
        )
