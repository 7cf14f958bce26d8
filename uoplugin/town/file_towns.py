"""Reads what is under `towns:` in a town's file: where each town is, and who lives in it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from uoplugin.game.britannia import TRAMMEL
from uoplugin.game.geometry import Place, Spot
from uoplugin.game.landmarks import PLACE_BY_TITLE, place_key, plain_words
from uoplugin.home.names import misnamed, players_files, stack_key
from uoplugin.home.personas import (
    ANYONE,
    KINDS,
    LONGEST_NAME,
    LONGEST_PHRASE,
    LONGEST_SENTENCE,
    persona_readers,
    prose,
    read_calling,
    read_role,
    read_role_file,
)
from uoplugin.home.places import read_facet, read_position
from uoplugin.home.settings import Readers, read_section
from uoplugin.life.persona import Kind, Role
from uoplugin.life.persona_tables import trades
from uoplugin.life.towns import Moongate, Town, britannia, town_named
from uoplugin.protocol.to_shard import CHARACTER_NAME
from uoplugin.rules import values
from uoplugin.rules.nodes import Entry, Node, Scalar, Table
from uoplugin.rules.problems import Consequence, Mistake, Problems, Unknown, quote
from uoplugin.town.file import PartyPlan, TownPlan

MOST_TOWNS, MOST_PEOPLE, MOST_PLACES, MOST_PARTIES, LARGEST_PARTY = 100, 5000, 100, 100, 10
LARGEST_RADIUS = 500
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


class TownsReader:
    def __init__(self, persona_folders: Sequence[Path], problems: Problems) -> None:
        self._folders, self._problems = persona_folders, problems
        self._files = players_files(*persona_folders)
        self._towns: dict[str, int] = {}
        self._written: dict[str, int] = {}
        """The line of each, by its key."""
        self._roles: dict[str, Role] = {}
        self._counts: Counter[str] = Counter()
        self._partied: set[str] = set()
        self._aims: list[tuple[Node, Town]] = []

    def read(self, node: Node) -> tuple[TownPlan, ...]:
        plans = self._all(node, self._plan, MOST_TOWNS)
        if not plans:
            raise values.unexpected(node, "a list of towns")
        for aim, town in self._aims:
            word = values.read_text(aim)
            places = {*town.places, *PLACE_BY_TITLE.values()}
            if place_key(word) not in places and plain_words(word) not in self._towns:
                options = [*places, *self._towns]
                self._problems.add(aim.line, Unknown("place or town", word, options))
        return tuple(plans)

    def _all(self, node: Node, read: Callable[[Node], Any], most: int) -> list[Any]:
        count, found = self._problems.count, values.read_each(node, read, self._problems, most)
        if self._problems.count > count:
            raise Consequence("one of them is missing")
        return found

    def _plan(self, node: Node) -> TownPlan:
        readers: Readers = {
            "name": prose(LONGEST_NAME),
            "facet": read_facet,
            "centre": _position,
            "center": _position,
            "radius": values.between(3, LARGEST_RADIUS),
            "places": self._places,
            "moongate": self._moongate,
            "journeys": read_chance,
            "secluded": values.read_boolean,
            "population": lambda node: (values.between(0, MOST_PEOPLE)(node), node.line),
            "cast": lambda node: self._all(node, self._member_of_the_cast, MOST_PEOPLE),
            "trades": lambda node: _numbers(node, "trade", {t: t for t in trades()}, "guard: 2"),
            "monsters": lambda node: _numbers(node, "kind", _MONSTERS, "ratman: 2"),
            "parties": lambda node: node,  # Read below, since they name the cast.
        }
        found = read_section(node, readers, self._problems, "name")
        people = ("population", "cast", "trades", "monsters", "parties")
        of_people = {key: found.pop(key) for key in people if key in found}
        town, first = _town(found), len(self._roles)
        _claim(self._towns, plain_words(town.name), town.name, node.line)
        parties = self._people(town, of_people)
        roles = tuple(self._roles.values())[first:]
        is_lair = bool(roles) and all(role.kind in _MONSTERS.values() for role in roles)
        if is_lair and "secluded" not in found:
            town = replace(town, secluded=True)
        return TownPlan(town, roles, tuple(parties))

    def _people(self, town: Town, found: dict[str, Any]) -> list[PartyPlan]:
        first, cast = len(self._roles), {}
        for role in found.get("cast", ()):
            key = self._add(town, role)
            cast |= {key.removeprefix("personas/"): key} if role.key else {}
        for role, number in (*found.get("trades", ()), *found.get("monsters", ())):
            for _ in range(number):
                self._add(town, role)
        parties = []
        if node := found.get("parties"):
            parties = self._all(node, lambda each: self._party(each, town, cast), MOST_PARTIES)
        listed = len(self._roles) - first
        population, line = found.get("population", (listed or USUAL_POPULATION, None))
        if population < listed:
            raise Mistake(f"`population` counts everyone, and {listed} are listed", line)
        for _ in range(population - listed):
            self._add(town, Role(""))
        return parties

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
            _claim(self._written, role.key, role.name or role.key, node.line)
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
            self._aims.append((aim, town))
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

    def _places(self, node: Node) -> dict[str, Place | Spot]:
        places, lines = {}, dict[str, int]()
        for entry in _entries(node, "bank: [1436, 1693]", MOST_PLACES):
            with self._problems.at(entry.key.line):
                name = prose(LONGEST_NAME)(entry.key)
                _claim(lines, place_key(name), name, entry.key.line)
                places[place_key(name)] = _position(entry.value)
        return places

    def _moongate(self, node: Node) -> Moongate:
        readers: Readers = {"name": prose(LONGEST_NAME), "at": _position}
        found = read_section(node, readers, self._problems, *readers)
        return Moongate(found["name"], found["at"])


def read_chance(node: Node) -> float:
    word = values.read_word(node, "a chance")
    number = values.read_number(Scalar(node.line, word.removesuffix("%")))
    if not 0 <= (chance := number / 100 if word.endswith("%") else number) <= 1:
        raise values.unexpected(node, "a chance from 0 to 1, or such as 10%")
    return chance


def _town(found: dict[str, Any]) -> Town:
    """One of Britannia's needs only its name."""
    given = {"centre" if key == "center" else key: value for key, value in found.items()}
    if len(given) < len(found):
        raise Mistake("give `centre` or `center`, not both")
    facet = given.get("facet", TRAMMEL)
    known = town_named(britannia(facet), given["name"])
    if known and known.contains(facet, given.get("centre", known.centre)):
        radius = Town.radius if "centre" in given else known.radius
        return replace(known, **{"facet": None, "radius": radius} | given)
    if "centre" not in given:
        name = quote(given["name"])
        raise Mistake(f"{name} is none of Britannia's towns, so it needs `centre: [x, y]`")
    return Town(**given)


def _claim(lines: dict[str, int], key: str, shown: str, line: int) -> None:
    if key in lines:
        raise Mistake(f"{quote(shown)} is already given on line {lines[key]}", line)
    lines[key] = line


def _position(node: Node) -> Place | Spot:
    x, y, z = read_position(node)
    return Place(x, y) if z is None else Spot(x, y, z)


def _entries(node: Node, example: str, most: int) -> list[Entry]:
    if not isinstance(node, Table):
        raise values.unexpected(node, f"lines such as `{example}`")
    if len(node.entries) > most:
        raise Mistake(f"there are more entries than the limit of {most}")
    return list(node.entries.values())


def _numbers(
    node: Node, field: str, options: Mapping[str, Any], example: str
) -> list[tuple[Role, int]]:
    return [
        (
            Role("", **{field: values.read_choice(entry.key, options, field)}),
            values.between(0, MOST_PEOPLE)(entry.value),
        )
        for entry in _entries(node, example, MOST_PLACES)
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
