"""Telling which rune or runebook is which, with tooltips or without."""

import re
from contextlib import suppress

from uoplugin.api import Failed, Game, Item, ItemKind, Refused, Steps, Waits, packets
from uoplugin.api.travel import Travel
from uoplugin.behaviors.moongates import CAUSES
from uoplugin.behaviors.prompts import cancel_prompt
from uoplugin.behaviors.sorting import read_tooltips

LABEL_DUE = 1.0
MOST_RUNES = 50
"""To ask the shard about at once."""

UNNAMED = "?"
_DESCRIPTION = re.compile(r"recall rune for ([^()]*)")


def carried(game: Game, kind: ItemKind) -> Waits[list[Item]]:
    with suppress(Failed):
        yield from game.find(kind)
    return [item for item in game.world.carried() if item.graphic in kind.graphics]


def read_labels(game: Game, items: list[Item]) -> Steps:
    """Asks what is written on those of which nothing is known. Old shards have no tooltips."""
    unread = [item for item in items if not (item.tooltip or item.name)][:MOST_RUNES]
    yield from read_tooltips(game, unread)
    unread = [item for item in unread if not item.tooltip]
    for item in unread:
        yield from game.send(packets.SingleClick(item.serial))
    yield from game.wait(lambda: all(item.name or item.tooltip for item in unread), LABEL_DUE)


def description(game: Game, rune: Item) -> str:
    """Empty if it is blank, or if nothing tells."""
    if not rune.tooltip and rune.serial in own_marks(game):
        return own_marks(game)[rune.serial]
    found = filter(None, map(_DESCRIPTION.search, (*rune.tooltip, rune.name)))
    return next((match[1].strip() or UNNAMED for match in found), "")


def is_blank(game: Game, rune: Item) -> Waits[bool]:
    """With no tooltips, one for Felucca looks blank. But only a marked rune asks for a name."""
    if rune.hue or description(game, rune):
        return False
    if rune.tooltip:
        return True
    try:
        with game.commit():
            yield from game.request(packets.DoubleClick(rune.serial), lambda: game.prompt, CAUSES)
            yield from cancel_prompt(game)
    except Refused as answer:
        if answer.cliloc != Travel.RUNE_UNMARKED:
            raise
        return True
    return False


def own_marks(game: Game) -> dict[int, str]:
    """The names of the runes that `mark` has marked, by their serials."""
    marks: dict[int, str] = game.memory.setdefault("marked runes", {})
    return marks
