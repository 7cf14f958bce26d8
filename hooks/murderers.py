"""Warns you, once for each, when a red human comes into sight."""

from collections.abc import Callable

from uoplugin.api import PEOPLE, Mobile, Notoriety, Player, distance

_seen: set[int] = set()


def on_appear(mobile: Mobile, me: Player, tell: Callable[[str], None]) -> None:
    # Many monsters are red too, and you can see those for yourself.
    is_murderer = mobile.notoriety is Notoriety.MURDERER and mobile.body in PEOPLE
    if is_murderer and not mobile.dead and mobile.serial not in _seen:
        _seen.add(mobile.serial)
        tell(f"A murderer is {distance(me, mobile)} tiles away.")
