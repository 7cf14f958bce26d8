"""Errands that the player asks for, by a key or through the API."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from uoplugin.reflexes.errands import Deed, Errand, Launch, make_way_for
from uoplugin.reflexes.rules_of_play import forbids_instincts
from uoplugin.reflexes.run import Run
from uoplugin.reflexes.trace import InstinctStatus, Outcome
from uoplugin.reflexes.waiting import soonest
from uoplugin.rules.stack import Instinct
from uoplugin.rules.terms import Channel

if TYPE_CHECKING:
    from uoplugin.reflexes.core import Core

URGENT_FOR = 5.0
"""Long enough to recall out of a fight, and too short to keep a heal waiting through a journey."""
MOST_BIDS = 32


@dataclass(slots=True)
class _Bid:
    errand: Errand
    on_end: Callable[[Deed], object]
    urgent: bool
    """It outranks even the pinned and survival instincts."""


class Bidding:
    """They play while the instincts are stopped too. Call `Core.think` after using it."""

    def __init__(self, core: "Core") -> None:
        self._core = core
        self._bids: list[_Bid] = []

    def take(
        self, steps: Instinct, on_end: Callable[[Deed], object], *, urgent: bool = False
    ) -> Errand:
        """`on_end` is called once, perhaps at once, and must not call the core."""
        errand = Errand(replace(steps, by_model=False), longest=math.inf)
        if refusal := self._refusal():
            errand.end(Outcome.FAILED, refusal)
        else:
            make_way_for([errand], (bid.errand for bid in self._bids))
        self._bids.insert(0 if urgent else len(self._bids), _Bid(errand, on_end, urgent))
        self._reap()
        return errand

    def cut_short(self, cause: str) -> None:
        """Those that are under way clean up first."""
        for bid in self._bids:
            bid.errand.end(Outcome.PREEMPTED, cause)
        self._reap()

    @property
    def busy(self) -> bool:
        return bool(self._bids)

    def has(self, name: str) -> bool:
        errands = (bid.errand for bid in self._bids)
        return any(each.instinct.name == name and not each.cut_short for each in errands)

    # For the core

    @property
    def wants_to_act(self) -> bool:
        return any(not bid.errand.cut_short for bid in self._bids)

    def abandon(self, cause: str) -> None:
        """The character has left the world."""
        for run in self.runs():
            run.abandon(cause)
        self.cut_short(cause)

    def serve(self, launch: Launch, ranks: Iterator[float], now: float, *, urgent: bool) -> bool:
        """Serves the urgent ones, or the others. Those wait in line where they share a channel."""
        changed = False
        spoken_for: set[Channel] = set()
        for bid in list(self._bids):
            errand = bid.errand
            if now >= errand.launched + URGENT_FOR:
                bid.urgent = False
            if bid.urgent is urgent:
                if not errand.run and (urgent or spoken_for.isdisjoint(errand.channels)):
                    errand.launch(launch, now)
                changed |= errand.serve(next(ranks), now)
            spoken_for |= errand.channels
        self._reap()
        return changed

    def next_change(self, now: float) -> float:
        times = [bid.errand.deadline for bid in self._bids]
        times += [bid.errand.launched + URGENT_FOR for bid in self._bids if bid.urgent]
        return soonest(now, times)

    def runs(self) -> list[Run]:
        return [bid.errand.run for bid in self._bids if bid.errand.run]

    def statuses(self) -> list[InstinctStatus]:
        return [bid.errand.status() for bid in self._bids]

    def _refusal(self) -> str:
        if not self._core.world.in_game:
            return "no character is in the game"
        if forbids_instincts(self._core.world):
            return "this shard forbids looping scripts"
        return f"at most {MOST_BIDS} errands can wait" if len(self._bids) >= MOST_BIDS else ""

    def _reap(self) -> None:
        for bid in list(self._bids):
            if deed := bid.errand.deed:
                self._bids.remove(bid)
                bid.on_end(deed)
