"""Stands in for a player's hands: says typed lines, and cancels cursors that nobody answers."""

import math
import re
from time import perf_counter
from typing import Any

from uoplugin.game.keywords import keywords_in
from uoplugin.hosts.headless.client import Client
from uoplugin.hosts.headless.terminal import Keyboard
from uoplugin.protocol.from_shard.dialogs import WITHDRAWN, TargetRequest
from uoplugin.protocol.to_shard import LONGEST_SPEECH, MAX_KEYWORDS, Speak, TargetAnswer

SPEECH_INTERVAL = 1.0
CURSOR_PATIENCE = 1.0


class Attendant:
    def __init__(self, client: Client[Any], keyboard: Keyboard, password: str) -> None:
        self._client = client
        self._keyboard = keyboard
        self._password = re.compile(rf"(?<![^\W_]){re.escape(password)}(?![^\W_])", re.IGNORECASE)
        self._line: str | None = None
        self._next_speech = -math.inf
        self._cursor: tuple[int, float] | None = None
        client.on_packet = self._see
        keyboard.listen(client.wake)

    def attend(self) -> None:
        now = perf_counter()
        if self._cursor and now >= self._cursor[1]:
            self._cancel_cursor(self._cursor[0])
        if self._client.core.world.in_game and self._client.core.stack is None:
            return  # A piped command would otherwise come before the stack has loaded.
        self._line = self._line or self._keyboard.take()
        if self._line and (self._line.startswith("@") or now >= self._next_speech):
            line, self._line = self._line, None
            self._enter(line, now)
            self._client.wake()

    def _enter(self, line: str, now: float) -> None:
        core = self._client.core
        if self._password.search(line):
            core.tell("That line has the password in it, so it goes nowhere.")
        elif line.startswith("@"):
            self._client.act(Speak(line))
        elif not core.world.in_game:
            core.tell("There is no connection, so that was not said.")
        elif len(line) > LONGEST_SPEECH:
            core.tell(f"That was not said: a line can have {LONGEST_SPEECH} characters at most.")
        else:
            self._next_speech = now + SPEECH_INTERVAL
            self._client.act(Speak(line, keywords=keywords_in(line)[:MAX_KEYWORDS]))

    def _see(self, data: bytes) -> None:
        if data[0] == TargetRequest.FORMS[0].id:
            request = self._client.core.codec.from_shard(data)
            self._cursor = None
            if isinstance(request, TargetRequest) and request.intent != WITHDRAWN:
                self._cursor = request.cursor_id, perf_counter() + CURSOR_PATIENCE

    def _cancel_cursor(self, id: int) -> None:
        """Left open, it would be the player's, and keep the hands from every instinct."""
        self._cursor, core = None, self._client.core
        if core.world.cursor and core.world.cursor.id == id:
            self._client.act(TargetAnswer(id))
            core.tell("A target cursor that no step had asked for was cancelled.")
