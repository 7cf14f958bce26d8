"""Places as a stack gives them: coordinates, a thing, or a name on the character's map."""

from uoplugin.game.geometry import Located, Place, Spot
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.world.things import Item, Mobile


def locate(scope: Scope, place: Located | str | None) -> Place | Spot:
    if place is None:
        raise Unavailable("the place has not been set")
    found = scope.world.places.nearest(place, scope.world.me) if isinstance(place, str) else place
    if found is None:
        raise Unavailable(f"{place} is not on the character's map")
    if type(found) is Item:  # In a container, its own x and y are pixels.
        found = scope.world.root(found)
    if type(found) is Mobile:
        scope.mind_steps()
    height = getattr(found, "z", None)
    return Place(found.x, found.y) if height is None else Spot(found.x, found.y, height)
