"""Reads who and what is in a scene, and what happens to them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from uoplugin.game.skills import SKILLS
from uoplugin.practice.scenes import fields
from uoplugin.practice.scenes.scene import (
    Action,
    Cue,
    Hurt,
    Kill,
    Person,
    Pile,
    Poison,
    Say,
    Spawn,
    Where,
)
from uoplugin.practice.shard.species import SPECIES
from uoplugin.practice.stage import STATS
from uoplugin.rules import values
from uoplugin.rules.nodes import Node
from uoplugin.rules.problems import Mistake, Problems, Unknown, either, quote

LONGEST_LIST = 200
MOST_CUES = 2_000
MOST_MOBILES = 500
MOST_PLAYERS = 10
MOST_RUNES = 16
HIGHEST_SKILL = 120
HIGHEST_STAT = 150
SHORTEST_INTERVAL = 0.1

_POISONS = {"lesser": 0, "regular": 1, "greater": 2, "deadly": 3, "lethal": 4}
_ME = "me"


class Event(NamedTuple):
    line: int
    cue: Cue
    every: float


class CastReader:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._names = {_ME}

    def listed(self, read: Callable[[Node], Any]) -> fields.Reader:
        return lambda node: values.read_each(node, read, self._problems, LONGEST_LIST)

    def character(self, node: Node) -> Person:
        more = {"bank": fields.amounts, "runes": _places, "runebook": _runebook, "places": _places}
        return self._person(node, more)

    def player(self, node: Node) -> Person:
        more = {"name": self._player_name, "party": values.read_boolean}
        return self._person(node, more, required=("name", "at"))

    def spawn(self, node: Node) -> Spawn:
        readers: dict[str, fields.Reader] = {
            "kind": fields.one_of(SPECIES, "kind of mobile"),
            "at": fields.where,
            "name": self._name,
            "count": values.between(1, 50),
            "hits": values.between(1, 10_000),
            "pet": values.read_boolean,
            "still": values.read_boolean,
        }
        return Spawn(**fields.record(node, readers, self._problems, ("kind", "at")))

    def pile(self, node: Node) -> Pile:
        readers = {"kind": fields.item_kind, "at": fields.where, "amount": lambda node: node}
        found = fields.record(node, readers, self._problems, ("kind", "at"))
        kind = found["kind"].each[0]
        amount = fields.amount_of(kind, found["amount"]) if "amount" in found else 1
        return Pile(kind.name, found["at"], amount)

    def event(self, node: Node) -> Event:
        actions: dict[str, fields.Reader] = {
            "spawn": self.spawn,
            "player": self.player,
            "item": self.pile,
            "say": lambda node: Say(fields.text(node)),
            "hurt": lambda node: Hurt(values.between(1, 10_000)(node)),
            "poison": lambda node: Poison(values.read_choice(node, _POISONS, "poison")),
            "kill": fields.text,
        }
        timing: dict[str, fields.Reader] = {
            "after": values.read_seconds,
            "every": _interval,
            "when": fields.condition,
            "who": fields.text,
        }
        found = fields.record(node, actions | timing, self._problems)
        keys = [key for key in found if key in actions]
        if len(keys) != 1:
            raise Mistake(f"each event has its own `- ` and one of {either(map(quote, actions))}")
        if "who" in found and keys[0] not in ("say", "hurt", "poison"):
            raise Mistake(f"`{keys[0]}` takes no `who`")
        if "when" in found and "every" in found:
            raise Mistake("an event with `when` happens once, so it takes no `every`")
        who = found.get("kill") or found.get("who", _ME)
        action = Kill() if "kill" in found else found[keys[0]]
        cue = Cue(found.get("after", found.get("every", 0.0)), action, who, found.get("when"))
        return Event(node.line, cue, found.get("every", math.inf))

    def cues(
        self, setting: Iterable[Action], events: Iterable[Event], duration: float
    ) -> tuple[Cue, ...]:
        """With each repeat written out."""
        cues: list[Cue] = []
        for line, cue, every in events:
            if (who := cue.who.casefold()) not in self._names:
                raise Unknown("name", cue.who, sorted(self._names), line)
            if cue.time >= duration:
                raise Mistake("the scene is over before this happens", line)
            times = max(1, math.ceil((duration - cue.time) / every))
            if len(cues) + times > MOST_CUES:
                raise Mistake(f"with its repeats, there are over {MOST_CUES} events", line)
            first = replace(cue, who="" if who == _ME else who)
            cues += [first, *(replace(first, time=cue.time + n * every) for n in range(1, times))]
        _check_crowd([*setting, *(cue.action for cue in cues)])
        return tuple(sorted(cues, key=lambda cue: cue.time))

    def _person(self, node: Node, more: dict[str, Any], required: tuple[str, ...] = ()) -> Person:
        readers: dict[str, fields.Reader] = {
            "at": fields.where,
            "skills": _skills,
            "pack": fields.amounts,
            "worn": fields.outfit,
            **dict.fromkeys(STATS, values.between(1, HIGHEST_STAT)),
            **dict.fromkeys(("mana", "stamina"), values.between(0, HIGHEST_STAT)),
        }
        found = fields.record(node, readers | more, self._problems, required)
        return Person(stats={stat: found.pop(stat) for stat in STATS if stat in found}, **found)

    def _name(self, node: Node) -> str:
        name = fields.text(node)
        if name.casefold() in self._names:
            raise Mistake(f"the name {quote(name)} is taken", node.line)
        self._names.add(name.casefold())
        return name

    def _player_name(self, node: Node) -> str:
        name = self._name(node)
        if not (name.isascii() and name.isalpha() and 2 <= len(name) <= 16):
            raise values.unexpected(node, "a name of 2 to 16 letters from A to Z")
        return name


def _check_crowd(actions: list[Action]) -> None:
    if sum(action.count for action in actions if isinstance(action, Spawn)) > MOST_MOBILES:
        raise Mistake(f"the scene spawns more mobiles than the limit of {MOST_MOBILES}")
    if sum(isinstance(action, Person) for action in actions) > MOST_PLAYERS:
        raise Mistake(f"the scene has more players than the limit of {MOST_PLAYERS}")


def _interval(node: Node) -> float:
    if (seconds := values.read_seconds(node)) < SHORTEST_INTERVAL:
        raise values.unexpected(node, f"a time of at least {SHORTEST_INTERVAL:g}s")
    return seconds


def _skills(node: Node) -> dict[str, float]:
    skills = {}
    for name, level in fields.pairs(node, "magery: 80"):
        if not 0 <= (value := values.read_number(level)) <= HIGHEST_SKILL:
            raise values.unexpected(level, f"a number from 0 to {HIGHEST_SKILL}")
        skills[fields.one_of(SKILLS, "skill")(name)] = value
    return skills


def _runebook(node: Node) -> dict[str, Where]:
    if len(places := _places(node)) > MOST_RUNES:
        raise Mistake(f"a runebook holds no more than {MOST_RUNES} runes", node.line)
    return places


def _places(node: Node) -> dict[str, Where]:
    return {fields.text(name): fields.where(at) for name, at in fields.pairs(node, "home: town")}
