"""The answers of one turn so far: whether to ask again, and what to tell the player."""

from dataclasses import dataclass, field

from uoplugin.mind.asking.coaching import Coach, promised
from uoplugin.mind.asking.reading import Reply
from uoplugin.mind.editor import Fate
from uoplugin.mind.models.model import EndpointError
from uoplugin.mind.toolbox import Effects
from uoplugin.wording import one_line

MOST_CALLS = 5
MOST_UNUSABLE = 2
"""Answers that are empty or cut off. After more, the model counts as down."""
LONGEST_REMARK = 200


@dataclass
class Exchange:
    coach: Coach
    words: str = ""
    """The latest that the model said."""
    refusal: str = ""
    """The latest reason why a call was not carried out, if nothing has been since."""
    effects: Effects = field(default_factory=Effects)
    """Of the latest answer."""
    changed: bool = False
    _calls: int = 0
    _unusable: int = 0
    _was_nudged: bool = False

    def goes_on(self, reply: Reply, effects: Effects, *, has_work: bool) -> bool:
        """`has_work`: there is a new order or goal, which words alone will not serve."""
        self._calls += 1
        self.effects, self.changed = effects, self.changed or effects.changed
        self.words = one_line(reply.words, LONGEST_REMARK) or self.words
        self.refusal = "" if self.changed else effects.refusal or self.refusal
        return (
            self._has_more(reply, has_work) and not self.coach.gave_up and self._calls < MOST_CALLS
        )

    @property
    def has_news(self) -> bool:
        """Whether it has stopped steering, with more to say than `ok`."""
        return not self.effects.errands and len(self.words.split()) > 1

    def failure(self) -> str:
        return one_line(self.refusal.partition("\n")[0], LONGEST_REMARK)

    def outcome(self) -> str:
        """What really happened comes with the words, since a model may say yes and do nothing."""
        done = "stack rewritten" if self.effects.rewrote else "stack unchanged"
        acts = "; acting directly" if self.effects.errands or self.effects.replied else ""
        return f"{self.words or 'No comment.'} ({done}{acts})"

    def _has_more(self, reply: Reply, has_work: bool) -> bool:
        effects = self.effects
        if not (reply.words or reply.calls):
            self._unusable += 1
            if self._unusable > MOST_UNUSABLE:
                raise EndpointError("its answers are empty or cut off. Try another mind.model.")
            return True
        # Once something is under way, a stray call beside it is not worth mending.
        if effects.rewrote or effects.errands or effects.fate is Fate.UNREHEARSED:
            return False
        if effects.refusal or effects.was_repeated or effects.wants_to_author:
            return True
        if not has_work or self._was_nudged or self.changed or effects.fate:
            return False
        # Some models call one tool an answer, the plan first. Others say yes and call nothing.
        self._was_nudged = True
        if not reply.calls and promised(reply.words):
            self.coach.missed()
            return True
        return bool(reply.calls)
