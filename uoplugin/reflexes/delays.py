"""The shard's delays, as far as they can be told from its messages."""

import math
from collections import defaultdict

from uoplugin.game.messages import Message
from uoplugin.world.things import Line, Player

LONGEST_BANDAGE = 20.0

BANDAGE_SUCCESSES = frozenset({
    Message.BANDAGE_DONE,
    Message.BANDAGE_BARELY_HELPED,
    Message.BANDAGE_LITTLE_TO_HEAL,
    Message.BANDAGE_CURED_OTHER,
    Message.BANDAGE_RESURRECTED,
    Message.BANDAGE_OWNER_ASKED,
    Message.BANDAGE_STOPPED_BLEEDING,
})  # fmt: skip
BANDAGE_FAILURES: dict[int, str] = {
    Message.BANDAGE_PATIENT_LEFT: "the patient did not stay close",
    Message.BANDAGE_HEALER_DIED: "the healer died",
    Message.BANDAGE_NO_RESURRECTION: "the resurrection failed",
    Message.BANDAGE_NO_PET_RESURRECTION: "the resurrection failed",
    Message.BANDAGE_NO_ROOM_TO_RISE: "nobody can be resurrected there",
    Message.BANDAGE_OWNER_AWAY: "the pet's owner is not near",
    Message.CANNOT_HEAL_SELF: "a mortal wound cannot be healed",
    Message.CANNOT_HEAL_OTHER: "a mortal wound cannot be healed",
}


class LearnedDelay:
    """A delay that differs by shard and by equipment.

    It shrinks by a step with each use until the shard says that we were too soon. From then on it
    only creeps down, in case the equipment has changed.
    """

    def __init__(self, guess: float, shortest: float, longest: float, step: float) -> None:
        self.ends = -math.inf
        self._length = guess
        self._shortest, self._longest, self._step = shortest, longest, step
        self._started = self._started_before = -math.inf
        self._shrinks_by = step

    def start(self, now: float) -> None:
        self._started_before = self._started
        self._started, self.ends = now, now + self._length
        self._length = max(self._shortest, self._length - self._shrinks_by)

    def undo_start(self) -> None:
        """What seemed to start it was refused, so it still runs from the time before."""
        self._started = self._started_before

    def refused(self, sent: float) -> None:
        waited = sent - self._started
        if waited < self._longest:
            self._shrinks_by = self._step / 40
            self._length = min(max(self._length, waited + self._step), self._longest)
        self.ends = max(sent + self._step, self._started + self._length)


class SkillDelay:
    """The wait after a skill, before any other. Its length is learned for each skill."""

    def __init__(self) -> None:
        self._delays: dict[int | None, LearnedDelay] = defaultdict(
            lambda: LearnedDelay(guess=1.05, shortest=1.05, longest=11.0, step=0.5)
        )
        self._last = self._before = self._delays[None]

    @property
    def ends(self) -> float:
        return self._last.ends

    def start(self, skill: int, now: float) -> None:
        self._before, self._last = self._last, self._delays[skill]
        self._last.start(now)

    def refused(self, sent: float) -> None:
        self._last.undo_start()
        self._last = self._before
        self._last.refused(sent)


class Bandaging:
    """The bandage that is being applied, whoever started it. A second would cancel it."""

    def __init__(self) -> None:
        self.until = -math.inf
        self.failure = ""
        """Why the last one failed, if it did."""

    def expect(self, until: float) -> None:
        """The player has aimed a bandage, and the shard has yet to say whether it has begun."""
        if until > self.until:
            self.until, self.failure = until, ""

    def hear(self, line: Line, me: Player) -> None:
        if line.cliloc == Message.BANDAGE_BEGUN:
            self.until, self.failure = line.time + LONGEST_BANDAGE, "no word of its end came"
        elif line.cliloc == Message.BANDAGE_STOPPED_BLEEDING and "healing" in me.buffs:
            pass  # a skilled healer stops bleeding halfway through
        elif line.cliloc in BANDAGE_SUCCESSES:
            self.until, self.failure = -math.inf, ""
        # A refused potion has the same number as a mortal wound, but shows over the player's head.
        elif line.cliloc in BANDAGE_FAILURES and line.serial is None:
            self.until, self.failure = -math.inf, BANDAGE_FAILURES[line.cliloc]
