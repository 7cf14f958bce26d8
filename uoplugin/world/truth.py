"""The world in the shape of a recording's `truth` line, to compare the two."""

from collections.abc import Iterable
from typing import Any

from uoplugin.game.geometry import distance
from uoplugin.world.things import Thing
from uoplugin.world.world import World

TRUTH_RANGE = 12

_PLAYER = (
    "serial name x y z facet hits hits_max mana mana_max stamina stamina_max"
    " poisoned dead hidden war"
)


def truth(world: World) -> dict[str, Any]:
    def near(things: Iterable[Thing]) -> list[Thing]:
        return [thing for thing in things if distance(world.me, thing) <= TRUTH_RANGE]

    backpack = world.backpack
    contents = world.contents(backpack) if backpack and backpack.opened else None
    return {
        "player": _row(world.me, _PLAYER),
        "mobiles": _rows(near(world.mobiles.values()), "serial body x y z notoriety"),
        "ground": _rows(near(world.ground()), "serial graphic amount x y z"),
        "backpack": None if contents is None else _rows(contents, "serial graphic amount"),
    }


def _rows(things: Iterable[Thing], keys: str) -> list[dict[str, Any]]:
    return [_row(thing, keys) for thing in sorted(things, key=lambda thing: thing.serial)]


def _row(thing: Thing, keys: str) -> dict[str, Any]:
    row = {key: getattr(thing, key) for key in keys.split()}
    if "notoriety" in row:
        row["notoriety"] = int(row["notoriety"])
    return row
