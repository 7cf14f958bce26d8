"""Coming back to life, and getting one's belongings back."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from uoplugin.api import (
    HANDS,
    LEGS,
    Failed,
    Game,
    Gump,
    Item,
    Mobile,
    Place,
    Refused,
    Spot,
    Steps,
    Waits,
    distance,
    verb,
)
from uoplugin.api.fighting import DeathMessage
from uoplugin.api.things import kind_of
from uoplugin.behaviors.dragging import move_item, put_on
from uoplugin.behaviors.fleeing import back_away
from uoplugin.behaviors.gumps import reply_to
from uoplugin.behaviors.journey import NoWay
from uoplugin.behaviors.places import await_titles, is_part_of_the_map
from uoplugin.behaviors.walking import walk_to

ACCEPT = 1
# An offer is made as a ghost steps into this range, and not to one that is there already.
HEALER_RANGE, ANKH_RANGE = 2, 1
IN_VIEW = 8
OFFER_DUE = 1.0
BETWEEN_OFFERS = 2.0
APPROACHES = 4
MOST_HEALERS_TRIED = 5
CORPSE_DUE = 1.0
# The belongings come after the word that they were gathered.
THINGS_DUE = 0.25
HAIR = frozenset({*range(0x203B, 0x204E), *range(0x2FBF, 0x2FD2)})
"""It is listed among what a corpse holds, and never comes off."""

REFUSALS: dict[int, str] = {
    DeathMessage.NO_CRIMINALS: "the healer refuses a criminal",
    DeathMessage.NO_MURDERERS: "the healer refuses a murderer",
    DeathMessage.NO_ROOM: "nobody can be resurrected there",
}


class Source(NamedTuple):
    """Where a healer or an ankh is, or last was."""

    place: Place | Spot
    serial: int = 0


@verb(needs=LEGS)
def resurrect(game: Game) -> Steps:
    """Accepts an offer of resurrection, walking to the nearest healer or ankh for one.

    Done when: The character lives.
    Fails when: Not dead; no healer or ankh is known; the healer refuses a criminal or a murderer;
      nobody offered resurrection.
    See: verbs/travel.md#death
    """
    if not game.me.dead:
        raise Failed("not dead")
    offer = game.gump(DeathMessage.OFFER) or (yield from _seek_offer(game))
    yield from game.request(reply_to(offer, ACCEPT), lambda: not game.me.dead, REFUSALS)


@verb(needs=(LEGS, HANDS))
def recover(game: Game) -> Steps:
    """Walks to the character's latest corpse, takes everything, and puts on what was worn.

    Done when: The latest corpse on this facet is empty, and what was worn is on again.
    Fails when: A ghost cannot do that; there is no corpse to recover; it is on another facet or has
      gone; not everything could be taken.
    See: verbs/travel.md#death
    """
    graves = game.world.afterlife.graves
    if game.me.dead:
        raise Failed("a ghost cannot do that")
    if not graves:
        raise Failed("there is no corpse to recover")
    grave = next((each for each in reversed(graves) if each.facet == game.me.facet), None)
    if grave is None:
        raise Failed("the corpse is on another facet")
    yield from walk_to(game, grave.spot, within=1)
    corpse = yield from game.wait(lambda: game.world.items.get(grave.serial), CORPSE_DUE)
    if corpse:
        yield from _empty(game, corpse, grave.worn)
    game.world.afterlife.forget(grave)
    if not corpse:
        raise Failed("the corpse has gone")


def _seek_offer(game: Game) -> Waits[Gump]:
    yield from await_titles(game)
    tried: list[Source] = []
    failure = Failed("no healer or ankh is known")
    while len(tried) < MOST_HEALERS_TRIED and (source := _nearest_source(game, tried)):
        tried.append(source)
        try:
            return (yield from _approach(game, source))
        except Failed as latest:
            # A refusal says more than the silence of the same healer's shop.
            failure = failure if str(failure) in REFUSALS.values() else latest
    raise failure


def _nearest_source(game: Game, tried: list[Source]) -> Source | None:
    world, me = game.world, game.me
    listed = (each for each in world.afterlife.healers.values() if each.facet == me.facet)
    named = (each for name in ("healer", "ankh") for each in world.places.named(name))
    # An ankh that is part of the map is only an ornament.
    marked = (n for n in named if n.facet == me.facet and not is_part_of_the_map(game, n))
    sources = [
        *(Source(Place(each.x, each.y), each.serial) for each in _healers_in_view(game)),
        *(Source(each.spot, each.serial) for each in listed),
        *(Source(each.position) for each in marked),
    ]
    untried = (each for each in sources if not any(_is_same(each, old) for old in tried))
    return min(untried, key=lambda each: distance(me, each.place), default=None)


def _is_same(one: Source, other: Source) -> bool:
    return distance(one.place, other.place) == 0 or 0 != one.serial == other.serial


def _healers_in_view(game: Game) -> list[Mobile]:
    world = game.world
    return [
        mobile
        for mobile in world.mobiles.values()
        if mobile.serial in world.afterlife.healers or "healer" in world.survey.title(mobile)
    ]


def _approach(game: Game, source: Source) -> Waits[Gump]:
    """The shard refuses every step while an offer is open, whoever has made it."""
    offered = partial(game.gump, DeathMessage.OFFER)
    yield from walk_to(game, Place(source.place.x, source.place.y), IN_VIEW, until=offered)
    yield from await_titles(game)
    answer = _watch_for_offer(game)
    healers = (each for each in _healers_in_view(game) if source.serial in (0, each.serial))
    healer = next(
        (h for h in healers if source.serial or distance(h, source.place) < IN_VIEW), None
    )
    goal, within = (healer, HEALER_RANGE) if healer else (source.place, ANKH_RANGE)
    for attempt in range(APPROACHES):
        if distance(game.me, goal) <= HEALER_RANGE and not offered():
            with suppress(NoWay):
                yield from back_away(
                    game, lambda: [] if offered() else [Place(goal.x, goal.y)], HEALER_RANGE + 2
                )
        yield from game.wait(answer, BETWEEN_OFFERS if attempt else 0)
        yield from walk_to(game, goal, within, until=answer)
        if offer := (yield from game.wait(answer, OFFER_DUE, "the offer")):
            return offer
    raise Failed("nobody offered resurrection")


def _watch_for_offer(game: Game) -> Callable[[], Gump | None]:
    lines = game.listen()

    def offer() -> Gump | None:
        for line in lines():
            if line.cliloc in REFUSALS and line.cliloc != DeathMessage.NO_ROOM:
                raise Failed(REFUSALS[line.cliloc])
        return game.gump(DeathMessage.OFFER)

    return offer


def _empty(game: Game, corpse: Item, worn: tuple[int, ...]) -> Steps:
    """From AOS on, opening one's own corpse does all of it."""
    try:
        yield from game.open(corpse, {DeathMessage.GATHERED_ALL: "gathered"}, afresh=True)
    except Refused as answer:
        if answer.cliloc != DeathMessage.GATHERED_ALL:
            raise
        return (yield from game.sleep(THINGS_DUE))
    left = 0
    for item in (each for each in game.world.contents(corpse) if each.graphic not in HAIR):
        try:
            yield from _take(game, item, was_worn=item.serial in worn)
        except Failed:
            left += 1
    if left:
        raise Failed("not everything could be taken")


def _take(game: Game, item: Item, *, was_worn: bool) -> Steps:
    kind, backpack = kind_of(item.graphic), game.world.backpack
    layer = (kind and kind.layer) or game.world.footing.tile_data.static(item.graphic).layer
    if was_worn and layer and not game.world.worn(layer):
        with suppress(Failed):
            return (yield from put_on(game, item, layer))
    if backpack:
        yield from move_item(game, item, backpack)
