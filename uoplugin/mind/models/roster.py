"""The models that the settings name, by role. Every call passes here, and is metered."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from uoplugin.home.settings import Asking, MindSettings, ModelSettings, Prices
from uoplugin.mind.models.meter import Meter
from uoplugin.mind.models.model import (
    Answer,
    EndpointError,
    Model,
    Question,
    Superseded,
    Unspent,
    WayChanged,
)
from uoplugin.mind.news import Called
from uoplugin.wording import one_line, tokens

ROOM_TO_REASON = 3000
"""More tokens for a model that reasons, since its thoughts count against the answer's limit."""
STAYS_WARM = 300.0
"""Ollama unloads a model after five idle minutes."""
AIDES_REST = 120.0
"""A turn goes on without a failed aide, and should not wait for its timeout each time."""
LONGEST_WORDS = 600

Gloss = Callable[[Called, Answer], Called]
"""Adds to the news of a call what only its caller knows."""


class Role(StrEnum):
    EXECUTIVE = auto()
    TRIAGE = auto()
    SOCIAL = auto()
    SPATIAL = auto()
    COMBAT = auto()


def cast_of(settings: MindSettings) -> dict[Role, ModelSettings]:
    triage = {Role.TRIAGE: settings.triage} if settings.triage else {}
    observers = {Role(sense): each for sense, each in settings.observers.items()}
    return {Role.EXECUTIVE: settings, **triage, **observers}


@dataclass(slots=True)
class _Seat:
    settings: ModelSettings
    model: Model
    trouble: str = ""
    rests_until: float = float("-inf")
    warm_until: float = float("-inf")
    has_reasoned: bool = False

    @property
    def needs_room(self) -> bool:
        """Most hosted models reason, and some do not show it."""
        return self.has_reasoned or self.settings.is_hosted


class Models:
    """Any thread may call any method, and only `ask` waits."""

    def __init__(
        self,
        settings: MindSettings,
        connect: Callable[[ModelSettings], Model],
        meter: Meter,
        announce: Callable[[Called], None] = lambda news: None,
    ) -> None:
        self._announce = announce
        self._settings = settings
        self._meter = meter
        self._seats = {role: _Seat(each, connect(each)) for role, each in cast_of(settings).items()}

    def __contains__(self, role: Role) -> bool:
        return role in self._seats

    @property
    def down(self) -> dict[Role, str]:
        """The roles whose latest call failed, and why."""
        return {role: cause for role, seat in self._seats.items() if (cause := seat.trouble)}

    def way(self, role: Role) -> Asking:
        return self._seats[role].model.way

    def is_cold(self, role: Role) -> bool:
        """Whether the next answer may have to wait while the model is loaded."""
        seat = self._seats[role]
        return not seat.settings.is_hosted and self._meter.clock() >= seat.warm_until

    def ask(
        self,
        role: Role,
        question: Question,
        superseded: threading.Event,
        *,
        pressing: bool = False,
        gloss: Gloss = lambda news, answer: news,
    ) -> Answer:
        """Raises what `Model.ask` does, or `OverBudget`."""
        seat = self._seats[role]
        if (wait := seat.rests_until - self._meter.clock()) > 0:
            raise EndpointError(seat.trouble, wait)
        had_room = seat.needs_room
        try:
            answer = self._call(role, question, superseded, pressing, gloss)
            if answer.cut_off and seat.needs_room and not had_room:
                answer = self._call(role, question, superseded, pressing, gloss)
        except EndpointError as error:
            seat.trouble = str(error)
            raise
        seat.trouble = ""
        return answer

    def _call(
        self,
        role: Role,
        question: Question,
        superseded: threading.Event,
        pressing: bool,
        gloss: Gloss,
    ) -> Answer:
        seat, began, failure = self._seats[role], self._meter.clock(), ""
        if superseded.is_set():
            raise Superseded
        if seat.needs_room:
            question = replace(question, answer_limit=question.answer_limit + ROOM_TO_REASON)
        size = question.size
        most = size + question.answer_limit
        ticket = self._meter.reserve(most, self._settings, pressing=pressing)
        answer = Answer()  # A call that fails or is given up is charged for its prompt.
        try:
            answer = seat.model.ask(question, superseded)
        except WayChanged:
            size = 0
            raise
        except Superseded:
            failure = "(given up for something more pressing)"
            raise
        except EndpointError as error:
            failure = f"(failed: {error})"
            if isinstance(error, Unspent):
                size = 0
            seat.has_reasoned = False  # The room may have been the cause.
            if role is not Role.EXECUTIVE:
                seat.rests_until = self._meter.clock() + max(error.retry_after, AIDES_REST)
            raise
        finally:
            used, dollars = price(size, answer, seat.settings.prices)
            self._meter.settle(ticket, used, dollars)
            if size or failure:
                cost = dollars if seat.settings.prices else None
                seconds = self._meter.clock() - began
                words = one_line(failure or answer.text, LONGEST_WORDS)
                self._announce(gloss(Called(role, "", used, cost, seconds, words), answer))
        unseen = answer.cut_off and _visible_tokens(answer) < answer.answer_tokens / 2
        seat.has_reasoned |= answer.reasoned or unseen
        seat.warm_until = self._meter.clock() + STAYS_WARM
        return answer


def _visible_tokens(answer: Answer) -> int:
    calls = "".join(call.name + json.dumps(call.arguments) for call in answer.calls)
    return tokens(answer.text + calls)


def price(estimated_prompt: int, answer: Answer, prices: Prices | None) -> tuple[int, float]:
    """Tokens and dollars. What the endpoint did not count is estimated."""
    read = answer.prompt_tokens or estimated_prompt
    written = answer.answer_tokens or _visible_tokens(answer)
    if not prices:
        return read + written, 0.0
    cost = read * prices.input + written * prices.output
    if prices.cached is not None:
        cost -= min(answer.cached_tokens, read) * (prices.input - prices.cached)
    return read + written, cost / 1e6
