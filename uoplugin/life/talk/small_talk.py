"""When one character chats with a neighbour, or hails a passer-by."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from uoplugin.game.geometry import distance
from uoplugin.game.gestures import Gesture
from uoplugin.life.days.plans import Pursuit
from uoplugin.life.talk.phrases import Opener
from uoplugin.world.things import Mobile

if TYPE_CHECKING:
    from uoplugin.life.life import Life

CHATS_EVERY = (45.0, 150.0)
NEIGHBOURLY = 5
SPEECH_CARRIES = 15
QUIET_BETWEEN_CHATS = 20.0
"""Seconds for which one chat keeps all who hear it from starting another."""
CUE_LASTS = 10.0
HAILS_WITHIN = 5
HAILS_EVERY = 30.0
LOOKS_EVERY = 1.0
OPENERS_TRIED = 5

_ASLEEP = (Pursuit.HOME, Pursuit.LODGING)


@dataclass(frozen=True, slots=True)
class Cue:
    """The answer to a neighbour's remark. Nothing answers it in turn, so a chat has two lines."""

    stock: str = ""
    model: str = ""
    gesture: Gesture | None = None


class SmallTalk:
    """Its times are the core's, which the whole cast shares."""

    def __init__(self, life: "Life") -> None:
        self._life = life
        self._next_chat: float | None = None
        self._quiet_until = self._next_look = self._cued = self._noticed = -math.inf
        self._cue: Cue | None = None
        self._passer_by: Mobile | None = None

    def next_chat(self, now: float) -> float:
        if self._next_chat is None:
            self._next_chat = now + self._life.random.uniform(1, CHATS_EVERY[0])
        return now if self._cue and now < self._cued + CUE_LASTS else self._next_chat

    def begin_chat(self, now: float) -> "Life | None":
        """The nearest of its own kind who is free, unless others in earshot are talking."""
        life = self._life
        self._next_chat = now + life.random.uniform(*CHATS_EVERY)
        if not self._is_free(now):
            return None
        lives = life.society.lives
        around = [lives[m.serial] for m in self._within(SPEECH_CARRIES) if m.serial in lives]
        if any(each.ear.is_busy for each in around):
            return None
        free = (each for each in around if each.small_talk._is_free(now))
        neighbour = next(filter(self._is_company, free), None)
        for each in (life, *around) if neighbour else ():
            each.small_talk.keep_quiet(now)
        return neighbour

    def opener(self, name: str) -> Opener:
        """If it can, on a topic that its town has not just heard."""
        for _ in range(OPENERS_TRIED):
            if self.airs((opener := self._life.phrases.opener(name=name)).topic):
                break
        return opener

    def airs(self, topic: str) -> bool:
        """Whether it is fresh in this town. From now on it is not."""
        life, me = self._life, self._life.world.me
        town = life.society.town_at(me.facet, me)
        return life.society.floor.aired.add((town and town.name, hash(topic)))

    def keep_quiet(self, now: float) -> None:
        self._quiet_until = now + QUIET_BETWEEN_CHATS

    @property
    def has_audience(self) -> bool:
        return any(map(self._life.society.census.is_player, self._within(SPEECH_CARRIES)))

    def give_cue(self, cue: Cue, now: float) -> None:
        self._cue, self._cued = cue, now
        self._life.wake()

    def take_cue(self, now: float) -> Cue | None:
        cue, self._cue = self._cue, None
        return cue if now < self._cued + CUE_LASTS else None

    def passer_by(self, now: float) -> Mobile | None:
        """A player whom this character alone is to hail."""
        life = self._life
        if now >= self._next_look and life.watched:
            self._next_look = now + LOOKS_EVERY
            if player := self._claim_a_player():
                self._passer_by, self._noticed, self._next_look = player, now, now + HAILS_EVERY
        return self._passer_by if now < self._noticed + CUE_LASTS else None

    def hailed(self) -> None:
        self._passer_by = None

    def _is_free(self, now: float) -> bool:
        return now >= self._quiet_until and self._life.day.pursuit not in _ASLEEP

    def _claim_a_player(self) -> Mobile | None:
        world, society = self._life.world, self._life.society
        for serial, mobile in world.mobiles.items():
            if (
                serial not in society.lives
                and distance(world.me, mobile) <= HAILS_WITHIN
                and mobile.named
                and not mobile.dead
                and society.census.is_player(mobile)
                and society.floor.may_hail(serial)
                and world.footing.in_sight(world.me, mobile)
            ):
                society.floor.talk_with(serial).hailed = society.now()
                return mobile
        return None

    def _within(self, tiles: int) -> list[Mobile]:
        """The living, nearest first."""
        world = self._life.world
        near = (m for m in world.mobiles.values() if distance(world.me, m) <= tiles and not m.dead)
        return sorted(near, key=lambda each: distance(world.me, each))

    def _is_company(self, other: "Life") -> bool:
        world, them = self._life.world, other.world.me
        is_kin = other.persona.kind == self._life.persona.kind
        chats = other.small_talk._next_chat is not None  # its stack has asked when
        is_near = distance(world.me, them) <= NEIGHBOURLY
        return is_kin and chats and is_near and world.footing.in_sight(world.me, them)
