"""Looting corpses and chests."""

from collections.abc import Iterator, Sequence

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    PEOPLE,
    Failed,
    Game,
    Item,
    ItemKind,
    ItemTest,
    Refused,
    Steps,
    Waits,
    distance,
    verb,
)
from uoplugin.api.things import NEVER_TRAPPED, Dealing, Refusal
from uoplugin.behaviors import sorting
from uoplugin.behaviors.dragging import TOO_HEAVY, Bounced, NotLifted

CORPSE = ITEM_KINDS["corpse"].graphics
FOR_GOOD = 1800.0
"""Longer than a corpse lasts."""
UNTIL_RIGHTS_LAPSE = 120.0
UNTIL_LIGHTER = 60.0

_NO_RIGHT = "no right to loot it"
_CRIME = "looting it would be a crime"
OBJECTIONS: dict[int, str] = {
    Dealing.NO_RIGHT_TO_CREATURE: _NO_RIGHT,
    Dealing.NO_RIGHT_TO_CORPSE: _NO_RIGHT,
    Dealing.CRIME_TO_LOOT_CREATURE: _CRIME,
    Dealing.CRIME_TO_LOOT_CORPSE: _CRIME,
}


@verb(needs=HANDS)
def loot(
    game: Game,
    from_: Item | None = None,
    take: list[ItemKind] | None = None,
    leave: list[ItemKind] | None = None,
    where: ItemTest | None = None,
    into: ItemKind | Item | None = None,
    people: bool = False,
) -> Steps:
    """Takes what passes the filters, by default all, from a corpse within 2 tiles, and ignores it.

    Without `from`, that is `it` or the nearest corpse. It never commits a crime, and leaves the
    corpses of people and innocents alone unless `people` is set.

    Done when: What passes the filters is in the backpack.
    Fails when: It is too far; it is a person's or an innocent's; looting it is not allowed or a
      crime; something is left for want of room.
    See: verbs/things.md#loot
    """
    source = from_ or (game.it if isinstance(game.it, Item) else _nearest_corpse(game))
    if not people and (cause := _scruple(game, source)):
        game.ignore(source, FOR_GOOD)
        raise Failed(cause)
    sorting.require_reach(game, source)
    bag = yield from sorting.container(game, into)
    yield from _open_if_lawful(game, source)
    found = yield from sorting.look_through(game, source)
    if where:
        yield from sorting.read_tooltips(game, found)
    wanted = list(_wanted(game, source, take, leave or (), where))
    # When not all of it can be carried, gold and gems should be.
    wanted.sort(key=lambda item: sorting.weight_of(game, item.graphic))
    if cause := (yield from _take(game, wanted, bag)):
        game.ignore(source, UNTIL_LIGHTER)
        raise Failed(cause)
    game.ignore(source, FOR_GOOD)


def _nearest_corpse(game: Game) -> Item:
    corpses = [
        item for item in game.world.ground() if item.graphic in CORPSE and not game.is_ignored(item)
    ]
    if not corpses:
        raise Failed("no corpse is in sight")
    return min(corpses, key=lambda corpse: distance(game.me, corpse))


def _scruple(game: Game, source: Item) -> str:
    if source.serial in game.world.inventory.innocents_corpses:
        return "it is an innocent's corpse"
    # A corpse's amount is its body, and nothing tells a player's from a brigand's.
    is_human = source.graphic in CORPSE and source.amount in PEOPLE
    return "it may be a player's corpse" if is_human else ""


def _open_if_lawful(game: Game, source: Item) -> Steps:
    """The shard warns of a crime only when the corpse is opened, just before it lists it."""
    lines = game.listen()
    try:
        yield from game.open(source, {**OBJECTIONS, **sorting.OPEN_CAUSES}, afresh=True)
    except Refused as refusal:
        if refusal.cliloc not in OBJECTIONS:
            raise
    for line in lines():
        if line.cliloc in OBJECTIONS:
            game.ignore(source, UNTIL_RIGHTS_LAPSE)
            raise Failed(OBJECTIONS[line.cliloc])


def _wanted(
    game: Game,
    holder: Item,
    take: Sequence[ItemKind] | None,
    leave: Sequence[ItemKind],
    where: ItemTest | None,
) -> Iterator[Item]:
    """A bag is emptied rather than taken, unless `take` names it."""
    for item in game.world.contents(holder):
        is_bag = item.graphic in NEVER_TRAPPED
        is_named = not is_bag if take is None else sorting.is_any_of(item.graphic, take)
        if is_named and not sorting.is_any_of(item.graphic, leave) and (not where or where(item)):
            yield item
        elif is_bag:
            yield from _wanted(game, item, take, leave, where)


def _take(game: Game, items: list[Item], bag: Item) -> Waits[str]:
    """Gives the cause if anything is left for want of room. What cannot be lifted is passed by."""
    cause = ""
    for item in items:
        if game.world.get(item.serial) is None:
            continue
        try:
            if not (yield from sorting.carry(game, item, item.amount, bag)):
                cause = TOO_HEAVY
        except Bounced as bounce:
            cause = str(bounce)
        except NotLifted as refusal:
            if refusal.reason in (Refusal.TOO_FAR, Refusal.OUT_OF_SIGHT):
                raise
    return cause
