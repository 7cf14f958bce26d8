"""What has just been said or shown."""

from uoplugin.rules import hearing
from uoplugin.rules.kinds import Reply
from uoplugin.rules.notes import Author
from uoplugin.rules.registry import function, name
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.selection import Selection
from uoplugin.world.gump_layout import goes_by
from uoplugin.world.things import Mobile


@name
def reply(scope: Scope) -> Reply | None:
    """What the mind has left to be said, until `say: "{reply}"` says it or 30 s pass."""
    notes = scope.notes
    is_left = notes.reply and notes.is_before(notes.reply_lapses, scope.now)
    return Reply(notes.reply) if is_left else None


@function(searches=True, listens=True)
def heard(
    scope: Scope, *phrases: str, by: Selection | None = None, in_last: float | None = None
) -> Mobile | None:
    """Whoever has just said one of these phrases: whole words, in any case, once for each line.
    With `in_last=10s`, it holds for that long instead."""
    for line in hearing.lines_to_try(scope, phrases, in_last):
        if hearing.has(line, phrases) and hearing.is_speech(scope, line):
            speaker = hearing.speaker_of(scope, line)
            if by is None or by(speaker):
                hearing.take(scope, line, in_last)
                return speaker
    return None


@function(listens=True)
def message(scope: Scope, *phrases: str | int, in_last: float | None = None) -> bool:
    """The same for the shard's own messages, by words or by number."""
    for line in hearing.lines_to_try(scope, phrases, in_last):
        if hearing.is_message(line) and hearing.has(line, phrases):
            hearing.take(scope, line, in_last)
            return True
    return False


@function()
def gump(scope: Scope, name: str | int) -> bool:
    """Whether a gump is open with these words, this type or this message number."""
    if isinstance(name, str) and scope.author is Author.MODEL:
        raise Unavailable("the model's rules may not look for words in a gump")
    wanted = name if isinstance(name, str) else round(name)
    return any(goes_by(each, wanted, scope.world.clilocs) for each in scope.world.gumps)
