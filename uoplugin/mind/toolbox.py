"""Carries out what the model calls for."""

import threading
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from uoplugin.errors import UserError
from uoplugin.home.stacks import Draft
from uoplugin.mind import wheel
from uoplugin.mind.asking import tools
from uoplugin.mind.asking.agenda import Command
from uoplugin.mind.asking.coaching import Coach, teach
from uoplugin.mind.editor import EDITS, Editor, Fate
from uoplugin.mind.memory.notebook import Notebook
from uoplugin.mind.memory.search import look_up
from uoplugin.mind.models.model import Superseded, ToolCall
from uoplugin.mind.view.situation import Situation
from uoplugin.reflexes.errands import Deed
from uoplugin.reflexes.wheel import STOPPED
from uoplugin.rules.stack import Instinct, Stack
from uoplugin.wording import one_line

MOST_COMMANDS = 8
LONGEST_COMMAND = 200
REFERENCE_TOKENS = 400
SAY_THE_REPLY = 'say: "{reply}"'

_BEGUN = "begun, and still under way"
_SOUND = (Fate.LIVE, Fate.UNCHANGED)
_AFTER_EDITS = (tools.ACT.name, tools.PLAN.name)
"""They may count on the edits beside them, so they are left out if those do not go live."""


@dataclass
class Effects:
    """What came of one answer."""

    fate: Fate | None = None
    """Of its edits, if it had any."""
    stack: Stack | None = None
    """If they went live."""
    errands: list[Instinct] = field(default_factory=list)
    replied: bool = False
    looked_up: str = ""
    wants_to_author: bool = False
    was_repeated: bool = False
    refusal: str = ""
    """Why a call was not carried out..."""
    refused: str = ""
    """...and its YAML."""

    @property
    def rewrote(self) -> bool:
        return self.fate is Fate.LIVE

    @property
    def changed(self) -> bool:
        return self.rewrote or bool(self.errands) or self.replied


