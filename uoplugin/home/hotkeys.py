"""Reads `hotkeys:` and `panel:` in the settings."""

import re
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase, digits

from uoplugin.protocol.filters import Pattern
from uoplugin.rules.nodes import Node, Scalar, Sequence, Table, is_null
from uoplugin.rules.problems import Mistake, Problems
from uoplugin.rules.values import read_boolean, read_integer, unexpected
from uoplugin.text import folded

PANEL_AT = (630, 40)
"""Beside the game window, at the size that the client first gives it."""

# Keys are numbered as in SDL 3: by the character that they type, or by scan code with this bit.
_SCANNED = 1 << 30
_FREE = {
    **{f"f{number}": _SCANNED | 57 + number for number in range(1, 13)},
    **{f"f{number}": _SCANNED | 91 + number for number in range(13, 25)},
    **{"scrolllock": _SCANNED | 71, "pause": _SCANNED | 72, "insert": _SCANNED | 73},
    **{"pageup": _SCANNED | 75, "pagedown": _SCANNED | 78},
}
_TYPING = {
    **{each: ord(each) for each in ascii_lowercase + digits + "`-=[]\\;',./"},
    **{f"numpad{number % 10}": _SCANNED | 88 + number for number in range(1, 11)},
    **{"space": 32, "tab": 9, "escape": 27},
}
_EDITING = {f"ctrl+{letter}" for letter in "acqvwxyz"} | {"shift+insert", "ctrl+insert"}
# The right Alt is left out: on many keyboards it types characters, `@` among them.
_MODIFIERS = {"ctrl": (0x40, 0x80, 0xC0), "alt": (0x100,), "shift": (0x1, 0x2, 0x3)}
_ALL_BUT_LOCKS = 0x4FC3
_SPELLINGS = {"control": "ctrl", "esc": "escape", "break": "pause", "ins": "insert"}
_SPELLINGS |= {"pgup": "pageup", "pgdn": "pagedown"}
_KEYS = "F1 to F24, Pause, ScrollLock, Insert, PageUp or PageDown, or Ctrl or Alt with a letter"


@dataclass(frozen=True, slots=True)
class Hotkey:
    name: str
    patterns: tuple[Pattern, ...]
    """Of a press: the key (u32), then the modifiers that are down (u16)."""
    action: Node
    """A command or steps. What the steps mean depends on the stack in force."""

    @property
    def command(self) -> str | None:
        """What follows the `@`. YAML needs that in quotes, so `go` and `stop` do without."""
        text = self.action.text if isinstance(self.action, Scalar) else ""
        if text.startswith("@"):
            return text[1:]
        return folded(text) if folded(text) in ("go", "stop") else None

    @property
    def stops(self) -> bool:
        return (self.command or "").casefold().strip() == "stop"


def read_key(text: str) -> tuple[str, tuple[Pattern, ...]]:
    """Its one spelling, and its patterns. Raises `Mistake`."""
    words = re.split(r"[+-](?=.)", re.sub(r"[\s_]", "", folded(text)))
    *held, key = (_SPELLINGS.get(word, word) for word in words)
    code = _FREE.get(key) or _TYPING.get(key)
    if code is None or not _MODIFIERS.keys() >= set(held):
        raise Mistake(f"expected a key: {_KEYS}, as in `ctrl+shift+h`")
    held = [each for each in _MODIFIERS if each in held]
    name = "+".join([*held, key])
    if name in _EDITING or (key in _TYPING and {"ctrl", "alt"}.isdisjoint(held)):
        raise Mistake(f"{name.title()} is needed for typing. Choose among {_KEYS}")
    states = map(sum, product(*(_MODIFIERS[each] for each in held)))
    mask = b"\xff" * 4 + _ALL_BUT_LOCKS.to_bytes(2)
    return name.title(), tuple(Pattern(code.to_bytes(4) + s.to_bytes(2), mask) for s in states)


# Many laptops have no Pause key.
STOP_KEYS = tuple(Hotkey(*read_key(key), Scalar(0, "stop")) for key in ("pause", "shift+f12"))


def read_hotkeys(node: Node, problems: Problems) -> tuple[Hotkey, ...]:
    """Unless one of them stops, `STOP_KEYS` are added."""
    if not isinstance(node, Table):
        raise Mistake("expected a key on each line below, and what it does, as in `f5: go`")
    keys: dict[str, Hotkey] = {}
    for entry in node.entries.values():
        with problems.at(entry.key.line):
            hotkey = Hotkey(*read_key(entry.key.text), entry.value)
            if is_null(entry.value):
                raise Mistake(f"{hotkey.name} needs a command, a routine or steps")
            if keys.setdefault(hotkey.name, hotkey) is not hotkey:
                raise Mistake(f"{hotkey.name} is given twice")
    if any(each.stops for each in keys.values()):
        return tuple(keys.values())
    return (*(each for each in STOP_KEYS if each.name not in keys), *keys.values())


def read_panel(node: Node) -> tuple[int, int] | None:
    """Where it first shows, if it does."""
    if isinstance(node, Scalar):
        return PANEL_AT if read_boolean(node) else None
    place = [read_integer(each) for each in node.items] if isinstance(node, Sequence) else []
    if len(place) != 2 or not all(0 <= each < 10_000 for each in place):
        raise unexpected(node, "true, false, or pixels from the top left corner: [640, 60]")
    return place[0], place[1]
