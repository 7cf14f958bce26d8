"""Direct control from the core's side: when the model is asked again, and when it lets go."""

from collections import deque
from collections.abc import Sequence

from uoplugin.reflexes.core import Core
from uoplugin.reflexes.errands import Deed
from uoplugin.reflexes.wheel import MOST_DEEDS
from uoplugin.rules.stack import Instinct, calls_in
from uoplugin.rules.terms import Channel
from uoplugin.wording import one_line

MOST_FOLLOW_UPS = 12
"""Calls in a row that steer. A longer job is for an instinct."""
LONGEST_NOTICE = 160


class Driver:
    """For the core's thread. Errands that only speak are neither announced nor followed up."""

    def __init__(self, core: Core) -> None:
        self.is_steering = False
        self._core = core
        self._deeds: deque[Deed] = deque(maxlen=MOST_DEEDS)
        self._awaited: set[str] = set()
        self._last: Deed | None = None
        self._is_unanswered = False
        self._follow_ups = 0

    def steer(self, errands: Sequence[Instinct]) -> None:
        doers = [each for each in errands if not _only_speaks(each)]
        self._core.wheel.take(errands)
        self._awaited.update(each.name for each in doers)
        if doers and not self.is_steering:
            self.is_steering = True
            steps = ", ".join(call.text for each in doers for call in calls_in(each.do))
            self._core.tell(f"The mind takes the wheel: {one_line(steps, LONGEST_NOTICE)}")

    def collect(self) -> list[Deed]:
        """Those that have just ended. They are also kept for the next turn."""
        for deed in (deeds := self._core.wheel.collect()):
            self._deeds.append(deed)
            if deed.errand in self._awaited:
                self._awaited.remove(deed.errand)
                self._last, self._is_unanswered = deed, True
        return deeds

    @property
    def wants_a_call(self) -> bool:
        is_due = self._is_unanswered and not self._awaited
        return is_due and self._core.playing and self._follow_ups < MOST_FOLLOW_UPS

    def hand_over(self, *, is_for_the_player: bool) -> tuple[list[Deed], bool]:
        """The deeds for the next turn, and whether it follows them up.

        A turn that answers the player's question leaves that to the one after it.
        """
        follows_up = self.wants_a_call and not is_for_the_player
        self._is_unanswered &= not follows_up
        self._follow_ups += follows_up
        return self.take_deeds(), follows_up

    def take_deeds(self) -> list[Deed]:
        return [self._deeds.popleft() for _ in range(len(self._deeds))]

    def linger(self) -> None:
        """For an agent, which cannot be called back: it keeps the wheel for as long as it may."""
        self._is_unanswered = False
        if self._core.wheel.held:
            self._core.wheel.hold()
        else:
            self.lapse()

    def put_back(self) -> None:
        """The turn that followed up was superseded."""
        self._is_unanswered = self.is_steering

    def lapse(self) -> bool:
        """Between turns: hands back unless there is more to do. Says whether it just did."""
        if not self.is_steering or self._awaited or self.wants_a_call:
            return False
        last = self._last
        after = f" ({one_line(str(last), LONGEST_NOTICE)})" if last and not last.ok else ""
        self._core.tell(f"The mind hands back the wheel{after}.")
        self.let_go()
        return True

    def let_go(self) -> None:
        if self.is_steering:
            self._core.wheel.let_go()
        self._awaited.clear()
        self.is_steering = self._is_unanswered = False
        self._last, self._follow_ups = None, 0


def _only_speaks(errand: Instinct) -> bool:
    return all(call.verb.needs == {Channel.VOICE} for call in calls_in(errand.do))
