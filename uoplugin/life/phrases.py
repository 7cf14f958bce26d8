"""Stock lines, with which a character talks when no model does."""

import re
from collections import deque
from enum import StrEnum, auto
from functools import cache
from random import Random
from typing import NamedTuple

from uoplugin.life.mood import Mood
from uoplugin.life.persona import Persona
from uoplugin.life.persona_tables import Table, monsters, trades, voice
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.wording import one_line

FEELING_SHOWS = 0.3
"""How far regard and half of the mood must come to, either way, for a warm or a cold line."""

_REMEMBERED = 16
_TONES = {"+ ": 1, "- ": -1}
_SLOT = re.compile(r"\{(\w+)\}")


class Occasion(StrEnum):
    """Each takes `name`, of whoever is spoken to, and does without it."""

    GREET_STRANGER = auto()
    GREET_KNOWN = auto()
    FAREWELL = auto()
    THANKS = auto()
    THANKED = auto()
    INSULTED = auto()
    WHO = auto()
    TRADE = auto()
    HOW = auto()
    REMARK = auto()
    """The answer to something that asks nothing."""
    NOT_UNDERSTOOD = auto()
    BOT = auto()
    """The truth, for whoever asks if this is a bot."""
    HAIL = auto()
    NEWS = auto()
    """Needs `news`, a whole sentence."""
    NO_NEWS = auto()
    FAVOUR_OFFER = auto()
    """Needs `recipient`, `town` and `reward`."""
    FAVOUR_ACCEPTED = auto()
    """Needs `recipient` and `town`."""
    FAVOUR_DECLINED = auto()
    FAVOUR_THANKS = auto()
    """Takes `sender` and `reward`."""


class Opener(NamedTuple):
    topic: str
    text: str


class _Stock(NamedTuple):
    template: str
    tone: int
    slots: frozenset[str]


class Phrases:
    """One character's. A slot may hold a stranger's words, which are never read as a template."""

    def __init__(self, persona: Persona, mood: Mood, random: Random) -> None:
        self._persona, self._mood, self._random = persona, mood, random
        self._said: deque[str] = deque(maxlen=_REMEMBERED)

    def line(self, occasion: Occasion, regard: float = 0.0, **slots: object) -> str:
        """`regard` is from -1 to 1."""
        text = self._choose(self._voice["lines"][occasion], regard, slots)
        if len(text) > LONGEST_SPEECH and occasion is Occasion.NEWS:
            text = str(slots["news"])  # It matters more than the way that it is brought up.
        return one_line(text, LONGEST_SPEECH)

    def opener(self, **slots: object) -> Opener:
        """A remark to a neighbour of the same kind."""
        topics = self._voice["chatter"]
        topic = self._least_worn(list(topics))
        return Opener(topic, self._chat(topics[topic]["openers"], slots))

    def answer(self, topic: str, **slots: object) -> str:
        return self._chat(self._voice["chatter"][topic]["answers"], slots)

    @property
    def _voice(self) -> Table:
        persona = self._persona
        return voice(persona.kind if persona.is_monster else persona.voice)

    def _chat(self, lines: str, slots: dict[str, object]) -> str:
        return one_line(self._choose(lines, 0.0, slots), LONGEST_SPEECH)

    def _choose(self, lines: str, regard: float, slots: dict[str, object]) -> str:
        given = {key: one_line(str(value or ""), LONGEST_SPEECH) for key, value in slots.items()}
        filling = {key: text for key, text in (self._own_slots() | given).items() if text}
        feeling = regard + self._mood.level / 2
        tone = (feeling >= FEELING_SHOWS) - (feeling <= -FEELING_SHOWS)
        usable = [s for s in _parsed(lines) if s.tone in (0, tone) and s.slots <= filling.keys()]
        if not usable:
            raise TypeError(f"this occasion needs the slots {sorted(_parsed(lines)[0].slots)}")
        texts = {each.template: each.template.format_map(filling) for each in usable}
        usable = [each for each in usable if len(texts[each.template]) <= LONGEST_SPEECH] or usable
        felt = [each.template for each in usable if each.tone and each.template not in self._said]
        return texts[self._least_worn(felt or [each.template for each in usable])]

    def _least_worn(self, options: list[str]) -> str:
        """Any that it has not used lately, else one of those that it used longest ago."""
        worn = [each for each in self._said if each in options]
        fresh = [each for each in options if each not in worn]
        chosen = self._random.choice(fresh or worn[: (len(worn) + 1) // 2])
        if not fresh:
            self._said.remove(chosen)
        self._said.append(chosen)
        return chosen

    def _own_slots(self) -> dict[str, str]:
        persona, pick = self._persona, self._random.choice
        trade = persona.trade
        calling = monsters()[persona.kind] if persona.is_monster else trades().get(trade)
        return {
            **{slot: pick(words) for slot, words in self._voice.get("words", {}).items()},
            "me": persona.name,
            "home": persona.town,
            "origin": persona.origin,
            "trade": trade,
            "a_trade": trade and f"{'an' if trade[0].lower() in 'aeiou' else 'a'} {trade}",
            "work": pick(calling["work"].splitlines()) if calling else "",
        }


@cache
def _parsed(lines: str) -> tuple[_Stock, ...]:
    return tuple(
        _Stock(line[2:] if tone else line, tone, frozenset(_SLOT.findall(line)))
        for line in lines.splitlines()
        for tone in [_TONES.get(line[:2], 0)]
    )
