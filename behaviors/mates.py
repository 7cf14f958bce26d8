"""A party of characters: keeping with its leader, and going to a mate's aid."""

from uoplugin.api import LEGS, Failed, Game, Mobile, Name, Place, Spot, Steps, distance, verb
from uoplugin.api.life import Life, Party
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.standing import amble, free_tile
from uoplugin.behaviors.walking import take_the_legs
from uoplugin.behaviors.wayfaring import make_for

AT_HEEL, LAGGING, LOST = 4, 8, 40
IN_REACH = 8


@verb(needs=LEGS)
def rejoin(game: Game, who: Mobile | None = None) -> Steps:
    """Runs toward one of the `mates` or `foes`, `it` by default, until it is in view and near.

    Done when: It is within 8 tiles.
    Fails when: It has gone; as `goto`.
    See: towns/days.md#parties
    """
    target = whom(game, who, "say whom to rejoin")

    def is_near() -> bool:
        seen = game.world.mobiles.get(target.serial)
        return seen is not None and distance(game.me, seen) <= IN_REACH

    yield from take_the_legs(game)
    while not is_near():
        if distance(game.me, target) <= 1:
            raise Failed("it has gone")
        yield from amble(game, Place(target.x, target.y), 1, run=True, until=is_near)


@verb
def rally(game: Game, at: Name | None = None) -> None:
    """Has the persona's party make for a town or a place of its town; with none, go about its day.

    Done when: At once.
    Fails when: It is in no party.
    See: towns/days.md#parties
    """
    if not (party := game.life.party):
        raise Failed("it is in no party")
    party.aim_for(at or "")


def keep_with(game: Game, party: Party, leader: Life) -> Steps:
    """A follower's journeys are the leader's, so that it can take over on the road."""
    day, me, them = game.life.day, game.me, leader.world.me
    town = leader.day.bound_for or leader.day.town
    day.set_out(town)
    if town.contains(me.facet, me) and not leader.day.bound_for:
        day.arrive()

    def gap() -> float:
        return distance(me, them) if me.facet == them.facet else float("inf")

    if gap() > LOST:
        is_there = town.facet in (None, them.facet)
        goal = Place(them.x, them.y) if is_there else town.centre
        yield from make_for(
            game, town, goal, AT_HEEL, lambda: gap() <= LAGGING or party.leader is not leader
        )
    elif gap() > AT_HEEL:
        beside = free_tile(game, Spot(them.x, them.y, them.z), 2)
        yield from amble(game, beside, run=gap() > LAGGING)
