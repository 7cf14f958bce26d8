"""Going to a place, a thing or a name; following; patrolling."""

import math
from contextlib import suppress

from uoplugin.api import (
    LEGS,
    Condition,
    Failed,
    Game,
    Mobile,
    Name,
    Place,
    Seconds,
    Spot,
    Steps,
    Thing,
    Waits,
    distance,
    verb,
)
from uoplugin.api.travel import (
    PLACE_BY_GRAPHIC,
    PLACE_BY_TITLE,
    SAME_PLACE,
    Landmark,
    place_key,
    plain_words,
)
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.journey import NoWay
from uoplugin.behaviors.places import await_titles, is_part_of_the_map, look_up, unknown_place
from uoplugin.behaviors.walking import Chase, take_the_legs, walk_to

OVER_A_COUNTER = 3
GLANCE = 0.5


@verb(needs=LEGS)
def goto(
    game: Game, place: Place | Spot | Thing | Name, within: int | None = None, run: bool = True
) -> Steps:
    """Travels to `[x, y]`, next to a thing, or to a named place such as `the bank`.

    Done when: It is there, or next to a thing.
    Fails when: No such place; it is out of view; no path; a locked door or somebody is in the way;
      it is on another facet; too tired, frozen or overloaded; it is going in circles, or getting no
      closer.
    See: verbs/travel.md
    """
    yield from take_the_legs(game)
    if isinstance(place, Name):
        yield from _go_by_name(game, place, within, run)
    elif isinstance(place, Thing):
        yield from _go_up_to(game, place, within, run)
    else:
        yield from walk_to(game, place, within or 0, run)


@verb(needs=LEGS)
def follow(
    game: Game,
    who: Mobile | None = None,
    within: int = 2,
    for_: Seconds | None = None,
    until: Condition | None = None,
) -> Steps:
    """Stays near a mobile, `it` by default, for a time or until a condition holds.

    Done when: The time is up or the condition holds. With neither, it never ends.
    Fails when: There is nobody to follow; it is out of view.
    See: verbs/travel.md
    """
    leader = whom(game, who, "there is nobody to follow")
    began = game.progress.setdefault("began, in ms", round(1000 * game.now)) / 1000
    ends = math.inf if for_ is None else began + for_

    def is_over() -> bool:
        return game.now >= ends or bool(until and until())

    while not is_over():
        chase = Chase(game, leader, within, True, is_over)
        chase.spare_steps = math.inf
        yield from chase.travel()
        glance = min(GLANCE, ends - game.now)
        yield from game.wait(chase.has_moved_on, glance, "them to move")


@verb(needs=LEGS)
def patrol(
    game: Game, places: list[Place | Spot | Name], within: int = 1, run: bool = False
) -> Steps:
    """Goes once round a list of places. After an interruption it carries on where it was.

    Done when: It has been to each in turn.
    Fails when: As `goto`. It finishes the round before it fails for one that it could not reach.
    See: verbs/travel.md
    """
    key = "patrol", tuple(places)
    missed: list[Failed] = []
    first = game.memory.get(key, 0)
    for number, place in enumerate(places[first:], first):
        game.memory[key] = number
        try:
            yield from goto(game, place, within, run)
        except NoWay as failure:
            missed.append(failure)
    game.memory.pop(key, None)
    if missed:
        raise missed[0]


def _go_by_name(game: Game, name: Name, within: int | None, run: bool) -> Steps:
    while landmark := (yield from look_up(game, name)):
        if not landmark.found:
            yield from walk_to(game, landmark.position, within or 0, run)
            return
        if is_part_of_the_map(game, landmark):
            yield from walk_to(game, landmark.position, max(within or 0, 1), run)
            return
        if marker := (yield from _find_marker(game, landmark, run)):
            yield from _go_up_to(game, marker, within, run)
            return
        game.world.places.forget(landmark)
    words, mobiles = plain_words(name), game.world.mobiles.values()
    title = game.world.survey.title
    namesakes = [each for each in mobiles if words in (plain_words(each.name), title(each))]
    if not namesakes:
        raise unknown_place(game, name)
    yield from _go_up_to(
        game, min(namesakes, key=lambda each: distance(game.me, each)), within, run
    )


def _find_marker(game: Game, landmark: Landmark, run: bool) -> Waits[Thing | None]:
    """Travels until the banker or forge is in view. None if it is no longer there."""
    where = landmark.position
    if not _marker(game, landmark):
        yield from walk_to(game, where, OVER_A_COUNTER, run, lambda: _marker(game, landmark))
    if not _marker(game, landmark):
        yield from await_titles(game)
    return _marker(game, landmark)


def _marker(game: Game, landmark: Landmark) -> Thing | None:
    world, key = game.world, place_key(landmark.name)
    things: list[Thing]
    if key in PLACE_BY_TITLE.values():
        mobiles = world.mobiles.values()
        things = [each for each in mobiles if PLACE_BY_TITLE.get(world.survey.title(each)) == key]
    else:
        things = [each for each in world.ground() if PLACE_BY_GRAPHIC.get(each.graphic) == key]
    there = (thing for thing in things if distance(thing, landmark) <= SAME_PLACE)
    return min(there, key=lambda thing: distance(game.me, thing), default=None)


def _go_up_to(game: Game, thing: Thing, within: int | None, run: bool) -> Steps:
    """Unless told how near, it makes do with the other side of a townsman's counter."""
    if within is None and isinstance(thing, Mobile) and game.world.survey.title(thing):
        for tiles in range(1, OVER_A_COUNTER):
            with suppress(NoWay):
                yield from walk_to(game, thing, tiles, run)
                return
        within = OVER_A_COUNTER
    yield from walk_to(game, thing, within or 0, run)
