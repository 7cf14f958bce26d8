"""Saying things."""

import textwrap

from uoplugin.api import (
    COMMAND_PREFIXES,
    VOICE,
    Failed,
    Game,
    LineKind,
    Permission,
    Steps,
    Unconfirmed,
    packets,
    verb,
)

LONGEST = 128  # the shard drops anything longer without a word
ECHO_TIMEOUT = 0.9


@verb(needs=VOICE, permission=Permission.SPEECH)
def say(game: Game, text: str) -> Steps:
    """Says it aloud."""
    yield from _speak(game, text, LineKind.SPEECH)


@verb(needs=VOICE, permission=Permission.SPEECH)
def emote(game: Game, text: str) -> Steps:
    """Shows an action over the character's head."""
    yield from _speak(game, text, LineKind.EMOTE)


def _speak(game: Game, text: str, kind: LineKind) -> Steps:
    if not text.strip():
        raise Failed("there is nothing to say")
    if text.lstrip().startswith(COMMAND_PREFIXES):
        yield from game.send(packets.Speak(text, kind))  # a command has no echo to wait for
        return
    for part in _parts(text):
        yield from game.send(packets.Speak(part, kind))
    game.finish_with(VOICE)
    lines = game.listen()

    def echoed() -> bool:
        return any(line.serial == game.me.serial and line.kind is kind for line in lines())

    if not (yield from game.wait(echoed, ECHO_TIMEOUT, "its echo")):
        raise Unconfirmed("the shard did not repeat it")


def _parts(text: str) -> list[str]:
    # The shard counts UTF-16 units, of which a rare letter or an emoji takes two.
    width = LONGEST if max(text) <= "\uffff" else LONGEST // 2
    return [text] if len(text) <= width else textwrap.wrap(text, width)
