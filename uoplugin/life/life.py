"""One character's life."""

from collections.abc import Callable
from random import Random

from uoplugin.life.character.mood import Mood
from uoplugin.life.character.persona import Persona
from uoplugin.life.days.day import Day
from uoplugin.life.days.parties import Party
from uoplugin.life.favours.courier import Courier
from uoplugin.life.overseer.office import Overseer
from uoplugin.life.society import Society
from uoplugin.life.talk.ear import Ear
from uoplugin.life.talk.phrases import Phrases
from uoplugin.life.talk.small_talk import SmallTalk
from uoplugin.world.world import World


class Life:
    """It outlasts a logout."""

    def __init__(self, persona: Persona, society: Society, world: World) -> None:
        self.persona = persona
        self.society = society
        self.world = world
        """For the core's thread, which the whole cast shares. A hook must not touch it."""
        self.random = Random(society.random.random())
        self.mood = Mood(persona.name, society.moods)
        self.phrases = Phrases(persona, self.mood, self.random, society.own_lines)
        self.courier = Courier(self)
        self.ear = Ear(self)
        self.small_talk = SmallTalk(self)
        self.office: Overseer | None = None
        """Only a town's Overseer has one. The gate then holds it to its warrant."""
        self.serial = 0
        """0 while the character is not in the world."""
        self.watched = True
        """Whether a player is near."""
        self.wake: Callable[[], None] = lambda: None
        """Has the character think soon. Any thread may call it."""
        self.day = Day(self)

    @property
    def party(self) -> Party | None:
        return self.society.parties.of(self.persona.name)

    @property
    def busy(self) -> bool:
        """While it is, the character does not go dormant. Followers stay awake with a leader."""
        if self.world.me.dead:
            return False
        leader = self.party and self.party.leader
        if leader and leader is not self and (leader.watched or leader.busy):
            return True
        return self.day.is_abroad or self.day.bound_for is not None

    @property
    def next_due(self) -> float:
        """When a dormant character wants waking to set out on a journey, by `society.now`."""
        return self.day.next_journey()[0]

    def enter(self) -> None:
        self.leave()
        self.serial = self.world.me.serial
        self.society.lives[self.serial] = self
        self.day.enter()
        self.society.memories.read_regards(self.persona.name)

    def leave(self) -> None:
        self.courier.withdraw()
        if self.society.lives.get(self.serial) is self:
            del self.society.lives[self.serial]
        self.serial = 0
