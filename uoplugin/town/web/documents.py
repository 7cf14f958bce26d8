"""What a town's page is sent."""

from dataclasses import dataclass

from uoplugin.life.life import Life
from uoplugin.remote.mapper import Map
from uoplugin.town.transcript import Utterance, clock_face


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Figure:
    serial: int
    name: str
    x: int
    y: int
    kind: str
    """`townsperson`, `monster` (both of the cast), `player`, or `other`."""
    dead: bool
    dormant: bool = False
    doing: str = ""


@dataclass(frozen=True, slots=True)
class Heard:
    line: Utterance
    number: int
    age: float
    """In seconds."""


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    carrier: str | None


@dataclass(frozen=True, slots=True)
class Board:
    town: str
    rumours: list[Notice]


@dataclass(frozen=True, slots=True)
class Appointment:
    time: str
    what: str
    is_now: bool


@dataclass(frozen=True, slots=True)
class Portrait:
    name: str
    calling: str
    facts: dict[str, str]
    plan: list[Appointment]


@dataclass(frozen=True, slots=True)
class Status:
    towns: dict[str, str]
    """How the cast of each stands."""
    model: str
    down: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class View:
    started: float
    last: int
    """The number of the latest of `/api/happenings`."""
    town: str
    time: str
    centre: Point
    span: int
    """How many tiles are meant to fill the map."""
    ground: Map
    figures: list[Figure]
    """The nearest first."""
    character: Portrait | None
    boards: list[Board]
    status: Status


def portrait_of(life: Life) -> Portrait:
    """For the town's thread."""
    persona, day = life.persona, life.day
    calling = " ".join(filter(None, [persona.kind if persona.is_monster else "", persona.trade]))
    facts = {
        "doing": day.doing,
        "mood": life.mood.word,
        "intention": day.intention,
        "traits": ", ".join(persona.traits),
        "origin": persona.origin,
        "backstory": persona.backstory,
        "motive": persona.motive,
        "speech": persona.speech,
    }
    now, legs = day.time, day.legs()
    present = max(leg for leg in legs if leg.hour <= now.hour)
    plan = [
        Appointment(clock_face(now._replace(hour=leg.hour)), leg.pursuit, leg is present)
        for leg in legs
    ]
    return Portrait(persona.name, f"{calling} of {day.home.name}", facts, plan)
