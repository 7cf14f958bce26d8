"""What others, and the shard itself, have said."""

from collections.abc import Iterable
from itertools import takewhile

from uoplugin.protocol.serials import is_mobile
from uoplugin.rules.scope import NEWS_LIFETIME, Scope, Unavailable
from uoplugin.text import words
from uoplugin.world.things import Line, LineKind, Mobile

_NO_SPEECH_CHECKS = 1 << 26
_SPOKEN = frozenset(LineKind) - {LineKind.SYSTEM, LineKind.LABEL, LineKind.SPELL}


class Voice(Mobile):
    """A speaker who is out of view, of whom only the name and serial are known."""

    __slots__ = ()


def new_lines(scope: Scope) -> list[Line]:
    """What this scope has yet to answer, oldest first."""
    if scope.heard_after >= scope.world.last_line:
        return []
    lines = []
    for line in reversed(scope.world.journal):
        if line.number <= scope.heard_after or line.time < scope.heard_since:
            break
        if is_speech(scope, line) or is_message(line):
            lines.append(line)
    return lines[::-1]


def check_allowed(scope: Scope) -> None:
    if scope.world.restrictions & _NO_SPEECH_CHECKS:
        raise Unavailable("the shard does not allow reacting to speech")


def lines_to_try(scope: Scope, in_last: float | None) -> Iterable[Line]:
    """The new lines; or with `in_last`, all that are so recent, the latest first."""
    check_allowed(scope)
    if in_last is None:
        return [scope.listening_to] if scope.listening_to else new_lines(scope)
    return takewhile(lambda line: scope.now < line.time + in_last, reversed(scope.world.journal))


def take(scope: Scope, line: Line, in_last: float | None) -> None:
    """This line is the one that was listened for."""
    scope.is_recent(line.time, NEWS_LIFETIME if in_last is None else in_last)
    if in_last is None:
        scope.heard_line = line


def is_speech(scope: Scope, line: Line) -> bool:
    speaker = line.serial or 0
    is_other = speaker != scope.world.me.serial and is_mobile(speaker)
    return is_other and line.kind in _SPOKEN and not scope.passes_over(speaker)


def is_message(line: Line) -> bool:
    """Only the shard can send a numbered line, though it may show one over somebody's head."""
    if line.kind is LineKind.LABEL and line.serial is not None:
        return False
    return line.cliloc is not None or not is_mobile(line.serial or 0)


def has(line: Line, phrases: tuple[str | float, ...]) -> bool:
    said = words(line.text)
    return any(words(p) in said if isinstance(p, str) else p == line.cliloc for p in phrases)


def speaker_of(scope: Scope, line: Line) -> Mobile:
    serial = line.serial or 0
    return scope.world.mobiles.get(serial) or Voice(serial, line.name)
