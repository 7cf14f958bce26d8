"""When the model is called. This has no thread or clock of its own."""

import math
from collections import Counter
from dataclasses import dataclass, field

SIGNAL_GAP = 2.0
"""A signal waits this long after the last call."""
SIGNAL_BURST = 5
SIGNAL_REFILL = 30.0
"""Signals may cause SIGNAL_BURST calls in a row, and then one in this many seconds."""
MOST_SIGNALS = 6
MOST_ORDERS = 3
FIRST_BACK_OFF = 5.0
LONGEST_BACK_OFF = 300.0


@dataclass(slots=True)
class Cues:
    """What has asked for the model's attention, merged. A plain heartbeat has none."""

    orders: list[str] = field(default_factory=list)
    signals: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each (instinct, text) came."""

    def add_order(self, text: str) -> None:
        self.orders = [*self.orders, text][-MOST_ORDERS:]

    def add_signal(self, instinct: str, text: str, times: int = 1) -> None:
        self.signals[instinct, text] += times
        if len(self.signals) > MOST_SIGNALS:
            del self.signals[next(iter(self.signals))]

    def merge(self, later: "Cues") -> None:
        for order in later.orders:
            self.add_order(order)
        for (instinct, text), times in later.signals.items():
            self.add_signal(instinct, text, times)


class Schedule:
    """Call `take` once `due` has come, and then `rest` or `back_off`."""

    def __init__(self, heartbeat: float, now: float) -> None:
        self.cues = Cues()
        self._heartbeat = heartbeat
        self._next_beat = now + heartbeat
        self._signals_from = -math.inf
        self._signals_paid_by = -math.inf
        self._signalled = False
        self._back_off = 0.0

    @property
    def due(self) -> float:
        if self.cues.orders:  # They come no faster than the player types.
            return -math.inf
        if self.cues.signals:
            return min(self._next_beat, self._signals_from)
        return self._next_beat

    def take(self) -> Cues:
        cues, self.cues = self.cues, Cues()
        self._signalled = bool(cues.signals)
        return cues

    def rest(self, now: float, calls: int) -> None:
        """The turn took so many calls. Each is paid for, so retries do not raise the rate."""
        self._next_beat = now + self._heartbeat * max(calls, 1)
        if not calls:
            return
        self._back_off = 0.0
        if self._signalled:
            self._signals_paid_by = max(self._signals_paid_by, now) + SIGNAL_REFILL * calls
        credit = SIGNAL_REFILL * (SIGNAL_BURST - 1)
        self._signals_from = max(now + SIGNAL_GAP, self._signals_paid_by - credit)

    def back_off(self, now: float, at_least: float = 0.0) -> None:
        """The turn failed. Only an order brings the next try forward."""
        self._back_off = min(2 * self._back_off or FIRST_BACK_OFF, LONGEST_BACK_OFF)
        self._next_beat = self._signals_from = now + max(self._back_off, at_least)
