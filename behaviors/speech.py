"""Saying things."""

import re
import textwrap
from collections.abc import Callable, Iterable

from uoplugin.api import (
    HANDS,
    VOICE,
    Failed,
    Game,
    Line,
    LineKind,
    Permission,
    Steps,
    Thing,
    Typed,
    Unconfirmed,
    packets,
    verb,
)
from uoplugin.api.talk import (
    COMMAND_PREFIXES,
    PARTY_CAUSES,
    SQUELCHED,
    GuildMessage,
    PartyMessage,
    is_only_an_order,
    keywords_in,
)

ECHO_TIMEOUT = 0.9
PARTS_SAID = "parts said"

CAUSES: dict[int, str] = {
    SQUELCHED: "the character has been squelched",
    GuildMessage.NOT_IN_ONE: "not in a guild",
    GuildMessage.NO_ALLIANCE: "not in an alliance",
    PartyMessage.NOT_IN_ONE: PARTY_CAUSES[PartyMessage.NOT_IN_ONE],
}
_PLAIN_NAME = re.compile(r"[^\W_][\w '-]{0,39}")
_OBEYED = (LineKind.SPEECH, LineKind.WHISPER, LineKind.YELL)


@verb(needs=VOICE, permission=Permission.SPEECH)
def say(game: Game, text: str) -> Steps:
    """Says it aloud. NPCs and pets obey words such as `bank`, `guards` or `all follow me`.

    Done when: The shard repeats it. It carries 15 tiles.
    Fails when: The character has been squelched.
    See: verbs/talk.md#speech
    """
    yield from _say_as(game, text, LineKind.SPEECH)


@verb(needs=(VOICE, HANDS), permission=Permission.SPEECH)
def say_at(game: Game, text: str, at: Thing) -> Steps:
    """Says words that bring a cursor, such as `stable`, and answers it with `at`.

    Done when: The cursor that the words bring is answered.
    Fails when: No cursor comes.
    See: verbs/talk.md#speech
    """
    keywords = keywords_in(text) if isinstance(text, Typed) else ()
    with game.commit():
        yield from game.request_cursor(packets.Speak(text, keywords=keywords), causes=CAUSES)
        yield from game.target(at)


@verb(needs=VOICE, permission=Permission.SPEECH)
def whisper(game: Game, text: str) -> Steps:
    """Says it to those on the next tiles.

    Done when: The shard repeats it. It carries 1 tile.
    Fails when: The character has been squelched.
    See: verbs/talk.md#speech
    """
    yield from _say_as(game, text, LineKind.WHISPER)


@verb(needs=VOICE, permission=Permission.SPEECH)
def yell(game: Game, text: str) -> Steps:
    """Says it to all in view.

    Done when: The shard repeats it. It carries 18 tiles.
    Fails when: The character has been squelched.
    See: verbs/talk.md#speech
    """
    yield from _say_as(game, text, LineKind.YELL)


@verb(needs=VOICE, permission=Permission.SPEECH)
def emote(game: Game, text: str) -> Steps:
    """Shows an action over the character's head.

    Done when: The shard repeats it. It carries 15 tiles.
    Fails when: The character has been squelched.
    See: verbs/talk.md#speech
    """
    yield from _say_as(game, text, LineKind.EMOTE)


@verb(needs=VOICE, permission=Permission.SPEECH)
def say_party(game: Game, text: str) -> Steps:
    """Says it to the party.

    Done when: The shard repeats it.
    Fails when: Not in a party.
    See: verbs/talk.md#speech
    """
    if not game.world.party:
        raise Failed(CAUSES[PartyMessage.NOT_IN_ONE])
    yield from _say_in_parts(game, text, LineKind.PARTY, packets.PartySpeak)


@verb(needs=VOICE, permission=Permission.SPEECH)
def say_guild(game: Game, text: str) -> Steps:
    """Says it to the guild.

    Done when: The shard repeats it.
    Fails when: Not in a guild.
    See: verbs/talk.md#speech
    """
    yield from _say_as(game, text, LineKind.GUILD)


