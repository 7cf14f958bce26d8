"""What each observer is shown, and what is news to it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from uoplugin.home.settings import Sense
from uoplugin.mind.view.report import Section
from uoplugin.mind.view.situation import Situation
from uoplugin.world.talk import is_typed

TALK_LIFETIME = 120.0
NEIGHBOURHOOD = 12
HITS_STEP = 25
"""In percent."""


@dataclass(frozen=True, slots=True)
class Slice:
    job: str
    sections: tuple[Section, ...]
    gist: Callable[[Situation], Hashable]
    """Equal while there is nothing new to see, and None while there is nothing at all."""


def _talk(situation: Situation) -> Hashable:
    snapshot = situation.snapshot
    for line in reversed(snapshot.journal):
        if is_typed(line) and line.serial != snapshot.me.serial:
            return (line.serial, line.text) if situation.now < line.time + TALK_LIFETIME else None
    return None


def _ground(situation: Situation) -> Hashable:
    me = situation.snapshot.me
    return me.facet, me.x // NEIGHBOURHOOD, me.y // NEIGHBOURHOOD


def _danger(situation: Situation) -> Hashable:
    me, hostiles = situation.snapshot.me, situation.snapshot.hostiles
    wounds = (100 - me.hits_percent) // HITS_STEP
    return (hostiles, wounds, me.poisoned) if hostiles or wounds or me.poisoned else None


SLICES = {
    Sense.SOCIAL: Slice(
        "Say who wants what of the character, and whether they seem friendly.",
        (Section.VITALS, Section.MOBILES, Section.SPEECH),
        _talk,
    ),
    Sense.SPATIAL: Slice(
        "Say which ways are open or blocked, and what nearby is worth going to.",
        (Section.PLACES, Section.MAP, Section.ITEMS),
        _ground,
    ),
    Sense.COMBAT: Slice(
        "Say what the greatest danger is, and whether to fight, heal or flee.",
        (Section.VITALS, Section.SKILLS, Section.BELONGINGS, Section.MOBILES),
        _danger,
    ),
}
