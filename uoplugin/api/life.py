"""For verbs and hooks that give a character a life."""

from uoplugin.life import favour_words as favour_words
from uoplugin.life.favour import Favour as Favour
from uoplugin.life.favour import Offer as Offer
from uoplugin.life.favour_terms import FavourTerms as FavourTerms
from uoplugin.life.gossip import asks_for_news as asks_for_news
from uoplugin.life.gossip import sayable as sayable
from uoplugin.life.gossip import worth_repeating as worth_repeating
from uoplugin.life.haunts import Haunt as Haunt
from uoplugin.life.life import Life as Life
from uoplugin.life.muse import Prompt as Prompt
from uoplugin.life.muse import Purpose as Purpose
from uoplugin.life.parties import Party as Party
from uoplugin.life.people import Person as Person
from uoplugin.life.persona import Persona as Persona
from uoplugin.life.plans import Leg as Leg
from uoplugin.life.plans import Pursuit as Pursuit
from uoplugin.life.recollection import Acquaintance as Acquaintance
from uoplugin.life.recollection import Recollection as Recollection
from uoplugin.life.regard import Deed as Deed
from uoplugin.life.rumour import Rumour as Rumour
from uoplugin.life.rumour import RumourKind as RumourKind
from uoplugin.life.society import Society as Society
from uoplugin.life.towns import Town as Town
from uoplugin.life.towns import britannia as britannia
from uoplugin.life.towns import town_named as town_named
