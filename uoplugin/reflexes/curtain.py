"""Keeps the windows and labels that our steps bring off the player's screen."""

from uoplugin.protocol.filters import Filter, Pattern
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import KEYWORDS_FLAG, DoubleClick, MenuChoice
from uoplugin.reflexes.host import Host
from uoplugin.world.things import Item

WINDOW_DUE = 3.0
_KEYWORD_SPEECH = Pattern(bytes([0xAD, 0, 0, KEYWORDS_FLAG]), bytes([0xFF, 0, 0, KEYWORDS_FLAG]))
_ASKS_FOR_A_WINDOW = (*DoubleClick.patterns(), *MenuChoice.patterns(), _KEYWORD_SPEECH)


class Curtain:
    def __init__(self, host: Host) -> None:
        self._host = host

    def hide_window(self, bag: Item) -> None:
        """Call it before opening the bag, whose window would otherwise pop up over the game."""
        serial = f"{bag.serial:08x}"
        window, click = (Pattern.of(f"24 {serial}"),), (Pattern.of(f"06 {serial}"),)
        self._host.set_filter(Filter(f"window {serial}", True, window, True, WINDOW_DUE, click))

    def hide_next(self, kind: type[Packet]) -> None:
        """Ours may never come, so it lapses when the player asks for a window of their own."""
        self._host.set_filter(
            Filter(kind.__name__, True, kind.patterns(), True, WINDOW_DUE, _ASKS_FOR_A_WINDOW)
        )

    def hide_words_of(self, serial: int, seconds: float) -> None:
        kinds = ("1c", "ae", "c1", "cc")
        words = tuple(Pattern.of(f"{kind} .... {serial:08x}") for kind in kinds)
        self._host.set_filter(Filter("labels", True, words, lifetime=seconds))
