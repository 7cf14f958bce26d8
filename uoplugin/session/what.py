"""The answer to `@what`: a heading, then lines of `what it is for: what to write`."""

from collections.abc import Iterator

from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import kind_of
from uoplugin.protocol.to_shard import TargetAnswer
from uoplugin.records.naming import by_kind, by_serial, name_words
from uoplugin.rules.kinds import name_of
from uoplugin.rules.problems import quote
from uoplugin.rules.scope import Scope
from uoplugin.rules.serials import SERIAL
from uoplugin.rules.template import without_fields
from uoplugin.rules.values import in_quotes
from uoplugin.rules.vocabulary import groups
from uoplugin.text import words
from uoplugin.world.things import Item, Mobile, Thing
from uoplugin.world.world import World

MOST_THINGS = 3
LONGEST_WORD = 40

_GROUPS = (groups.pets, groups.party, groups.friends, groups.hostiles, groups.people)


def targeted(answer: TargetAnswer, world: World) -> list[str]:
    if answer.serial:
        return asked_for(f"0x{answer.serial:X}", world)
    me, here = world.me, Place(answer.x, answer.y)
    near = (each for each in world.places if each.facet == me.facet and not distance(each, here))
    scenery = " What stands there is part of the map, so rules go by its place."
    return [
        f"A tile, {distance(me, here)} away." + scenery * bool(answer.graphic),
        f"Its place: [{answer.x}, {answer.y}, {answer.z}]",
        *(f"Its name: {_as_text(each.name)}" for each in near),
    ]


def asked_for(text: str, world: World) -> list[str]:
    """By serial, by words of its name, or by its kind."""
    things: list[Thing] = [world.me, *world.mobiles.values(), *world.items.values()]
    if SERIAL.fullmatch(text):
        things = [each for each in things if each.serial == int(text, 16)]
    elif (wanted := words(text)) == " me ":
        things = [world.me]
    else:
        things = [each for each in things if any(wanted in words(n) for n in _names(each))]
    things.sort(key=lambda each: distance(world.me, _root(each, world)))
    lines = [line for each in things[:MOST_THINGS] for line in _describe(each, world)]
    if len(things) > MOST_THINGS:
        lines.append(f"...and {len(things) - MOST_THINGS} more, no nearer.")
    return lines or [f"Nothing in view, or in an opened bag, is {quote(text)}."]


def _describe(thing: Thing, world: World) -> Iterator[str]:
    if thing is world.me:
        yield from (f"{name_of(thing)}, your character.", "This one: me")
        return
    root = _root(thing, world)
    where = "with you" if root is world.me else f"{distance(world.me, root)} away"
    yield f"{next(_names(thing), name_of(thing))}, {where}."
    yield f"This one: {by_serial(thing)}"
    if isinstance(thing, Mobile):
        yield from _describe_mobile(thing, world)
    elif isinstance(thing, Item) and not thing.multi:
        yield from _describe_item(thing, world)
    if root is thing:
        yield f"Its place: [{thing.x}, {thing.y}, {thing.z}]"


def _describe_mobile(mobile: Mobile, world: World) -> Iterator[str]:
    if mobile.dead:  # Searches find only the living.
        return
    scope = Scope(world)
    group = next((each for each in _GROUPS if mobile in each(scope)), groups.mobiles)
    name = name_words(mobile)
    is_usable = name and max(map(len, name)) <= LONGEST_WORD
    named = f', named="{" ".join(name)}"' if is_usable else ""
    yield f"Any like it: nearest({group.__name__}{named})"


def _describe_item(item: Item, world: World) -> Iterator[str]:
    written = by_kind(item.graphic)
    yield f"Its kind: {written}"
    search = f'"{written}"' if kind_of(item.graphic) else written
    if item.parent and item not in world.carried():
        return
    search += f", where=it.hue == {item.hue}" * bool(item.hue)
    yield f"Any like it: {'find' if item.parent else 'nearest'}({search})"


def _as_text(name: str) -> str:
    if name.replace(" ", "").isalnum():
        return name
    return in_quotes(without_fields(name))


def _names(thing: Thing) -> Iterator[str]:
    if thing.name:
        yield thing.name
    if isinstance(thing, Item) and not thing.multi and (kind := kind_of(thing.graphic)):
        yield kind.name


def _root(thing: Thing, world: World) -> Thing:
    return world.root(thing) if isinstance(thing, Item) else thing
