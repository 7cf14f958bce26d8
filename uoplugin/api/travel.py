"""For verbs that walk, recall and take moongates."""

from uoplugin.game.britannia import PUBLIC_MOONGATES
from uoplugin.game.geometry import OFFSETS
from uoplugin.game.journeys import (
    FELUCCA_WARNING,
    GATE_LABEL,
    GATE_WARNING,
    JOURNEY_LABEL,
    MOONGATE_FACETS,
    MOONGATE_GUMP,
    MOONGATE_TOWNS,
    RECALL_LABEL,
    RUNEBOOK_GUMP,
    TRAVEL_REFUSALS,
    Travel,
)
from uoplugin.game.landmarks import (
    FACETS,
    MOONGATES,
    PLACE_BY_GRAPHIC,
    PLACE_BY_TITLE,
    place_key,
    plain_words,
)
from uoplugin.terrain.moves import SAME_FLOOR, Blocked, Goal, Move, Route, Sliced
from uoplugin.world.places import SAME_PLACE, Landmark

# fmt: off
__all__ = [
    "FACETS", "FELUCCA_WARNING", "GATE_LABEL", "GATE_WARNING", "JOURNEY_LABEL", "MOONGATES",
    "MOONGATE_FACETS", "MOONGATE_GUMP", "MOONGATE_TOWNS", "OFFSETS", "PLACE_BY_GRAPHIC",
    "PLACE_BY_TITLE", "PUBLIC_MOONGATES", "RECALL_LABEL", "RUNEBOOK_GUMP", "SAME_FLOOR",
    "SAME_PLACE", "TRAVEL_REFUSALS", "Blocked", "Goal", "Landmark", "Move", "Route", "Sliced",
    "Travel", "place_key", "plain_words",
]
# fmt: on
