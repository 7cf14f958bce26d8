"""Runes and runebooks, and the spells that use them."""

from dataclasses import dataclass, field
from functools import partial

from uoplugin.game.geometry import Spot
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.journeys import (
    GATE_LABEL,
    JOURNEY_LABEL,
    RECALL_LABEL,
    RUNEBOOK_ENTRIES,
    RUNEBOOK_GUMP,
    Travel,
)
from uoplugin.game.spells import SPELLS, Spell
from uoplugin.practice.shard import (
    belongings,
    casting,
    ground,
    gumps,
    login,
    moongates,
    prompts,
    view,
    walking,
    weight,
)
from uoplugin.practice.shard.abilities import on_use
from uoplugin.practice.shard.cursors import Target
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Character, Realm
from uoplugin.practice.shard.sorcery import on_spell
from uoplugin.protocol.to_shard import GumpReply

GATE_LIFETIME = 30.0

_RUNES = ITEM_KINDS["rune"].graphics
_BOOKS = ITEM_KINDS["runebook"].graphics
_BOOK_GUMP = 0x59
_TRAMMEL_HUE = 50
_CHARGE = 10
_BUTTONS = {
    50: ("recall", RECALL_LABEL),
    100: ("gate travel", GATE_LABEL),
    75: ("sacred journey", JOURNEY_LABEL),
}
"""By the first entry's number."""


@dataclass
class Rune:
    spot: Spot | None = None
    name: str = ""
    paid_by: "Book | None" = None
    """While a charge of its book is being cast."""


@dataclass
class Book:
    runes: list[Article] = field(default_factory=list)
    default: Article | None = None
    charges: int = 0


def mark(realm: Realm, rune: Article, spot: Spot, name: str = "") -> None:
    rune.state(Rune).spot, rune.state(Rune).name = spot, name
    rune.name, rune.hue = f"a recall rune for {name or 'an unknown location'}", _TRAMMEL_HUE
    view.article(realm, rune)
    # A client asks for a tooltip again when it is told that it has changed.
    if isinstance(rune.root, Character):
        login.tooltips(realm, rune.root, (rune.serial,))


def inscribe(realm: Realm, book: Article, rune: Article) -> None:
    """Binds a marked rune into the book."""
    belongings.consume(realm, rune)
    book.state(Book).runes.append(rune)


@on_use("rune")
def _rename(realm: Realm, me: Character, act: Act, rune: Article) -> None:
    spot = rune.state(Rune).spot

    def on_answer(text: str | None) -> None:
        if spot and text is not None:
            mark(realm, rune, spot, text)
            view.message(realm, me, Travel.RUNE_RENAMED)

    if spot:
        prompts.ask(realm, me, Travel.NAME_THE_RUNE, on_answer)
    else:
        view.message(realm, me, Travel.RUNE_UNMARKED)


