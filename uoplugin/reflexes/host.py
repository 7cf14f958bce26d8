"""What the core needs from the place where it plays."""

from typing import Protocol

from uoplugin.game.geometry import Direction
from uoplugin.protocol.filters import Filter


class Host(Protocol):
    """Calls never overlap. No method may block, or call back into the core."""

    def send(self, packet: bytes, instinct: str) -> None:
        """Sends a packet to the shard. It is not passed to `Core.observe`."""

    def step(self, direction: Direction, run: bool, instinct: str) -> None:
        """Asks for one step or turn, in place of any request that is still waiting.

        Later, the host passes what really went out to `Core.observe` with `ours=True`, or calls
        `Core.step_refused`.
        """

    def show(self, packet: bytes) -> None:
        """Gives the client a packet as if from the shard. It is not passed to `Core.receive`."""

    def set_filter(self, filter: Filter) -> None: ...

    def clear_filter(self, name: str) -> None: ...
