"""When the mind takes a turn. This has no thread or clock of its own."""

import math

from uoplugin.allowance import Allowance
from uoplugin.mind.attention.interrupts import Cues, Interrupt, Kind, Priority

GATHERING = 1.0
"""The first interrupt of a burst waits this long for the rest."""
GAP = 2.0
"""After a call, its effects get this long to show."""
# So many calls in a row, and then one in so many seconds. None spends another's share.
URGENT_RATE = 3, 120.0
NORMAL_RATE = 6, 60.0
TALK_RATE = 12, 90.0
QUIET_PRICE = 2.0
"""In calls: an interrupt that the model did nothing about was a poor buy."""
TRIAGE_PRICE = 0.25
"""In calls: talk that came to nothing has still been put to the triage model."""
MOST_STRETCH = 8
"""How many heartbeats may lie between the calls of a quiet spell."""
MOST_SUPERSEDED = 2
"""In a row. The next turn is left to finish."""
REMARK_LIFETIME = 120.0
FIRST_BACK_OFF = 5.0
LONGEST_BACK_OFF = 300.0


class Schedule:
    """Call `take` once `due` has come. Then call `rest` if the turn finished, `put_back` if it was
    superseded, and both `put_back` and `back_off` if it failed.
    """

    def __init__(self, heartbeat: float, now: float) -> None:
        self._heartbeat = heartbeat
        self._stretch = 1
        self._next_beat = now + heartbeat
        self._urgent = Allowance(*URGENT_RATE)
        self._normal = Allowance(*NORMAL_RATE)
        self._talk = Allowance(*TALK_RATE)
        self._waiting = Cues()
        self._gathered_at = self._last_remark = self._rested_at = -math.inf
        self._new_order = self._new_urgency = False
        self._under_way: Cues | None = None
        self._superseded = 0
        self._back_off = 0.0
        self._retry_at: float | None = None

    def order(self, text: str) -> None:
        self._waiting.add_order(text)
        self._new_order = True

    @property
    def orders(self) -> list[str]:
        """Those that wait."""
        return self._waiting.orders

    def drop_orders(self) -> None:
        self._waiting.orders, self._new_order = [], False
        if self._under_way:
            self._under_way.orders = []

    def start_afresh(self, heartbeat: float, now: float) -> None:
        """For new settings, which may well have mended whatever it was backing off from."""
        self._heartbeat, self._stretch, self._next_beat = heartbeat, 1, now + heartbeat
        self._back_off, self._retry_at = 0.0, None

    def interrupt(self, interrupt: Interrupt, now: float) -> None:
        if not self._waiting:
            self._gathered_at = now + GATHERING
        self._waiting.add(interrupt)
        if interrupt.kind is Kind.SPOKEN_TO:
            self._last_remark = now
        elif interrupt.priority is Priority.URGENT and now >= self._urgent.free_at:
            self._urgent.spend(now)
            self._new_urgency = True

    @property
    def due(self) -> float:
        # Even while backing off: the cause may be a limit that keeps a last share for these.
        if self._new_order or self._new_urgency:
            return -math.inf
        if self._retry_at is not None:
            return self._retry_at
        if self._waiting.orders:
            return -math.inf
        free_at = min((each.free_at for each in self._payers(self._waiting)), default=math.inf)
        return min(self._next_beat, max(free_at, self._gathered_at, self._rested_at + GAP))

    def take(self, now: float) -> Cues:
        waiting, self._waiting = self._waiting, Cues()
        stale = now > self._last_remark + REMARK_LIFETIME
        interrupts = [i for i in waiting.interrupts if not (stale and i.kind is Kind.SPOKEN_TO)]
        self._new_order = self._new_urgency = False
        self._retry_at = None
        self._under_way = Cues(waiting.orders, interrupts)
        return Cues(waiting.orders, interrupts)

    @property
    def should_supersede(self) -> bool:
        """Whether something has come that the turn under way should be abandoned for."""
        if self._under_way is None or self._superseded >= MOST_SUPERSEDED:
            return False
        return self._new_order or self._new_urgency

    def put_back(self) -> None:
        """The turn was superseded or failed, so its cues wait for the next."""
        if (cues := self._under_way) is not None:
            self._superseded += self.should_supersede
            cues.merge(self._waiting)
            self._waiting, self._under_way = cues, None

    def rest(self, now: float, calls: int, quiet: bool) -> None:
        """The turn made so many calls. Each is paid for, so retries do not raise the rate."""
        cues, self._under_way = self._under_way or Cues(), None
        self._superseded = 0
        payer = None if cues.orders else next(iter(self._payers(cues)), None)
        if calls:
            is_news = self._is_news(cues, payer, now, quiet)
            self._stretch = 1 if is_news else min(2 * self._stretch, MOST_STRETCH)
            self._back_off, self._rested_at = 0.0, now
        if calls or not cues:
            self._next_beat = now + self._heartbeat * self._stretch * max(calls, 1)
        if payer and calls:
            payer.spend(now, calls * (QUIET_PRICE if quiet else 1))
        elif payer is self._talk:
            payer.spend(now, TRIAGE_PRICE)

    def back_off(self, now: float, at_least: float = 0.0) -> None:
        """The turn failed. Only a new order or urgent interrupt brings the next try forward."""
        self._back_off = min(2 * self._back_off or FIRST_BACK_OFF, LONGEST_BACK_OFF)
        self._retry_at = now + max(self._back_off, at_least)

    def _payers(self, cues: Cues) -> list[Allowance]:
        """That of the most pressing interrupt first."""
        priorities = (each.priority for each in cues.interrupts if each.priority > Priority.LOW)
        return [self._talk if each is Priority.TALK else self._normal for each in priorities]

    def _is_news(self, cues: Cues, payer: Allowance | None, now: float, quiet: bool) -> bool:
        """Neither talk nor what has run past its cap may quicken the heartbeat."""
        if not cues:
            return not quiet
        return cues.urgent or (payer is self._normal and now >= payer.free_at)
