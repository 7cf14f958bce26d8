"""What an endpoint's refusal means, in words that say how to mend it."""

import re
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from uoplugin.errors import UserError
from uoplugin.mind.wording import one_line

LONGEST_RETRY_AFTER = 3600.0
CONTEXT_TOO_SMALL = (
    "the stack does not fit in the model's context. Shorten the stack or give the model more"
    " context (OLLAMA_CONTEXT_LENGTH for Ollama, -c for llama.cpp)."
)

# Endpoints agree on neither statuses nor codes, so these are sought in the code and the message.
_NO_MONEY = re.compile(r"insufficient_quota|credit.balance|spend.?(cap|limit)|usage limits", re.I)
_OVERFLOW = re.compile(r"context.(length|size|window)|prompt is too long", re.I)


class EndpointError(UserError):
    """The model cannot be used just now. The message reads on from "The mind is down: "."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Refusal:
    """An answer that is not a completion."""

    status: int
    code: str
    message: str
    retry_after: float

    @classmethod
    def read(cls, status: int, body: object, retry_after: str) -> "Refusal":
        """`body` is the decoded JSON, or None if it was something else."""
        error = body.get("error", body) if isinstance(body, dict) else body
        if not isinstance(error, dict):
            error = {"message": error}
        code = error.get("code")
        if status == 200 and isinstance(code, int):  # OpenRouter has sent its status by then.
            status = code
        codes = f"{code} {error.get('type')}"
        return cls(status, codes, str(error.get("message") or ""), _seconds(retry_after))

    def is_about(self, word: str) -> bool:
        """Whether the request was refused for a parameter with this word in its name."""
        return self.status in (400, 422) and word in self.message.lower()

    def explain(self, host: str, model: str, key: str | None) -> EndpointError:
        message = self.message.replace(key, "***") if key else self.message
        detail = f" ({one_line(message, 120)})" if message else ""
        return EndpointError(self._meaning(host, model, detail), self.retry_after)

    def _meaning(self, host: str, model: str, detail: str) -> str:
        words = f"{self.code} {self.message}"
        if self.status == 401:  # Without the detail, which tends to hold part of the key.
            return f"{host} wants a valid key. Check mind.api_key_file or mind.api_key_env."
        if self.status == 402 or _NO_MONEY.search(words):
            return f"the account at {host} is out of credit or at its spending limit."
        if self.status == 429:
            return f"{host} is limiting the rate of calls. A longer mind.heartbeat makes fewer."
        if _OVERFLOW.search(words):
            return CONTEXT_TOO_SMALL
        if self.status == 404:
            return (
                f"{host} does not know the model {model} or the address{detail}."
                " Check mind.model, and mind.base_url, which usually ends in /v1."
            )
        if self.status < 400:
            return f"{host} sent something that is no chat completion{detail}. Check mind.base_url."
        return f"{host} answered with error {self.status}{detail}."


def _seconds(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return min(float(retry_after), LONGEST_RETRY_AFTER)
    date = parsedate_tz(retry_after)
    return min(max(mktime_tz(date) - time.time(), 0.0), LONGEST_RETRY_AFTER) if date else 0.0
