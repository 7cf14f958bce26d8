"""Stock lines, with which a character talks when no model does."""

import re
from collections import deque
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from uoplugin.life.character.mood import Mood
from uoplugin.life.character.persona import Persona
from uoplugin.life.character.persona_tables import Table, monsters, trades, voice
from uoplugin.life.talk.own_lines import OwnLines
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.text import with_article
from uoplugin.wording import one_line

FEELING_SHOWS = 0.3
"""How far regard and half of the mood must come to, either way, for a warm or a cold line."""

TONES = {"+ ": 1, "- ": -1}
SLOT = re.compile(r"\{([^\W\d]\w*)\}")

_REMEMBERED = 16


class Occasion(StrEnum):
    """Each takes `name`, of whoever is spoken to, and does without it."""

    GREET_STRANGER = auto()
    GREET_KNOWN = auto()
    FAREWELL = auto()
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
    NO_NEWS = auto()
    FAVOUR_OFFER = auto()
    FAVOUR_ACCEPTED = auto()
    FAVOUR_DECLINED = auto()
    FAVOUR_THANKS = auto()


SURE_SLOTS = {
    Occasion.FAVOUR_OFFER: ("recipient", "town", "reward"),
    Occasion.FAVOUR_ACCEPTED: ("recipient", "town", "reward"),
    Occasion.FAVOUR_THANKS: ("sender", "reward"),
}
"""Those that the shipped verbs always give."""
OPTIONAL_SLOTS = frozenset({"name", "home", "origin", "trade", "a_trade", "work"})
"""A line with one that is empty is passed over."""


class Opener(NamedTuple):
    topic: str
    text: str


class _Stock(NamedTuple):
    template: str
    tone: int
    slots: frozenset[str]


class Phrases:
    """One character's. A slot may hold a stranger's words, which are never read as a template."""

    def __init__(self, persona: Persona, mood: Mood, random: Random, own: OwnLines) -> None:
        self.own = own
        self._persona, self._mood, self._random = persona, mood, random
        self._said: deque[str] = deque(maxlen=_REMEMBERED)

    def line(self, occasion: Occasion, regard: float = 0.0, **slots: object) -> str:
        """`regard` is from -1 to 1."""
        return self._choose(self._voice["lines"][occasion], regard, slots)

    def opener(self, **slots: object) -> Opener:
        """A remark to a neighbour of the same kind."""
        topics = self._voice["chatter"]
        topic = self._least_worn(list(topics))
        return Opener(topic, self._choose(topics[topic]["openers"], 0.0, slots))

    def answer(self, topic: str, **slots: object) -> str:
        if lines := self._voice["chatter"].get(topic):
            return self._choose(lines["answers"], 0.0, slots)
        return self.line(Occasion.REMARK, 0.0, **slots)  # The owner gave it to the other alone.

    @cached_property
    def _voice(self) -> Table:
        persona = self._persona
        shipped = voice(persona.kind if persona.is_monster else persona.voice)
        return self.own.laid_over(shipped, persona)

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
        chosen = self._least_worn(felt or [each.template for each in usable])
        return one_line(texts[chosen], LONGEST_SPEECH)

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
            "a_trade": trade and with_article(trade),
            "work": pick(calling["work"].splitlines()) if calling else "",
        }


@lru_cache(maxsize=4096)
def _parsed(lines: str) -> tuple[_Stock, ...]:
    return tuple(
        _Stock(line[2:] if tone else line, tone, frozenset(SLOT.findall(line)))
        for line in lines.splitlines()
        for tone in [TONES.get(line[:2], 0)]
    )
