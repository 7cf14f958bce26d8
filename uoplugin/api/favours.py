"""For verbs that ask favours and pay for them."""

from uoplugin.life.favours import favour_words
from uoplugin.life.favours.favour import Favour, Offer
from uoplugin.life.favours.terms import FavourTerms

__all__ = ["Favour", "FavourTerms", "Offer", "favour_words"]
