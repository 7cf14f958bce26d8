"""Taking up again what the shard puts in the backpack for a spell or a meditation."""

from contextlib import suppress

from uoplugin.api import HANDS, Failed, Game, Item, Layer, Steps, verb
from uoplugin.behaviors.dragging import put_on

WIELDED = "rearm: serials by layer"


@verb(needs=HANDS)
def rearm(game: Game) -> Steps:
    """Takes up the weapon and shield that casting or meditating has put in the backpack.

    Done when: What a spell or a meditation put in the backpack is in hand again, or nothing was put
      there.
    Fails when: The shard will not let it be worn.
    See: verbs/fighting.md#weapons
    """
    try:
        for layer, item in put_away(game).items():
            yield from put_on(game, item, layer)
    except Failed:
        game.memory.pop(WIELDED, None)
        raise
    game.memory.pop(WIELDED, None)


def rearm_if_possible(game: Game) -> Steps:
    """For a verb whose own outcome matters more."""
    with suppress(Failed):
        yield from rearm(game)


def remember_weapons(game: Game) -> None:
    for layer in (Layer.ONE_HANDED, Layer.TWO_HANDED):
        if item := game.world.worn(layer):
            game.memory.setdefault(WIELDED, {})[layer] = item.serial


def put_away(game: Game) -> dict[int, Item]:
    """What was wielded and is now in the backpack, by the layers that are still empty."""
    world, backpack = game.world, game.world.backpack
    return {
        layer: item
        for layer, serial in game.memory.get(WIELDED, {}).items()
        if (item := world.items.get(serial))
        and (backpack and item.parent == backpack.serial)
        and not world.worn(layer)
    }
