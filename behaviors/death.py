"""Coming back to life, and getting one's belongings back."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from uoplugin.behaviors.gumps import reply_to
from uoplugin.behaviors.moving import move_item, put_on
from uoplugin.behaviors.walking import walk_to

from uoplugin.api import (
    HANDS,
    LEGS,
    DeathMessage,
    Direction,
    Failed,
    Game,
    Gump,
    Item,
    Mobile,
    Place,
    Refused,
    Steps,
    Waits,
    direction_to,
    distance,
    verb,
)
from uoplugin.api.things import kind_of

ACCEPT = 1
# A healer makes its offer as a ghost steps into this range, and an ankh into half of it.
OFFERS_WITHIN = 2
OFFER_DUE = 1.0
BETWEEN_OFFERS = 2.0
APPROACHES = 3
MOST_HEALERS_TRIED = 5
TITLES_DUE = 3.0
CORPSE_DUE = 1.0
# The belongings come after the word that they were gathered.
THINGS_DUE = 0.25

REFUSALS: dict[int, str] = {
    DeathMessage.NO_CRIMINALS: "the healer refuses a criminal",
    DeathMessage.NO_MURDERERS: "the healer refuses a murderer",
    DeathMessage.NO_ROOM: "nobody can be resurrected there",
}


class Source(NamedTuple):
    """Where a healer or an ankh is, or last was."""

    place: Place
    serial: int = 0


@verb(needs=LEGS)
def resurrect(game: Game) -> Steps:
    """Accepts an offer of resurrection, walking to the nearest healer or ankh for one."""
    if not game.me.dead:
        raise Failed("not dead")
    offer = game.gump(DeathMessage.OFFER) or (yield from _seek_offer(game))
    yield from game.request(reply_to(offer, ACCEPT), lambda: not game.me.dead, REFUSALS)


@verb(needs=(LEGS, HANDS))
def recover(game: Game) -> Steps:
    """Walks to the character's latest corpse, takes everything, and puts on what was worn."""
    graves = game.world.afterlife.graves
    if game.me.dead:
        raise Failed("a ghost cannot do that")
    if not graves:
        raise Failed("there is no corpse to recover")
    grave = graves[-1]
    if grave.facet != game.me.facet:
        raise Failed("the corpse is on another facet")
    yield from walk_to(game, grave.spot, within=1)
    corpse = yield from game.wait(lambda: game.world.items.get(grave.serial), CORPSE_DUE)
    if corpse:
        yield from _empty(game, corpse, grave.worn)
    game.world.afterlife.forget(grave)
    if not corpse:
        raise Failed("the corpse has gone")


def _seek_offer(game: Game) -> Waits[Gump]:
    yield from game.wait(lambda: not game.world.survey.busy, TITLES_DUE, "townsfolk's titles")
    tried: list[Source] = []
    failure = Failed("no healer or ankh is known")
    while len(tried) < MOST_HEALERS_TRIED and (source := _nearest_source(game, tried)):
        tried.append(source)
        try:
            return (yield from _approach(game, source))
        except Failed as latest:
            failure = latest
    raise failure


def _nearest_source(game: Game, tried: list[Source]) -> Source | None:
    world, me = game.world, game.me
    listed = (each for each in world.afterlife.healers.values() if each.facet == me.facet)
    marked = (each for name in ("healer", "ankh") for each in world.places.named(name))
    sources = [
        *(Source(Place(each.x, each.y), each.serial) for each in _healers_in_view(game)),
        *(Source(each.spot.place, each.serial) for each in listed),
        *(Source(Place(each.x, each.y)) for each in marked if each.facet == me.facet),
    ]
    untried = (each for each in sources if not any(_is_same(each, old) for old in tried))
    return min(untried, key=lambda each: distance(me, each.place), default=None)


def _is_same(one: Source, other: Source) -> bool:
    return one.place == other.place or 0 != one.serial == other.serial


def _healers_in_view(game: Game) -> list[Mobile]:
    world = game.world
    return [
        mobile
        for mobile in world.mobiles.values()
        if mobile.serial in world.afterlife.healers or "healer" in world.survey.title(mobile)
    ]


def _approach(game: Game, source: Source) -> Waits[Gump]:
    if distance(game.me, source.place) > 4 * OFFERS_WITHIN:
        yield from walk_to(game, source.place, within=4 * OFFERS_WITHIN)
    healers = (each for each in _healers_in_view(game) if source.serial in (0, each.serial))
    near = (each for each in healers if source.serial or distance(each, source.place) < 8)
    goal = next(near, source.place)
    answer = _watch_for_offer(game)
    for attempt in range(APPROACHES):
        if distance(game.me, goal) <= OFFERS_WITHIN:
            yield from _step_back(game, goal)
        if offer := (yield from game.wait(answer, BETWEEN_OFFERS if attempt else 0)):
            return offer
        yield from walk_to(game, goal, within=1)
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


def _step_back(game: Game, goal: Mobile | Place) -> Steps:
    away = direction_to(goal, game.me)
    for turn in (0, 1, -1, 2, -2, 3, -3, 4):
        beyond = Place(goal.x, goal.y).toward(Direction.turned(away, turn), OFFERS_WITHIN + 2)
        with suppress(Failed):
            return (yield from walk_to(game, beyond, within=1))


def _empty(game: Game, corpse: Item, worn: tuple[int, ...]) -> Steps:
    """From AOS on, opening one's own corpse does all of it."""
    try:
        yield from game.open(corpse, {DeathMessage.GATHERED_ALL: "gathered"}, afresh=True)
    except Refused as answer:
        if answer.cliloc != DeathMessage.GATHERED_ALL:
            raise
        return (yield from game.sleep(THINGS_DUE))
    left = 0
    for item in game.world.contents(corpse):
        try:
            yield from _take(game, item, was_worn=item.serial in worn)
        except Failed:
            left += kind_of(item.graphic) is not None  # hair is listed too, and never comes off
    if left:
        raise Failed("not everything could be taken")


def _take(game: Game, item: Item, *, was_worn: bool) -> Steps:
    kind, backpack = kind_of(item.graphic), game.world.backpack
    if was_worn and kind and kind.layer and not game.world.worn(kind.layer):
        with suppress(Failed):
            return (yield from put_on(game, item, kind.layer))
    if backpack:
        yield from move_item(game, item, backpack)
