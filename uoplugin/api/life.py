"""For verbs and hooks that give a character a life."""

from uoplugin.life.character.persona import Persona
from uoplugin.life.days.haunts import Haunt
from uoplugin.life.days.parties import Party
from uoplugin.life.days.plans import Leg, Pursuit
from uoplugin.life.days.towns import Moongate, Town, britannia, town_named
from uoplugin.life.life import Life
from uoplugin.life.memory.recollection import Acquaintance, Recollection
from uoplugin.life.memory.regard import MOST_REGARD, Deed
from uoplugin.life.muse import Prompt, Purpose
from uoplugin.life.people import Person
from uoplugin.life.rumours.rumour import Rumour, RumourKind
from uoplugin.life.society import Society
from uoplugin.life.talk import prompts
from uoplugin.life.talk.floor import Breach
from uoplugin.life.talk.phrases import Occasion
from uoplugin.life.talk.prompts import Option
from uoplugin.life.talk.replies import Reply, read_reply
from uoplugin.life.talk.small_talk import Cue

# fmt: off
__all__ = [
    "MOST_REGARD", "Acquaintance", "Breach", "Cue", "Deed", "Haunt", "Leg", "Life", "Moongate",
    "Occasion", "Option", "Party", "Person", "Persona", "Prompt", "Purpose", "Pursuit",
    "Recollection", "Reply", "Rumour", "RumourKind", "Society", "Town", "britannia", "prompts",
    "read_reply", "town_named",
]
# fmt: on
