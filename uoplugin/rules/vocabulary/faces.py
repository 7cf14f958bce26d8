"""Whom the townsfolk have yet to notice."""

from uoplugin.game.geometry import distance
from uoplugin.rules.registry import function
from uoplugin.rules.scope import Scope
from uoplugin.world.things import Mobile

NEW_FOR = 30.0
# By then the shard has given a name, and the trade that marks one of its own people.
_KNOWN_AFTER = 1.5


@function(searches=True)
def new_face(scope: Scope, within: int | None = None) -> Mobile | None:
    """A player who has come into view in a town, and whom nobody there has looked over."""
    life, world = scope.notes.life, scope.world
    if not (life and life.watched):
        return None
    society = life.society
    for serial, arrived in reversed(world.arrivals.items()):
        if scope.now > arrived + NEW_FOR:
            break
        mobile = world.mobiles[serial]
        if (
            society.census.is_player(mobile)
            and (town := society.town_at(world.me.facet, world.me))
            and (serial, town.name) not in society.rumours.looked_over
            and not (mobile.dead or scope.passes_over(serial))
            and (within is None or distance(world.me, mobile) <= within)
            and not scope.is_recent(arrived, _KNOWN_AFTER)
        ):
            return mobile
    return None
