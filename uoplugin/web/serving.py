"""Runs an application behind the door, on a thread of its own."""

import asyncio
import mimetypes
import socket
import threading
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from uoplugin.web.guard import Door
from uoplugin.web.refusals import Refusal, explain_refusals

MOST_CONNECTIONS = 200
DASHBOARD = Path(__file__).with_name("dashboard")

# On Windows the registry has a say in these, and is often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def application() -> FastAPI:
    """It has the dashboard's files, and no routes yet."""
    refused = {"model": Refusal, "description": "Refused, with the cause."}
    app = FastAPI(
        title="uoplugin",
        version=version("uoplugin"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        responses={"4XX": refused, 503: refused},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    explain_refusals(app)
    app.frontend("/", directory=DASHBOARD, fallback=None)
    return app


class Serving:
    """It takes over the listener, and answers as soon as it is made."""

    def __init__(self, app: FastAPI, listener: socket.socket) -> None:
        config = uvicorn.Config(
            Door(app, listener.getsockname()[1]),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
        )
        self._uvicorn = _Abrupt(config)
        self._thread = threading.Thread(
            target=self._run, args=[listener], name="uoplugin web", daemon=True
        )
        self._thread.start()

    def close(self, patience: float) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(patience)

    def _run(self, listener: socket.socket) -> None:
        with listener:
            self._uvicorn.run([listener])


class _Abrupt(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A stream never ends by itself, and a stalled viewer would be waited for."""
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)  # The requests hear of it before the loop's end cancels them.
