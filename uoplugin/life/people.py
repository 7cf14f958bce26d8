"""Those whom a character meets."""

from typing import NamedTuple


class Person(NamedTuple):
    """Known by serial, since a name can be taken by anyone."""

    serial: int
    name: str
