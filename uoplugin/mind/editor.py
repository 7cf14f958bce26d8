"""The model's edits are applied, checked, rehearsed, and only then saved."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from uoplugin.errors import UserError
from uoplugin.home.settings import MindSettings
from uoplugin.home.stacks import Draft, StaleRewrite
from uoplugin.mind.asking.coaching import teach
from uoplugin.mind.asking.tools import PUT_INSTINCT, REMOVE_INSTINCT, WRITE_INSTINCTS
from uoplugin.mind.body import Body
from uoplugin.mind.memory.skills import Skills
from uoplugin.mind.models.model import Superseded, ToolCall
from uoplugin.mind.news import Rewrote
from uoplugin.mind.spent import Spent
from uoplugin.mind.surroundings import Surroundings
from uoplugin.mind.trials.trial import Trial
from uoplugin.mind.troubles import Troubles
from uoplugin.mind.turn import Postponed
from uoplugin.mind.view.situation import Situation
from uoplugin.rules import edits
from uoplugin.rules.fragments import read_fragment
from uoplugin.rules.problems import StackError, quote
from uoplugin.rules.stack import Stack

EDITS = (WRITE_INSTINCTS.name, PUT_INSTINCT.name, REMOVE_INSTINCT.name)
REHEARSAL = "Rehearsal"


class Fate(StrEnum):
    LIVE = "live"
    REFUSED = "refused"
    ROLLED_BACK = "rolled back"
    """After it went live."""
    UNCHANGED = "unchanged"
    OVERTAKEN = "overtaken"
    """The player saved or switched the stack meanwhile."""
    UNREHEARSED = "unrehearsed"
    """Rehearsal is down, which the model cannot mend."""


@dataclass(frozen=True, slots=True)
class Rewrite:
    fate: Fate
    outcome: str
    """In words for the model."""
    stack: Stack | None = None
    """If it is live."""
    text: str = ""
    """Of the whole stack, unless the edits could not even be applied."""
    mistakes: str = ""
    """For the player, who needs no lesson with them."""


@dataclass(frozen=True)
class Editor:
    """For the mind's thread."""

    settings: MindSettings
    around: Surroundings
    body: Body
    skills: Skills
    troubles: Troubles
    going_live: Callable[[Stack | None, Stack], None]
    """Is given the stack that was in force, or None after a mere tidying, and the new one."""

    def begin(self, situation: Situation) -> Draft:
        """Raises `Postponed` while the file is broken, which the player has been told."""
        try:
            self._in_force(situation.stack_name)
            return self.around.store.begin_rewrite(situation.stack_name, situation.character)
        except UserError:
            raise Postponed from None

    def rewrite(
        self, calls: Sequence[ToolCall], draft: Draft, superseded: threading.Event
    ) -> Rewrite:
        """Raises `UserError` only for what is not the model's fault, such as a full disk."""
        rewrite = self._attempt(calls, draft, superseded)
        if rewrite.fate is not Fate.UNCHANGED:
            new = rewrite.stack.text if rewrite.stack else rewrite.text or draft.text
            cause = "" if rewrite.stack else rewrite.mistakes or rewrite.outcome
            self.around.announce(Rewrote(draft.name, draft.text, new, rewrite.fate, cause))
        return rewrite

    def retire(self, spent: Spent) -> bool:
        """Removes an errand, unless it has been changed since. Says whether it did."""
        store, verbs, allow = self.around.store, self.around.verbs, self.settings.allow
        draft = store.begin_rewrite(spent.stack_name, self.body.character)
        store.strike_out(draft, spent.errand, verbs)
        instincts = self._in_force(spent.stack_name).instincts
        if not any(each.fingerprint == spent.errand.fingerprint for each in instincts):
            return False
        text = edits.remove(draft.text, spent.errand.name)
        self.going_live(None, store.check_rewrite(draft, text, verbs, allow))
        store.commit_rewrite(draft, text, verbs, allow, amends=True)
        self.around.reload()
        return True

    def _attempt(
        self, calls: Sequence[ToolCall], draft: Draft, superseded: threading.Event
    ) -> Rewrite:
        store, allow, text = self.around.store, self.settings.allow, ""
        situation = self.body.look()
        verbs = situation.verbs
        try:
            if situation.stack_name != draft.name or self.begin(situation) != draft:
                raise StaleRewrite
            old = self._in_force(draft.name)
            text = self._edited(draft.text, calls, old)
            if text.strip().splitlines() == draft.text.strip().splitlines():
                return Rewrite(Fate.UNCHANGED, "the stack says this already")
            new = store.check_rewrite(draft, text, verbs, allow)
        except StaleRewrite:
            return _OVERTAKEN
        except UserError as error:
            problems = error.problems if isinstance(error, StackError) else ()
            mistakes = "\n".join(each.message for each in problems)
            return Rewrite(Fate.REFUSED, teach(error, verbs, text), text=text, mistakes=mistakes)
        verdict = self._rehearse(old, new, situation, superseded)
        if verdict.fate is not Fate.LIVE:
            return replace(verdict, text=text)
        if self.body.stack_name() != draft.name:
            return _OVERTAKEN
        if superseded.is_set():
            raise Superseded
        try:
            self.going_live(old, new)
            store.commit_rewrite(draft, text, verbs, allow)
        except StaleRewrite:
            return _OVERTAKEN
        except UserError as error:
            raise UserError(f"its rewrite cannot be saved. {error}.") from error
        self.around.reload()
        if lost := _players_losses(old, new):
            self.body.tell(f"The mind has {lost}, in its own copy. @undo takes that back.")
        return verdict

    def _in_force(self, name: str) -> Stack:
        return self.around.store.load(name, self.body.character, self.around.verbs)

    def _edited(self, text: str, calls: Sequence[ToolCall], old: Stack) -> str:
        # A new instinct goes below these, and below those that came before it in the answer.
        above = {each.name for each in old.instincts if each.pinned or each.for_survival}
        for call in calls:
            match call:
                case ToolCall(WRITE_INSTINCTS.name, {"yaml": whole}):
                    text = whole
                case ToolCall(PUT_INSTINCT.name, {"yaml": fragment, **rest}):
                    names = edits.instinct_names(text)
                    after = next((name for name in reversed(names) if name in above), "")
                    text = edits.put(text, fragment, str(rest.get("before", "")), after=after)
                    above |= set(edits.instinct_names(read_fragment(fragment))).difference(names)
                case ToolCall(REMOVE_INSTINCT.name, {"name": name}):
                    text = edits.remove(text, name)
        needed = self.skills.needed_by(text, verbs=self.around.verbs)
        return edits.put(text, needed) if needed else text

    def _rehearse(
        self, old: Stack, new: Stack, situation: Situation, superseded: threading.Event
    ) -> Rewrite:
        if not self.settings.rehearse:
            return Rewrite(Fate.LIVE, "in force", new)
        trial = Trial(new, old, situation, self.settings, self.around.game_files)
        try:
            review = self.around.rehearse(trial, superseded)
        except UserError as error:
            sequel = "No rewrite goes live meanwhile, unless you set mind.rehearse to false."
            self.troubles.report(REHEARSAL, str(error), sequel)
            return Rewrite(Fate.UNREHEARSED, "not in force, since rehearsal is down")
        self.troubles.report(REHEARSAL, "")
        if review.passed:
            return Rewrite(Fate.LIVE, f"in force. {review}", new)
        return Rewrite(Fate.REFUSED, str(review))


def _players_losses(old: Stack, new: Stack) -> str:
    """A model may take a name that is in use, and then its own words tell only of what it added."""
    was, remains = ({each.fingerprint for each in stack.instincts} for stack in (old, new))
    names = {each.name.casefold() for each in new.instincts}
    lost: dict[str, list[str]] = {"changed": [], "removed": []}
    for own in old.trusted.instincts:
        if own.fingerprint in was and own.fingerprint not in remains:
            lost["changed" if own.name.casefold() in names else "removed"].append(quote(own.name))
    return " and ".join(f"{how} your {', '.join(which)}" for how, which in lost.items() if which)


_OVERTAKEN = Rewrite(Fate.OVERTAKEN, "dropped, since the player changed the stack meanwhile")
