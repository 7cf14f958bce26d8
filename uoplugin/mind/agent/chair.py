"""The place that an agent takes as the mind: who has it, their calls, and their news."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache

from uoplugin.errors import UserError
from uoplugin.home.settings import MindSettings
from uoplugin.mind.agent import tools
from uoplugin.mind.agent.clerk import LONGEST_LINE, Clerk, Result, play_state
from uoplugin.mind.agent.inbox import Inbox, Order
from uoplugin.mind.attention.interrupts import Cues, Interrupt
from uoplugin.mind.desk import Desk
from uoplugin.mind.models.model import Superseded, ToolCall
from uoplugin.mind.nerves import Nerves
from uoplugin.mind.news import Called
from uoplugin.mind.toolbox import as_line
from uoplugin.mind.troubles import Troubles
from uoplugin.mind.turn import Postponed, Turn, is_question
from uoplugin.reflexes.errands import Deed
from uoplugin.wording import one_line, quoted

AWAY_AFTER = 60.0
"""Seconds with no call, after which another agent may have the place."""
GONE_AFTER = 300.0
"""And after which the model of the settings takes it back."""
MOST_REQUESTS = 16
LONGEST_NAME = 30

_CAUSES: dict[type, str] = {
    Superseded: "the player cut in, or the settings changed. Look again, and then decide.",
    Postponed: "the stack is still loading, or its file has a mistake that the player must mend.",
}


@dataclass(frozen=True, slots=True)
class Agent:
    key: str
    """Tells one from another."""
    name: str
    inbox: str = ""
    heard: int = 0
    """The number of the last news that it has had from that inbox."""


@dataclass(frozen=True, slots=True)
class _Request:
    call: ToolCall
    result: Future[Result] = field(default_factory=Future)


class Chair:
    """A mind's `Lead` while an agent thinks for it. Each call is one turn."""

    def __init__(self, nerves: Nerves) -> None:
        self._nerves, self._core = nerves, nerves.around.core
        self._clock = nerves.around.meter.clock
        self.inbox = Inbox(self._clock)
        self._agent: Agent | None = None
        self._name = ""
        self._seen_at = self._listened_at = -math.inf
        self._requests: deque[_Request] = deque()
        self._serving: _Request | None = None
        self._was_playing = self._core.playing

    @property
    def is_taken(self) -> bool:
        return self._agent is not None and self._silence < GONE_AFTER

    @property
    def is_away(self) -> bool:
        return self._agent is None or self._silence >= AWAY_AFTER

    @property
    def is_at_work(self) -> bool:
        return not self.is_away and self._clock() > self._listened_at + 1

    def __str__(self) -> str:
        doing = "away" if self.is_away else "at work" if self.is_at_work else "listening"
        # The name comes last, since the panel cuts a long line.
        return f"an agent, {doing}" + (f" ({self._name})" if self._name else "")

    def ask(self, agent: Agent, call: ToolCall) -> Future[Result]:
        """Raises `UserError` while another agent has the place."""
        if not (self._is_held_by(agent) or self.is_away):
            raise UserError(
                f"Another agent, {quoted(self._name)}, is this character's mind. You can be once "
                f"it has left, or has made no call for {AWAY_AFTER:.0f} s."
            )
        if len(self._requests) >= MOST_REQUESTS:
            raise UserError(f"At most {MOST_REQUESTS} calls can be under way at once.")
        if not (self._is_held_by(agent) and self.is_taken):
            self._seat(agent)
        self._seen_at, self._listened_at = self._clock(), -math.inf
        self.inbox.clear(agent.inbox, agent.heard)
        self._requests.append(request := _Request(call))
        return request.result

    def attend(self, *, listening: bool) -> None:
        """Any thread calls it, again and again, while the agent waits for an errand or news."""
        self._seen_at = self._clock()
        self._listened_at = self._seen_at if listening else -math.inf

    def leave(self, agent: Agent) -> None:
        if self._is_held_by(agent):
            self._agent = None
            self.inbox.clear(agent.inbox, agent.heard)
            while self._requests:
                self._requests.pop().result.set_result(Result("Not done: you have left.", False))
            self._core.tell(f"The agent ({self._name}) has left.")

    # As the lead

    def equip(self, settings: MindSettings, desk: Callable[[], Desk], troubles: Troubles) -> None:
        self._clerk = cache(lambda: Clerk(desk()))

    def order(self, text: str) -> None:
        if not is_question(text):
            self._nerves.chores.goal = text
        self.inbox.add(Order(text))

    def drop_orders(self) -> bool:
        self._nerves.chores.goal = ""
        self.inbox.add("The player typed @forget: stop working on any goal.")
        return bool(self.inbox.take_orders())

    def hear(self, news: Interrupt | Deed | str) -> None:
        self.inbox.add(news)

    def next_turn(self) -> Turn | None:
        if not self._requests:
            return None
        turn, driver = self._nerves.turn_for_chores(), self._nerves.driver
        turn.may_call, turn.deeds = True, driver.take_deeds()
        self._serving = self._requests.popleft()
        if self._serving.call.name == tools.WAIT.name:
            driver.lapse()
        return turn

    def idle(self) -> float:
        self._nerves.driver.linger()
        if self._was_playing != (playing := self._core.playing):
            self._was_playing = playing
            self.inbox.add(f"Now {play_state(playing)}.")
        return self._nerves.now + GONE_AFTER - self._silence if self.is_taken else math.inf

    def tend(self, turn: Turn) -> float:
        return self.idle()

    def take(self, turn: Turn) -> None:
        assert self._serving
        self._result = self._clerk().answer(self._serving.call, turn)

    def end(self, turn: Turn, failure: Exception | None) -> None:
        if not (request := self._serving):
            return
        self._serving, self._seen_at = None, self._clock()
        if failure:
            cause = _CAUSES.get(type(failure)) or quoted(str(failure), LONGEST_LINE)
            self._result = Result(f"Not done: {cause}", ok=False)
        if tools.TOOLS[request.call.name] in tools.CHANGING:
            seconds, lines = self._nerves.now - turn.began, (as_line(request.call),)
            words = "" if self._result.ok else one_line(self._result.text, LONGEST_LINE)
            self._nerves.around.announce(Called("agent", "", 0, None, seconds, words, lines))
        request.result.set_result(self._result)

    def step_down(self) -> Cues:
        orders, self.inbox = self.inbox.take_orders(), Inbox(self._clock)
        return Cues(orders)

    @property
    def _silence(self) -> float:
        return 0.0 if self._requests or self._serving else self._clock() - self._seen_at

    def _is_held_by(self, agent: Agent) -> bool:
        return self._agent is not None and self._agent.key == agent.key

    def _seat(self, agent: Agent) -> None:
        self._agent, self._name = agent, one_line(agent.name, LONGEST_NAME)
        self._was_playing = self._core.playing
        self._core.tell(f"An agent ({self._name}) is now the mind.")
