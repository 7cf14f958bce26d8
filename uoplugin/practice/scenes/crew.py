"""Puts the people, creatures and items of a scene on a stage, and carries out its events."""

from typing import assert_never

from uoplugin.errors import UserError
from uoplugin.game.items import CONTAINERS
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.practice.scenes.scene import (
    Action,
    Hurt,
    Kill,
    Offset,
    Person,
    Pile,
    Poison,
    Say,
    Spawn,
    Where,
)
from uoplugin.practice.stage import FULL, Stage
from uoplugin.world.places import Landmark
from uoplugin.world.things import Item, Mobile

_ROW = 5
"""Several of a kind stand in rows of so many, running south."""


class Crew:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._serials: dict[str, int] = {"": stage.world.me.serial}
        self._players: dict[str, Mobile] = {"": stage.world.me}

    def prepare(self, character: Person) -> None:
        stage = self._stage
        if character.at:
            stage.teleport(*self._offset(character.at))
        _equip(stage, character)
        for kind, amount in character.bank.items():
            stage.bank(kind, amount)
        for name, where in character.runes.items():
            self._rune(name, where)
        if character.runebook:
            book = stage.give("runebook")
            for name, where in character.runebook.items():
                stage.inscribe(book, self._rune(name, where))
        for name, where in character.places.items():
            place = stage.at(*self._offset(where))
            stage.world.places.add(Landmark(name, stage.world.me.facet, *place))

    def carry_out(self, action: Action, who: str = "") -> None:
        """Nothing happens to a creature that is out of sight, or to the dead."""
        stage = self._stage
        mobile = self._players.get(who) or stage.world.mobiles.get(self._serials.get(who, 0))
        match action:
            case Person():
                self._admit(action)
            case Spawn():
                self._spawn(action)
            case Pile(kind, at, amount):
                stage.lay(kind, *self._offset(at), amount)
            case _ if mobile and not mobile.dead:
                self._afflict(mobile, action)

    def _rune(self, name: str, where: Where) -> Item:
        rune = self._stage.give("recall rune")
        self._stage.mark(rune, *self._offset(where), name)
        return rune

    def _afflict(self, mobile: Mobile, action: Say | Hurt | Poison | Kill) -> None:
        match action:
            case Say(text):
                self._stage.say(text, mobile)
            case Hurt(amount):
                self._stage.hurt(amount, mobile)
            case Poison(level):
                self._stage.poison(level, mobile)
            case Kill():
                self._stage.kill(mobile)
            case _:
                assert_never(action)

    def _admit(self, player: Person) -> None:
        stage, offset = self._stage, self._offset(player.at or Offset(0, 0))
        place = stage.at(*offset)
        other = stage.stranger(*(Offset(0, 0) if player.party else offset), player.name)
        if player.party:
            try:
                stage.invite(other)
            except TimeoutError as error:
                raise UserError(f"{player.name} could not join the party") from error
            other.put(place)
        _equip(other, player)
        self._players[player.name.casefold()] = other.world.me

    def _spawn(self, spawn: Spawn) -> None:
        for number in range(spawn.count):
            dx, dy = self._offset(spawn.at)
            east, south = divmod(number, _ROW)
            mobile = self._stage.spawn(
                spawn.kind, dx + east, dy + south, tame=spawn.pet, still=spawn.still
            )
            if spawn.hits:
                self._stage.set(mobile, hits=spawn.hits)
            if spawn.name:
                self._serials[spawn.name.casefold()] = mobile.serial

    def _offset(self, where: Where) -> Offset:
        if isinstance(where, Offset):
            return where
        self._stage.settle(where)
        here, there = self._stage.at(), LANDMARKS[where]
        return Offset(there.x - here.x, there.y - here.y)


def _equip(stage: Stage, person: Person) -> None:
    for name, value in person.skills.items():
        stage.skill(name, value)
    for kind in person.worn:
        stage.wear(kind)
    for kind, amount in person.pack.items():
        stage.give(kind, amount)
    for bag in [item for item in stage.world.carried() if item.graphic in CONTAINERS]:
        stage.look_in(bag)
    stage.set(None, **{"hits": FULL, "mana": FULL, "stamina": FULL, **person.stats})
