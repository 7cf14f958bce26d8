"""Recall, gate travel and marking runes."""

from typing import Literal

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    LEGS,
    SPELLS,
    Failed,
    Game,
    Item,
    Name,
    Spell,
    Steps,
    TimedOut,
    Waits,
    distance,
    packets,
    verb,
)
from uoplugin.api.travel import MOONGATES, Travel, plain_words
from uoplugin.behaviors.magic import invoke
from uoplugin.behaviors.moongates import CAUSES, Facet, departure, pass_through
from uoplugin.behaviors.prompts import answer_prompt
from uoplugin.behaviors.rune_labels import (
    UNNAMED,
    carried,
    description,
    is_blank,
    own_marks,
    read_labels,
)
from uoplugin.behaviors.runebooks import best_match, cast_from
from uoplugin.behaviors.sorting import backpack_of, look_through
from uoplugin.behaviors.spell_limits import lack

RUNE, RUNEBOOK = ITEM_KINDS["rune"], ITEM_KINDS["runebook"]
OLD_RUNEBOOK = 0x0EFA, 0x0461
"""Before Age of Shadows it is a spellbook but for its hue."""
PATIENCE = 3.0
LANDING = 0.5


@verb(needs=(HANDS, LEGS), supplies=(RUNE, RUNEBOOK, SPELLS["recall"]))
def recall(
    game: Game,
    to: int | Name | Item | None = None,
    by: Literal["spell", "charge", "sacred journey"] = "spell",
    book: Name | Item | None = None,
) -> Steps:
    """Recalls to a rune, the name of a rune or runebook entry, or an entry's number from 1.

    Without `to`, it goes to the runebook's default, or to the only rune.

    Done when: The mana is spent and it has landed.
    Fails when: No such rune or entry; the rune is not marked; the place is blocked; no charges;
      overloaded; not in a fight; or as `cast`.
    See: verbs/travel.md#runes-and-moongates
    """
    spell = SPELLS["sacred journey" if by == "sacred journey" else "recall"]
    has_left = departure(game)
    yield from _cast_to(game, spell, to, book, by_charge=by == "charge")
    yield from game.wait(has_left, LANDING)  # A rune may also be for where the character is.


@verb(needs=(HANDS, LEGS), supplies=(RUNE, RUNEBOOK, SPELLS["gate travel"]))
def gate(
    game: Game,
    to: int | Name | Item | None = None,
    book: Name | Item | None = None,
    enter: bool = True,
    facet: Facet | None = None,
) -> Steps:
    """Opens a gate to a rune or runebook entry, as `recall` names them, and steps through.

    Done when: It has stepped through, or the gate is open.
    Fails when: As `recall` and `moongate`.
    See: verbs/travel.md#runes-and-moongates
    """
    if "gate" not in game.progress:
        old = set(game.world.items)

        def opened() -> Item | None:
            gates = (item for item in game.world.ground() if item.graphic in MOONGATES)
            return next(
                (g for g in gates if g.serial not in old and distance(g, game.me) < 2), None
            )

        yield from _cast_to(game, SPELLS["gate travel"], to, book)
        if not (new := (yield from game.wait(opened, PATIENCE, "the gate"))):
            raise TimedOut("no gate came")
        game.progress["gate"] = new.serial
    if enter:
        game.free(HANDS)
        if not (way := game.world.items.get(game.progress["gate"])):
            raise Failed("the gate has closed")
        yield from pass_through(game, way, facet=facet)


@verb(needs=(HANDS, LEGS))
def mark(
    game: Game, name: Name | None = None, rune: Item | None = None, anew: bool = False
) -> Steps:
    """Marks a blank rune for where the character stands, and gives it a name.

    With `anew`, it marks over `rune`, or over the rune that has that name.

    Done when: The rune is marked, and has the name.
    Fails when: No blank rune; a rune has that name; or as `cast`.
    See: verbs/travel.md#runes-and-moongates
    """
    # A name could catch a `recall` that was meant for another rune, even by some of its words.
    if game.by_model and (name or anew):
        raise Failed("the model's rules may only mark a blank rune, and not name it")
    if "marked" not in game.progress:
        rune = yield from _rune_to_mark(game, name, rune, anew)
        yield from _cast_on(game, SPELLS["mark"], rune)
        game.progress["marked"] = rune.serial
        own_marks(game)[rune.serial] = UNNAMED
    if name:
        renamed = game.told(Travel.RUNE_RENAMED)
        with game.commit():
            yield from game.request(
                packets.DoubleClick(game.progress["marked"]), lambda: game.prompt, CAUSES
            )
            yield from answer_prompt(game, str(name))
            yield from game.expect(renamed)
        own_marks(game)[game.progress["marked"]] = str(name)


