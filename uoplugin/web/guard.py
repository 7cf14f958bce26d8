"""What a request must pass: the door that all come through, and the token for those that act."""

import asyncio
import json
import secrets
import time
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from uoplugin.allowance import Allowance
from uoplugin.remote.errors import Conflict
from uoplugin.remote.remote import Remote
from uoplugin.web.address import LOOPBACK

LONGEST_ADDRESS = 2048
MOST_BYTES = 512 * 1024
MOST_DEPTH = 32
MOST_VALUES = 10_000
READS_A_SECOND, WRITES_A_SECOND = 200, 50

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def needs_token(request: Request, bearer: _Bearer) -> None:
    """For `dependencies=[Depends(...)]` of whatever acts or edits."""
    given, address = bearer.credentials if bearer else "", request.app.state.address
    if not secrets.compare_digest(given.encode(), address.token.encode()):
        raise HTTPException(
            401,
            "This needs the header `Authorization: Bearer TOKEN`. "
            f"The token is in servers/{address.port}.json in uoplugin's home.",
            {"WWW-Authenticate": "Bearer"},
        )
    _check_live(request)


async def needs_token_unless_waived(request: Request, bearer: _Bearer) -> None:
    """The same for the fork's routes, whose scripts know of no token."""
    if not request.app.state.settings.trust_scripts:
        try:
            await needs_token(request, bearer)
        except HTTPException as refusal:
            refusal.detail += " `trust_scripts: true` under `api:` waives it for this route."
            raise
    _check_live(request)


def _check_live(request: Request) -> None:
    if request.app.state.remote.recording:
        raise Conflict("This is a recording, which can only be watched.")


async def _remote(request: Request) -> Remote:
    remote: Remote = request.app.state.remote
    return remote


TheRemote = Annotated[Remote, Depends(_remote)]


class Door:
    """Wraps the whole application, so that even its errors carry the headers."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = f"{LOOPBACK}:{port}", f"localhost:{port}"
        # Apart, so that a greedy reader cannot keep the player from stopping the character.
        self._reads, self._writes = _Rate(READS_A_SECOND), _Rate(WRITES_A_SECOND)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        request = Request(scope, receive)
        try:
            self._check_sender(request.headers)
            if len(scope["raw_path"] + scope["query_string"]) > LONGEST_ADDRESS:
                raise HTTPException(414, f"The address is over {LONGEST_ADDRESS:,} characters.")
            (self._reads if request.method in ("GET", "HEAD") else self._writes).take()
            unread = [{"type": "http.request", "body": await _checked_body(request)}]
        except HTTPException as refusal:
            answer = JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)
            await answer(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        else:
            with suppress(asyncio.CancelledError):  # At closing. Uvicorn would log it as a crash.
                await self._app(scope, receive_again, send_with_headers)

    def _check_sender(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            raise HTTPException(403, f"The Host must be {' or '.join(self._hosts)}.")
        # `same-site` is a page at another port of this computer.
        site = headers.get("sec-fetch-site", "none")
        if site not in ("none", "same-origin") or {*headers.getlist("origin")} - {f"http://{host}"}:
            raise HTTPException(403, "No other web page may use this. Type the address yourself.")


class _Rate:
    """A second's worth may come at once."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._allowance = Allowance(most, 1 / most)

    def take(self) -> None:
        if (now := time.monotonic()) < self._allowance.free_at:
            cause = f"The limit is {self._most} such requests a second."
            raise HTTPException(429, cause, {"Retry-After": "1"})
        self._allowance.spend(now)


async def _checked_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise HTTPException(413, f"The body is over the limit of {MOST_BYTES // 1024} KB.")
    if not body:
        return b""
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "Send JSON, with the header `Content-Type: application/json`.")
    try:
        _check_shape(json.loads(body, parse_constant=_refuse_constant))
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise HTTPException(400, f"The body is not JSON: {error}") from None
    return bytes(body)


def _check_shape(document: object) -> None:
    level: list[Any] = [document]
    values = 0
    for _ in range(MOST_DEPTH + 1):
        if (values := values + len(level)) > MOST_VALUES:
            raise HTTPException(413, f"The body has more than {MOST_VALUES:,} keys and values.")
        below: list[Any] = []
        for value in level:
            if isinstance(value, str):
                value.encode()  # JSON can spell half a surrogate pair, which no file or reply can.
            elif isinstance(value, dict):
                below += *value, *value.values()
            elif isinstance(value, list):
                below += value
        if not (level := below):
            return
    raise _too_deep()


def _too_deep() -> HTTPException:
    return HTTPException(400, f"The body nests deeper than {MOST_DEPTH} levels.")


def _refuse_constant(word: str) -> None:
    raise ValueError(f"{word} is not a number")
