"""Steps, which are requests to the host: it may refuse one, or turn it."""

import math

from uoplugin.game.geometry import Direction
from uoplugin.protocol.to_shard import Step
from uoplugin.reflexes.host import Host
from uoplugin.world.things import Layer
from uoplugin.world.world import World

WALKING, RUNNING, TURNING = 0.4, 0.2, 0.1


def step_time(world: World, direction: Direction, run: bool) -> float:
    """How long the next step would take. It is only a turn if the character faces another way."""
    if direction != world.steps.facing:
        return TURNING
    pace = RUNNING if run else WALKING
    return pace / 2 if world.worn(Layer.MOUNT) else pace


class Legs:
    def __init__(self, world: World, host: Host) -> None:
        self.ready_at = -math.inf
        self.went: bool | None = None
        """Whether the last request went out; None until the host has said."""
        self._world = world
        self._host = host

    def request(self, direction: Direction, run: bool, instinct: str) -> None:
        self.went = None
        self._host.step(direction, run, instinct)

    def going(self, step: Step, now: float, *, ours: bool) -> None:
        """Called before the world takes in the step, while the old facing is still known."""
        if ours:
            self.went = True
        self.ready_at = now + step_time(self._world, step.direction, step.run)
