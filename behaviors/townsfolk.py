"""Finding vendors and bankers, and asking them for something."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from typing import TypeVar

from uoplugin.api import (
    PEOPLE,
    Game,
    Mobile,
    Notoriety,
    Packet,
    Steps,
    TimedOut,
    Waits,
    distance,
    packets,
)
from uoplugin.api.things import Dealing
from uoplugin.behaviors.menus import menu_choice

T = TypeVar("T")

PATIENCE = 3.0
NO_MENUS_UNTIL = "townsfolk: no menus until"
ONE_ERRAND = 30.0
"""For so long it does not wait for a menu again, where speech has worked instead."""


def townsfolk_within(game: Game, tiles: int) -> list[Mobile]:
    """Those who may keep a shop or a bank: `it` first, then the nearest.

    In older eras they look like any innocent, until the shard has given their titles.
    """
    survey = game.world.survey

    def is_known(mobile: Mobile) -> bool:
        return mobile.notoriety is Notoriety.INVULNERABLE or bool(survey.title(mobile))

    found = [
        mobile
        for mobile in game.world.mobiles.values()
        if mobile.body in PEOPLE
        and distance(game.me, mobile) <= tiles
        and (is_known(mobile) or (survey.busy and mobile.notoriety is Notoriety.INNOCENT))
    ]
    found.sort(key=lambda each: (each is not game.it, not is_known(each), distance(game.me, each)))
    return found


def ask(
    game: Game,
    npc: Mobile,
    entry: Dealing,
    words: packets.Speak,
    until: Callable[[], T],
    causes: Mapping[int, str],
    unseen: tuple[type[Packet], ...],
    tidy_up: Callable[[Game], Steps] | None = None,
) -> Waits[T]:
    """By its context menu, or aloud where the shard has no menus. `unseen` is for `game.hide`.

    With `tidy_up`, the step cannot be pre-empted from the request until that has run.
    """
    request: Packet = words
    if game.now >= game.memory.get(NO_MENUS_UNTIL, 0):
        with suppress(TimedOut):
            request = yield from menu_choice(game, npc, entry)
    game.check(request)
    game.hide(*unseen)
    with game.commit() if tidy_up else nullcontext():
        answer = yield from game.request(request, until, causes, PATIENCE)
        if tidy_up:
            yield from tidy_up(game)
    if request is words:
        game.memory[NO_MENUS_UNTIL] = game.now + ONE_ERRAND
    return answer
