"""One character's life."""

from collections.abc import Callable
from random import Random

from uoplugin.life.persona import Persona
from uoplugin.life.society import Society
from uoplugin.world.world import World


class Life:
    """It outlasts a logout."""

    def __init__(self, persona: Persona, society: Society, world: World) -> None:
        self.persona = persona
        self.society = society
        self.world = world
        """For the core's thread, which the whole cast shares. A hook must not touch it."""
        self.random = Random(society.random.random())
        self.serial = 0
        """0 while the character is not in the world."""
        self.watched = True
        """Whether a player is near."""
        self.busy = False
        """While it is, the character does not go dormant."""
        self.wake: Callable[[], None] = lambda: None
        """Has the character think soon. Any thread may call it."""

    def enter(self) -> None:
        self.leave()
        self.serial = self.world.me.serial
        self.society.lives[self.serial] = self
        self.society.memories.read_regards(self.persona.name)

    def leave(self) -> None:
        if self.society.lives.get(self.serial) is self:
            del self.society.lives[self.serial]
        self.serial = 0
