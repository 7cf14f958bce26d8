"""How a verb talks to the arbiter: it yields a `Wait`, and ends by returning or raising."""

import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class Wait:
    """The verb goes on when `until` gives something true, or at `deadline`."""

    until: Callable[[], object] | None = None
    deadline: float = math.inf
    reason: str = ""


FOR_CHANNELS = Wait(None, -math.inf)
"""The arbiter takes a verb's channels at its first wait. This one waits for nothing else."""

Waits = Generator[Wait, Any, T]
"""Something to `yield from`, which gives a T."""

Steps = Waits[None]
"""What a verb that waits returns."""


class Progress(dict[object, int]):
    """What a verb has done of a step, however often it is started."""

    state: Any = None
    """For a verb that has more to remember than counts."""

    def __missing__(self, key: object) -> int:
        return 0


class Failed(Exception):
    """The step cannot be done. The message is the cause, as `@why` shows it."""


class TimedOut(Failed):
    """The shard did not answer."""


class Refused(Failed):
    """The shard said no, in the message with this number."""

    def __init__(self, cause: str, cliloc: int) -> None:
        super().__init__(cause)
        self.cliloc = cliloc


class Forbidden(Failed):
    """The rules of play do not allow it."""


class Unconfirmed(TimedOut):
    """It went out, and the shard neither confirmed nor refused it. The pass goes on."""


class Again(Exception):
    """A setback, such as a fizzle. The step starts again, and keeps its channels meanwhile."""


class TooSoon(Again):
    """One of the shard's delays had not run out. This is a wait, so it leaves no trace."""


class Interrupt(BaseException):
    """Thrown into a verb that must give way. It may go on yielding in `finally` to clean up."""


def soonest(now: float, times: Iterable[float]) -> float:
    """The first of them that is yet to come."""
    first = math.inf
    for time in times:
        if now < time < first:
            first = time
    return first
