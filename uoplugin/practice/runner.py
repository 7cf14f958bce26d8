"""Letting time pass around a core, on a simulated clock or the real one."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from uoplugin.reflexes.core import Core


class Runner(ABC):
    core: Core

    @property
    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    def happens(self, condition: Callable[[], object], limit: float) -> bool:
        """Runs until the condition holds, or for `limit` seconds. Says whether it held."""

    def run(self, seconds: float) -> None:
        self.happens(lambda: False, seconds)

    def run_until(self, condition: Callable[[], object], limit: float = 60) -> float:
        """Gives the seconds that it took, or raises `TimeoutError`."""
        start = self.now
        if not self.happens(condition, limit):
            why = "\n".join(self.core.why())
            raise TimeoutError(f"it did not happen within {limit} s\n{why}")
        return self.now - start