def _cast_to(
    game: Game,
    spell: Spell,
    to: int | Name | Item | None,
    book: Name | Item | None,
    *,
    by_charge: bool = False,
) -> Steps:
    if game.me.dead:
        raise Failed("a ghost cannot do that")
    if not by_charge and (cause := lack(game, spell)):
        raise Failed(cause)
    if by_charge and not isinstance(to, int | Name):
        raise Failed("a charge needs the name or number of an entry")
    if isinstance(to, Item) or to is None:
        yield from _cast_on(game, spell, to or (yield from _default(game, book)))
        return
    name = to if isinstance(to, Name) and not (book or by_charge) else None
    rune = name and (yield from _rune_named(game, name))
    if not rune:
        books = yield from _books(game, book)
        for each in books[:1] if isinstance(to, int) else books:
            if (yield from cast_from(game, each, to, spell, by_charge=by_charge)):
                return
    if name and not rune:  # Only now, since an escape should not wait for bags to be opened.
        yield from look_through(game, backpack_of(game))
        rune = yield from _rune_named(game, name)
    if not rune:
        loose = (each for each in game.world.carried() if each.graphic in RUNE.graphics)
        if name and any(not each.tooltip and not description(game, each) for each in loose):
            raise Failed("no such rune or entry, and this shard does not tell a loose rune's name")
        raise Failed("no such rune or entry")
    yield from _cast_on(game, spell, rune)


def _cast_on(game: Game, spell: Spell, item: Item) -> Steps:
    """It keeps the legs, or a weaker instinct's next step would land on the far side."""
    yield from invoke(game, spell, item, CAUSES, lets_go=False)


def _default(game: Game, book: Name | Item | None) -> Waits[Item]:
    if books := (yield from _books(game, book)):
        return books[0]
    runes = yield from carried(game, RUNE)
    if len(runes) > 1:
        yield from read_labels(game, runes)
        marked = []
        for rune in runes:
            if not (yield from is_blank(game, rune)):
                marked.append(rune)
        runes = marked or runes
    if len(runes) != 1:
        raise Failed("there are several runes: say which" if runes else "no rune or runebook")
    return runes[0]


def _books(game: Game, book: Name | Item | None) -> Waits[list[Item]]:
    if isinstance(book, Item):
        return [book]
    old = (each for each in game.world.carried() if (each.graphic, each.hue) == OLD_RUNEBOOK)
    books = list(old) or (yield from carried(game, RUNEBOOK))
    if book is None:
        return books
    yield from read_labels(game, books)
    lines = [(each, line) for each in books for line in (each.name, *each.tooltip)]
    if (index := best_match(book, [line for _, line in lines])) is None:
        raise Failed("no runebook of that name")
    return [lines[index][0]]


def _rune_named(game: Game, name: str) -> Waits[Item | None]:
    runes = yield from carried(game, RUNE)
    yield from read_labels(game, runes)
    index = best_match(name, [description(game, each) for each in runes])
    return None if index is None else runes[index]


def _rune_to_mark(game: Game, name: Name | None, rune: Item | None, anew: bool) -> Waits[Item]:
    runes = [rune] if rune else (yield from carried(game, RUNE))
    yield from read_labels(game, runes)
    if anew and rune:
        return rune
    for each in runes:
        if name and plain_words(description(game, each)) == plain_words(name):
            if anew:
                return each
            raise Failed("a rune has that name: add `anew: yes` to mark over it")
    for each in runes:
        if (yield from is_blank(game, each)):
            return each
    raise Failed("no blank rune")
