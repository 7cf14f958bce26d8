"""Drinking."""

from contextlib import suppress

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    Failed,
    Game,
    Item,
    ItemKind,
    Layer,
    Message,
    Refused,
    Steps,
    packets,
    verb,
)
from uoplugin.api.things import POTIONS, SHIELDS
from uoplugin.behaviors.dragging import Bounced, lift, move_item, put_on

HEAL = ITEM_KINDS["heal potion"].graphics
CURE = ITEM_KINDS["cure potion"].graphics
HEAL_DELAY = 10.0
# The player drank one themselves, at a time that we do not know.
HEAL_RETRY = 2.0
NEXT_HEAL = "drink: next heal"
PUT_BACK_TRIES = 3
# Giving up on an item that is between hand and backpack would leave it there.
LAG_SPIKE = 15.0

CAUSES: dict[int, str] = {
    Message.POTION_TOO_SOON: "too soon after the last one",
    Message.POTION_FULL_HEALTH: "not hurt",
    Message.POTION_NOT_POISONED: "not poisoned",
    Message.POTION_NEEDS_HAND: "no free hand",
    Message.CANNOT_HEAL_SELF: "poisoned or mortally wounded",
}


@verb(needs=HANDS)
def drink(game: Game, potion: ItemKind) -> Steps:
    """Drinks a potion from the backpack. It frees a hand if it must, and puts back what it held.

    Done when: The potion is gone, and what was in the hand is back.
    Fails when: There is none, it is too soon, or it would do nothing.
    See: verbs/fighting.md#healing
    """
    _refuse_if_useless(game, potion)
    bottle = yield from game.find(potion)
    game.check(packets.DoubleClick(bottle.serial))
    in_hand = _in_the_way(game)
    with game.commit():
        try:
            if in_hand:
                yield from _put_away(game, in_hand)
            yield from _swallow(game, bottle)
        finally:
            if in_hand:
                yield from _put_back(game, in_hand)


def _refuse_if_useless(game: Game, potion: ItemKind) -> None:
    me = game.me
    if not potion.graphics <= POTIONS:
        raise Failed(f"{potion.name} is not a drink")
    if potion.graphics <= CURE and not me.poisoned:
        raise Failed(CAUSES[Message.POTION_NOT_POISONED])
    if potion.graphics <= HEAL:
        if me.hits >= me.hits_max:
            raise Failed(CAUSES[Message.POTION_FULL_HEALTH])
        if me.poisoned:
            raise Failed("it does not work while poisoned")
        if game.now < game.memory.get(NEXT_HEAL, game.now):
            raise Failed(CAUSES[Message.POTION_TOO_SOON])


def _in_the_way(game: Game) -> Item | None:
    """A two-handed weapon, or a shield beside a weapon."""
    left = game.world.worn(Layer.TWO_HANDED)
    if left and (left.graphic not in SHIELDS or game.world.worn(Layer.ONE_HANDED)):
        return left
    return None


def _swallow(game: Game, bottle: Item) -> Steps:
    if game.stopping:
        raise Failed("stopped")
    amount = bottle.amount

    def drunk() -> bool:
        left = game.world.items.get(bottle.serial)
        return left is None or left.amount < amount

    try:
        yield from game.request(packets.DoubleClick(bottle.serial), drunk, CAUSES)
    except Refused as refusal:
        if refusal.cliloc == Message.POTION_TOO_SOON:
            game.memory[NEXT_HEAL] = game.now + HEAL_RETRY
        raise
    if bottle.graphic in HEAL:
        game.memory[NEXT_HEAL] = game.now + HEAL_DELAY


def _put_away(game: Game, item: Item) -> Steps:
    backpack = game.world.backpack
    if backpack is None:
        raise Failed("no backpack to put it in")
    try:
        yield from move_item(game, item, backpack, patience=LAG_SPIKE)
    except Bounced:  # by a full backpack, or by ServUO for an old client
        yield from lift(game, item, patience=LAG_SPIKE)  # which gets it out of the way too


def _put_back(game: Game, item: Item) -> Steps:
    world = game.world
    for _ in range(PUT_BACK_TRIES):
        if world.worn(Layer.TWO_HANDED) or game.me.dead:
            return
        with suppress(Failed):
            if not (world.held or world.get(item.serial)):  # lost packets make the world forget
                yield from game.find(ItemKind(item.name, frozenset({item.graphic})))
        with suppress(Failed):
            yield from put_on(game, item, Layer.TWO_HANDED, LAG_SPIKE)
    if not world.worn(Layer.TWO_HANDED):
        raise Failed("what was in the hand could not be put back")
