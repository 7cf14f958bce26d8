"""Words that stacks, settings and verbs share."""

from enum import StrEnum
from typing import NewType, Protocol

from uoplugin.world.things import Item, Thing

Seconds = NewType("Seconds", float)
"""A length of time, written `650ms`, `10s` or `1m`."""

SkillName = NewType("SkillName", str)
"""One of `SKILLS`."""


class Name(str):
    """Free words, such as `the bank`. In a union, `it`, `me` or a call is still an expression."""

    __slots__ = ()


class Condition(Protocol):
    """An expression that is evaluated afresh at each call. What is unknown is false."""

    def __call__(self) -> bool: ...


class Search(Protocol):
    """An expression for a thing, evaluated afresh at each call. None if it finds nothing."""

    def __call__(self) -> Thing | None: ...


class ItemTest(Protocol):
    """An expression in which `item` is the candidate. What is unknown is false."""

    def __call__(self, item: Item, /) -> bool: ...


class Channel(StrEnum):
    LEGS = "legs"
    HANDS = "hands"
    VOICE = "voice"


class Permission(StrEnum):
    """What the model's rules may do only if `mind.allow` lists it."""

    SPEECH = "speech"
    COMMANDS = "commands"
    ATTACK_INNOCENTS = "attack_innocents"
    GIVE = "give"
    SPEND = "spend"
    USE_ANYTHING = "use_anything"


class Typed(str):
    """Text exactly as its author wrote it, with nothing from the game filled in."""

    __slots__ = ()


COMMAND_PREFIXES = ("[", ".")
"""Speech that starts with one of these is a command to the shard."""
