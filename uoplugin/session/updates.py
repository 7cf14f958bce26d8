"""What the reloader's threads deliver to the core's."""

from dataclasses import dataclass

from uoplugin.game.clilocs import Clilocs
from uoplugin.home.settings import Settings
from uoplugin.remote.finding import Finding
from uoplugin.rules.stack import Stack
from uoplugin.session.home_keeper import HomeFate
from uoplugin.terrain.atlas import Atlas


@dataclass(frozen=True)
class StackLoaded:
    name: str
    character: str
    stack: Stack | None
    """None if there is nothing to play."""


@dataclass(frozen=True)
class SwitchRefused:
    cause: str


@dataclass(frozen=True)
class StacksListed:
    names: list[str]


@dataclass(frozen=True)
class Undone:
    words: str
    """What was undone, or why nothing was."""


class PersonaSaved:
    """Any of the home's."""


StackNews = StackLoaded | SwitchRefused | StacksListed | Undone
Update = Settings | StackNews | PersonaSaved | HomeFate | Atlas | Clilocs | tuple[Finding, ...]
