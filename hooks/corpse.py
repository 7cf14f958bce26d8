"""Reminds you where you fell, once you live again."""

from collections.abc import Callable

from uoplugin.api import Player

_fell_at: dict[int, tuple[int, int]] = {}


def on_death(me: Player) -> None:
    _fell_at[me.serial] = (me.x, me.y)


def on_resurrect(me: Player, tell: Callable[[str], None]) -> None:
    if place := _fell_at.pop(me.serial, None):
        tell(f"You fell at {place[0]}, {place[1]}.")
