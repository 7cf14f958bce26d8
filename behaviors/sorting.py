"""Choosing among items, and moving many, for the verbs that do so."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from uoplugin.api import (
    Direction,
    Failed,
    Game,
    Item,
    ItemKind,
    Place,
    Spot,
    Steps,
    TimedOut,
    Waits,
    distance,
    packets,
)
from uoplugin.api.things import NEVER_TRAPPED, REACH, Dealing, kind_of
from uoplugin.behaviors.dragging import Destination, TooHeavy, move_item

BREATH = 0.01
"""A wait between items, in which a stronger instinct can take the hands however long the lag."""
TOOLTIP_PATIENCE = 1.0
MOST_TOOLTIPS = 125
OPEN_CAUSES: dict[int, str] = {Dealing.LOCKED: "it is locked"}

Share = tuple[Item, int]
"""So many of a stack."""


def backpack_of(game: Game) -> Item:
    if game.world.backpack is None:
        raise Failed("no backpack")
    return game.world.backpack


def container(game: Game, named: ItemKind | Item | None) -> Waits[Item]:
    """The backpack, unless another is named."""
    if isinstance(named, ItemKind):
        return (yield from game.find(named))
    return named or backpack_of(game)


def ground_nearby(game: Game) -> Place:
    """A level tile beside the character. A shard may refuse a drop where a mobile stands."""
    me, world = game.me, game.world
    here, taken = Spot(me.x, me.y, me.z), {(each.x, each.y) for each in world.mobiles.values()}
    tiles = {way: Place(me.x, me.y).toward(way) for way in Direction}
    level = (tiles[way] for way in tiles if world.footing.step(here, way) == me.z)
    return next((tile for tile in level if tile not in taken), Place(me.x, me.y))


def require_reach(game: Game, item: Item) -> None:
    if game.world.get(item.serial) is None:
        raise Failed("it has gone")
    if distance(game.me, game.world.root(item)) > REACH:
        raise Failed("too far away")


def look_through(game: Game, holder: Item) -> Waits[list[Item]]:
    """All that is in it and its bags. Pouches and boxes may be trapped, and are left shut."""
    yield from game.open(holder, OPEN_CAUSES)
    tried = set[int]()
    while True:
        found = game.world.inventory.descendants(holder.serial)
        bags = (item for item in found if item.graphic in NEVER_TRAPPED and not item.opened)
        bag = next((bag for bag in bags if bag.serial not in tried), None)
        if bag is None:
            return found
        tried.add(bag.serial)
        with suppress(TimedOut):
            yield from game.open(bag)


def read_tooltips(game: Game, items: Iterable[Item]) -> Steps:
    """Older shards have none, and do not answer."""
    unread = [item for item in items if not item.tooltip][:MOST_TOOLTIPS]
    if unread:
        yield from game.send(packets.TooltipRequest(tuple(item.serial for item in unread)))
        yield from game.wait(
            lambda: all(item.tooltip for item in unread), TOOLTIP_PATIENCE, "tooltips"
        )


def is_any_of(graphic: int, kinds: Iterable[ItemKind]) -> bool:
    return any(graphic in kind.graphics for kind in kinds)


def count(items: Iterable[Item], kind: ItemKind) -> int:
    return sum(item.amount for item in items if item.graphic in kind.graphics)


def each_kind(amounts: Mapping[ItemKind, int]) -> dict[ItemKind, int]:
    """A group's amount is for each of its members, except those that are given their own."""
    if any(amount < 0 for amount in amounts.values()):
        raise Failed("an amount cannot be negative")
    groups_first = sorted(amounts.items(), key=lambda pair: not pair[0].members)
    return {member: amount for kind, amount in groups_first for member in kind.each}


def is_precious(game: Game, item: Item) -> bool:
    """Blessed or insured, as far as its tooltip is known, or worn since login."""
    if item.serial in game.world.inventory.once_worn:
        return True
    marks = (game.world.clilocs.text(number) for number in (Dealing.BLESSED, Dealing.INSURED))
    return any(mark.casefold() in line.casefold() for mark in marks for line in item.tooltip[1:])


def named(game: Game, items: Sequence[Item], kinds: Sequence[ItemKind]) -> Waits[list[Item]]:
    """Those of these kinds. A group such as `weapons` leaves out what is precious."""
    exact = [kind for kind in kinds if not kind.members]
    found = [item for item in items if is_any_of(item.graphic, kinds)]
    by_group = [item for item in found if not is_any_of(item.graphic, exact)]
    yield from read_tooltips(game, (item for item in by_group if not stacks(item.graphic)))
    return [item for item in found if item not in by_group or not is_precious(game, item)]


def first(items: Iterable[Item], amount: int | None) -> Iterator[Share]:
    """So many in all, or all of them."""
    for item in items:
        share = item.amount if amount is None else min(item.amount, amount)
        if share <= 0:
            return
        yield item, share
        amount = None if amount is None else amount - share


def surplus(
    game: Game, items: Iterable[Item], owned: Sequence[Item], keep: Mapping[ItemKind, int]
) -> Iterator[Share]:
    """As much of `items` as can go while `owned` still has the amounts to keep, or reserved."""
    least = Counter(each_kind(keep)) | Counter(game.reserved)
    spare = Counter({kind: count(owned, kind) - least[kind] for kind in least})
    for item in items:
        kinds = [kind for kind in spare if item.graphic in kind.graphics]
        share = min([item.amount, *(spare[kind] for kind in kinds)])
        if share > 0:
            spare.subtract(dict.fromkeys(kinds, share))
            yield item, share


def stacks(graphic: int) -> bool:
    kind = kind_of(graphic)
    return kind is not None and kind.stacks


def weight_of(game: Game, graphic: int) -> float:
    """Of one, in stones. Shards differ, so it is an estimate."""
    if kind := kind_of(graphic):
        return kind.weight
    return game.world.footing.tile_data.static(graphic).weight or 1


def stones_to_spare(game: Game) -> float:
    return game.me.weight_max - game.me.weight if game.me.weight_max else math.inf


def move_each(game: Game, shares: Iterable[Share], to: Destination, tally: object = None) -> Steps:
    for item, amount in shares:
        if game.world.get(item.serial):
            yield from move_item(game, item, to, amount, tally=tally)
            yield from game.sleep(BREATH)


def carry(game: Game, item: Item, amount: int, into: Item, tally: object = None) -> Waits[bool]:
    """Takes as many as can be carried, and says whether that was all of them."""
    each, spare = weight_of(game, item.graphic), stones_to_spare(game)
    fits = amount if amount * each <= spare else int(max(0, spare) / each)
    if not fits:
        return False
    try:
        yield from move_item(game, item, into, fits, tally=tally, weigh=True)
    except TooHeavy:
        fits = 0
    yield from game.sleep(BREATH)
    return fits == amount
