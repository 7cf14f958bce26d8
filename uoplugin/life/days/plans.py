"""What a character means to do on one game day. The same name and day give the same plan."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from uoplugin.life.character.persona import Persona
from uoplugin.life.days.towns import Town

EVENINGS_OUT = 0.5
_KEEP_THEIR_POSTS = frozenset({"guard", "tavernkeeper"})


class Pursuit(StrEnum):
    """Each completes "It is ..."."""

    HOME = "resting at home"
    LODGING = "resting at its lodgings"
    WORK = "at work"
    ERRAND = "running an errand at the shops"
    MEAL = "eating at the tavern"
    DRINK = "drinking at the tavern"
    BANK = "seeing to money at the bank"
    STROLL = "out for a stroll"
    PROWL = "prowling round its lair"
    LURK = "lurking in its lair"


class Leg(NamedTuple):
    hour: float
    """When it begins. It lasts until the next does."""
    pursuit: Pursuit


class Departure(NamedTuple):
    hour: float
    to: Town


def plan_day(
    persona: Persona, day: int, *, visiting: bool = False, whim: Pursuit | None = None
) -> list[Leg]:
    """It begins at midnight. A `whim` takes the middle of the afternoon."""
    between = Random(f"{persona.name}/{day}").uniform
    if persona.is_monster:
        lurking, prowling = Leg(between(5, 9), Pursuit.LURK), Leg(between(11, 14), Pursuit.PROWL)
        return [Leg(0, Pursuit.PROWL), lurking, prowling]
    rest, work = (Pursuit.LODGING, Pursuit.STROLL) if visiting else (Pursuit.HOME, Pursuit.WORK)
    if persona.trade == "tavernkeeper" and not visiting:
        return [Leg(0, rest), Leg(between(5, 5.5), work), Leg(between(23.5, 24), rest)]
    errand, meal, afternoon = between(8, 10.5), between(11.5, 13), between(14.25, 15)
    return [
        Leg(0, rest),
        Leg(between(5.5, 7.5), work),
        Leg(errand, Pursuit.ERRAND),
        Leg(errand + between(0.7, 1), work),
        Leg(meal, Pursuit.MEAL),
        Leg(meal + between(0.8, 1.2), work),
        Leg(afternoon, whim or work),
        Leg(between(16, 17), Pursuit.BANK),
        Leg(between(17.5, 18.5), Pursuit.STROLL),
        Leg(between(19, 20.5), Pursuit.DRINK if between(0, 1) < EVENINGS_OUT else Pursuit.STROLL),
        Leg(between(21, 23), rest),
    ]


def destinations(persona: Persona, home: Town, towns: Sequence[Town]) -> list[Town]:
    """Where it might ever journey to."""
    if home.secluded or not home.journeys:
        return []
    if persona.is_monster or persona.trade in _KEEP_THEIR_POSTS:
        return []
    return [town for town in towns if town.name != home.name and not town.secluded]


def plan_departure(name: str, day: int, home: Town, towns: Sequence[Town]) -> Departure | None:
    random = Random(f"{name}/{day}/journey")
    if random.random() >= home.journeys:
        return None
    return Departure(random.uniform(7, 13), random.choice(towns))
