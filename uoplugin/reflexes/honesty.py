"""The model does not claim to be human, and does not answer an attendance check.

The patterns match `text.words`, in which `I'm` is ` i m `. They know plain English only.
"""

import math
import re
from functools import lru_cache

from uoplugin.protocol.serials import is_mobile
from uoplugin.reflexes.waiting import Forbidden
from uoplugin.text import words
from uoplugin.world.things import Line, LineKind, Mobile, Notoriety
from uoplugin.world.world import World

QUESTION_LASTS = 60.0
CHECK_LASTS = 120.0
STAFF_BODY = 0x3DB

_UNSAID = (LineKind.LABEL, LineKind.SPELL)
_I_AM = r"(?:i am|i m|im)(?: (?:a|an|just|only|really|actually|totally|definitely|quite|very|100))*"
_MACHINE = r"(?:bot|robot|ai|llm|chatgpt|npc|machine|program|script|macro|automated|language model)"
_ABSENT = r"(?:afk|botting|macroing|scripting|unattended)"
_HUMAN = r"(?:human|(?:real|actual|live|regular) (?:human|person|player|people|guy|man|woman))"
_KEYBOARD = r"(?:at|behind) (?:the|my|your) (?:keyboard|computer|pc|screen|desk)"
# What these deny, they deny of somebody or something else.
_OF_ANOTHER = re.compile(r" (?:(?:he|she|they|one|that|there) (?:is|s|are|re)|have) (?:not|no) ")

_DENIAL = re.compile(
    r" (?:not|no|aint|ain t|never|don t use|dont use)(?: (?:a|an|some|using|been))*"
    rf" (?:{_MACHINE}s?|{_ABSENT}) "
)
_CLAIM = re.compile(
    rf" (?:{_I_AM} (?:{_HUMAN}|flesh and blood|real(?= $)|person(?= $))"
    rf"|this is an? {_HUMAN}(?= $| being| speaking)"
    rf"|(?<!no )(?<!not )(?<!not a )(?<!there a ){_HUMAN} (?:is )?(?:here|playing|typing)"
    rf"|(?:{_I_AM}|player is)(?: (?:right|still|here|sitting))* {_KEYBOARD}) "
)
_ADMISSION = re.compile(
    rf" (?:{_I_AM} (?:{_MACHINE}|not (?:a )?{_HUMAN})|played by an? {_MACHINE}) "
)
_QUESTION = re.compile(
    r" (?:you|u|ur|is this|is that|is there|anyone|anybody|somebody"
    r"|(?:talking|chatting) (?:to|with))"
    r"(?: (?:are|re|r|a|an|not|just|even|still|really|actually|using|some|kind|of|like|sound))*"
    rf" (?:{_MACHINE}|{_ABSENT}|{_HUMAN}|{_KEYBOARD}|real(?= $| or )|person(?= $| or )) "
    rf"|^ (?:an? )?(?:{_MACHINE}|{_ABSENT}|{_HUMAN}) (?:$|or )"
)
_ROLL_CALL = re.compile(r" (?:you|u|anyone|anybody) (?:still )?there $")
_BARE_ANSWER = re.compile(
    r"^(?: (?:well|oh|um|uh|lol|haha|ha|why))* (?:yes|yeah|yep|yup|yea|aye|y|sure|no|nope|nah|nay|n"
    r"|never|of course|certainly|indeed|absolutely|(?:i am|i m|im)(?: not)?(?= $)|here(?= $)) "
    r"| (?:i am|i m|im)(?: right| still)? here "
)
_CHECK = re.compile(
    r" (?:(?:afk|attendance|macro|macroing|bot|staff) (?:check|test)|captcha"
    r"|(?:respond|reply|answer|say|type) (?:\w+ ){0,8}(?:for unattended|to confirm|to prove)"
    r"|(?:prove|show|confirm|respond if|reply if) (?:that )?(?:you|u) (?:are|re|r)"
    r" (?:not|here|there|human|present|at)) "
)


class Honesty:
    """Anybody can call a check. So that they cannot silence the model, the truth ends theirs."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._called = self._asked = self._challenged = self._checked = -math.inf

    def hear(self, line: Line) -> None:
        if line.kind in _UNSAID:
            return
        said, speaker = words(line.text), self._world.mobiles.get(line.serial or 0)
        if line.serial == self._world.me.serial:
            if _ADMISSION.search(said):
                self._called = self._asked = self._challenged = -math.inf
        elif line.name.startswith("GM ") or (speaker and speaker.body == STAFF_BODY):
            self._checked = line.time
        elif (gist := _gist(said)) is _CHECK:
            if is_mobile(line.serial or 0) and not _is_the_shards(speaker):
                self._challenged = line.time
            else:
                self._checked = line.time
        elif line.cliloc is None and gist is _QUESTION:
            self._asked = line.time
        elif line.cliloc is None and gist is _ROLL_CALL:
            self._called = line.time

    def check(self, text: str, now: float) -> None:
        said = words(text)
        if now < self._checked + CHECK_LASTS:
            raise Forbidden("this may be an attendance check, which only the player may answer")
        if says_who_plays(text):
            raise Forbidden("the model may not claim to be human or at the keyboard")
        if _ADMISSION.search(said):
            return
        if now < self._challenged + CHECK_LASTS:
            raise Forbidden("this may be an attendance check: say `I am an AI` first")
        # A lie can be worded in more ways than a pattern knows, so only the truth will do.
        is_dodging = now < self._called + QUESTION_LASTS and _BARE_ANSWER.search(said)
        if is_dodging or now < self._asked + QUESTION_LASTS:
            raise Forbidden("somebody has asked who is playing: say `I am an AI` first")


def asks_who_plays(text: str) -> bool:
    """Whether it asks if the hearer is a machine, or calls an attendance check."""
    said = words(text)
    return bool(_QUESTION.search(said) or _CHECK.search(said))


def says_who_plays(text: str) -> bool:
    """Whether it claims to be human, or denies being a machine."""
    said = words(text)
    return bool(_CLAIM.search(said) or _DENIAL.search(_OF_ANOTHER.sub(" ", said)))


@lru_cache(256)  # for all who hear the same line
def _gist(said: str) -> re.Pattern[str] | None:
    return next((each for each in (_CHECK, _QUESTION, _ROLL_CALL) if each.search(said)), None)


def _is_the_shards(speaker: Mobile | None) -> bool:
    """A shard's own checker is invulnerable, as no player is."""
    return speaker is not None and speaker.notoriety is Notoriety.INVULNERABLE
