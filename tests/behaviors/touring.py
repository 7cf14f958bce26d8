"""A generated town on the practice shard, and errands in it."""

from functools import cache
from random import Random

from tests.practice import walkers
from tests.reflexes.playing import once
from tests.terrain.made_up_towns import generate_town
from uoplugin.game.geometry import Spot
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import doors, walking
from uoplugin.reflexes.trace import Entry


def do(arena, step, limit=600):
    """Plays one step to its end, and gives `done` or the cause of its failure."""
    arena.events.clear()
    arena.core.stop()
    arena.play(once(step))
    arena.run_until(lambda: arena.events and ending(arena), limit)
    arena.core.stop()
    return ending(arena).cause or "done"


def ending(arena):
    entries = (event for event in arena.events if isinstance(event, Entry))
    return next((entry for entry in entries if entry.outcome.name != "AGAIN"), None)


def goto(place, options=""):
    return f"goto: {{place: {list(place)}{options}}}"


def spot_of(being):
    return Spot(*being.place, being.z)


@cache
def _reachable(seed):
    """Trying every step of a town costs as much as a few errands in it."""
    return tuple(sorted(generate_town(seed).reachable()))


class Tour:
    def __init__(self, seed, lag=0.05, *, crowd=30, shoving=False, has_map=True):
        self.town, self.random = generate_town(seed), Random(seed)
        self.spots = _reachable(seed)
        arena = self.arena = Arena(seed, lag, atlas=self.town.sketch.atlas())
        arena.realm.state(walking.Crowding).shoving = shoving
        if not has_map:
            arena.core.world.atlas = arena.client.atlas = None
        for door in self.town.doors:
            doors.hang(arena.realm, Spot(door.x, door.y, door.z), door.graphic)
        for spot in self.random.sample(self.spots, crowd):
            walkers.spawn(arena.realm, spot)
        walking.teleport(arena.realm, arena.me, self.town.start.place)
        arena.run(1)

    def goals(self, count):
        """A third of them are upstairs, which chance alone would seldom pick."""
        upstairs = [spot for spot in self.spots if spot.z == 20]
        return [self.random.choice(self.spots if n % 3 else upstairs) for n in range(count)]

    def visit(self, goal):
        outcome = do(self.arena, goto(goal))
        return "elsewhere" if outcome == "done" and spot_of(self.arena.me) != goal else outcome
