"""Characters with lives, and their visitors, on one practice shard and simulated time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from uoplugin.extensions.listeners import Listeners
from uoplugin.extensions.registry import Extensions
from uoplugin.game.geometry import Place
from uoplugin.life.archive import Archive
from uoplugin.life.character.persona import Persona
from uoplugin.life.days.towns import Town
from uoplugin.life.life import Life
from uoplugin.life.muse import Muse, Prompt, Purpose, Voice
from uoplugin.life.society import Society
from uoplugin.practice.arena import Arena
from uoplugin.practice.link import Lag
from uoplugin.practice.shard import walking
from uoplugin.practice.shard.species import Build
from uoplugin.reflexes.events import Event
from uoplugin.terrain.atlas import Atlas

EPOCH = 1_800_000_000.0
"""What the society's clock says when simulated time begins."""


@cache
def _shipped_extensions() -> Extensions:
    """Loading them would be half of what it costs to found a village."""
    extensions = Extensions((), lambda: None)
    extensions.started.set()
    return extensions


class Village:
    """The shard starts with one `visitor`, a player."""

    def __init__(
        self,
        seed: int = 0,
        lag: Lag = 0.0,
        *,
        towns: Sequence[Town] = (),
        atlas: Atlas | None = None,
        memory: Path | None = None,
        model: Callable[[Prompt, Purpose], str] | None = None,
        thinking_time: float = 1.0,
    ) -> None:
        self.visitor = Arena(seed, lag, atlas=atlas)
        self.run, self.run_until = self.visitor.run, self.visitor.run_until
        self.happens = self.visitor.happens
        self.cast: list[Arena] = []
        self._seed, self._lag, self._towns, self._memory = seed, lag, towns, memory
        self._voice = Voice(model, calls_an_hour=10_000) if model else None
        self._thinking_time = thinking_time
        self.extensions = _shipped_extensions()
        self._listeners = Listeners(self.extensions, _ignore, _ignore, threaded=False)
        self.society = self._found_society()

    def add_visitor(self, name: str, at: Place) -> Arena:
        arena = Arena(self._seed, self._lag, build=replace(Build(), name=name), beside=self.visitor)
        walking.teleport(arena.realm, arena.me, at)
        arena.catch_up()
        return arena

    def add(self, persona: Persona, at: Place, stack: str = "") -> Arena:
        """`arena.core.life` is its life. `stack` is YAML."""
        arena = self.add_visitor(persona.name, at)
        self._give_life(arena, persona)
        arena.on_event = lambda event: self._announce(event, arena)
        self.cast.append(arena)
        if stack:
            arena.play(stack)
        return arena

    def restart(self) -> None:
        """As if our process were killed and started again. It needs a `memory` file."""
        before = [(each, each.core.life, each.core.playing) for each in self.cast]
        self.society.archive.close()
        for arena in self.cast:
            arena.core.leave()
            arena.core.life = None
        self.society = self._found_society()
        for arena in self.cast:
            arena.log_in_again()
        for arena, life, was_playing in before:
            if life:
                self._give_life(arena, life.persona)
            if was_playing:
                arena.core.go()

    def _found_society(self) -> Society:
        timeline = self.visitor.timeline

        def now() -> float:
            return EPOCH + timeline.now

        muse = Muse(now, lambda job: timeline.after(self._thinking_time, job))
        muse.use(self._voice)
        return self._society_of(Archive(self._memory, now, threaded=False), muse)

    def _society_of(self, archive: Archive, muse: Muse) -> Society:
        return Society(archive, muse, self._towns, self._seed)

    def _give_life(self, arena: Arena, persona: Persona) -> None:
        arena.core.life = life = Life(persona, self.society, arena.core.world)
        life.wake = arena.wake

    def _announce(self, event: Event, arena: Arena) -> None:
        self._listeners.announce(event, arena.core.world, arena.core.life)


def _ignore(text: str) -> None:
    pass