@verb(needs=VOICE, permission=Permission.SPEECH)
def say_alliance(game: Game, text: str) -> Steps:
    """Says it to the guild's allies.

    Done when: The shard repeats it.
    Fails when: Not in a guild, or not in an alliance.
    See: verbs/talk.md#speech
    """
    yield from _say_as(game, text, LineKind.ALLIANCE)


def say_and_note(game: Game, text: str, kind: LineKind, note: Callable[[], None]) -> Steps:
    """With no keywords. `note` is called as it is sent, since the wait for its echo may be cut."""
    yield from _say_in_parts(game, text, kind, lambda part: packets.Speak(part, kind), note)


def utterance(
    text: str, kind: LineKind = LineKind.SPEECH, keywords: Iterable[int] = ()
) -> packets.Speak:
    """A line with the keywords that a verb has chosen. The words in it add none."""
    return packets.Speak(_vouched_for(text), kind, tuple(keywords))


def fits_a_line(text: str) -> bool:
    """The shard counts UTF-16 units, of which a rare letter or an emoji takes two."""
    return len(text.encode("utf-16-le", "replace")) <= 2 * packets.LONGEST_SPEECH


def is_safe_to_say(name: str) -> bool:
    """A stranger may have chosen it, and some shards act on the words that they hear."""
    return bool(_PLAIN_NAME.fullmatch(name)) and not any(map(keywords_in, (name, *name.split())))


def _vouched_for(text: str) -> str:
    """It may carry keywords, but is a shard command only if its author typed it as one."""
    return text if _is_command(text) else Typed(text)


def _is_command(text: str) -> bool:
    return text.lstrip().startswith(COMMAND_PREFIXES)


def _say_as(game: Game, text: str, kind: LineKind) -> Steps:
    def line(part: str) -> packets.Speak:
        if isinstance(text, Typed) and kind in _OBEYED:
            return with_keywords(game, part, kind)
        return packets.Speak(part, kind)

    if _is_command(text):
        yield from game.send(packets.Speak(text, kind))  # a command has no echo to wait for
    else:
        yield from _say_in_parts(game, text, kind, line)


def with_keywords(game: Game, text: str, kind: LineKind) -> packets.Speak:
    """Who may talk but not give orders can still say `the bank is that way`."""
    speech = utterance(text, kind, keywords_in(text))
    try:
        game.check(speech)
    except Failed:
        if not is_only_an_order(text):
            return packets.Speak(text, kind)
    return speech


def _say_in_parts(
    game: Game,
    text: str,
    kind: LineKind,
    line: Callable[[str], packets.Speak | packets.PartySpeak],
    note: Callable[[], None] = lambda: None,
) -> Steps:
    if not text.strip():
        raise Failed("there is nothing to say")
    for part in _parts(text)[game.progress[PARTS_SAID] :]:
        yield from game.send(line(part))
        game.progress[PARTS_SAID] += 1
    game.progress.pop(PARTS_SAID, None)
    note()
    game.finish_with(VOICE)
    lines = game.listen()

    def echoed() -> bool:
        return any(each.serial == game.me.serial and each.kind is kind for each in lines())

    def refusal() -> str | None:
        numbers = (_number_of(each) for each in lines())
        return next((CAUSES[number] for number in numbers if number in CAUSES), None)

    if not (yield from game.wait(lambda: echoed() or refusal(), ECHO_TIMEOUT, "its echo")):
        raise Unconfirmed("the shard did not repeat it")
    if cause := refusal():
        raise Failed(cause)


def _number_of(line: Line) -> int | None:
    """Before ML, the shard says in plain words that one is squelched."""
    is_squelch = line.serial is None and line.text.endswith("you have been squelched.")
    return SQUELCHED if is_squelch else line.cliloc


def _parts(text: str) -> list[str]:
    # At half the width, each part `fits_a_line` whatever its letters are.
    width = packets.LONGEST_SPEECH // (1 if max(text) <= "\uffff" else 2)
    return [text] if len(text) <= width else textwrap.wrap(text, width)
