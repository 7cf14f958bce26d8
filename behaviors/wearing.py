"""Putting things on and taking them off."""

from contextlib import suppress
from typing import Literal

from uoplugin.api import HANDS, Failed, Forbidden, Game, Item, ItemKind, Layer, Steps, Waits, verb
from uoplugin.api.things import HAND_LAYERS, OFF_HAND, OUTFIT_LAYERS, kind_of
from uoplugin.behaviors import sorting
from uoplugin.behaviors.dragging import Bounced, move_item, put_on

OUTFITS = "dress: outfits"
MOST_OUTFITS = 100


@verb(needs=HANDS)
def equip(game: Game, item: ItemKind | Item) -> Steps:
    """Wears or wields it. Whatever is in its way goes into the backpack.

    Done when: It is worn, and what was in its way is in the backpack.
    Fails when: There is none; it cannot be worn. What came off then goes back on.
    See: verbs/things.md
    """
    yield from wear(game, (yield from _one_to_wear(game, item)))


@verb(needs=HANDS)
def unequip(
    game: Game,
    items: Literal["hands", "all"] | list[ItemKind | Item],
    into: ItemKind | Item | None = None,
) -> Steps:
    """Takes off these things, what is in the `hands`, or `all`, and puts them in the backpack.

    Done when: None of it is worn.
    Fails when: The container is missing or full.
    See: verbs/things.md
    """
    bag = yield from sorting.container(game, into)
    worn = _outfit(game)
    if items == "hands":
        worn = [item for item in worn if item.layer in HAND_LAYERS]
    elif isinstance(items, list):
        kinds = [each for each in items if isinstance(each, ItemKind)]
        worn = [item for item in worn if item in items or sorting.is_any_of(item.graphic, kinds)]
    yield from sorting.move_each(game, sorting.first(worn, None), bag)


@verb(needs=HANDS)
def dress(game: Game, items: list[ItemKind | Item] | None = None, outfit: str = "") -> Steps:
    """Puts on each of these, or an outfit from `remember_outfit`, then fails if any is missing.

    Done when: All of it is worn.
    Fails when: Something is missing or cannot be worn, after the rest has been put on.
    See: verbs/things.md
    """
    if not (items or outfit):
        raise Failed("say what to wear, with `items` or `outfit`")
    remembered: list[Item] | None = game.memory.get(OUTFITS, {}).get(outfit.casefold())
    if outfit and remembered is None:
        raise Failed(f"no outfit has been remembered as {outfit}")
    yield from sorting.look_through(game, sorting.backpack_of(game))
    causes = []
    for wanted in (*(remembered or ()), *(items or ())):
        try:
            yield from wear(game, (yield from _one_to_wear(game, wanted)))
        except Failed as failure:
            causes.append(str(failure))
        yield from game.sleep(sorting.BREATH)
    if causes:
        raise Failed("; ".join(dict.fromkeys(causes)))


@verb
def remember_outfit(game: Game, name: str) -> None:
    """Remembers what is worn and wielded now, until logout, for `dress`.

    Done when: At once.
    Fails when: There are 100 outfits; the rule is the model's, and the name is taken or your
      instincts use it.
    See: verbs/things.md
    """
    outfits = game.memory.setdefault(OUTFITS, {})
    if game.by_model and name.casefold() in outfits:
        raise Forbidden("the model's rules may not change an outfit")
    game.check_name(name)
    if name.casefold() not in outfits and len(outfits) >= MOST_OUTFITS:
        raise Failed(f"there are {MOST_OUTFITS} outfits already")
    outfits[name.casefold()] = _outfit(game)


def wear(game: Game, item: Item) -> Steps:
    """Frees its layer first. If the shard will not have it worn, the old things go back on."""
    if item in _outfit(game):
        return
    sorting.require_reach(game, item)
    layer = layer_of(game, item)
    if layer is None:
        raise Failed("it cannot be worn")
    displaced = [(each, each.layer or 0) for each in _outfit(game) if _clash(item, layer, each)]
    for each, _ in displaced:
        yield from move_item(game, each, sorting.backpack_of(game))
    try:
        yield from put_on(game, item, layer)
    except Bounced:
        for each, its_layer in displaced:
            with suppress(Failed):
                yield from put_on(game, each, its_layer)
        raise


def _outfit(game: Game) -> list[Item]:
    return [item for item in game.world.equipment(game.me) if item.layer in OUTFIT_LAYERS]


def _one_to_wear(game: Game, wanted: ItemKind | Item) -> Waits[Item]:
    """Of a kind: one that is on, or else one that was on before, or else any."""
    world = game.world
    if isinstance(wanted, Item):
        if item := world.items.get(wanted.serial):
            return item
        kind = kind_of(wanted.graphic)
        raise Failed(f"no {kind.name if kind else wanted.name or 'such item'}")
    for item in (*_outfit(game), *world.carried()):
        if item.graphic in wanted.graphics and item.serial in world.inventory.once_worn:
            return item
    return (yield from game.find(wanted))


def layer_of(game: Game, item: Item) -> int | None:
    """0 if it is not known. The shard goes by its own idea of the layer in any case."""
    world, kind = game.world, kind_of(item.graphic)
    if layer := world.inventory.once_worn.get(item.serial):
        return layer
    if kind:
        return kind.layer
    return world.footing.tile_data.static(item.graphic).layer


def _clash(item: Item, layer: int, worn: Item) -> bool:
    if layer == worn.layer:
        return True
    if layer not in HAND_LAYERS or worn.layer not in HAND_LAYERS:
        return False
    left = item if layer == Layer.TWO_HANDED else worn
    return left.graphic not in OFF_HAND
