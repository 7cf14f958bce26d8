"""Reads who lives in each town of a town's file."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from uoplugin.game.landmarks import plain_words
from uoplugin.home.names import misnamed, players_files, stack_key
from uoplugin.home.personas import (
    ANYONE,
    KINDS,
    LONGEST_NAME,
    LONGEST_PHRASE,
    LONGEST_SENTENCE,
    persona_readers,
    read_calling,
    read_role,
    read_role_file,
)
from uoplugin.home.sections import Readers, prose, read_section
from uoplugin.life.character.persona import Kind, Role
from uoplugin.life.character.persona_tables import trades
from uoplugin.life.days.towns import Town
from uoplugin.protocol.to_shard import CHARACTER_NAME
from uoplugin.rules import values
from uoplugin.rules.nodes import Node, Scalar
from uoplugin.rules.problems import Consequence, Mistake, Problems, Unknown, quote
from uoplugin.town.file import PartyPlan, TownPlan
from uoplugin.town.file_values import claim, read_all, read_entries

MOST_PEOPLE, MOST_PARTIES, LARGEST_PARTY = 5000, 100, 10
USUAL_POPULATION = 10

_MONSTERS = {name: kind for name, kind in KINDS.items() if kind is not Kind.HUMAN}
# ServUO refuses these and some obscenities, and calls such a character Generic Player.
_RESERVED = re.compile(
    r"^(seer|counselor|gm|admin|lady|lord)"
    r"|\b(tailor|smith|scholar|rogue|novice|neophyte|merchant|medium|(grand|game)?master|mage|lb"
    r"|journeyman|fisherman|expert|chef|carpenter|british|blackthorne?|beggar|archer|apprentice"
    r"|adept|frozen|squelched|invulnerable|osi|origin)\b",
    re.IGNORECASE,
)


class PeopleReader:
    def __init__(self, persona_folders: Sequence[Path], problems: Problems) -> None:
        self.aims: list[tuple[Node, Town]] = []
        """Where each party goes, and from where. It may be to a town that is not read yet."""
        self.readers: Readers = {
            "population": lambda node: (values.between(0, MOST_PEOPLE)(node), node.line),
            "cast": lambda node: read_all(node, self._member_of_the_cast, problems, MOST_PEOPLE),
            "trades": lambda node: _numbers(node, "trade", {t: t for t in trades()}, "guard: 2"),
            "monsters": lambda node: _numbers(node, "kind", _MONSTERS, "ratman: 2"),
            "parties": lambda node: node,  # Read in `plan`, since they name the cast.
        }
        self._folders, self._problems = persona_folders, problems
        self._files = players_files(*persona_folders)
        self._written: dict[str, int] = {}
        self._roles: dict[str, Role] = {}
        self._counts: Counter[str] = Counter()
        self._partied: set[str] = set()

    def plan(self, town: Town, found: Mapping[str, Any]) -> TownPlan:
        """From what `readers` have found."""
        first, cast = len(self._roles), dict[str, str]()
        for role in found.get("cast", ()):
            key = self._add(town, role)
            cast |= {key.removeprefix("personas/"): key} if role.key else {}
        for role, number in (*found.get("trades", ()), *found.get("monsters", ())):
            for _ in range(number):
                self._add(town, role)
        parties = []
        if node := found.get("parties"):
            parties = read_all(
                node, lambda each: self._party(each, town, cast), self._problems, MOST_PARTIES
            )
        listed = len(self._roles) - first
        population, line = found.get("population", (listed or USUAL_POPULATION, None))
        if population < listed:
            raise Mistake(f"`population` counts everyone, and {listed} are listed", line)
        for _ in range(population - listed):
            self._add(town, Role(""))
        return TownPlan(town, tuple(self._roles.values())[first:], tuple(parties))

    def _add(self, town: Town, role: Role, party: str = "") -> str:
        """Those with no name are numbered by trade, so a change to one number moves no others."""
        if len(self._roles) >= MOST_PEOPLE:
            raise Mistake(f"the file has more than the limit of {MOST_PEOPLE:,} characters")
        if not (key := role.key):
            calling = " ".join(filter(None, (role.kind, role.trade))) or ANYONE
            group = "/".join(map(plain_words, filter(None, (town.name, party, calling))))
            self._counts[group] += 1
            key = f"{group}/{self._counts[group]}"
        self._roles[key] = replace(role, key=key, town=town.name)
        return key

    def _member_of_the_cast(self, node: Node) -> Role:
        if isinstance(node, Scalar):
            role = self._from_a_file(values.read_text(node))
        else:
            readers = _cast_readers(self._problems)
            del readers["town"]
            role = read_role(node, "", readers, self._problems)
        if role.key:
            claim(self._written, role.key, role.name or role.key, node.line)
        return role

    def _from_a_file(self, name: str) -> Role:
        if not (path := self._files.get(stack_key(name))):
            cause = next(filter(None, (misnamed(folder, name) for folder in self._folders)), None)
            if self._files and not cause:
                raise Unknown("persona file", name, self._files)
            advice = cause or f"put it in {self._folders[0]}, or write `- name: ...` here"
            raise Mistake(f"unknown persona file {quote(name)}: {advice}")
        problems = self._problems.of(str(path))
        with problems.at(1):
            return read_role_file(path, _cast_readers(problems), problems)
        raise Consequence("the file has problems")

    def _party(self, node: Node, town: Town, cast: Mapping[str, str]) -> PartyPlan:
        def to(aim: Node) -> str:
            self.aims.append((aim, town))
            return prose(LONGEST_PHRASE)(aim)

        def member(word: Node) -> Role | str:
            if not (key := cast.get(values.read_text(word).casefold())):
                return Role("", **read_calling(word, "member of this town's cast, or trade", cast))
            if key in self._partied:
                raise Mistake(f"{quote(key)} is in a party already", word.line)
            self._partied.add(key)
            return key

        readers: Readers = {
            "name": prose(LONGEST_PHRASE),
            "goal": prose(LONGEST_SENTENCE),
            "to": to,
            "members": lambda node: [member(word) for word in values.read_words(node)],
        }
        found = read_section(node, readers, self._problems, "name", "members")
        if not 2 <= len(found["members"]) <= LARGEST_PARTY:
            raise Mistake(f"a party has 2 to {LARGEST_PARTY} members")
        found["members"] = tuple(
            each if isinstance(each, str) else self._add(town, each, found["name"])
            for each in found["members"]
        )
        return PartyPlan(**found)


def _numbers(
    node: Node, field: str, options: Mapping[str, Any], example: str
) -> list[tuple[Role, int]]:
    return [
        (
            Role("", **{field: values.read_choice(entry.key, options, field)}),
            values.between(0, MOST_PEOPLE)(entry.value),
        )
        for entry in read_entries(node, example, MOST_PEOPLE)
    ]


def _cast_readers(problems: Problems) -> dict[str, Callable[[Node], Any]]:
    return {**persona_readers(problems), "name": _character_name}


def _character_name(node: Node) -> str:
    name = prose(LONGEST_NAME)(node).replace("\u2019", "'")
    if not CHARACTER_NAME.fullmatch(name):
        wanted = (
            "a name of 2 to 16 letters, A to Z, with at most one space, dash, dot or apostrophe"
        )
        raise values.unexpected(node, wanted)
    if reserved := _RESERVED.search(name):
        raise Mistake(f"shards refuse {quote(reserved[0])} in a character's name")
    return name
