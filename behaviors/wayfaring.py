"""Journeys from town to town, on foot and through public moongates."""

from collections.abc import Callable
from functools import partial
from typing import cast

from uoplugin.api import LEGS, Failed, Game, Name, Place, Spot, Steps, distance, verb
from uoplugin.api.life import Moongate, Town, britannia, town_named
from uoplugin.api.travel import FACETS, PUBLIC_MOONGATES
from uoplugin.behaviors.moongates import Facet, moongate
from uoplugin.behaviors.standing import amble
from uoplugin.behaviors.walking import take_the_legs

ARRIVED_WITHIN = 8
A_GATES_WORTH = 20
"""Tiles that the gates must save."""
SHUNS_A_GATE = 1800.0


@verb(needs=LEGS)
def travel_to(game: Game, town: Name) -> Steps:
    """Takes the persona on a journey to another town, with the news of the one that it leaves.

    Done when: It is there.
    Fails when: No such town; it is a ghost; as `goto`, and it then turns back.
    See: towns/days.md#journeys
    """
    if not (there := town_named(game.life.society.towns.values(), town)):
        raise Failed("no such town")
    yield from begin(game)
    game.life.day.set_out(there)
    yield from finish_journey(game)


def begin(game: Game) -> Steps:
    """Takes the legs, and after a restart takes up the day where it was."""
    day = game.life.day
    if game.me.dead:
        raise Failed("it is a ghost")
    yield from take_the_legs(game)
    if not day.is_recalled:
        day.take_up((yield from game.result(day.recall())))


def finish_journey(game: Game) -> Steps:
    """With none under way, it goes to the town where it stays."""
    day = game.life.day
    town = day.bound_for or day.town

    def has_changed_its_mind() -> bool:
        return town is not (day.bound_for or day.town)

    try:
        within = min(town.radius, ARRIVED_WITHIN)
        yield from make_for(game, town, Place(*town.centre[:2]), within, has_changed_its_mind)
    except Failed:
        if not town.contains(game.me.facet, game.me):
            day.give_up()
            raise
    if not has_changed_its_mind():
        day.arrive()


def make_for(
    game: Game, town: Town, goal: Place | Spot, within: int, until: Callable[[], object]
) -> Steps:
    """To a place in or near a town, by the shorter way, and by the other if that fails."""
    day, failure = game.life.day, Failed("it is on another facet")
    day.is_abroad = True
    for way in _ways(game, town, goal):
        try:
            if way:
                yield from way()
            yield from amble(game, goal, within, until=until)
            day.is_abroad = False
            return
        except Failed as latest:
            failure = latest
    day.is_abroad = False
    raise failure


def _ways(game: Game, town: Town, goal: Place | Spot) -> list[Callable[[], Steps] | None]:
    """None stands for walking all the way."""
    me = game.me
    facet = me.facet if town.facet is None else town.facet
    on_foot = [None] if facet == me.facet else []
    far_gate = town.gate(facet)
    near_gate = far_gate and min(_gates(game, far_gate), key=partial(distance, me), default=None)
    if not (far_gate and near_gate) or (on_foot and distance(near_gate, far_gate.place) == 0):
        return [*on_foot]
    by_gate = partial(_pass_gate, game, near_gate, far_gate.name, facet)
    tiles = distance(me, near_gate) + A_GATES_WORTH + distance(far_gate.place, goal)
    return [by_gate, *on_foot] if tiles < distance(me, goal) else [*on_foot, by_gate]


def _gates(game: Game, far_gate: Moongate) -> list[Place | Spot]:
    """Those on this facet. A shard that has one of the game's own gates has the others."""
    facet, towns = game.me.facet, [*game.life.society.towns.values()]
    if any(distance(far_gate.place, each) == 0 for each in PUBLIC_MOONGATES.values()):
        towns += britannia(facet)
    gates = [each.moongate.place for each in towns if each.moongate and each.facet in (None, facet)]
    gates += [each.position for each in game.world.places.named("moongate") if each.facet == facet]
    return [each for each in gates if game.now >= game.memory.get(_gate_key(game, each), game.now)]


def _pass_gate(game: Game, gate: Place | Spot, to: str, facet: int) -> Steps:
    try:
        yield from amble(game, Place(gate.x, gate.y), within=1)
        yield from moongate(game, Name(to), cast(Facet, FACETS[facet]))
    except Failed:
        game.memory[_gate_key(game, gate)] = game.now + SHUNS_A_GATE
        raise


def _gate_key(game: Game, gate: Place | Spot) -> object:
    return "shunned gate", game.me.facet, gate.x, gate.y
