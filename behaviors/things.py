"""Using and opening things."""

from collections.abc import Callable, Iterator

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    Failed,
    Game,
    Intent,
    Item,
    ItemKind,
    Message,
    Steps,
    Thing,
    TimedOut,
    Unconfirmed,
    packets,
    verb,
)
from uoplugin.behaviors import sorting

PATIENCE = 1.5
MOMENT = 0.1
BOMBS = ITEM_KINDS["explosion potion"].graphics
QUESTION_FOLLOWS = 0.05
"""The words that go with a cursor may come just after it, and must not pass for its effect."""

_REFUSALS = (
    Message.TARGET_TOO_FAR,
    Message.BANDAGE_TOO_FAR,
    Message.TARGET_UNSEEN,
    Message.OUT_OF_REACH,
)


@verb(needs=HANDS)
def use(game: Game, item: ItemKind | Thing, on: Thing | None = None) -> Steps:
    """Double-clicks something, and answers its cursor with `on`.

    Done when: The item or its target changes, a window opens, or the shard says something. After
      1.5 s of silence the steps go on.
    Fails when: There is none; it or its target is too far away or out of sight; it asks for a
      target and `on` is not given.
    See: verbs/things.md
    """
    thing = (yield from game.find(item)) if isinstance(item, ItemKind) else item
    if game.world.get(thing.serial) is None:
        raise Failed("it is out of view")
    if isinstance(thing, Item) and thing.graphic in BOMBS:  # once lit, it is too late to refuse
        game.check(packets.TargetAnswer(0, (on or game.me).serial, intent=Intent.HARMFUL))
    click = packets.DoubleClick(thing.serial)
    with game.commit():
        if on:
            yield from game.request_cursor(click)
            yield from game.sleep(QUESTION_FOLLOWS)
            yield from game.target(on)
        try:
            if on:
                yield from game.expect(any_effect(game, thing, on), timeout=PATIENCE)
            else:
                yield from game.request(click, any_effect(game, thing), timeout=PATIENCE)
        except TimedOut:
            raise Unconfirmed("nothing seemed to happen") from None
        # A prompt comes just before its cursor, and would pass for the effect.
        if (yield from game.wait(lambda: game.world.cursor, MOMENT)):
            raise Failed("it asks for a target")


@verb(needs=HANDS)
def open(game: Game, container: ItemKind | Item, show: bool = False) -> Steps:
    """Learns what is in a container within 2 tiles. The player sees its window only with `show`.

    Done when: Its contents are known.
    Fails when: It is too far, locked, or no container.
    See: verbs/things.md
    """
    item = yield from sorting.container(game, container)
    sorting.require_reach(game, item)
    try:
        yield from game.open(item, sorting.OPEN_CAUSES, afresh=True)
    except TimedOut:
        raise TimedOut("it did not open") from None
    if show:
        yield from game.send(packets.DoubleClick(item.serial))


def any_effect(game: Game, *things: Thing) -> Callable[[], bool]:
    """Anything may come of a use: a changed item, a window, or a word from the shard."""
    world = game.world

    def state() -> object:
        items = [world.items.get(thing.serial) for thing in things]
        looks = [
            each and (each.graphic, each.amount, each.parent, each.x, each.y) for each in items
        ]
        return looks, world.gumps, world.cursor, len(world.equipment(world.me))

    def verdicts() -> Iterator[bool]:
        """The first is asked for as soon as the packet has gone, which need not wait for this."""
        before, lines = state(), game.listen()
        speakers = {None, game.me.serial, *(thing.serial for thing in things)}
        while True:
            is_open = isinstance(things[0], Item) and things[0].opened
            words = (line.cliloc for line in lines() if line.serial in speakers)
            yield is_open or state() != before or any(each not in _REFUSALS for each in words)

    return verdicts().__next__
