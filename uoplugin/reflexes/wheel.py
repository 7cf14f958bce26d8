"""Direct control: the model's errands, the hold between them, and its reply."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.reflexes.channels import Channels
from uoplugin.reflexes.errands import Deed, Errand, Launch, make_way_for
from uoplugin.reflexes.run import Run
from uoplugin.reflexes.trace import InstinctStatus, Outcome
from uoplugin.reflexes.waiting import Forbidden, soonest
from uoplugin.rules.stack import Instinct
from uoplugin.rules.terms import Channel
from uoplugin.text import blank_controls

if TYPE_CHECKING:
    from uoplugin.reflexes.core import Core

HOLD = 5.0
"""Seconds for which the legs are kept after the last errand, or after `hold`."""
LONGEST_HOLD = 20.0
MOST_ERRANDS = 8
MOST_DEEDS = 100
LONGEST_REPLY = 2 * LONGEST_SPEECH
MIND = "the mind"
STOPPED = "the instincts are stopped, until the player types @go"


class Wheel:
    """It outlasts a logout, so that deeds can be collected. Call `Core.think` after using it."""

    def __init__(self, core: "Core") -> None:
        self._core = core
        self._batches: list[list[Errand]] = []
        """One for each `take`, the newest first."""
        self._deeds: deque[Deed] = deque(maxlen=MOST_DEEDS)
        self._hold: _Hold | None = None
        self._reply = ""

    # For the mind

    def take(self, errands: Sequence[Instinct]) -> None:
        """They run side by side, but in order where they share a channel.

        Earlier errands give way and then resume, unless these walk and those need the legs.
        """
        batch = [Errand(replace(each, by_model=True, pinned=False)) for each in errands]
        make_way_for(batch, self._errands())
        room = MOST_ERRANDS - sum(not each.cut_short for each in self._errands())
        for errand in batch[room:]:
            errand.end(Outcome.FAILED, f"at most {MOST_ERRANDS} errands can be under way")
        self._batches.insert(0, batch)
        if not self._is_playing():
            self.cut_short(STOPPED, Outcome.FAILED)
        elif not all(each.only_talks for each in batch):  # a greeting need not stop a walk
            self._hold = self._hold or _Hold()
            self._hold.since = math.inf
        self._reap()

    def collect(self) -> list[Deed]:
        """The deeds of the errands that have ended since the last call."""
        return [self._deeds.popleft() for _ in range(len(self._deeds))]

    def hold(self) -> None:
        """Keeps the legs a little longer, if it still has them."""
        if self._hold:
            self._hold.renewed = math.inf

    def let_go(self) -> None:
        self.cut_short("the mind let go")

    def leave_reply(self, text: str) -> bool:
        """Says whether an instinct of the stack reads it. Raises `UserError` if refused."""
        core, line = self._core, " ".join(blank_controls(text).split())
        if not 0 < len(line) <= LONGEST_REPLY:
            raise UserError(f"a reply has 1 to {LONGEST_REPLY} characters")
        if not self._is_playing():
            raise UserError(STOPPED)
        try:
            core.model_limits.check_reply(line, core.now)
        except Forbidden as refusal:
            raise UserError(str(refusal)) from None
        self._reply = line
        return bool(core.stack and any(each.uses.reply for each in core.stack.instincts))

    @property
    def busy(self) -> bool:
        """Whether an errand has yet to end."""
        return bool(self._batches)

    @property
    def held(self) -> bool:
        """Whether an errand has yet to end, or weaker instincts are kept from walking off."""
        return bool(self._hold or self._batches)

    # For the core

    def cut_short(self, cause: str, outcome: Outcome = Outcome.PREEMPTED) -> None:
        """Those that are under way clean up first."""
        for errand in self._errands():
            errand.end(outcome, cause)
        if self._hold:
            self._hold.give_way(Channel.LEGS, MIND)
        self._hold = None
        self._reap()

    def abandon(self, cause: str) -> None:
        """The character has left the world."""
        for run in self.runs():
            run.abandon(cause)
        self.cut_short(cause)
        self._reply = ""

    def take_reply(self) -> str:
        reply, self._reply = self._reply, ""
        return reply

    def serve(self, launch: Launch, channels: Channels, ranks: Iterator[float], now: float) -> bool:
        """The errands, and then the hold."""
        changed = False
        for batch in self._batches:
            spoken_for: set[Channel] = set()
            for errand in batch:
                if not errand.run and spoken_for.isdisjoint(errand.channels):
                    errand.launch(launch, now)
                spoken_for |= errand.channels
                changed |= errand.serve(next(ranks), now)
        self._reap()
        busy = not all(each.only_talks for each in self._errands())
        if self._hold and not self._hold.serve(channels, next(ranks), now, busy=busy):
            self._hold = None
        return changed

    def next_change(self, now: float) -> float:
        times = [each.deadline for each in self._errands()]
        times += [self._hold.ends] if self._hold else []
        return soonest(now, times)

    def runs(self) -> list[Run]:
        return [errand.run for errand in self._errands() if errand.run]

    def statuses(self) -> list[InstinctStatus]:
        if self._hold and not self.busy:
            return [InstinctStatus(MIND, False, "keeps the legs while it thinks")]
        return [errand.status() for errand in self._errands()]

    def _errands(self) -> Iterator[Errand]:
        return (errand for batch in self._batches for errand in batch)

    def _is_playing(self) -> bool:
        core = self._core
        return core.playing and core.world.in_game and core.stack is not None

    def _reap(self) -> None:
        for batch in self._batches:
            for errand in list(batch):
                if deed := errand.deed:
                    self._deeds.append(deed)
                    batch.remove(errand)
        self._batches = list(filter(None, self._batches))


class _Hold:
    """Has the legs whenever no errand and no stronger instinct does. Infinite times mean `now`."""

    name = MIND

    def __init__(self) -> None:
        self.rank = math.inf
        self.since = self.renewed = math.inf
        self._channels: Channels | None = None

    @property
    def ends(self) -> float:
        return min(max(self.since, self.renewed) + HOLD, self.since + LONGEST_HOLD)

    def serve(self, channels: Channels, rank: float, now: float, *, busy: bool) -> bool:
        """False once it has lapsed."""
        self.rank, self._channels = rank, channels
        if not busy:
            self.since, self.renewed = min(self.since, now), min(self.renewed, now)
        if now >= self.ends:
            channels.release(self)
            return False
        channels.take(self, {Channel.LEGS})
        return True

    def give_way(self, channel: Channel, to: str) -> None:
        if self._channels:
            self._channels.release(self)
