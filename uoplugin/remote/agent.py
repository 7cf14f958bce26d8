"""An agent's calls. Unlike the rest of the remote, they act as the mind and within its limits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from uoplugin.errors import UserError
from uoplugin.mind import wheel
from uoplugin.mind.agent import tools
from uoplugin.mind.agent.chair import Agent
from uoplugin.mind.agent.clerk import LONGEST_LINE
from uoplugin.mind.agent.inbox import Letter
from uoplugin.mind.asking.tools import usage
from uoplugin.mind.attention.interrupts import Priority
from uoplugin.mind.models.model import ToolCall
from uoplugin.mind.view.report import Section, report
from uoplugin.mind.view.situation import look, statuses_ahead
from uoplugin.reflexes.errands import Deed
from uoplugin.remote.errors import Conflict
from uoplugin.remote.remote import Remote
from uoplugin.rules.problems import Unknown
from uoplugin.wording import one_line, quoted

VITALS_TOKENS = 150


@dataclass(frozen=True)
class Answer:
    """`news` is by number. It comes again until a call names `inbox` and has `heard` it."""

    ok: bool
    text: str
    inbox: str
    news: dict[int, str]


class Visit:
    """One call. Making it and `finish` wait for the core's thread, and raise `UserError`."""

    def __init__(self, remote: Remote, agent: Agent, tool: str, given: Mapping[str, Any]) -> None:
        _check(tool, given)
        self._remote, self._is_wait = remote, tool == tools.WAIT.name
        self.patience = float(given.get("seconds", tools.USUAL_WAIT))
        """Seconds from its start for which it may listen for an errand's end, or for news."""
        remote.ask(partial(self._begin, agent, ToolCall(tool, given)))

    def is_answered(self) -> bool:
        return self._result.done() or self._mind.gone.is_set()

    def has_heard_enough(self) -> bool:
        """Call it several times a second, since it shows that the agent is listening."""
        if self._mind.gone.is_set():
            return True
        errand, letters = self._result.result().errand, self._mind.chair.inbox.letters
        self._mind.chair.attend(listening=self._is_wait)
        if errand:
            return any(_ends(errand, each) or each.priority is Priority.URGENT for each in letters)
        return not self._is_wait or any(each.priority > Priority.LOW for each in letters)

    def finish(self) -> Answer:
        if self._mind.gone.is_set():
            raise Conflict("The character has left the game.")
        result, inbox = self._result.result(), self._mind.chair.inbox
        text, ok, news = result.text, result.ok, {}
        for letter in inbox.read():
            news[letter.number] = letter.words(inbox.clock())
            if deed := _ends(result.errand, letter):
                text, ok = f"Outcome: {quoted(wheel.outcome(deed), LONGEST_LINE)}", deed.ok
                news[letter.number] = ""
        parts = [text, self._vitals() if self._is_wait or result.errand else ""]
        return Answer(ok, "\n".join(filter(None, parts)), inbox.name, news)

    def _begin(self, agent: Agent, call: ToolCall) -> None:
        if not (mind := self._remote.around.mind_for_an_agent()):
            raise Conflict("No character is in the game.")
        self._mind, self._result = mind, mind.chair.ask(agent, call)

    def _vitals(self) -> str:
        """Not from a glance, which may be from before the last step."""
        around, core = self._remote.around, self._remote.around.core
        known = statuses_ahead(core, self._remote.peek)
        seen = self._remote.peek(
            lambda: look(core, "", around.stack_name, around.verbs, core.now, known=known)
        )
        return report(seen, VITALS_TOKENS, {Section.VITALS})


def character(remote: Remote) -> str:
    """Empty if none is in the game."""
    world = remote.around.core.world
    return remote.peek(lambda: world.me.name if world.in_game else "")


def leave(remote: Remote, agent: Agent) -> None:
    def stand_up() -> None:
        if remote.around.mind_status() and (mind := remote.around.mind_for_an_agent()):
            mind.chair.leave(agent)

    remote.ask(stand_up)


def _check(name: str, given: Mapping[str, Any]) -> None:
    if not (tool := tools.TOOLS.get(name)):
        raise UserError(str(Unknown("tool", name, tools.TOOLS)))
    if slip := best_match(Draft202012Validator(tools.input_schema(tool)).iter_errors(given)):
        where = "".join(f"{key}: " for key in slip.absolute_path)
        cause = slip.message if len(slip.message) < LONGEST_LINE else f"wrong {slip.validator}"
        raise UserError(f"{where}{one_line(cause, LONGEST_LINE)}. Call {usage(tool)}.")


def _ends(errand: str, letter: Letter) -> Deed | None:
    return letter.what if isinstance(letter.what, Deed) and letter.what.errand == errand else None
