"""One turn: look, ask the model, act on its answer, and let it mend what was refused."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from uoplugin.errors import UserError
from uoplugin.home.stacks import Draft, StackStore, StaleRewrite
from uoplugin.mind.briefing import Briefing, Memory, brief
from uoplugin.mind.endpoint import Endpoint
from uoplugin.mind.failures import EndpointError
from uoplugin.mind.reply import Reply, ToolCall
from uoplugin.mind.schedule import Cues
from uoplugin.mind.situation import Situation
from uoplugin.mind.tools import TOOLS, WRITE_INSTINCTS
from uoplugin.mind.wording import one_line, quoted
from uoplugin.rules.problems import StackError
from uoplugin.rules.terms import Permission

TRIES = 3
ROOM_TO_THINK = 3000
"""More tokens for a model whose answer was cut off: reasoning counts against the limit."""
MOST_PROBLEMS = 5
LONGEST_PROBLEM = 250
LONGEST_REPLY = 200


class Verdict(Enum):
    UNCHANGED = auto()
    REWRITTEN = auto()
    REFUSED = auto()
    OVERTAKEN = auto()
    """The stack or the character changed while the model was thinking."""
    UNUSABLE = auto()
    """There was no whole answer to judge."""


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    reason: str = ""
    refused: str = ""
    """The text of a rewrite that the store would not take..."""
    draft: Draft | None = None
    """...and what it started from."""


class Supervisor:
    """It has no thread or clock. `take_turn` blocks while the model thinks."""

    def __init__(
        self,
        endpoint: Endpoint,
        store: StackStore,
        allow: frozenset[Permission],
        look: Callable[[], Situation | None],
        tell: Callable[[str], None],
        *,
        full_reference: bool = False,
    ) -> None:
        self._full_reference = full_reference
        self._endpoint = endpoint
        self._store = store
        self._allow = allow
        self._look = look
        self._tell = tell
        self._memory = Memory()
        self._extra_room = 0
        self._said_refused = False

    def take_turn(self, cues: Cues) -> int:
        """Returns how many calls it made. After a `UserError`, the cues wait for the next turn."""
        situation = self._look()
        if situation is None and cues.orders:
            self._tell("The mind takes orders only while a character is in the game.")
        if situation and situation.character != self._memory.character:
            self._memory = Memory(situation.character)
        self._memory.unanswered.merge(cues)

        calls, result = 0, Result(Verdict.UNCHANGED)
        while situation and self._is_wanted(situation):
            if not (draft := self._draft(situation)):
                if cues.orders:
                    self._tell("The mind will see to your order once the stack's file is mended.")
                return calls
            # Mending a rewrite of an earlier version would undo the player's edit.
            refused = result.refused if draft == result.draft else ""
            reply = self._ask(
                brief(
                    situation, draft.text, self._memory, self._allow, refused, self._full_reference
                )
            )
            result = self._act_on(reply, situation, draft)
            self._remember(result)
            calls += 1
            if result.verdict in (Verdict.UNCHANGED, Verdict.REWRITTEN) or calls == TRIES:
                self._conclude(result, reply.words)
                break
            situation = self._look()
        self._memory.unanswered = Cues()
        return calls

    def _draft(self, situation: Situation) -> Draft | None:
        """None while the file is broken: no rewrite would be taken, and the player knows."""
        try:
            self._store.load(situation.stack_name, situation.character, situation.verbs)
            return self._store.begin_rewrite(situation.stack_name, situation.character)
        except UserError:
            return None

    def _is_wanted(self, situation: Situation) -> bool:
        if situation.character != self._memory.character:
            return False
        return situation.status.playing or bool(self._memory.unanswered.orders)

    def _ask(self, briefing: Briefing) -> Reply:
        # The extra room is given up if the call fails, since it may have been the cause.
        room, self._extra_room = self._extra_room, 0
        limit = briefing.answer_limit + room
        reply = self._endpoint.ask(briefing.system, briefing.user, TOOLS, limit)
        self._extra_room = ROOM_TO_THINK if reply.cut_off else room
        return reply

    def _act_on(self, reply: Reply, seen: Situation, draft: Draft) -> Result:
        if reply.cut_off:
            return Result(Verdict.UNUSABLE, "the model's answer ran past the limit on its length")
        match reply.calls:
            case () if reply.words:
                return Result(Verdict.UNCHANGED)
            case ():
                return Result(Verdict.UNUSABLE, "the model's answer was empty")
            case (*_, ToolCall(WRITE_INSTINCTS.name, {"yaml": str(text)})):
                return self._write_instincts(text, seen, draft)
        return Result(
            Verdict.REFUSED,
            "the only tool is write_instincts; its arguments are a JSON object in which yaml is"
            " the whole stack as one string",
        )

    def _write_instincts(self, text: str, seen: Situation, draft: Draft) -> Result:
        now = self._look()
        if not now or (now.character, now.stack_name) != (seen.character, seen.stack_name):
            return Result(Verdict.OVERTAKEN, "its stack was no longer in play")
        if text.strip().splitlines() == draft.text.strip().splitlines():
            return Result(Verdict.UNCHANGED)
        try:
            self._store.commit_rewrite(draft, text, now.verbs, self._allow)
        except StaleRewrite:
            return Result(Verdict.OVERTAKEN, "the player edited the stack meanwhile")
        except StackError as error:
            return Result(Verdict.REFUSED, str(error), text, draft)
        except UserError as error:  # A full disk, say, which the model cannot mend.
            raise UserError(f"its rewrite cannot be saved. {error}.") from error
        return Result(Verdict.REWRITTEN)

    def _remember(self, result: Result) -> None:
        match result.verdict:
            case Verdict.REWRITTEN:
                self._memory.last_rewrite = "was accepted."
            case Verdict.REFUSED:
                problems = result.reason.splitlines()[:MOST_PROBLEMS]
                lines = "".join(f"\n- {quoted(line, LONGEST_PROBLEM)}" for line in problems)
                self._memory.last_rewrite = f"was refused:{lines}"
            case Verdict.OVERTAKEN | Verdict.UNUSABLE:
                self._memory.last_rewrite = f"was dropped: {result.reason}."

    def _conclude(self, result: Result, words: str) -> None:
        """The player hears what really happened, since a model may say yes and do nothing."""
        if result.verdict is Verdict.UNUSABLE:
            raise EndpointError(f"{result.reason}, again and again. Try another mind.model.")
        orders = self._memory.unanswered.orders
        self._memory.standing_orders = orders or self._memory.standing_orders
        if result.verdict in (Verdict.REFUSED, Verdict.OVERTAKEN):
            if orders or not self._said_refused:
                reason = one_line(result.reason.partition("\n")[0], LONGEST_REPLY)
                self._tell(f"The mind could not rewrite the stack in {TRIES} tries: {reason}")
            self._said_refused = True
            return
        if result.verdict is Verdict.REWRITTEN:
            self._said_refused = False
        if orders:
            said = one_line(words, LONGEST_REPLY) or "No comment."
            self._tell(f"Mind: {said} (stack {result.verdict.name.lower()})")
