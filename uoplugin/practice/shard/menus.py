"""Context menus. Each ability adds its own entries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from uoplugin.game.geometry import distance
from uoplugin.practice.shard import cursors, view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.from_shard.dialogs import DISABLED, MenuEntry, MenuShown
from uoplugin.protocol.to_shard import MenuChoice, MenuRequest

Choice = Callable[[Realm, Character, Act, Any], None]
Applies = Callable[[Character, Being | Article], object]

_C = TypeVar("_C", bound=Choice)


class _Entry(NamedTuple):
    cliloc: int
    applies: Applies
    range: int
    choose: Choice


@dataclass
class _LastMenu:
    of: Being | Article | None = None
    entries: tuple[_Entry, ...] = ()


_ENTRIES: list[_Entry] = []


def entry(cliloc: int, when: Applies, range: int = view.RANGE) -> Callable[[_C], _C]:
    """`when(me, thing)` says whose menu has it. Beyond `range` it is greyed out."""

    def register(choose: _C) -> _C:
        _ENTRIES.append(_Entry(cliloc, when, range, choose))
        return choose

    return register


@on_packet(MenuRequest)
def _show(realm: Realm, me: Character, act: Act, request: MenuRequest) -> None:
    thing = realm.find(request.serial)
    if thing is None or not _is_within(view.RANGE, me, thing):
        return
    if entries := tuple(each for each in _ENTRIES if each.applies(me, thing)):
        last = me.state(_LastMenu)
        last.of, last.entries = thing, entries
        shown = (
            MenuEntry(each.cliloc, index, 0 if _is_within(each.range, me, thing) else DISABLED)
            for index, each in enumerate(entries)
        )
        me.send(MenuShown(thing.serial, tuple(shown)))


@on_packet(MenuChoice)
def _choose(realm: Realm, me: Character, act: Act, choice: MenuChoice) -> None:
    last = me.state(_LastMenu)
    thing, last.of = last.of, None
    if thing and thing is realm.find(choice.serial) and choice.index < len(last.entries):
        chosen = last.entries[choice.index]
        if _is_within(chosen.range, me, thing):
            chosen.choose(realm, me, act, thing)


def _is_within(tiles: int, me: Character, thing: Being | Article) -> bool:
    place = cursors.place_of(thing)
    return place is not None and distance(me.place, place) <= tiles
