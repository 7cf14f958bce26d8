"""The expressions that look for things, and the list of things to overlook."""

from collections.abc import Sequence
from dataclasses import replace

from uoplugin.api import ITEM_KINDS, Item, Steps, Thing, Waits
from uoplugin.razor.item_types import kinds_of, type_named
from uoplugin.razor.kinds import ScriptError, Serial, Word
from uoplugin.razor.pace import BREATH
from uoplugin.razor.script import Script
from uoplugin.razor.search import (
    check_search,
    check_where,
    find_all,
    find_one,
    find_serial,
    open_bags,
    where_of,
)
from uoplugin.razor.vocabulary import command, expression
from uoplugin.razor.words.lists import push
from uoplugin.razor.words.spellings import LayerName
from uoplugin.world.inventory import CORPSE

_READ_AT_ONCE = 500
MOST_IGNORED = 100_000


@expression("findtype", check=check_search, mentions=kinds_of)
def find_type(script: Script, type_: str, *where: Word) -> Waits[int]:
    """The serial of an item of this type, or else of a mobile."""
    thing = yield from find_one(script, type_, where)
    return thing.serial if thing else 0


@expression("find", check=check_search)
def find(script: Script, thing: Serial, *where: Word) -> Waits[int]:
    """The same serial, if the thing is there."""
    return thing if (yield from find_serial(script, thing, where_of(script, where))) else 0


@command("findtypelist", check=lambda words: check_search(words[1:]))
@expression("findtypelist", check=lambda words: check_search(words[1:]))
def find_type_list(script: Script, list_: str, type_: str, *where: Word) -> Waits[int]:
    """Adds the serials of all that `findtype` could find to a list, if that exists."""
    found = yield from find_all(script, type_, where_of(script, where))
    if list_ in script.state.lists:
        push(script, list_, *(str(thing.serial) for thing in found))
    return len(found)


def _check_count(words: Sequence[str | None]) -> None:
    if len(words) > 4:
        raise ScriptError("`counttype` takes at most a source, a hue and a range")
    check_where(words[1:])


@expression("counttype", check=_check_count)
def count_type(script: Script, type_: str, *where: Word) -> Waits[int]:
    """How many there are, by default in the backpack. A range follows the hue."""
    place = where_of(script, where or ("backpack",))
    found = yield from find_all(script, type_, replace(place, least=None, tiles=place.least))
    return sum(map(_amount, found))


@expression("count", "counter")
def count(script: Script, type_: str, hue: int = -1) -> Waits[int]:
    """How many are in the backpack. Any name of an item or group of ours serves as a counter."""
    yield from open_bags(script)
    world, kind = script.game.world, ITEM_KINDS.get(type_.casefold())
    is_wanted = type_named(type_).graphics(world.footing.tile_data)
    return sum(
        _amount(item)
        for item in world.carried()
        if (is_wanted[item.graphic] or (kind and item.graphic in kind.graphics))
        and hue in (-1, item.hue)
    )


@expression("itemcount")
def item_count(script: Script) -> Waits[int]:
    """How many items and stacks are in the backpack, at any depth."""
    yield from open_bags(script)
    return len(script.game.world.carried())


@expression("findlayer")
def find_layer(script: Script, mobile: Serial, layer: LayerName) -> int:
    """The serial of what a mobile wears there."""
    worn = script.game.world.inventory.children(mobile)
    return next((item.serial for item in worn if item.layer == layer), 0)


@command("ignore")
def ignore(script: Script, thing_or_list: Word) -> Steps:
    """Hides a thing, or all that are in a list, from searches."""
    serials, ignored = (yield from _serials(script, thing_or_list)), script.state.ignored
    if len(ignored) >= MOST_IGNORED:
        raise ScriptError(f"more things are ignored than the limit of {MOST_IGNORED:,}")
    ignored.update(serials)
    yield from script.warn(f"Things ignored: {len(ignored)}.")


@command("unignore")
def unignore(script: Script, thing_or_list: Word) -> Steps:
    """Lets searches find it again."""
    script.state.ignored.difference_update((yield from _serials(script, thing_or_list)))
    yield from script.warn(f"Things ignored: {len(script.state.ignored)}.")


@command("clearignore")
def clear_ignore(script: Script) -> Steps:
    """Lets searches find everything again."""
    script.state.ignored.clear()
    yield from script.warn("Nothing is ignored now.")


def _serials(script: Script, word: str) -> Waits[list[int]]:
    """Reading a long list would hold up the stronger instincts."""
    words = list(script.state.lists.get(script.text(word), [word]))
    serials: list[int] = []
    for start in range(0, len(words), _READ_AT_ONCE):
        if start:
            yield from script.game.wait(lambda: False, BREATH)
        serials += map(script.serial, words[start : start + _READ_AT_ONCE])
    return serials


def _amount(thing: Thing) -> int:
    # In place of an amount, a corpse has the body that it was.
    return max(thing.amount, 1) if isinstance(thing, Item) and thing.graphic != CORPSE else 1
