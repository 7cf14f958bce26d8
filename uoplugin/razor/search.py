"""Looking for things, in the words of either dialect.

Razor CE follows the type with `[true|false|backpack] [hue]`, and Outlands with
`[source] [hue] [quantity] [range]`. The first word tells which is meant, or else they agree.
"""

import math
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from uoplugin.api import HANDS, Failed, Item, ItemKind, Layer, Mobile, Steps, Thing, Waits, distance
from uoplugin.game.items import NEVER_TRAPPED
from uoplugin.razor.item_types import type_named
from uoplugin.razor.kinds import NOTHING, ScriptError, number_in, read_integer
from uoplugin.razor.script import Script
from uoplugin.rules.problems import quote
from uoplugin.world.world import World

REACH = 2
"""What CE's `true` means by being in range."""

_LAST_HUE = 0xFFFF
_ANY = ("any", "-1")
_OF_CE = ("true", "false")
_NOT_SERIALS = (*_ANY, *_OF_CE, "ground")
_NO_SUCH_KIND = ItemKind("such thing", frozenset())

Found = list[Item] | list[Mobile]


@dataclass(frozen=True, slots=True)
class Where:
    source: str | int = "any"
    """`any`, `ground`, CE's `true` or `false`, or the serial of what holds the thing."""
    hue: int | None = None
    least: int | None = None
    tiles: int | None = None


class Dice(Random):
    """For `Script.shared`. They are seeded, so that a recording plays the same each time."""

    def __init__(self) -> None:
        super().__init__(0)


class _Told(set[str]):
    """The warnings that the player has had."""


def check_where(words: Sequence[str | None]) -> None:
    """The words after the type. None stands for a variable."""
    if len(words) > 4:
        raise ScriptError("a search takes at most a source, a hue, a quantity and a range")
    source, *limits = (word and word.casefold() for word in words or ("any",))
    if source is None:
        return
    number = number_in(source)
    if source in _OF_CE and len(limits) > 1 and any(each not in _ANY for each in limits):
        raise ScriptError(
            f"{quote(source)} is Razor CE's, but a quantity and a range are Outlands'; "
            "leave them out, or write `ground` or `backpack`"
        )
    if source not in _ANY and number is not None and number <= _LAST_HUE:
        raise ScriptError(
            f"{quote(source)} could be a hue or the serial of a source; "
            f"for the hue, write `any {source}`"
        )


def check_search(words: Sequence[str | None]) -> None:
    """For a word whose arguments are a type and what follows it."""
    check_where(words[1:])


def where_of(script: Script, words: Sequence[str]) -> Where:
    if not words:
        return Where()
    first, *limits = (script.text(word).casefold() for word in words)
    source = first if first in _NOT_SERIALS else script.serial(words[0])
    numbers = (None if each in _ANY else read_integer(each) for each in limits)
    return Where("any" if first in _ANY else source, *numbers)


def find_one(script: Script, what: str, words: Sequence[str]) -> Waits[Item | Mobile | None]:
    """As in Razor, one at random, so a script gets past a thing that it cannot use."""
    found = yield from find_all(script, what, where_of(script, words), any_will_do=True)
    return found[script.shared(Dice).randrange(len(found))] if found else None


def find_all(script: Script, what: str, where: Where, *, any_will_do: bool = False) -> Waits[Found]:
    """The items of this type that are not ignored. If there are none, the mobiles."""
    type_ = type_named(what)

    def look() -> Found:
        world = script.game.world
        is_wanted = type_.graphics(world.footing.tile_data)
        items = [item for item in _items_in(world, where) if is_wanted[item.graphic]]
        return _items_within(script, items, where) or _mobiles(script, type_.has_mobile, where)

    return (yield from _seen_through(script, look, where, any_will_do))


def find_serial(script: Script, serial: int, where: Where) -> Waits[bool]:
    def look() -> Found:
        world = script.game.world
        item = world.items.get(serial)
        if item and item in _items_in(world, where):
            return _items_within(script, [item], where)
        return _mobiles(script, lambda mobile: mobile.serial == serial, where)

    return bool((yield from _seen_through(script, look, where, any_will_do=True)))


def open_bags(script: Script) -> Steps:
    """Learns what is in the backpack and its bags, unless that would disturb a cursor or a drag."""
    game, world = script.game, script.game.world
    if game.me.dead or world.cursor or world.held or game.cursor_due or not world.backpack:
        return
    bags = [item for item in world.carried() if item.graphic in NEVER_TRAPPED]
    if not all(bag.opened for bag in (world.backpack, *bags)):
        yield from script.take(HANDS)
        with suppress(Failed):
            yield from script.game.find(_NO_SUCH_KIND)


def _seen_through(
    script: Script, look: Callable[[], Found], where: Where, any_will_do: bool
) -> Waits[Found]:
    """An unopened bag is unknown, not empty. Only the character's own are safe to open unasked."""
    if any_will_do and (found := look()):
        return found
    world = script.game.world
    holder = world.get(where.source) if isinstance(where.source, int) else None
    is_carried = isinstance(holder, Item) and world.root(holder) is world.me
    if is_carried or holder is world.me or where.source in ("any", *_OF_CE):
        yield from open_bags(script)
    found = look()
    if where.source == NOTHING:  # CE would take any word with `pack` in it for the backpack.
        yield from _warn_once(script, "A search's source is no serial. Is its variable set?")
    elif isinstance(holder, Item) and not (found or holder.opened):
        yield from _warn_once(
            script, f"What is in {holder.serial:#x} is unknown until it is opened."
        )
    return found


def _warn_once(script: Script, text: str) -> Steps:
    told = script.own(_Told)
    if text not in told:
        told.add(text)
        yield from script.warn(text)


def _items_in(world: World, where: Where) -> Collection[Item]:
    inventory = world.inventory
    match where.source:
        case "ground":
            return inventory.children(None)
        case "true":
            near = (item for item in world.ground() if distance(world.me, item) <= REACH)
            return [*_outside_bank(world, inventory.descendants(world.me.serial)), *near]
        case int(serial) if serial == world.me.serial:
            return _outside_bank(world, inventory.descendants(serial))
        case int(serial):
            return inventory.descendants(serial)
        case _:
            return _outside_bank(world, world.items.values())


def _outside_bank(world: World, items: Collection[Item]) -> Collection[Item]:
    bank = world.worn(Layer.BANK)
    banked = {bank, *world.inside(bank)} if bank else ()
    return [item for item in items if item not in banked] if banked else items


def _items_within(script: Script, items: list[Item], where: Where) -> list[Item]:
    world, least = script.game.world, where.least or 0
    return [
        item
        for item in items
        if not item.multi
        and _is_allowed(script, item, where.hue)
        and (item.amount or 1) >= least
        and (where.tiles is None or distance(world.me, world.root(item)) <= where.tiles)
    ]


def _mobiles(script: Script, is_wanted: Callable[[Mobile], bool], where: Where) -> list[Mobile]:
    if isinstance(where.source, int):
        return []
    world = script.game.world
    tiles = REACH if where.source == "true" else math.inf if where.tiles is None else where.tiles
    hue = None if where.source in _OF_CE else where.hue
    return [
        mobile
        for mobile in (*world.mobiles.values(), world.me)
        if is_wanted(mobile)
        and _is_allowed(script, mobile, hue)
        and distance(world.me, mobile) <= tiles
    ]


def _is_allowed(script: Script, thing: Thing, hue: int | None) -> bool:
    return hue in (None, thing.hue) and thing.serial not in script.state.ignored
