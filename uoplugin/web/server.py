"""Serves one session on loopback."""

import gc
import secrets
import socket
from contextlib import ExitStack

from fastapi import FastAPI

from uoplugin.errors import UserError
from uoplugin.home.settings import ApiSettings
from uoplugin.remote.remote import Remote
from uoplugin.web import acting, agent, editing, fork, watching
from uoplugin.web.address import Address, published
from uoplugin.web.serving import Serving, application

CLOSING_PATIENCE = 0.4
RESTART_PATIENCE = 5.0
"""The session plays on meanwhile, and the next server may want the same port."""


class Server:
    """It takes over the listener, and answers as soon as it is made. Raises `UserError`."""

    def __init__(self, remote: Remote, settings: ApiSettings, listener: socket.socket) -> None:
        self._remote, self._published = remote, ExitStack()
        with ExitStack() as cleanup:
            cleanup.enter_context(listener)
            self.address = Address(listener.getsockname()[1], secrets.token_urlsafe(32))
            self.url = self.address.url
            app = _application(remote, settings, self.address)
            try:
                self._published.enter_context(published(remote.around.home, self.address))
            except OSError as error:
                raise UserError(f"The API is off: its token cannot be stored: {error}") from error
            cleanup.pop_all()
        self._serving = Serving(app, listener)

    def close(self) -> None:
        self._serving.close(CLOSING_PATIENCE if self._remote.closed else RESTART_PATIENCE)
        self._published.close()


def _application(remote: Remote, settings: ApiSettings, address: Address) -> FastAPI:
    app = application()
    app.state.remote, app.state.settings, app.state.address = remote, settings, address
    app.state.shared, app.state.viewers = watching.SharedState(remote), 0
    for router in (watching.router, acting.router, agent.router, editing.router):
        app.include_router(router)
    fork.add_to(app)
    return app


gc.freeze()  # The libraries' many objects would lengthen every full collection.
