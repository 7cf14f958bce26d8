"""What the mind asks of a model and what it gets back, wherever the model runs."""

import json
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from uoplugin.errors import UserError
from uoplugin.home.settings import Asking
from uoplugin.wording import tokens

TURNS = 10
"""The tokens that a chat template adds to an exchange."""

_standing_tokens = lru_cache(8)(tokens)  # A system prompt is long, and the same in call after call.


class EndpointError(UserError):
    """The model cannot be used just now. The message reads on from "The mind is down: "."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unspent(EndpointError):
    """The call was never sent, or was turned away unread, so it has taken no token."""


class Superseded(Exception):
    """Something more urgent came, and the call was given up."""


class WayChanged(Exception):
    """The model is to be asked in another way: write the question again for its new `way`."""


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Mapping[str, Any]]
    """A JSON Schema for each."""
    required: Sequence[str] = ()

    @property
    def schema(self) -> dict[str, Any]:
        parameters = {
            "type": "object",
            "properties": self.parameters,
            "required": list(self.required),
        }
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}


@dataclass(frozen=True, slots=True)
class Question:
    system: str
    """What stays the same from call to call, so that the endpoint can cache it."""
    user: str
    answer_limit: int
    """In tokens, without those that a model spends on reasoning."""
    tools: Sequence[Tool] = ()
    schema: Mapping[str, Any] | None = None
    """What the answer must fit. Endpoints enforce it, but need not show it to the model."""
    preamble: Sequence[tuple[str, str]] = ()
    """Made-up exchanges that come before `user`, each a prompt and its answer."""
    is_talk: bool = False
    """Variety matters more than precision."""

    @property
    def size(self) -> int:
        """The prompt's tokens, tools included, estimated on the high side."""
        tools = sum(tokens(json.dumps(tool.schema)) for tool in self.tools)
        preamble = sum(tokens(asked) + tokens(said) + TURNS for asked, said in self.preamble)
        return _standing_tokens(self.system) + preamble + tokens(self.user) + tools


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any] | None
    """None if they were not a JSON object."""


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    """Without the model's thoughts."""
    calls: tuple[ToolCall, ...] = ()
    """Only those that the endpoint recognised. Others may be written in the text."""
    cut_off: bool = False
    """It ran into the limit. Half a stack can be valid, so nothing in it may be used."""
    prompt_tokens: int = 0
    """As the endpoint counted them, or 0 if it did not."""
    answer_tokens: int = 0
    cached_tokens: int = 0
    """How many of `prompt_tokens` came from the endpoint's cache."""
    reasoned: bool = False
    """The endpoint showed that it did. Not all do."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def way(self) -> Asking:
        """How questions are to be put just now. Never `AUTO`."""

    def ask(self, question: Question, superseded: threading.Event) -> Answer:
        """Raises `EndpointError`, `WayChanged`, or `Superseded` soon after the event is set."""
