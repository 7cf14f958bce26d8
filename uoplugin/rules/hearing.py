"""What others, and the shard itself, have said."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from uoplugin.game.bans import Ban
from uoplugin.protocol.serials import is_mobile
from uoplugin.rules.scope import NEWS_LIFETIME, Scope, Unavailable
from uoplugin.text import words
from uoplugin.world.stir import NOTHING
from uoplugin.world.talk import SPOKEN
from uoplugin.world.things import Line, LineKind, Mobile
from uoplugin.world.world import World

Phrases = tuple[str | float, ...]
"""Words, or the numbers of the shard's messages."""


class Voice(Mobile):
    """A speaker who is out of view, of whom only the name and serial are known."""

    __slots__ = ()


def new_lines(scope: Scope) -> list[Line]:
    """What this scope has yet to answer, oldest first."""
    return list(_latest_first(scope))[::-1]


def sieve_for(phrases: Iterable[object]) -> Callable[[Scope], list[Line]]:
    """It gives the new lines that may have one of them, or else the latest, to stand for all."""
    # Most lines in a crowd have none of the phrases. A computed phrase could be in any line.
    wanted = (words(phrase) if type(phrase) is str else "" for phrase in phrases)
    may_match = re.compile("|".join(map(re.escape, wanted))).search

    def sift(scope: Scope) -> list[Line]:
        if scope.heard_after >= scope.world.last_line:
            return []
        if not (latest := next(_latest_first(scope), None)):
            return []
        if not may_match(_new_words(scope)):
            return [latest]
        scope.reach = NOTHING  # They grow stale one by one.
        return [line for line in new_lines(scope) if may_match(words(line.text))] or [latest]

    return sift


def check_allowed(scope: Scope) -> None:
    if scope.world.forbids(Ban.REACTING_TO_SPEECH):
        raise Unavailable("the shard does not allow reacting to speech")


def lines_to_try(scope: Scope, phrases: Phrases, in_last: float | None) -> Iterable[Line]:
    """The new lines; or with `in_last`, all that are so recent, the latest first."""
    check_allowed(scope)
    if in_last is not None:
        journal = reversed(scope.world.journal)
        return takewhile(lambda line: scope.now < line.time + in_last, journal)
    if scope.listening_to:
        return [scope.listening_to]
    if scope.heard_after >= scope.world.last_line:
        return []
    said = _new_words(scope)
    may_match = any(not isinstance(p, str) or words(p) in said for p in phrases)
    return new_lines(scope) if may_match else []


def take(scope: Scope, line: Line, in_last: float | None) -> None:
    """This line is the one that was listened for."""
    scope.is_recent(line.time, NEWS_LIFETIME if in_last is None else in_last)
    if in_last is None:
        scope.heard_line = line


def is_speech(scope: Scope, line: Line) -> bool:
    speaker = line.serial or 0
    is_other = speaker != scope.world.me.serial and is_mobile(speaker)
    return is_other and line.kind in SPOKEN and not scope.passes_over(speaker)


def is_message(line: Line) -> bool:
    """Only the shard can send a numbered line, though it may show one over somebody's head."""
    if line.kind is LineKind.LABEL and line.serial is not None:
        return False
    return line.cliloc is not None or not is_mobile(line.serial or 0)


def has(line: Line, phrases: Phrases) -> bool:
    said = words(line.text)
    return any(words(p) in said if isinstance(p, str) else p == line.cliloc for p in phrases)


def speaker_of(scope: Scope, line: Line) -> Mobile:
    serial = line.serial or 0
    return scope.world.mobiles.get(serial) or Voice(serial, line.name)


def _latest_first(scope: Scope) -> Iterator[Line]:
    for line in _since(scope.world, scope.heard_after, scope.heard_since):
        if is_speech(scope, line) or is_message(line):
            yield line


def _new_words(scope: Scope) -> str:
    """Those of all the new lines, and perhaps of some that are not for this scope."""
    return scope.share(_words_since, scope.heard_after, scope.heard_since)


def _since(world: World, number: int, time: float) -> Iterator[Line]:
    for line in reversed(world.journal):
        if line.number <= number or line.time < time:
            return
        yield line


def _words_since(world: World, number: int, time: float) -> str:
    return "".join([words(line.text) for line in _since(world, number, time)])
