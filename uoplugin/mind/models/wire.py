"""One HTTP exchange with an endpoint, which ends at its deadline or when it is superseded.

`openai` and `asyncio` are slow to import, so they are imported only inside functions.
"""

import gc
import importlib
import json
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin, urlsplit

from uoplugin.home.settings import ModelSettings
from uoplugin.mind.models.model import EndpointError, Superseded, Unspent

if TYPE_CHECKING:
    from openai import AsyncOpenAI, DefaultAsyncHttpxClient

LARGEST_ANSWER = 256 * 1024
LARGEST_EMBEDDINGS = 2 * 1024 * 1024
PEEK_PATIENCE = 3.0
POLL = 0.05
"""How often a call looks whether it is still wanted, in seconds."""
NO_KEY = "none"
"""Local servers need no key, but the package will not go without one."""


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: object
    """The decoded JSON, or None for anything else."""
    retry_after: str = ""


def host_of(settings: ModelSettings) -> str:
    """Not the whole address, which may hold a password."""
    return urlsplit(settings.base_url).netloc.rpartition("@")[2]


@cache
def load_client_library() -> None:
    try:
        importlib.import_module("openai.resources.chat")
    except ImportError as error:
        raise EndpointError(f"openai cannot be imported ({error}). Reinstall uoplugin.") from error
    gc.freeze()  # Its many objects would lengthen every full collection.


class Wire:
    """The exchanges of one question, which share its timeout."""

    def __init__(self, settings: ModelSettings, key: str | None, superseded: threading.Event):
        load_client_library()
        self._settings = settings
        self._key = key or NO_KEY
        self._headers = {
            "Accept": "application/json",
            "Content-Type": "application/json",
            "Authorization": f"Bearer {self._key}",
            "User-Agent": "uoplugin",
        }
        self._superseded = superseded
        self._deadline = time.monotonic() + settings.timeout

    def complete(self, request: Mapping[str, Any]) -> Response:
        return self._run(self._post(lambda client: client.chat.completions, request))

    def embed(self, request: Mapping[str, Any]) -> Response:
        return self._run(self._post(lambda client: client.embeddings, request, LARGEST_EMBEDDINGS))

    def peek(self, path: str) -> object:
        """The JSON at a path from the `base_url`, or None: a server need not have one."""
        return self._run(self._peek(path)).body

    def _run(self, exchange: Coroutine[None, None, Response]) -> Response:
        import asyncio

        import openai

        host, mind = host_of(self._settings), self._settings.section
        try:
            # Not `asyncio.run`, which at its end would wait for a name that is being looked up.
            with closing(asyncio.new_event_loop()) as loop:
                return loop.run_until_complete(self._while_wanted(exchange))
        except Superseded:
            raise
        except TimeoutError:
            raise EndpointError(
                f"{host} did not answer within {self._settings.timeout:g} s."
                f" A slow model needs a longer {mind}.timeout."
            ) from None
        except Exception as error:  # Only its kind is shown, since its text may hold headers.
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) else error
            kind = type(cause).__name__
            if kind == "ConnectError":
                raise Unspent(
                    f"cannot connect to {host}. Is it running, and is {mind}.base_url right?"
                ) from None
            raise EndpointError(f"the exchange with {host} broke off ({kind}).") from None

    async def _while_wanted(self, exchange: Coroutine[None, None, Response]) -> Response:
        """Cancelling closes the connection, which is how a server is told to stop."""
        import asyncio

        task = asyncio.create_task(exchange)
        try:
            while not task.done():
                if self._superseded.is_set():
                    raise Superseded
                if time.monotonic() > self._deadline:
                    raise TimeoutError
                await asyncio.wait([task], timeout=POLL)
            return task.result()
        finally:
            while task.cancel():  # Until it is done: a library may swallow one while it connects.
                await asyncio.wait([task], timeout=POLL)
            await asyncio.gather(task, return_exceptions=True)
            await asyncio.get_running_loop().shutdown_asyncgens()

    def _http(self) -> "DefaultAsyncHttpxClient":
        import openai

        # A proxy cannot reach this machine's own servers, and a redirect would take the prompt to a
        # host that the player did not name. A timeout would be for each read, and miss a drip.
        local = self._settings.hostname in ("localhost", "127.0.0.1", "::1")
        return openai.DefaultAsyncHttpxClient(
            trust_env=not local,
            follow_redirects=False,
            timeout=None,
            # Loading the certificates is most of a call's work, and plain HTTP has no use for them.
            verify=urlsplit(self._settings.base_url).scheme != "http",
        )

    async def _peek(self, path: str) -> Response:
        import asyncio

        url = urljoin(self._settings.base_url.rstrip("/") + "/", path)
        with suppress(Exception):  # The call that follows will say what is wrong.
            async with (
                asyncio.timeout(PEEK_PATIENCE),
                self._http() as http,
                http.stream("GET", url, headers=self._headers) as response,
            ):
                return Response(response.status_code, await _read(response.aiter_bytes()))
        return Response(0, None)

    async def _post(
        self,
        resource: Callable[["AsyncOpenAI"], Any],
        request: Mapping[str, Any],
        largest: int = LARGEST_ANSWER,
    ) -> Response:
        import openai

        async with openai.AsyncOpenAI(
            base_url=self._settings.base_url,
            api_key=self._key,
            max_retries=0,
            timeout=None,
            http_client=self._http(),
        ) as client:
            # The package adds OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS for any
            # host, and the last can even replace the key.
            headers: dict[str, Any] = dict.fromkeys(client.default_headers, openai.Omit())
            create = resource(client).with_streaming_response.create
            try:
                async with create(**request, extra_headers=headers | self._headers) as response:
                    return Response(
                        response.status_code, await _read(response.iter_bytes(), largest)
                    )
            except openai.APIStatusError as error:
                body = await _read(error.response.aiter_bytes())
                retry_after = error.response.headers.get("Retry-After", "")
                return Response(error.status_code, body, retry_after)


async def _read(chunks: AsyncIterator[bytes], largest: int = LARGEST_ANSWER) -> object:
    data = bytearray()
    async for chunk in chunks:
        data += chunk
        if len(data) > largest:
            return None
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None
