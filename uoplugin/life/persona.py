"""Who a character is."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Persona:
    name: str
    kind: str = "human"
    trade: str = ""
    town: str = ""
    origin: str = ""
    traits: tuple[str, ...] = ()
    backstory: str = ""
    voice: str = ""
    motive: str = ""
    examples: tuple[str, ...] = ()
