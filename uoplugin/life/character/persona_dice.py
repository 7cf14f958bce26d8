"""Rolling personas from the tables. The same role and name always give the same one."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from uoplugin.errors import UserError
from uoplugin.game.looks import Looks
from uoplugin.life.character.persona import HUMAN_VOICES, Kind, Persona, Role, Sex
from uoplugin.life.character.persona_tables import humans, monsters, trades, voices
from uoplugin.protocol.to_shard import CHARACTER_NAME

_TRIES = 2000
_TRIES_FOR_A_NEW_GIVEN_NAME = 20
_EXAMPLES = 3

_FOLLOWS = {
    "kind": ("trade", "origin", "traits", "backstory", "motive", "voice", "speech", "examples"),
    "sex": ("looks",),
    "trade": ("backstory", "motive"),
    "voice": ("speech", "examples"),
}
"""What is rolled again when the owner changes each of these."""


def roll_name(role: Role, taken: Container[str], neighbours: Container[str]) -> str:
    """One that is not `taken`, in lower case. Players call people by their given names, so it
    avoids those of the `neighbours` while it can."""
    random, kind = Random(role.key), role.kind or Kind.HUMAN
    for attempt in range(_TRIES):
        if kind is Kind.HUMAN:
            table = humans()
            given = random.choice(_words(table[role.sex or random.choice(list(Sex))]))
        else:
            table = monsters()[kind]
            given = random.choice(_words(table["starts"])) + random.choice(_words(table["ends"]))
        name = f"{given} {random.choice(_words(table['families']))}"
        is_confusing = given in neighbours and attempt < _TRIES_FOR_A_NEW_GIVEN_NAME
        if not is_confusing and name.casefold() not in taken and CHARACTER_NAME.fullmatch(name):
            return name
    raise UserError(f"the archive has used up the names for a {kind}; write some by hand")


def roll(role: Role, name: str) -> Persona:
    """It fits the role's kind, sex, trade and voice, but has none of the role's other words."""
    random, kind = Random(name), role.kind or Kind.HUMAN
    sex = role.sex or _sex_of(name) or random.choice(list(Sex))
    if kind is Kind.HUMAN:
        folk, shares = humans(), [each["share"] for each in trades().values()]
        trade = role.trade or random.choices(list(trades()), shares)[0]
        calling = trades().get(trade, folk)
        voice = role.voice or random.choice(calling.get("voices", HUMAN_VOICES))
    else:
        folk = calling = monsters()[kind]
        trade, voice = role.trade or random.choice(folk["trades"]), kind.value

    def pick(entries: str | Sequence[str]) -> str:
        return random.choice(entries.splitlines() if isinstance(entries, str) else entries)

    return Persona(
        name,
        kind=kind,
        sex=sex,
        looks=Looks.rolled(random, female=sex is Sex.FEMALE),
        trade=trade,
        town=role.town or role.found_in,
        origin=pick(folk["origins"]),
        traits=tuple(map(pick, folk["traits"])),
        backstory=f"{pick(calling['pasts'])} {pick(folk['turns'])}",
        motive=pick(random.choice((calling, calling, folk))["motives"]),
        voice=voice,
        speech=voices()[voice]["speech"],
        examples=tuple(random.sample(voices()[voice]["examples"].splitlines(), _EXAMPLES)),
    )


def refit(rolled: Persona, role: Role) -> Persona:
    """So that a baker whom the owner has made a guard does not go on dreaming of loaves."""
    changed = [key for key in _FOLLOWS if getattr(role, key) not in (None, getattr(rolled, key))]
    if not changed:
        return rolled
    fresh = roll(replace(role, kind=role.kind or rolled.kind), rolled.name)
    stale = (name for key in changed for name in (key, *_FOLLOWS[key]))
    return replace(rolled, **{name: getattr(fresh, name) for name in stale})


def as_written(rolled: Persona, role: Role) -> Persona:
    # Our examples would teach a model another way of speaking than the owner's.
    ours: dict[str, Any] = {"examples": ()} if role.speech and not role.voice else {}
    return replace(rolled, looks=replace(rolled.looks, **role.looks), **ours | role.written)


def given_name(name: str) -> str:
    return name.partition(" ")[0]


def _sex_of(name: str) -> Sex | None:
    return next((sex for sex in Sex if given_name(name) in _words(humans()[sex])), None)


@cache
def _words(text: str) -> list[str]:
    return text.split()