class Toolbox:
    """For the mind's thread. It needs no model, only calls."""

    def __init__(self, editor: Editor, notebook: Notebook) -> None:
        self.coach = Coach()
        self.commands: deque[Command] = deque(maxlen=MOST_COMMANDS)
        self.rewrites: Counter[Fate] = Counter()
        self._editor, self._notebook = editor, notebook
        self._settings, self._body, self._skills = editor.settings, editor.body, editor.skills
        self._numbers = count(1)
        self._under_way: dict[str, ToolCall] = {}

    def carry_out(
        self,
        calls: Sequence[ToolCall],
        situation: Situation,
        draft: Draft,
        superseded: threading.Event,
    ) -> Effects:
        """The edits count as one. Raises what `Editor.rewrite` does."""
        effects, stack = Effects(), situation.stack
        calls = [call for call in calls if self._fits(call, effects)]
        if edits := [call for call in calls if call.name in EDITS]:
            effects.stack = self._edit(edits, draft, superseded, effects)
            stack = effects.stack or stack
            if effects.fate not in _SOUND:
                calls = [call for call in calls if call.name not in _AFTER_EDITS]
        for call in calls:
            if call.name in EDITS or not self._admits(call, effects):
                continue
            try:
                outcome = self._call(call, stack, situation, effects)
            except UserError as error:
                steps = str((call.arguments or {}).get("steps", "")) * (call.name == tools.ACT.name)
                self._refuse(call, teach(error, situation.verbs, steps), effects, steps)
            else:
                self._record(call, outcome, ok=True)
        if effects.errands:
            self._set_going(effects.errands)
        return effects

    def take_in(self, deed: Deed) -> None:
        self._end(deed.errand, wheel.outcome(deed), ok=deed.ok)

    def errand(self, steps: str, stack: Stack, situation: Situation) -> Instinct:
        verbs, includes = situation.verbs, self._editor.around.store.includes
        skills = self._skills.needed_by(steps, stack.text, verbs)
        allow = self._settings.allow
        return wheel.errand(steps, next(self._numbers), stack, verbs, allow, skills, includes)

    def look_up(self, words: str, situation: Situation, budget: int = REFERENCE_TOKENS) -> str:
        verbs, allow = situation.verbs, self._settings.allow
        return look_up(words, verbs, situation.stack, self._skills, allow, budget)

    def _fits(self, call: ToolCall, effects: Effects) -> bool:
        if cause := tools.misfit(call):
            self._refuse(call, cause, effects)
        return not cause

    def _admits(self, call: ToolCall, effects: Effects) -> bool:
        is_admitted = self.coach.admits(call)
        effects.was_repeated |= not is_admitted
        return is_admitted

    def _edit(
        self, calls: list[ToolCall], draft: Draft, superseded: threading.Event, effects: Effects
    ) -> Stack | None:
        parts = [call.arguments or {} for call in calls]
        # As one call, an edit that was sound is not held against the model when it comes again.
        whole = calls[0] if len(calls) == 1 else ToolCall("edits", {"all": parts})
        if not self._admits(whole, effects):
            return None
        rewrite = self._editor.rewrite(calls, draft, superseded)
        effects.fate, ok = rewrite.fate, rewrite.fate in _SOUND
        self.rewrites[rewrite.fate] += 1
        self.commands.append(Command(", ".join(map(as_line, calls)), rewrite.outcome, ok))
        if rewrite.fate is not Fate.OVERTAKEN:
            self.coach.judge(whole, ok)
        if not ok:
            effects.refusal = rewrite.outcome
        if rewrite.fate is Fate.REFUSED:
            effects.refused = "\n".join(part["yaml"] for part in parts if "yaml" in part)
        return rewrite.stack

    def _call(self, call: ToolCall, stack: Stack, situation: Situation, effects: Effects) -> str:
        given: Mapping[str, Any] = call.arguments or {}
        match call.name:
            case tools.ACT.name if not self._body.is_playing():
                raise UserError(STOPPED)
            case tools.ACT.name:
                return self._begin(self.errand(given["steps"], stack, situation), call, effects)
            case tools.REPLY.name:
                if not self._body.leave_reply(given["text"]):
                    self._body.act([self.errand(SAY_THE_REPLY, stack, situation)])
                effects.replied = True
                return "it will be said"
            case tools.PLAN.name:
                return self._notebook.set_plan(**given, may_set_goals=self._settings.own_goals)
            case tools.NOTE.name:
                self._notebook.note(**given)
                return "noted"
            case tools.LOOK_UP.name:
                effects.looked_up = self.look_up(given["words"], situation)
                effects.wants_to_author = True
                return "see LOOKED UP" if effects.looked_up else "nothing matches"
            case _:
                effects.wants_to_author = True
                return "you have the language now"

    def _begin(self, errand: Instinct, call: ToolCall, effects: Effects) -> str:
        effects.errands.append(errand)
        self._under_way[errand.name] = call
        return _BEGUN

    def _set_going(self, errands: Sequence[Instinct]) -> None:
        try:
            self._body.act(errands)
        except Superseded:
            for each in errands:
                self._end(each.name, "never begun, since the player cut in", ok=False)
            raise

    def _end(self, errand: str, outcome: str, *, ok: bool) -> None:
        if call := self._under_way.pop(errand, None):
            begun = Command(as_line(call), _BEGUN, True)
            if begun in self.commands:
                self.commands.remove(begun)
            self._record(call, outcome, ok=ok)

    def _refuse(self, call: ToolCall, cause: str, effects: Effects, yaml: str = "") -> None:
        effects.refusal, effects.refused = cause, effects.refused or yaml
        self._record(call, cause, ok=False)

    def _record(self, call: ToolCall, outcome: str, *, ok: bool) -> None:
        self.coach.judge(call, ok)
        self.commands.append(Command(as_line(call), outcome, ok))


def as_line(call: ToolCall) -> str:
    values = " ".join(map(str, (call.arguments or {}).values()))
    return one_line(f"{call.name} {values}", LONGEST_COMMAND)
