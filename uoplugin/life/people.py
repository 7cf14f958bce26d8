"""Those whom a character meets."""

from typing import NamedTuple

from uoplugin.world.things import Mobile


class Person(NamedTuple):
    """Known by serial, since a name can be taken by anyone."""

    serial: int
    name: str

    @classmethod
    def of(cls, mobile: Mobile) -> "Person":
        return cls(mobile.serial, mobile.name)
