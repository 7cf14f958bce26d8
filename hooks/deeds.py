"""Changes a character's regard for a player by what it sees them do, and its mood too."""

from uoplugin.api import Line, Mobile, Notoriety
from uoplugin.api.fighting import AGGRESSIVE
from uoplugin.api.life import Deed, Life, Occasion, Person
from uoplugin.api.wording import occasion_of

MINUTE, HOUR = 60, 3600

ATTACKED = Deed("attacked me", -50)
MURDERED = Deed("killed an innocent before my eyes", -30, every=MINUTE)
SLEW = Deed("slew a monster before my eyes", 3, every=10 * MINUTE, most=30)
BANDAGED = Deed("bandaged me", 10, every=10 * MINUTE, most=40)
# Words are cheap, so no number of them makes a friend.
WORDS = {
    Occasion.THANKED: Deed("thanked me", 2, every=HOUR, most=10),
    Occasion.INSULTED: Deed("insulted me", -10, every=MINUTE, most=40),
}


def on_attacked(mobile: Mobile, life: Life) -> None:
    life.mood.nudge(-0.4)
    _credit(life, mobile, ATTACKED)


def on_bandaged(mobile: Mobile, life: Life) -> None:
    life.mood.nudge(0.2)
    _credit(life, mobile, BANDAGED)


def on_addressed(line: Line, mobile: Mobile, life: Life) -> None:
    if deed := WORDS.get(occasion_of(line.text)):
        _credit(life, mobile, deed)


def on_kill(mobile: Mobile, killer: Mobile | None, life: Life) -> None:
    if not killer or life.persona.is_monster:
        return
    if mobile.notoriety is Notoriety.INNOCENT:
        life.mood.nudge(-0.3)
        _credit(life, killer, MURDERED)
    elif mobile.body in AGGRESSIVE:
        _credit(life, killer, SLEW)


def _credit(life: Life, doer: Mobile, deed: Deed) -> None:
    if life.society.census.is_player(doer):
        person = Person(doer.serial, doer.name if doer.named else "")
        life.society.memories.credit(life.persona.name, person, deed)