@on_use("runebook")
def _open(realm: Realm, me: Character, act: Act, book: Article) -> None:
    runes = book.state(Book).runes
    names = [rune.state(Rune).name or "(indescript)" for rune in runes]
    parts = [gumps.text(140, 40, "Charges"), gumps.text(220, 40, str(book.state(Book).charges))]
    parts += [gumps.page(1), gumps.button(125, 15, 1), gumps.text(158, 22, RUNEBOOK_GUMP)]
    for index in range(RUNEBOOK_ENTRIES):
        x, y = 130 + index // 8 * 160, 65 + index % 8 * 15
        name = names[index] if index < len(names) else "Empty"
        parts += [gumps.button(x, y, _CHARGE + index), gumps.text(x + 15, y - 5, name)]
    for index in range(RUNEBOOK_ENTRIES if runes else 0):
        parts += [] if index % 2 else [gumps.page(2 + index // 2)]
        for row, (first, (_, label)) in enumerate(_BUTTONS.items()):
            x, y = 135 + index % 2 * 160, 140 + 18 * row
            parts += [gumps.button(x, y, first + index), gumps.text(x + 15, y - 4, label)]
    gumps.close(me, _BOOK_GUMP)
    gumps.show(me, _BOOK_GUMP, *parts, on_reply=partial(_choose, realm, me, book))


def _choose(realm: Realm, me: Character, book: Article, act: Act, reply: GumpReply) -> None:
    if reply.button < _CHARGE:
        return
    state = book.state(Book)
    first = max(number for number in (_CHARGE, *_BUTTONS) if number <= reply.button)
    by_charge = first == _CHARGE
    if reply.button - first >= len(state.runes):
        view.message(realm, me, Travel.EMPTY_ENTRY)
    elif by_charge and not state.charges:
        _open(realm, me, act, book)
        view.message(realm, me, Travel.NO_CHARGES)
    else:
        rune = state.runes[reply.button - first]
        spell = "recall" if by_charge else _BUTTONS[first][0]
        rune.state(Rune).paid_by = state if by_charge else None
        casting.cast(realm, me, act, SPELLS[spell].id, at=rune, free=by_charge)


def _rune_in(target: Target) -> Rune | None:
    if isinstance(target, Article) and target.graphic in _BOOKS:
        default = target.state(Book).default
        return default.state(Rune) if default else Rune()
    return target.state(Rune) if isinstance(target, Article) and target.graphic in _RUNES else None


def _objection(realm: Realm, me: Character, target: Target | None, blocked: int) -> int | None:
    if target is None:
        return None
    if (rune := _rune_in(target)) is None:
        return Travel.CANNOT_RECALL_FROM_THAT
    if (spot := rune.spot) is None:
        is_book = isinstance(target, Article) and target.graphic in _BOOKS
        return Travel.BOOK_UNMARKED if is_book else Travel.RUNE_UNMARKED
    has_room = spot.z in ground.around(realm, spot.place).levels(spot.x, spot.y)
    is_taken = spot.place in realm.walls or walking.standing_at(realm, spot.place, spot.z)
    return None if has_room and not is_taken else blocked


def _against_recall(realm: Realm, me: Character, target: Target | None) -> int | None:
    if weight.is_overloaded(me):
        return Travel.TOO_HEAVY
    return _objection(realm, me, target, Travel.RECALL_BLOCKED)


def _against_a_gate(realm: Realm, me: Character, target: Target | None) -> int | None:
    if target and moongates.gate_at(realm, me.place):
        return Travel.GATE_ALREADY_THERE
    return _objection(realm, me, target, Travel.GATE_BLOCKED)


def _against_marking(realm: Realm, me: Character, target: Target | None) -> int | None:
    if target is None:
        return None
    if not isinstance(target, Article) or target.graphic not in _RUNES:
        return Travel.CANNOT_MARK_THAT
    return None if target.root is me else Travel.RUNE_NOT_CARRIED


@on_spell("recall", "sacred journey", objection=_against_recall, prompt=Travel.SELECT_RUNE)
def _recall(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    rune = _rune_in(target)
    assert rune and rune.spot
    if rune.paid_by:
        rune.paid_by.charges, rune.paid_by = rune.paid_by.charges - 1, None
    moongates.transport(realm, me, rune.spot)


@on_spell("gate travel", objection=_against_a_gate, prompt=Travel.SELECT_RUNE)
def _gate(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    rune = _rune_in(target)
    assert rune and rune.spot
    there = rune.spot

    def open_both_ends() -> None:
        view.message(realm, me, Travel.GATE_OPENED)
        here = Spot(*me.place, me.z)
        for gate in moongates.summon(realm, here, there), moongates.summon(realm, there, here):
            realm.timeline.after(GATE_LIFETIME, partial(belongings.consume, realm, gate))

    realm.timeline.after(moongates.DELAY, open_both_ends)


@on_spell("mark", objection=_against_marking)
def _mark(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Article)
    mark(realm, target, Spot(*me.place, me.z))
