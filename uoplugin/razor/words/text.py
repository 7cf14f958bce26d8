"""Lines for the player, and the words of the shard: messages, labels and gumps."""

import re
from functools import lru_cache
from typing import Literal

from uoplugin.api import Gump, Steps, packets
from uoplugin.api.talk import layout_of
from uoplugin.game.clilocs import Clilocs
from uoplugin.razor.kinds import NOTHING, Heard, NewVariable, Serial, number_in
from uoplugin.razor.script import PATIENCE_MS, Script
from uoplugin.razor.search import Dice
from uoplugin.razor.vocabulary import Role, command, expression

LABEL_DUE = 2.0
MORE_LABELS_DUE = 0.5

_BLANK = re.compile(r"\{\{([^{}]*)\}\}")

GumpName = Literal["any"] | int


@command("overhead", "headmsg")
def overhead(script: Script, text: str, hue: str = "", over: Serial | None = None) -> Steps:
    """Shows a line over the character, or another thing. `{{name}}` is a variable's value."""
    thing = script.game.me if over is None else script.game.world.get(over)
    if thing:
        yield from script.show(_filled(script, text), _hue(hue), thing)


@command("sysmsg")
def system_message(script: Script, text: str, hue: str = "") -> Steps:
    """Shows a line among the shard's messages. `{{name}}` is a variable's value."""
    yield from script.show(_filled(script, text), _hue(hue))


@command("random")
def roll(script: Script, limit: int) -> Steps:
    """Shows `Random: N`, where N is from 1 to the limit, for `insysmsg` to find."""
    yield from script.remark(f"Random: {script.shared(Dice).randint(1, max(limit, 1))}")


@command("clearsysmsg", "clearjournal")
def clear_messages(script: Script) -> None:
    """Forgets the messages so far."""
    script.journal.clear()


@expression("insysmsg", "insysmessage")
def in_messages(script: Script, text: str) -> bool:
    """Whether a message holds the text. That one and all older ones are forgotten."""
    return script.journal.take(text)


@command("waitforsysmsg", "wfsysmsg", role=Role.RESUMES)
def wait_for_message(script: Script, text: str, milliseconds: int = PATIENCE_MS) -> Steps:
    """Waits until `insysmsg` would hold, and goes on either way."""
    yield from script.wait_for_news(
        lambda: script.journal.take(text), milliseconds / 1000, "a message"
    )


@command("getlabel", role=Role.RESUMES)
def get_label(script: Script, thing: Serial, name: NewVariable) -> Steps:
    """Clicks on a thing, and names what it says until the block ends. It waits 2 s at most."""
    game = script.game
    heard = game.listen()

    def labels() -> list[str]:
        return [line.text for line in heard() if line.serial == thing]

    if thing not in (0, NOTHING):
        click = packets.SingleClick(thing)
        yield from game.ready_for(click)
        game.hide_words_of(thing, LABEL_DUE)
        yield from game.send(click)
    if (yield from game.wait(labels, LABEL_DUE, "a label")):
        game.hide_words_of(thing, MORE_LABELS_DUE)
        yield from game.wait(lambda: False, MORE_LABELS_DUE, "the rest of a label")
        script.bind(name, Heard(" ".join(labels()).strip()))


@expression("gumpexists")
def gump_exists(script: Script, gump: GumpName = "any") -> bool:
    """Whether a gump of this type is open."""
    return bool(_gumps(script, gump))


@expression("ingump")
def in_gump(script: Script, text: str, gump: GumpName = "any") -> bool:
    """Whether such a gump shows the text, in any letter case."""
    clilocs = script.game.world.clilocs
    return any(text.casefold() in _words_on(each, clilocs) for each in _gumps(script, gump))


def _gumps(script: Script, name: GumpName) -> list[Gump]:
    """The player's scripts may read any. The model's may not: one could be an attendance check."""
    answerable = script.gump(None if name == "any" else name)
    if script.game.by_model:
        return [answerable] if answerable else []
    return [gump for gump in script.game.world.gumps if name in ("any", gump.type_id)]


@lru_cache(maxsize=8)
def _words_on(gump: Gump, clilocs: Clilocs) -> str:
    numbered = (label.words(clilocs) for label in layout_of(gump).labels if label.cliloc)
    return "\n".join((*gump.texts, *numbered)).casefold()


def _filled(script: Script, text: str) -> str:
    def value(blank: re.Match[str]) -> str:
        return "<not found>" if script.variable(blank[1]) is None else script.text(blank[1])

    return _BLANK.sub(value, text)


def _hue(word: str) -> int | None:
    """As in Razor, a word that is no hue is no mistake."""
    number = number_in(word)
    return number if isinstance(number, int) and 0 <= number <= 0xFFFF else None
