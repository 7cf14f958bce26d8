"""Answers one call of an agent's, with the report and the toolbox that a model has."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from uoplugin.errors import UserError
from uoplugin.home.settings import Asking
from uoplugin.mind.agent import tools
from uoplugin.mind.asking import prompt, sections
from uoplugin.mind.asking.agenda import Mode
from uoplugin.mind.desk import Desk
from uoplugin.mind.editor import Fate
from uoplugin.mind.models.model import ToolCall
from uoplugin.mind.turn import Turn
from uoplugin.mind.view.report import ALL, Section, report
from uoplugin.mind.view.situation import Situation
from uoplugin.reflexes.wheel import STOPPED
from uoplugin.rules.stack import Stack
from uoplugin.wording import fenced, one_line, quoted

# In tokens:
REPORT = 2500
MEMORY = 600
REFERENCE = 1200
# In characters:
LONGEST_LINE = 400

MOST_STEPS = 40
LOADING = 3.0
"""Seconds for which an edit's result waits for the core to have it, as the next call expects."""
_GLANCE = 0.01


@dataclass(frozen=True, slots=True)
class Result:
    text: str
    """Whatever in it comes from the game, or was written earlier, is quoted."""
    ok: bool = True
    errand: str = ""
    """The name of the one that it set going."""


def play_state(playing: bool) -> str:
    return "playing" if playing else STOPPED


class Clerk:
    """For the mind's thread. A call's arguments must fit its tool."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._editor, self._body = desk, desk.editor, desk.editor.body
        self._known: str | None = None
        """The stack's text as the agent last saw it whole."""

    def answer(self, call: ToolCall, turn: Turn) -> Result:
        for deed in turn.deeds:
            self._desk.toolbox.take_in(deed)
        situation, given = self._body.look(), call.arguments or {}
        match call.name:
            case tools.WAIT.name:
                return Result("")
            case tools.MANUAL.name:
                return Result(self._manual(situation))
            case tools.LOOK.name:
                return Result(self._look(situation, given.get("only", ())))
            case tools.READ_STACK.name:
                return Result(self._stack(situation))
            case tools.TRACE.name:
                return Result(self._trace(situation, given.get("instinct", "")))
            case tools.LOOK_UP.name:
                found = self._desk.toolbox.look_up(given["words"], situation, REFERENCE)
                return Result(found or "Nothing matches. manual lists all that there is.")
            case tools.TELL_PLAYER.name:
                self._desk.thought = one_line(given["text"], LONGEST_LINE)
                self._body.tell(f"Mind: {self._desk.thought}")
                return Result("The player has been shown it.")
        return self._carry_out(call.name, given, situation, turn)

    def _manual(self, situation: Situation) -> str:
        settings = replace(self._editor.settings, context=prompt.LARGE_CONTEXT)
        text = prompt.system_prompt(Mode.AUTHORING, Asking.TOOLS, situation.verbs, settings)
        return text.removesuffix(prompt.how_to_answer(Asking.TOOLS, ())) + tools.OWN_USER

    def _look(self, situation: Situation, only: list[str]) -> str:
        seen = report(situation, REPORT, set(map(Section, only)) or ALL)
        if only:
            return seen or "Nothing."
        order, playing = self._desk.notebook.order, situation.status.playing
        memory = self._desk.recall(order, situation, MEMORY).splitlines()
        parts = (
            f"STACK: {quoted(situation.stack_name)}, {play_state(playing)}",
            seen,
            sections.listing("MEMORY:", memory, 2 * MEMORY),
            order and sections.orders((), [order], MEMORY),
        )
        return "\n".join(filter(None, parts))

    def _stack(self, situation: Situation) -> str:
        self._known = self._editor.begin(situation).text
        heading = f"STACK {quoted(situation.stack_name)} ({play_state(situation.status.playing)})"
        routines = sections.routines(situation.stack, REFERENCE)
        return f"{heading}:\n{fenced(self._known)}\n{routines}".rstrip()

    def _trace(self, situation: Situation, instinct: str) -> str:
        why = [f"- {quoted(line, LONGEST_LINE)}" for line in self._body.why(instinct)]
        steps = [
            f"- {situation.now - each.time:.0f} s ago: {quoted(str(each), LONGEST_LINE)}"
            for each in situation.status.trace[-MOST_STEPS:]
        ]
        latest = ["LATEST STEPS (oldest first):", *steps] if steps and not instinct else []
        return "\n".join(["AS THE PLAYER'S @why HAS IT:", *why, *latest])

    def _carry_out(
        self, name: str, given: Mapping[str, Any], situation: Situation, turn: Turn
    ) -> Result:
        toolbox, draft = self._desk.toolbox, self._editor.begin(situation)
        is_whole = name == tools.WRITE_INSTINCTS.name
        if is_whole and draft.text != self._known:
            raise UserError("you have not seen the stack as it is now. Call read_stack first.")
        toolbox.coach.reset()  # An agent may well try the same again.
        call = ToolCall(name, {key: given[key] for key in given if key != "seconds"})
        effects = toolbox.carry_out([call], situation, draft, turn.superseded)
        if effects.stack:
            self._known = effects.stack.text if is_whole else None
            self._await_loading(effects.stack, turn.superseded)
        if effects.errands:
            errand = effects.errands[0].name
            return Result(f"{errand} is under way. Its end will come as news.", errand=errand)
        command = toolbox.commands[-1]
        lines = [quoted(line, LONGEST_LINE) for line in command.outcome.splitlines()]
        if effects.fate is Fate.LIVE and not situation.status.playing:
            lines.append(f"But {STOPPED}.")
        heading = "Done:" if command.ok else "REFUSED, and nothing has changed:"
        return Result(f"{heading} " + "\n".join(lines), command.ok)

    def _await_loading(self, stack: Stack, superseded: threading.Event) -> None:
        for _ in range(int(LOADING / _GLANCE)):
            if self._body.has_loaded(stack) or superseded.wait(_GLANCE):
                return
