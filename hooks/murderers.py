"""Warns you, once for each, when a red human comes into sight."""

from collections.abc import Callable

from uoplugin.api import Mobile, Notoriety, Player

# Humans, elves and gargoyles. Most monsters are red too, and you can see those for yourself.
PLAYER_BODIES = {0x190, 0x191, 0x25D, 0x25E, 0x29A, 0x29B}

_seen: set[int] = set()


def on_appear(mobile: Mobile, me: Player, tell: Callable[[str], None]) -> None:
    is_murderer = mobile.notoriety is Notoriety.MURDERER and mobile.body in PLAYER_BODIES
    if is_murderer and mobile.serial not in _seen:
        _seen.add(mobile.serial)
        tiles = max(abs(mobile.x - me.x), abs(mobile.y - me.y))
        tell(f"A murderer is {tiles} tiles away.")
