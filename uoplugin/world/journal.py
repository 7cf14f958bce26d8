"""What is said, and the names that labels and tooltips give."""

from collections import deque
from collections.abc import Callable
from itertools import islice

from uoplugin.game.clilocs import MOBILE_TITLE, STACK_OF, Clilocs, is_translated
from uoplugin.protocol.from_shard.talk import PREPEND, SYSTEM, Localized, Property, Said, Tooltip
from uoplugin.text import without_markup
from uoplugin.world.events import WorldEvent
from uoplugin.world.population import give_name
from uoplugin.world.things import Item, Line, LineKind, Mobile, Thing

MAX_LINES = 1_000
MAX_TOOLTIP_LINES = 64
MAX_TEXT = 1_000
"""Characters kept of one line."""

_KINDS = {kind.value: kind for kind in LineKind if kind != LineKind.PARTY}


class Journal:
    """It outlives a character, so that the numbers of lines are never reused."""

    def __init__(self, clilocs: Clilocs, announce: Callable[[WorldEvent], None]) -> None:
        self.clilocs = clilocs
        self.lines: deque[Line] = deque(maxlen=MAX_LINES)
        self.last = 0
        self._announce = announce

    def after(self, number: int) -> list[Line]:
        return list(islice(reversed(self.lines), max(0, self.last - number)))[::-1]

    def add(
        self,
        now: float,
        kind: LineKind,
        serial: int | None,
        name: str,
        text: str,
        cliloc: int | None = None,
        hue: int | None = None,
    ) -> None:
        self.last += 1
        line = Line(self.last, now, kind, serial, name, text[:MAX_TEXT], cliloc, hue)
        self.lines.append(line)
        self._announce(line)

    def hear(self, packet: Said | Localized, speaker: Thing | None, now: float) -> None:
        if isinstance(packet, Said):
            text, cliloc = packet.text, None
        else:
            text, cliloc = self._affixed(packet), packet.cliloc
        if not text and cliloc is None:
            return
        kind = _KINDS.get(packet.kind, LineKind.SPEECH)
        if isinstance(speaker, Mobile) and not speaker.named:
            give_name(speaker, packet.name)
        elif isinstance(speaker, Item) and kind == LineKind.LABEL:
            self._read_label(speaker, packet)
        by_shard = packet.serial in (0, SYSTEM) or (not speaker and packet.name.lower() == "system")
        if by_shard and kind == LineKind.SPEECH:
            kind = LineKind.SYSTEM
        serial = None if by_shard else packet.serial
        self.add(now, kind, serial, packet.name, text, cliloc, packet.hue)

    def read_tooltip(self, thing: Thing, packet: Tooltip) -> None:
        properties = packet.properties[:MAX_TOOLTIP_LINES]
        thing.tooltip = tuple(_plain(self.clilocs.text(*each)) for each in properties)
        # A mobile's tooltip adds titles, so a name that came another way is better.
        if properties and not (isinstance(thing, Mobile) and thing.named):
            self.name(thing, properties[0])

    def name(self, thing: Thing, title: Property) -> None:
        arguments = title.arguments.split("\t")
        if title.cliloc in (MOBILE_TITLE, STACK_OF) and len(arguments) > 1:
            title = Property(MOBILE_TITLE, arguments[1])  # Without the titles or the amount.
        name = _plain(self.clilocs.text(*title))
        if not is_translated(name):
            return
        if isinstance(thing, Mobile):
            give_name(thing, name)
        else:
            thing.name = name

    def _read_label(self, item: Item, packet: Said | Localized) -> None:
        # Further labels follow the name, such as `[blessed]` and `(3 items, 5 stones)`.
        if item.name:
            return
        if isinstance(packet, Localized):
            self.name(item, Property(packet.cliloc, packet.arguments))
        elif not packet.text.startswith(("[", "(")):
            item.name = _plain(packet.text)

    def _affixed(self, packet: Localized) -> str:
        text, affix = self.clilocs.text(packet.cliloc, packet.arguments), packet.affix or ""
        if affix and not is_translated(text):
            return f"{text} {affix.strip()}"
        return (affix + text if packet.affix_flags & PREPEND else text + affix).strip()


def _plain(text: str) -> str:
    return without_markup(text[:MAX_TEXT])
