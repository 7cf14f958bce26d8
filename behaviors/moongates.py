"""Public moongates and summoned gates. One steps into them, as a ghost can too."""

from collections.abc import Callable
from typing import Literal

from uoplugin.api import LEGS, Failed, Game, Gump, Item, Name, Spot, Steps, TimedOut, distance, verb
from uoplugin.api.talk import Switch, layout_of
from uoplugin.api.travel import (
    FACETS,
    FELUCCA_WARNING,
    GATE_WARNING,
    MOONGATE_FACETS,
    MOONGATE_GUMP,
    MOONGATE_TOWNS,
    MOONGATES,
    TRAVEL_REFUSALS,
    Travel,
    plain_words,
)
from uoplugin.behaviors import magic
from uoplugin.behaviors.fleeing import keep_distance
from uoplugin.behaviors.gumps import dismiss, press
from uoplugin.behaviors.walking import LONGEST_STRIDE, walk_to

Facet = Literal["felucca", "trammel", "ilshenar", "malas", "tokuno", "ter mur"]

CAUSES = magic.CAUSES | TRAVEL_REFUSALS
PATIENCE = 4.0
"""A summoned gate takes a second to work."""
OKAY = 1
FELUCCA = 0
OLD_WARNING = "Dost thou wish to step into the moongate"


@verb(needs=LEGS)
def moongate(game: Game, to: Name | None = None, facet: Facet | None = None) -> Steps:
    """Takes the nearest public moongate `to` a town; without `to`, a summoned gate in view.

    It goes to Felucca only from Felucca, or with `facet: felucca`.

    Done when: It is on the other side.
    Fails when: No moongate is known; no gate is in view; it does not go there; it leads to Felucca;
      not for a criminal.
    See: verbs/travel.md#runes-and-moongates
    """
    if to and not _nearest_gate(game, public=True):
        landmark = game.world.places.nearest("moongate", game.me)
        if landmark:
            yield from walk_to(game, landmark.position, 1)
    gate = _nearest_gate(game, public=bool(to))
    if gate is None:
        raise Failed("no moongate is known" if to else "no gate is in view")
    yield from pass_through(game, gate, to or "", facet)


def pass_through(game: Game, gate: Item, to: str = "", facet: Facet | None = None) -> Steps:
    if distance(game.world.steps.place, gate) == 0:
        yield from keep_distance(game, 1, gate)
    lines, has_left = game.listen(), departure(game)

    def window() -> Gump | None:
        return game.gump(MOONGATE_GUMP) or game.gump(GATE_WARNING) or game.gump(OLD_WARNING)

    def is_through() -> bool:
        for line in lines():
            if line.cliloc in CAUSES:
                raise Failed(CAUSES[line.cliloc])
        return has_left() or any(line.cliloc == Travel.ALREADY_THERE for line in lines())

    try:
        yield from walk_to(game, Spot(gate.x, gate.y, gate.z), until=has_left)
        found = yield from game.wait(lambda: is_through() or window(), PATIENCE, "the gate")
        if isinstance(found, Gump):
            yield from press(game, found, OKAY, _choice(game, found, to, facet))
        if not (found and (yield from game.wait(is_through, PATIENCE, "the gate"))):
            raise TimedOut("the gate does nothing")
    finally:
        if gump := window():
            yield from dismiss(game, gump)


def departure(game: Game) -> Callable[[], bool]:
    """Whether the character has been moved by magic since now. It has to be asked at each step."""
    facet, last, has_left = game.me.facet, game.world.steps.place, False

    def look() -> bool:
        nonlocal last, has_left
        was, last = last, game.world.steps.place
        has_left = has_left or game.me.facet != facet or distance(was, last) > LONGEST_STRIDE
        return has_left

    return look


def _nearest_gate(game: Game, *, public: bool) -> Item | None:
    """A summoned gate looks the same, and may lead anywhere."""
    named = [each for each in game.world.places.named("moongate") if each.facet == game.me.facet]
    gates = (
        item
        for item in game.world.ground()
        if item.graphic in MOONGATES and not item.multi
        if public == (item.movable or any(distance(item, each) == 0 for each in named))
    )
    return min(gates, key=lambda item: distance(game.me, item), default=None)


def _choice(game: Game, gump: Gump, to: str, facet: Facet | None) -> list[int]:
    """The switches to send. The pages are one for each facet, the present one first."""
    layout, clilocs = layout_of(gump), game.world.clilocs
    if not layout.switches:
        if layout.labelled(FELUCCA_WARNING, clilocs) and facet != FACETS[FELUCCA]:
            raise Failed("it leads to Felucca")
        return []
    if not to:
        raise Failed("it is a public moongate: say where `to`")
    facets = {
        label.page: MOONGATE_FACETS[label.cliloc]
        for label in layout.labels
        if label.cliloc in MOONGATE_FACETS
    }
    towns = layout.labelled(MOONGATE_TOWNS.get(plain_words(to), 0) or to, clilocs)
    for town in towns or layout.labelled(to, clilocs):
        there = facets.get(town.page, game.me.facet)
        suits = (
            there == FACETS.index(facet) if facet else there != FELUCCA or there == game.me.facet
        )
        if suits and isinstance(switch := layout.beside(town), Switch):
            return [switch.id]
    raise Failed("it does not go there")
