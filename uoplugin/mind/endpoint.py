"""One question to an OpenAI-compatible endpoint, with a deadline.

`openai` takes seconds to import, so it is imported only inside functions.
"""

import gc
import importlib
import json
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings
from uoplugin.mind.failures import CONTEXT_TOO_SMALL, EndpointError, Refusal
from uoplugin.mind.key import find_key
from uoplugin.mind.reply import Reply, read_completion
from uoplugin.mind.tools import TOOLS, Tool

LARGEST_ANSWER = 256 * 1024
OLLAMA_CONTEXT = 4096
"""The tokens that Ollama gives a model by default."""
NO_KEY = "none"
"""Local servers need no key, but the package will not go without one."""


@dataclass(frozen=True, slots=True)
class _Response:
    status: int
    body: object
    """The decoded JSON, or None for anything else."""
    retry_after: str = ""


class Endpoint:
    """It remembers which parameters the endpoint has refused, and does without them."""

    def __init__(self, settings: MindSettings, home: Home) -> None:
        self._settings = settings
        self._home = home
        # Not the whole address, which may hold a password.
        self.host = urlsplit(settings.base_url).netloc.rpartition("@")[2]
        self.takes_tools = True
        self._limit_name = "max_tokens"  # Ollama ignores the newer name without a word.

    def ask(self, system: str, user: str, tools: Sequence[Tool], limit: int) -> Reply:
        """Raises a `UserError` if no completion has come within the settings' timeout."""
        load_client_library()
        key = find_key(self._settings, self._home)  # Each time, so that a mended file counts.
        deadline = time.monotonic() + self._settings.timeout
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        while True:
            request = {"model": self._settings.model, "messages": messages, self._limit_name: limit}
            if self.takes_tools:
                request["tools"] = [tool.schema for tool in tools]
            response = self._post(request, key or NO_KEY, deadline)
            if response.status == 200 and (reply := read_completion(response.body)):
                if _was_truncated(len(system) + len(user), reply.prompt_tokens):
                    raise EndpointError(CONTEXT_TOO_SMALL)
                return reply
            refusal = Refusal.read(response.status, response.body, response.retry_after)
            if not self._adapt(refusal):
                raise refusal.explain(self.host, self._settings.model, key)

    def _adapt(self, refusal: Refusal) -> bool:
        if self._limit_name == "max_tokens" and refusal.is_about("max_completion_tokens"):
            self._limit_name = "max_completion_tokens"
        elif self.takes_tools and refusal.is_about("tool"):
            self.takes_tools = False
        else:
            return False
        return True

    def _post(self, request: dict[str, Any], key: str, deadline: float) -> _Response:
        import openai

        url = self._settings.base_url
        try:
            return _by(deadline, lambda: _exchange(url, key, request, deadline))
        except (TimeoutError, openai.APITimeoutError):
            raise EndpointError(
                f"{self.host} did not answer within {self._settings.timeout:g} s."
                " A slow model needs a longer mind.timeout."
            ) from None
        except openai.APIConnectionError:
            raise EndpointError(
                f"cannot connect to {self.host}. Is it running, and is mind.base_url right?"
            ) from None
        except Exception as error:  # The HTTP library's own errors, whose text may hold headers.
            raise EndpointError(
                f"the exchange with {self.host} broke off ({type(error).__name__})."
            ) from None


def probe(settings: MindSettings, home: Home) -> str:
    """Asks the model for one word, as the mind would, and says how that went."""
    load_client_library()
    endpoint = Endpoint(settings, home)
    started = time.monotonic()
    reply = endpoint.ask("This is a test of the connection.", "Reply with: ok", TOOLS, 200)
    if not (reply.words or reply.calls or reply.cut_off):
        raise EndpointError(f"{settings.model} gave an empty answer. Try another mind.model.")
    answered = f"{settings.model} at {endpoint.host} answered in {time.monotonic() - started:.1f} s"
    return answered if endpoint.takes_tools else f"{answered}; without tools, it uses fenced YAML"


def load_client_library() -> None:
    try:
        importlib.import_module("openai")
    except ImportError as error:
        raise UserError(f"openai cannot be imported ({error}). Reinstall uoplugin.") from error
    _freeze_once()


@cache
def _freeze_once() -> None:
    """Its many objects would lengthen every full collection. What is frozen is never freed."""
    gc.freeze()


def _by(deadline: float, exchange: Callable[[], _Response]) -> _Response:
    """The package's timeout is for each read, so a server that drips could hold us for ever."""
    future: Future[_Response] = Future()

    def run() -> None:
        try:
            future.set_result(exchange())
        except Exception as error:
            future.set_exception(error)

    # Not an executor: the process would wait for its threads at exit.
    threading.Thread(target=run, name="uoplugin model call", daemon=True).start()
    return future.result(deadline - time.monotonic())


def _exchange(url: str, key: str, request: dict[str, Any], deadline: float) -> _Response:
    import openai

    # A proxy cannot reach this machine's own servers, and a redirect would take the prompt to a
    # host that the player did not name.
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    http = openai.DefaultHttpxClient(trust_env=not local, follow_redirects=False)
    timeout = max(deadline - time.monotonic(), 0.001)
    with openai.OpenAI(
        base_url=url, api_key=key, max_retries=0, timeout=timeout, http_client=http
    ) as client:
        # The package adds OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS for any host,
        # and the last can even replace the key.
        headers: dict[str, Any] = dict.fromkeys(client.default_headers, openai.Omit())
        headers |= {
            "Accept": "application/json",
            "Content-Type": "application/json",
            "Authorization": f"Bearer {key}",
            "User-Agent": "uoplugin",
        }
        create = client.chat.completions.with_streaming_response.create
        try:
            with create(**request, extra_headers=headers) as response:
                return _Response(response.status_code, _read(response.iter_bytes(), deadline))
        except openai.APIStatusError as error:
            retry_after = error.response.headers.get("Retry-After", "")
            return _Response(
                error.status_code, _read([error.response.content], deadline), retry_after
            )


def _read(chunks: Iterable[bytes], deadline: float) -> object:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(data) > LARGEST_ANSWER:
            return None
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _was_truncated(characters: int, counted: int) -> bool:
    """Ollama cuts a long prompt short, answers anyway, and counts only the tokens that were left.

    Some versions leave a full context and others half. No tokenizer packs 5.5 characters of our
    prompts into a token.
    """
    return counted == OLLAMA_CONTEXT or OLLAMA_CONTEXT // 2 <= counted < characters / 5.5
