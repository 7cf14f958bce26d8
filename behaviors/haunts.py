"""A town's bank, tavern and shops: where they are, and going to one."""

from functools import partial

from uoplugin.api import LEGS, Failed, Game, Name, Spot, Steps, Waits, distance, verb
from uoplugin.api.fighting import DeathMessage
from uoplugin.api.life import Haunt
from uoplugin.api.travel import PLACE_BY_TITLE, SAME_PLACE, Landmark, place_key
from uoplugin.behaviors.places import await_titles
from uoplugin.behaviors.standing import amble, free_tile
from uoplugin.behaviors.walking import take_the_legs

AT_THE_COUNTER = 3
KEPT = frozenset(PLACE_BY_TITLE.values())
"""Places that are known by who stands there."""


@verb(needs=LEGS)
def visit(game: Game, place: Name) -> Steps:
    """Walks to a place of the persona's town, such as `the tavern`, that any of the cast has seen.

    Done when: It stands there, on a tile of its own.
    Fails when: The town has no such place; its keeper has gone; as `goto`.
    See: towns/days.md#places
    """
    yield from take_the_legs(game)
    haunt = nearest(game, (yield from known_haunts(game)), place_key(place))
    if not haunt:
        raise Failed("the town has no such place")
    if game.me.dead:  # The shard refuses every step once a healer has made an offer.
        offer = partial(game.gump, DeathMessage.OFFER)
        yield from amble(game, haunt.spot, AT_THE_COUNTER, until=offer)
    else:
        yield from call_at(game, haunt)


def known_haunts(game: Game) -> Waits[list[Haunt]]:
    """Those of the town where it stays, with any that it has just found. The owner's prevail."""
    society, town = game.life.society, game.life.day.town
    _share_findings(game)
    found = yield from game.result(society.haunts.of(town.name))
    return [Haunt(name, spot) for name, spot in town.places.items()] + [
        each
        for each in found
        if each.name not in town.places and (not each.keeper or society.census.is_cast(each.keeper))
    ]


def nearest(game: Game, haunts: list[Haunt], name: str) -> Haunt | None:
    alike = (each for each in haunts if each.name == name)
    return min(alike, key=lambda each: distance(game.me, each.spot), default=None)


def call_at(game: Game, haunt: Haunt) -> Steps:
    """One whose keeper is no longer there is forgotten by all."""
    yield from amble(game, free_tile(game, haunt.spot, AT_THE_COUNTER))
    town = game.life.day.town
    if haunt.keeper or haunt.name in town.places or _is_kept(game, haunt):
        return
    yield from await_titles(game)
    if not _is_kept(game, haunt):
        game.life.society.haunts.forget(town.name, haunt)
        for landmark in game.world.places.named(haunt.name):
            if landmark.found and distance(landmark, haunt.spot) <= SAME_PLACE:
                game.world.places.forget(landmark)
                _shared(game).discard(landmark)
        raise Failed("its keeper has gone")


def _is_kept(game: Game, haunt: Haunt) -> bool:
    title, mobiles = game.world.survey.title, game.world.mobiles.values()
    keepers = (each for each in mobiles if PLACE_BY_TITLE.get(title(each)) == haunt.name)
    return any(distance(each, haunt.spot) <= SAME_PLACE for each in keepers)


def _share_findings(game: Game) -> None:
    society, shared = game.life.society, _shared(game)
    for landmark in set(game.world.places) - shared:
        shared.add(landmark)
        if landmark.found and landmark.name in KEPT and landmark.z is not None:
            spot = Spot(landmark.x, landmark.y, landmark.z)
            if town := society.town_at(landmark.facet, spot):
                society.haunts.learn(town.name, landmark.name, spot)


def _shared(game: Game) -> set[Landmark]:
    shared: set[Landmark] = game.memory.setdefault("shared places", set())
    return shared
