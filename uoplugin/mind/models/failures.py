"""What an endpoint's refusal means, in words that say how to mend it."""

import re
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus

from uoplugin.home.settings import ModelSettings
from uoplugin.mind.models.model import EndpointError, Unspent
from uoplugin.mind.models.wire import Response, host_of
from uoplugin.wording import one_line

LONGEST_RETRY_AFTER = 3600.0

# Endpoints agree on neither statuses nor codes, so these are sought in the code and the message.
_NO_MONEY = re.compile(r"insufficient_quota|credit.balance|spend.?(cap|limit)|usage limits", re.I)
_OVERFLOW = re.compile(r"context.(length|size|window)(?!_fallback)|prompt is too long", re.I)
# LiteLLM gives 400 for these.
_WRONG_KEY = re.compile(r"no_db_connection")
_WRONG_MODEL = re.compile(r"invalid model name", re.I)


@dataclass(frozen=True, slots=True)
class Refusal:
    """An answer that is not a completion."""

    settings: ModelSettings
    status: int
    code: str
    message: str
    retry_after: float

    @classmethod
    def read(cls, response: Response, settings: ModelSettings, key: str | None) -> "Refusal":
        status, body = response.status, response.body
        error = body.get("error", body) if isinstance(body, dict) else body
        if not isinstance(error, dict):
            error = {"message": error}
        code = error.get("code")
        if status == 200 and isinstance(code, int):  # OpenRouter has sent its status by then.
            status = code
        message = str(error.get("message") or "")
        message = message.replace(key, "***") if key else message
        codes = f"{code} {error.get('type')}"
        return cls(settings, status, codes, message, _seconds(response.retry_after))

    def is_about(self, *words: str) -> bool:
        """Whether the request was refused for a parameter with one of these words in its name."""
        # OpenRouter gives 404 when no provider has tools, and llama.cpp 500 without --jinja.
        if self.status not in (400, 404, 422, 500) or _OVERFLOW.search(self.message):
            return False
        message = self.message.lower().replace(self.settings.model.lower(), "")
        return any(re.search(rf"(?<![a-z]){word}", message) for word in words)

    def explain(self) -> EndpointError:
        is_unread = 400 <= self.status < 500 and self.status != HTTPStatus.REQUEST_TIMEOUT
        return (Unspent if is_unread else EndpointError)(self._meaning(), self.retry_after)

    def _meaning(self) -> str:
        host, mind = host_of(self.settings), self.settings.section
        detail = f" ({one_line(self.message, 160)})" if self.message else ""
        words = f"{self.code} {self.message}"
        if self.status == 401 or _WRONG_KEY.search(words):  # The detail may hold part of the key.
            return f"{host} wants a valid key. Check {mind}.api_key_file or {mind}.api_key_env."
        if self.status == 402 or _NO_MONEY.search(words):
            return f"the account at {host} is out of credit or at its spending limit."
        if self.status == 429:
            return f"{host} is limiting the rate of calls. A longer mind.heartbeat makes fewer."
        if _OVERFLOW.search(words):
            return too_little_context(self.settings)
        if self.status == 404 or _WRONG_MODEL.search(words):
            return (
                f"{host} does not know the model {self.settings.model} or the address{detail}."
                f" Check {mind}.model, and {mind}.base_url, which usually ends in /v1."
            )
        if self.status < 400:
            return (
                f"{host} sent something that is no chat completion{detail}. Check {mind}.base_url."
            )
        return f"{host} answered with error {self.status}{detail}."


def too_little_context(settings: ModelSettings) -> str:
    return (
        f"the prompt does not fit in the context of {settings.model}. Give it more"
        " (OLLAMA_CONTEXT_LENGTH for Ollama, -c for llama.cpp) and set"
        f" {settings.section}.context to match, or shorten the stack."
    )


def _seconds(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return min(float(retry_after), LONGEST_RETRY_AFTER)
    date = parsedate_tz(retry_after)
    return min(max(mktime_tz(date) - time.time(), 0.0), LONGEST_RETRY_AFTER) if date else 0.0
