"""Finding vendors and bankers, and asking them for something."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from uoplugin.behaviors.menus import menu_choice

from uoplugin.api import (
    PEOPLE,
    Game,
    Mobile,
    Notoriety,
    TimedOut,
    Waits,
    distance,
    packets,
)
from uoplugin.api.things import Dealing, Packet

T = TypeVar("T")

PATIENCE = 2.0


def townsfolk_within(game: Game, tiles: int) -> list[Mobile]:
    """Those who may keep a shop or a bank: `it` first, then the nearest."""
    found = [
        mobile
        for mobile in game.world.mobiles.values()
        if mobile.body in PEOPLE
        and distance(game.me, mobile) <= tiles
        and (mobile.notoriety is Notoriety.INVULNERABLE or game.world.survey.title(mobile))
    ]
    found.sort(key=lambda mobile: (mobile is not game.it, distance(game.me, mobile)))
    return found


def ask(
    game: Game,
    npc: Mobile,
    entry: Dealing,
    words: packets.Speak,
    until: Callable[[], T],
    causes: Mapping[int, str],
    unseen: tuple[type[Packet], ...],
) -> Waits[T]:
    """By its context menu, or aloud where the shard has no menus. `unseen` is for `game.hide`."""
    request: Packet
    try:
        request = yield from menu_choice(game, npc, entry)
    except TimedOut:
        request = words
    game.check(request)
    game.hide(*unseen)
    return (yield from game.request(request, until, causes, PATIENCE))
