"""The tables in `folk/` and `voices/`, each read when it is first needed."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

import yaml

from uoplugin.life.character.persona import HUMAN_VOICES

Table = Mapping[str, Any]

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader


def humans() -> Table:
    return _read("folk", "humans")


def trades() -> Mapping[str, Table]:
    return _read("folk", "trades")


def monsters() -> Mapping[str, Table]:
    return _read("folk", "monsters")


@cache
def voices() -> Mapping[str, Table]:
    """In their lines, a leading `+` marks one that is warm, and `-` one that is cold."""
    chatter = _read("voices", "townsfolk")
    of_monsters = {kind: _read("voices", kind) for kind in monsters()}
    return {**{name: {**_read("voices", name), **chatter} for name in HUMAN_VOICES}, **of_monsters}


def voice(name: str) -> Table:
    """One of `voices`, or else one that nobody is rolled with, such as the Overseer's."""
    return voices().get(name) or _read("voices", name)


@cache
def everyday_words() -> frozenset[str]:
    """All that the tables have in lower case: a few thousand."""
    tables = humans(), trades(), monsters(), voices(), _read("folk", "words")["also_names"]
    return frozenset(re.findall(r"\b[a-z]+\b", str(tables).replace("\\n", " ")))


def read_all() -> None:
    for table in humans, trades, monsters, voices:
        table()


@cache
def _read(folder: str, name: str) -> Table:
    file = resources.files(__package__) / folder / f"{name}.yaml"
    table: Table = yaml.load(file.read_bytes(), _LOADER)
    return table
