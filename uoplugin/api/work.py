"""For verbs that gather and craft."""

from uoplugin.game import crafts
from uoplugin.game.crafts import Craft, Row
from uoplugin.game.resources import FISH, ORE, WOOD, Resource, Work

__all__ = ["FISH", "ORE", "WOOD", "Craft", "Resource", "Row", "Work", "crafts"]
