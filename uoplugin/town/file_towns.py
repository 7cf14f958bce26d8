"""Reads what is under `towns:` in a town's file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from uoplugin.game.britannia import TRAMMEL
from uoplugin.game.geometry import Place, Spot
from uoplugin.game.landmarks import PLACE_BY_TITLE, place_key, plain_words
from uoplugin.home.personas import LONGEST_NAME
from uoplugin.home.places import read_facet
from uoplugin.home.sections import Readers, prose, read_section
from uoplugin.life.character.persona import Kind
from uoplugin.life.days.towns import Moongate, Town, britannia, town_named
from uoplugin.rules import values
from uoplugin.rules.nodes import Node
from uoplugin.rules.problems import Mistake, Problems, Unknown, quote
from uoplugin.town.file import TownPlan
from uoplugin.town.file_people import PeopleReader
from uoplugin.town.file_values import claim, read_all, read_chance, read_entries, read_place

MOST_TOWNS, MOST_PLACES = 100, 100
LARGEST_RADIUS = 500


class TownsReader:
    def __init__(self, persona_folders: Sequence[Path], problems: Problems) -> None:
        self._problems = problems
        self._people = PeopleReader(persona_folders, problems)
        self._towns: dict[str, int] = {}

    def read(self, node: Node) -> tuple[TownPlan, ...]:
        plans = read_all(node, self._plan, self._problems, MOST_TOWNS)
        if not plans:
            raise values.unexpected(node, "a list of towns")
        for aim, town in self._people.aims:
            word = values.read_text(aim)
            places = {*town.places, *PLACE_BY_TITLE.values()}
            if place_key(word) not in places and plain_words(word) not in self._towns:
                options = [*places, *self._towns]
                self._problems.add(aim.line, Unknown("place or town", word, options))
        return tuple(plans)

    def _plan(self, node: Node) -> TownPlan:
        readers: Readers = {
            "name": prose(LONGEST_NAME),
            "facet": read_facet,
            "centre": read_place,
            "center": read_place,
            "radius": values.between(3, LARGEST_RADIUS),
            "places": self._places,
            "moongate": self._moongate,
            "journeys": read_chance,
            "secluded": values.read_boolean,
        }
        found = read_section(node, {**readers, **self._people.readers}, self._problems, "name")
        town = _town({key: value for key, value in found.items() if key in readers})
        claim(self._towns, plain_words(town.name), town.name, node.line)
        plan = self._people.plan(town, found)
        is_lair = plan.roles and all(role.kind not in (None, Kind.HUMAN) for role in plan.roles)
        if is_lair and "secluded" not in found:
            return replace(plan, town=replace(town, secluded=True))
        return plan

    def _places(self, node: Node) -> dict[str, Place | Spot]:
        places, lines = {}, dict[str, int]()
        for entry in read_entries(node, "bank: [1436, 1693]", MOST_PLACES):
            with self._problems.at(entry.key.line):
                name = prose(LONGEST_NAME)(entry.key)
                claim(lines, place_key(name), name, entry.key.line)
                places[place_key(name)] = read_place(entry.value)
        return places

    def _moongate(self, node: Node) -> Moongate:
        readers: Readers = {"name": prose(LONGEST_NAME), "at": read_place}
        found = read_section(node, readers, self._problems, *readers)
        return Moongate(found["name"], found["at"])


def _town(found: dict[str, Any]) -> Town:
    """One of Britannia's needs only its name."""
    given = {"centre" if key == "center" else key: value for key, value in found.items()}
    if len(given) < len(found):
        raise Mistake("give `centre` or `center`, not both")
    facet = given.get("facet", TRAMMEL)
    known = town_named(britannia(facet), given["name"])
    if known and known.contains(facet, given.get("centre", known.centre)):
        radius = Town.radius if "centre" in given else known.radius
        return replace(replace(known, facet=None, radius=radius), **given)
    if "centre" not in given:
        name = quote(given["name"])
        raise Mistake(f"{name} is none of Britannia's towns, so it needs `centre: [x, y]`")
    return Town(**given)
