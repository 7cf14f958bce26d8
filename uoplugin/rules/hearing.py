"""What others have said."""

import re
import unicodedata
from functools import lru_cache

from uoplugin.protocol.serials import is_mobile
from uoplugin.rules.scope import Scope
from uoplugin.world.things import Line, LineKind, Mobile

_SPOKEN = frozenset(LineKind) - {LineKind.SYSTEM, LineKind.LABEL, LineKind.SPELL}
_WORD = re.compile(r"[^\W_]+")


class Voice(Mobile):
    """A speaker who is out of view, of whom only the name and serial are known."""

    __slots__ = ()


def new_lines(scope: Scope) -> list[Line]:
    """What others have said that this scope has yet to answer, oldest first."""
    lines = []
    me = scope.world.me.serial
    for line in reversed(scope.world.journal):
        if line.number <= scope.heard_after or line.time < scope.heard_since:
            break
        speaker = line.serial or 0
        is_other = speaker != me and is_mobile(speaker)
        if is_other and line.kind in _SPOKEN and speaker not in scope.shunned:
            lines.append(line)
    return lines[::-1]


def speaker_of(scope: Scope, line: Line) -> Mobile:
    serial = line.serial or 0
    return scope.world.mobiles.get(serial) or Voice(serial, line.name)


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Lower-case words with a space on each side, so that `in` finds only whole words."""
    return f" {' '.join(_WORD.findall(unicodedata.normalize('NFKC', text).casefold()))} "
