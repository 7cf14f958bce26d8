"""Reading a runebook's gump, and casting from it. Buttons are found by what is beside them."""

from collections.abc import Callable

from uoplugin.api import (
    Again,
    Failed,
    Game,
    Gump,
    Item,
    Message,
    Refused,
    Spell,
    Steps,
    Waits,
    packets,
)
from uoplugin.api.talk import Button, GumpLayout, layout_of
from uoplugin.api.travel import (
    GATE_LABEL,
    JOURNEY_LABEL,
    RECALL_LABEL,
    RUNEBOOK_GUMP,
    Travel,
    plain_words,
)
from uoplugin.behaviors.gumps import dismiss, reply_to
from uoplugin.behaviors.moongates import CAUSES
from uoplugin.behaviors.rearming import rearm_if_possible, remember_weapons
from uoplugin.behaviors.sorting import BREATH

PATIENCE = 3.0
RECOVERING = 0.5
MOST_FIZZLES = 8
EMPTY = "Empty"

_INDEX_PAGE = 1
_LABELS = {"recall": RECALL_LABEL, "gate travel": GATE_LABEL, "sacred journey": JOURNEY_LABEL}
_TOO_SOON = (Message.SPELL_NOT_RECOVERED, Message.SPELL_ALREADY_CASTING, Travel.BOOK_RECHARGING)
_CAUSES = CAUSES | dict.fromkeys(_TOO_SOON, "too soon") | {Message.SPELL_DISTURBED: "disturbed"}


def cast_from(
    game: Game, book: Item, entry: int | str, spell: Spell, *, by_charge: bool = False
) -> Waits[bool]:
    """`entry` is a name, or a number from 1. False if the book has no such entry."""
    yield from game.ready_for(packets.Cast(spell.id))
    try:
        with game.commit():  # or its gump would come when there is nobody to close it
            click = packets.DoubleClick(book.serial)
            opened = yield from game.request(click, _new_gump(game), _CAUSES)
        assert opened
        yield from game.sleep(BREATH)
        button = _button(layout_of(opened), entry, None if by_charge else _LABELS[spell.name])
        if button is not None:
            yield from _cast(game, opened, button, spell)
        return button is not None
    except Refused as refusal:
        yield from _try_again_after(game, refusal)
        raise
    finally:
        if gump := game.gump(RUNEBOOK_GUMP):
            yield from dismiss(game, gump)


def best_match(wanted: str, names: list[str]) -> int | None:
    """Where the name is in the list; or else the only one that has those words in it."""
    words, plain = plain_words(wanted), list(map(plain_words, names))
    if words in plain:
        return plain.index(words)
    partial = {name for name in plain if f" {words} " in f" {name} "}
    if len(partial) > 1:
        raise Failed("more than one rune goes by that name")
    return plain.index(partial.pop()) if partial else None


def _new_gump(game: Game) -> Callable[[], Gump | None]:
    """One that was open already may be another book's."""
    old = game.world.gumps
    return lambda: gump if (gump := game.gump(RUNEBOOK_GUMP)) not in old else None


def _button(layout: GumpLayout, entry: int | str, spell_label: int | None) -> int | None:
    index = [each for each in layout.labels if each.page == _INDEX_PAGE and not each.cliloc]
    names = [label.text for label in index if label.text != EMPTY]
    number = entry - 1 if isinstance(entry, int) else best_match(entry, names)
    if number is None or not 0 <= number < len(names):
        return None
    labels = (
        [each for each in layout.labels if each.cliloc == spell_label] if spell_label else index
    )
    button = layout.beside(labels[number]) if number < len(labels) else None
    if not isinstance(button, Button) or button.id is None:
        raise Failed("the runebook has no button for that")
    return button.id


def _cast(game: Game, gump: Gump, button: int, spell: Spell) -> Steps:
    mana = game.me.mana
    remember_weapons(game)
    with game.commit():
        try:
            reply, timeout = reply_to(gump, button), spell.delay + PATIENCE
            yield from game.request(reply, lambda: game.me.mana < mana, _CAUSES, timeout)
            game.cast_ended()
        finally:
            yield from rearm_if_possible(game)


def _try_again_after(game: Game, refusal: Refused) -> Steps:
    if refusal.cliloc in _TOO_SOON:
        yield from game.sleep(RECOVERING)
    elif refusal.cliloc == Message.SPELL_FIZZLED:
        game.progress["fizzles"] += 1
        if game.progress["fizzles"] >= MOST_FIZZLES:
            return
    elif refusal.cliloc != Message.SPELL_DISTURBED:
        return
    raise Again(str(refusal))
