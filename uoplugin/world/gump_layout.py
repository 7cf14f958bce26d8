"""What is on a gump, read from its layout: `{ button 20 80 247 248 1 0 1 }{ text 55 80 0 0 }`."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from uoplugin.game.clilocs import Clilocs
from uoplugin.protocol.to_shard import GumpReply
from uoplugin.text import without_markup
from uoplugin.world.things import Gump

MAX_COMMANDS = 4_000
"""The rest of a larger layout is not read."""
LONGEST_ENTRY = 239
"""A longer text in a reply ends the connection."""
ROW_HEIGHT = 10

_COMMAND = re.compile(r"\{([^{}]*)\}")
_TEXT_AT = {"text": 3, "croppedtext": 5, "htmlgump": 4}
_CLILOC_AT = {"xmfhtmlgump": 4, "xmfhtmlgumpcolor": 4, "xmfhtmltok": 7}
_REPLIES = 1


@dataclass(slots=True)
class Part:
    x: int
    y: int
    page: int
    """What is on page 0 shows on every page."""


@dataclass(slots=True)
class Button(Part):
    id: int | None
    """None if it only turns the page."""


@dataclass(slots=True)
class Switch(Part):
    id: int
    on: bool
    group: int | None
    """Of radio buttons; None for a check box."""


@dataclass(slots=True)
class TextEntry(Part):
    id: int
    text: str
    longest: int


@dataclass(slots=True)
class Label(Part):
    text: str
    """For a numbered message, its arguments."""
    cliloc: int | None = None

    def words(self, clilocs: Clilocs) -> str:
        text = clilocs.text(self.cliloc, self.text) if self.cliloc else self.text
        return without_markup(text)


@dataclass(slots=True)
class GumpLayout:
    buttons: list[Button] = field(default_factory=list)
    switches: list[Switch] = field(default_factory=list)
    entries: list[TextEntry] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    closable: bool = True

    def lacks(self, reply: GumpReply) -> str:
        """Why no client could have sent this reply, or nothing if one could."""
        buttons = {button.id for button in self.buttons} | ({0} if self.closable else set())
        if reply.button not in buttons:
            return (
                f"the gump has no button {reply.button}" if reply.button else "it cannot be closed"
            )
        switches = [switch.id for switch in self.switches]
        for id in reply.switches:
            if id not in switches:
                return f"the gump has no switch {id}"
            switches.remove(id)
        limits = {entry.id: entry.longest for entry in self.entries}
        for id, text in reply.entries:
            if id not in limits:
                return f"the gump has no text entry {id}"
            if len(text.encode("utf-16-be", "replace")) > 2 * limits[id]:
                return f"text entry {id} takes at most {limits[id]} characters"
            del limits[id]
        return ""

    def labelled(self, name: int | str, clilocs: Clilocs) -> list[Label]:
        """Those with this message number, or with just these words, or else that contain them."""
        if isinstance(name, int):
            return [label for label in self.labels if label.cliloc == name]
        wanted = " ".join(name.casefold().split())
        words = [(label, label.words(clilocs).casefold()) for label in self.labels if wanted]
        exact = [label for label, text in words if text == wanted]
        return exact or [label for label, text in words if wanted in text]

    def row_of(self, label: Label) -> list[Part]:
        """What is level with it, from left to right, itself included."""
        parts: list[Part] = [*self.buttons, *self.switches, *self.entries, *self.labels]
        return sorted((part for part in parts if _share_a_row(part, label)), key=lambda p: p.x)

    def beside(self, label: Label) -> Button | Switch | None:
        """What the label names: the part before it, unless its row has labels first."""
        row = self.row_of(label)
        labels_lead = isinstance(row[0], Label) and not isinstance(row[-1], Label)
        index = row.index(label) + (1 if labels_lead else -1)
        part = row[index] if index >= 0 else None
        return part if isinstance(part, Button | Switch) else None


def _share_a_row(part: Part, label: Label) -> bool:
    return abs(part.y - label.y) < ROW_HEIGHT and part.page in (0, label.page)


@lru_cache(maxsize=32)
def layout_of(gump: Gump) -> GumpLayout:
    """It is shared between callers: do not change it."""
    reader = _Reader(gump.texts)
    for command in islice(_COMMAND.finditer(gump.layout), MAX_COMMANDS):
        words, _, arguments = command[1].partition("@")
        with suppress(ValueError, IndexError):  # a part that cannot be read cannot be answered
            reader.read(words.lower().split(), arguments.rstrip("@ ").replace("@", "\t"))
    return reader.layout


def goes_by(gump: Gump, name: int | str, clilocs: Clilocs) -> bool:
    """Whether it has this type id, or shows this message or these words."""
    return gump.type_id == name or bool(layout_of(gump).labelled(name, clilocs))


class _Reader:
    def __init__(self, texts: tuple[str, ...]) -> None:
        self.layout = GumpLayout()
        self._texts = texts
        self._page = self._group = 0

    def read(self, words: list[str], arguments: str) -> None:
        kind, *values = words
        match kind:
            case "page":
                self._page = int(values[0])
            case "group" | "endgroup":
                self._group += 1
            case "noclose":
                self.layout.closable = False
            case _:
                self._add(kind, values, arguments)

    def _add(self, kind: str, values: list[str], arguments: str) -> None:
        layout, place = self.layout, (int(values[0]), int(values[1]), self._page)
        if kind in ("button", "buttontileart"):
            replies = int(values[4]) == _REPLIES
            layout.buttons.append(Button(*place, _id(values[6]) if replies else None))
        elif kind in _CLILOC_AT:
            layout.labels.append(Label(*place, arguments, int(values[_CLILOC_AT[kind]].strip("#"))))
        elif kind in _TEXT_AT:
            layout.labels.append(Label(*place, self._text(values[_TEXT_AT[kind]])))
        elif kind in ("checkbox", "radio"):
            group = self._group if kind == "radio" else None
            layout.switches.append(Switch(*place, _id(values[5]), values[4] == "1", group))
        elif kind in ("textentry", "textentrylimited"):
            limit = int(values[7]) if values[7:] else 0
            longest = limit if 0 < limit < LONGEST_ENTRY else LONGEST_ENTRY
            id = int(values[5]) & 0xFFFF
            layout.entries.append(TextEntry(*place, id, self._text(values[6]), longest))

    def _text(self, number: str) -> str:
        return self._texts[int(number)] if 0 <= int(number) < len(self._texts) else ""


def _id(value: str) -> int:
    return int(value) & 0xFFFF_FFFF
