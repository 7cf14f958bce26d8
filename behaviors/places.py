"""The character's map of named places."""

from uoplugin.api import Failed, Game, Item, Name, Place, Spot, Steps, Thing, Waits, verb
from uoplugin.api.travel import LONGEST_NAME, PLACE_BY_TITLE, Landmark, place_key

PATIENCE = 5.0


@verb
def name_place(game: Game, name: Name, at: Place | Spot | Thing | None = None) -> None:
    """Gives a name to where the character stands, or to `at`, for `goto` from now on."""
    words, places = " ".join(name.split()), game.world.places
    if not place_key(words) or len(words) > LONGEST_NAME or not words.isprintable():
        raise Failed(f"a name has 1 to {LONGEST_NAME} letters")
    where = game.world.root(at) if isinstance(at, Item) else at or game.me
    # Without a map, a height is only as good as the shard's last word on it.
    is_unsure = where is game.me and not game.world.footing.known
    z = None if isinstance(where, Place) or is_unsure else where.z
    landmark = Landmark(words, game.me.facet, where.x, where.y, z)
    for old in places.named(words):
        if old.facet == landmark.facet and not old.found and old != landmark:
            places.forget(old)
    if not places.add(landmark):
        raise Failed("the map of places is full")


@verb
def forget_place(game: Game, name: Name) -> None:
    """Takes the nearest place of this name off the character's map."""
    landmark = game.world.places.nearest(name, game.me)
    if landmark is None:
        raise unknown_place(game, name)
    game.world.places.forget(landmark)


def look_up(game: Game, name: str) -> Waits[Landmark | None]:
    """The nearest, once the shard has said who the townsfolk in view are."""
    if place_key(name) in PLACE_BY_TITLE.values():
        yield from await_titles(game)
    return game.world.places.nearest(name, game.me)


def await_titles(game: Game) -> Steps:
    survey = game.world.survey
    if survey.busy:
        yield from game.wait(lambda: not survey.busy, PATIENCE, "the names of the townsfolk")


def position_of(landmark: Landmark) -> Place | Spot:
    x, y, z = landmark.x, landmark.y, landmark.z
    return Place(x, y) if z is None else Spot(x, y, z)


def unknown_place(game: Game, name: str) -> Failed:
    return Failed("it is on another facet" if game.world.places.named(name) else "no such place")
