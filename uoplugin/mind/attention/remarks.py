"""Which of the lines in the journal are meant for the character."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto

from uoplugin.allowance import Allowance
from uoplugin.game.bodies import PEOPLE
from uoplugin.game.geometry import distance
from uoplugin.game.keywords import is_only_an_order
from uoplugin.mind.attention.interrupts import Interrupt, Kind
from uoplugin.text import words
from uoplugin.world.talk import GREETINGS, MANTRAS, is_named, is_typed, phrases
from uoplugin.world.things import Line, LineKind, Mobile, Notoriety
from uoplugin.world.world import World

CLOSE = 4
EARSHOT = 8
CONVERSATION = 45.0
"""For this long after a line, the next one may be its answer."""
SPEAKER_RATE = 6, 20.0
REPEAT = 300.0
MOST_REMEMBERED = 64
LONGEST_READ = 200

_PRIVATE = frozenset({LineKind.WHISPER, LineKind.PARTY})
_ALOUD = frozenset({LineKind.SPEECH, LineKind.YELL})

_CALLS = GREETINGS + phrases(
    "excuse me, pardon, please, pls, plz, you, your, u, ur, thou, thee, thy"
)
_QUESTIONS = phrases("who, what, whats, where, when, why, how, which, can i, may i, is there")


class Meant(IntEnum):
    NO = auto()
    MAYBE = auto()
    LIKELY = auto()
    SURELY = auto()


@dataclass(slots=True)
class _Speaker:
    allowance: Allowance = field(default_factory=lambda: Allowance(*SPEAKER_RATE))
    said: str = ""
    said_at: float = -math.inf
    hailed_at: float = -math.inf
    answered_at: float = -math.inf


class Remarks:
    def __init__(self, world: World, *, may_speak: bool, triaged: bool) -> None:
        self._world = world
        self._may_speak = may_speak
        self._least = Meant.SURELY if not may_speak else Meant.MAYBE if triaged else Meant.LIKELY
        self._speakers: dict[int, _Speaker] = {}

    def hear(self, line: Line, now: float) -> Interrupt | None:
        if not is_typed(line) or line.serial is None:
            return None
        said = words(line.text[:LONGEST_READ])
        if said in MANTRAS:
            return None
        if line.serial == self._world.me.serial:
            self._note_answer(line, said, now)
            return None
        meant = self._judge(line, said, now)
        if meant < self._least or not self._admit(line.serial, said, meant, now):
            return None
        return Interrupt(
            Kind.SPOKEN_TO,
            line.text,
            serial=line.serial,
            speaker=line.name,
            doubtful=meant is Meant.MAYBE,
            can_wait=not self._may_speak,
        )

    def _judge(self, line: Line, said: str, now: float) -> Meant:
        if line.kind in _PRIVATE:
            return Meant.SURELY
        me, speaker = self._world.me, self._world.mobiles.get(line.serial or 0)
        if speaker and not _may_be_a_player(speaker):
            return Meant.NO
        if is_named(me.name, said):
            return Meant.SURELY
        if not speaker or line.kind not in _ALOUD or (away := distance(me, speaker)) > EARSHOT:
            return Meant.NO
        known = self._speakers.get(speaker.serial)
        is_partner = known is not None and now < known.answered_at + CONVERSATION
        is_opening = "?" in line.text or said.startswith(_QUESTIONS) or _has_a_call(said)
        if is_partner or (is_opening and away <= CLOSE):
            meant = Meant.LIKELY
        else:
            meant = Meant.MAYBE if is_opening or away <= CLOSE else Meant.NO
        if meant < self._least or is_only_an_order(line.text[:LONGEST_READ]):
            return Meant.NO
        for other in self._people_near(speaker):
            if is_named(other.name, said) and other is not speaker:
                return Meant.NO
            if distance(other, speaker) < away and other is not speaker and not is_partner:
                meant = Meant.MAYBE
                if meant < self._least:
                    break
        return meant

    def _admit(self, serial: int, said: str, meant: Meant, now: float) -> bool:
        """Not a line that is repeated, nor more lines than anyone types in earnest."""
        speaker = self._remember(serial)
        is_repeat = said == speaker.said and now < speaker.said_at + REPEAT
        if is_repeat or now < speaker.allowance.free_at:
            return False
        speaker.allowance.spend(now)
        speaker.said, speaker.said_at = said, now
        if meant is not Meant.MAYBE:
            speaker.hailed_at = now
        return True

    def _note_answer(self, line: Line, said: str, now: float) -> None:
        if line.kind is LineKind.EMOTE or is_only_an_order(line.text[:LONGEST_READ]):
            return
        for speaker in self._speakers.values():
            if now < speaker.hailed_at + CONVERSATION:
                speaker.answered_at = now
        for person in self._people_near(self._world.me):
            if is_named(person.name, said):
                self._remember(person.serial).answered_at = now

    def _remember(self, serial: int) -> _Speaker:
        speaker = self._speakers[serial] = self._speakers.pop(serial, _Speaker())
        if len(self._speakers) > MOST_REMEMBERED:
            del self._speakers[next(iter(self._speakers))]
        return speaker

    def _people_near(self, centre: Mobile) -> Iterator[Mobile]:
        mobiles = self._world.mobiles.values()
        return (m for m in mobiles if _may_be_a_player(m) and distance(m, centre) <= EARSHOT)


def is_only_a_greeting(text: str) -> bool:
    """With at most one more word, such as a name."""
    said = words(text[:LONGEST_READ])
    rests = (said.removeprefix(each) for each in GREETINGS if said.startswith(each))
    return "?" not in text and any(len(rest.split()) <= 1 for rest in rests)


def _may_be_a_player(mobile: Mobile) -> bool:
    return mobile.body in PEOPLE and mobile.notoriety is not Notoriety.INVULNERABLE


def _has_a_call(said: str) -> bool:
    return any(call in said for call in _CALLS)
