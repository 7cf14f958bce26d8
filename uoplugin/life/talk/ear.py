"""The lines that one character has yet to answer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from uoplugin.world.things import Line, LineKind

if TYPE_CHECKING:
    from uoplugin.life.life import Life

STALE_AFTER = 45.0
MOST_LINES = 6
"""Of one speaker."""

_ALOUD = (LineKind.SPEECH, LineKind.WHISPER, LineKind.YELL)


class Ear:
    """Speakers take turns: whoever has been answered goes to the back."""

    def __init__(self, life: "Life") -> None:
        self.is_listening = False
        """Whether its stack asks who has addressed it. If not, it is never the one to answer."""
        self._life = life
        self._waiting: dict[int, list[Line]] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    def hear(self, line: Line) -> None:
        life, society = self._life, self._life.society
        if line.serial in society.lives or line.kind not in _ALOUD or line.cliloc is not None:
            return
        speaker = life.world.mobiles.get(line.serial or 0)
        if not (self.is_listening and speaker and not speaker.dead):
            return
        if society.census.is_player(speaker) and society.floor.is_for(life, line, speaker):
            self._forget_stale(line.time)
            lines = self._waiting.setdefault(speaker.serial, [])
            lines[:] = (*lines, line)[-MOST_LINES:]

    def speakers(self, now: float) -> Iterator[int]:
        self._forget_stale(now)
        return iter(self._waiting)

    def lines_of(self, serial: int) -> list[Line]:
        return list(self._waiting.get(serial, ()))

    def words_of(self, serial: int) -> str:
        return " ".join(line.text for line in self._waiting.get(serial, ()))

    def has_whispered(self, serial: int) -> bool:
        return any(line.kind is LineKind.WHISPER for line in self._waiting.get(serial, ()))

    def take(self, serial: int) -> str:
        """Their words, for a verb that answers them itself."""
        if serial in self._waiting:
            self._life.society.floor.note_turn(self._life, serial, parting=False)
        return " ".join(line.text for line in self._waiting.pop(serial, ()))

    def settle(self, line: Line) -> None:
        """It has been dealt with, and so have its speaker's earlier lines."""
        serial = line.serial or 0
        if later := [each for each in self._waiting.pop(serial, ()) if each.number > line.number]:
            self._waiting[serial] = later

    def _forget_stale(self, now: float) -> None:
        for serial, lines in list(self._waiting.items()):
            if now > lines[-1].time + STALE_AFTER:
                del self._waiting[serial]
