"""What the verbs of travel need."""

from uoplugin.game.landmarks import FACETS, PLACE_BY_TITLE, place_key, plain_words
from uoplugin.world.places import LONGEST_NAME, Landmark

__all__ = ["FACETS", "LONGEST_NAME", "PLACE_BY_TITLE", "Landmark", "place_key", "plain_words"]
