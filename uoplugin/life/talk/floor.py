"""Who of a cast answers a stranger's line, and how much of the cast one stranger may have."""

import math
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from uoplugin.allowance import Allowance
from uoplugin.bounded import remember
from uoplugin.game.geometry import distance
from uoplugin.life.recent import Recent
from uoplugin.life.rumours.gossip import asks_for_news
from uoplugin.life.talk import gist
from uoplugin.life.talk.phrases import Occasion
from uoplugin.text import words
from uoplugin.world.talk import MANTRAS, is_named
from uoplugin.world.things import Line, LineKind, Mobile
from uoplugin.world.world import World

if TYPE_CHECKING:
    from uoplugin.life.life import Life
    from uoplugin.life.society import Society

EARSHOT = 9
"""Half of what is in view, so whoever is this near a speaker sees all others who are."""
ARMS_LENGTH = 4
SAME_LINE = 5.0
"""The hearers of one line all get it within so many seconds."""
LULL = 90.0
"""After so many seconds without an answer, a talk is over."""
LINES_AT_ONCE, SECONDS_A_LINE = 6, 2.0
MOST_TURNS = 20
REST = 120.0
HAILED_EVERY = 900.0
TOPIC_RESTS = 480.0
MOST_STRANGERS = 2000
MOST_BREACHES = 20


class Breach(NamedTuple):
    """A model's line that spoke of machines, games or prompts, though nobody had asked."""

    serial: int
    name: str
    """The persona's."""
    text: str
    time: float
    """By `society.now()`."""


@dataclass(slots=True)
class _Ruling:
    digest: int
    """In place of the words, which would outlast the erasing of their speaker."""
    time: float
    answerer: int | None
    hearers: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Talk:
    """One stranger's dealings with the whole cast."""

    partner: int = 0
    turns: int = 0
    answered: float = -math.inf
    hailed: float = -math.inf
    rests_until: float = -math.inf
    allowance: Allowance = field(default_factory=lambda: Allowance(LINES_AT_ONCE, SECONDS_A_LINE))
    question: Future[str | None] | None = None
    """The latest put to the model for them. They may have one at a time in its queue."""
    rulings: deque[_Ruling] = field(default_factory=lambda: deque(maxlen=4 * LINES_AT_ONCE))

    @property
    def is_last_turn(self) -> bool:
        return self.turns + 1 >= MOST_TURNS


class Floor:
    """Only the core's thread may use it."""

    def __init__(self, society: "Society") -> None:
        self.breaches: deque[Breach] = deque(maxlen=MOST_BREACHES)
        self.aired = Recent(TOPIC_RESTS, society.now)
        """What has been chatted about, and where."""
        self._society = society
        self._talks: dict[int, Talk] = {}

    def talk_with(self, serial: int) -> Talk:
        talk = self._talks.get(serial) or Talk()
        remember(self._talks, serial, talk, MOST_STRANGERS)
        if self._society.now() > talk.answered + LULL:
            talk.partner = talk.turns = 0
        return talk

    def is_for(self, hearer: "Life", line: Line, speaker: Mobile) -> bool:
        """The first to hear a line rules on it for all."""
        if distance(hearer.world.me, speaker) > EARSHOT:
            return False
        talk, now, digest = self.talk_with(speaker.serial), self._society.now(), hash(line.text)
        for ruling in talk.rulings:
            is_same = ruling.digest == digest and now < ruling.time + SAME_LINE
            if is_same and hearer.serial not in ruling.hearers:
                break
        else:
            ruling = _Ruling(digest, now, self._rule(line, speaker, talk, hearer.world))
            talk.rulings.append(ruling)
        ruling.hearers.add(hearer.serial)
        return ruling.answerer == hearer.serial

    def engage(self, life: "Life", serial: int) -> None:
        """This stranger's next lines are for it, unless they name another."""
        talk = self.talk_with(serial)
        talk.partner, talk.answered = life.serial, self._society.now()

    def note_turn(self, life: "Life", serial: int, *, parting: bool) -> None:
        self.engage(life, serial)
        talk = self.talk_with(serial)
        if talk.is_last_turn:  # or two who always answer would never stop
            talk.partner, talk.turns, talk.rests_until = 0, 0, talk.answered + REST
        else:
            talk.partner, talk.turns = 0 if parting else life.serial, talk.turns + 1

    def may_hail(self, serial: int) -> bool:
        talk, now = self.talk_with(serial), self._society.now()
        return now >= max(talk.hailed + HAILED_EVERY, talk.answered + LULL, talk.rests_until)

    def _rule(self, line: Line, speaker: Mobile, talk: Talk, world: World) -> int | None:
        now = self._society.now()
        if now < max(talk.rests_until, talk.allowance.free_at) or words(line.text) in MANTRAS:
            return None
        reach = 1 if line.kind is LineKind.WHISPER else EARSHOT
        in_view = (world.me, *world.mobiles.values())
        ranked = sorted((distance(each, speaker), each.serial, each) for each in in_view)
        near = [m for tiles, _, m in ranked if tiles <= reach and m is not speaker and not m.dead]
        for mobile in self._candidates(line.text, speaker, talk, near):
            if world.footing.in_sight(speaker, mobile):  # a wall stops speech
                talk.allowance.spend(now)
                return mobile.serial
        return None

    def _candidates(
        self, text: str, speaker: Mobile, talk: Talk, near: list[Mobile]
    ) -> list[Mobile]:
        """The best first. Those of another process are among them, and answer for themselves."""
        lives, census = self._society.lives, self._society.census
        cast, others = list[Mobile](), list[Mobile]()
        for each in near:
            life = lives.get(each.serial)
            is_cast = life.ear.is_listening if life else census.is_cast(each.serial)
            (cast if is_cast and not each.hidden else others).append(each)
        said = words(text)
        if named := [each for each in cast if is_named(self._name_of(each), said)]:
            return sorted(named, key=lambda each: words(self._name_of(each)) not in said)
        if (overseer := self._society.overseer) and said.startswith(words(overseer.table.name)):
            return []  # It is called for, and unseen.
        names = [each.name for each in others if is_named(each.name, said)]
        wants_news = asks_for_news(text)
        if gist.is_order(text, names) and not wants_news:
            return []
        if partner := [each for each in cast if each.serial == talk.partner]:
            return [] if any(said.startswith(words(name)) for name in names) else partner
        if names or gist.occasion_of(text) is Occasion.FAREWELL:
            return []
        reach = ARMS_LENGTH
        if not (wants_news or gist.is_greeting(text)):  # it may be for a player who is nearer
            players = (distance(each, speaker) for each in others if census.is_player(each))
            reach = min(reach, next(players, reach))
        within = takewhile(lambda each: distance(each, speaker) <= reach, cast)
        return sorted(within, key=lambda one: one.serial in lives and lives[one.serial].ear.is_busy)

    def _name_of(self, member: Mobile) -> str:
        life = self._society.lives.get(member.serial)
        return life.world.me.name or life.persona.name if life else member.name
