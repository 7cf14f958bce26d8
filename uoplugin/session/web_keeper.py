"""Starts and stops a session's server as the settings ask, off the core's thread."""

import importlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.extensions.faults import cause
from uoplugin.extensions.worker import Worker
from uoplugin.home.files import staged
from uoplugin.home.folders import Home
from uoplugin.home.settings import ApiSettings
from uoplugin.remote.finding import Finding
from uoplugin.remote.remote import Remote

if TYPE_CHECKING:
    from uoplugin.web.server import Server

PART = "api"
TOKEN_ROOM = 512
OFF = Finding(PART, True, "off; `api: {port: 9000}` in settings.yaml switches the dashboard on")


class WebKeeper:
    """`report` is called from its own thread, with the address or "", and how things stand."""

    def __init__(self, remote: Remote, report: Callable[[str, Finding], None]) -> None:
        self._remote, self._report = remote, report
        self._worker: Worker | None = None
        self._changing = threading.Lock()
        self._server: Server | None = None
        self._settings: ApiSettings | None = None
        self._awaiting_disk: ApiSettings | None = None
        """Those of a server whose token could not be stored."""
        self._closed = False

    def follow(self, settings: ApiSettings | None) -> Future[str]:
        """It does not wait. The result is the address, "" if it is off, or a `UserError`."""
        url: Future[str] = Future()
        if settings or self._worker:
            self._worker = self._worker or Worker("web keeper")
            self._worker.submit(partial(self._follow, settings, url))
        else:
            url.set_result("")
        return url

    def retry(self) -> None:
        """Starts a server that the disk has refused, if it now can."""
        if self._worker and self._awaiting_disk and not self._worker.backlog:
            self._worker.submit(self._retry)

    def close(self) -> None:
        """Waits for a server that is up, but not for one that is still being imported."""
        self._closed = True
        if self._worker:
            self._worker.close()
            self._replace(None)

    def _retry(self) -> None:
        """A trial write comes first, since making a server competes with the core for the GIL."""
        if settings := self._awaiting_disk:
            with suppress(OSError):
                with staged(self._remote.around.home.servers / "trial", bytes(TOKEN_ROOM)):
                    pass
                self._follow(settings, Future())
                self._awaiting_disk = None  # If it has failed again, the disk is not why.

    def _follow(self, settings: ApiSettings | None, result: Future[str]) -> None:
        self._awaiting_disk = None
        try:
            if settings != self._settings or not self._server:
                self._replace(None)
                self._replace(self._start(settings) if settings else None)
                self._settings = settings
        except Exception as error:
            self._report("", finding := _failure(error))
            result.set_exception(UserError(finding.text))
        else:
            url = self._server.url if self._server else ""
            self._report(url, Finding(PART, True, url) if url else OFF)
            result.set_result(url)

    def _start(self, settings: ApiSettings) -> "Server":
        from uoplugin.web.listening import listen

        with listen(settings.port) as listener:  # First, so that a port in use costs no import.
            from uoplugin.web.server import Server

            try:
                return Server(self._remote, settings, listener.dup())
            except UserError:
                self._awaiting_disk = settings
                raise

    def _replace(self, server: "Server | None") -> None:
        with self._changing:
            if self._server:
                self._server.close()
            self._server = server
            if server and self._closed:
                server.close()
                self._server = None


def check_api(settings: ApiSettings | None, home: Home) -> Iterator[Finding]:
    """For `uoplugin doctor`: the servers that are running, and whether the settings' could."""
    from uoplugin.web.address import running
    from uoplugin.web.listening import listen

    try:
        found = running(home)
    except UserError as error:
        yield _failure(error)
        return
    for address in found:
        yield Finding(PART, True, f"a session is serving at {address.url}")
    if settings and settings.port not in (address.port for address in found):
        try:
            listen(settings.port).close()
            importlib.import_module("uoplugin.web.server")
        except (UserError, ImportError) as error:
            yield _failure(error)
        else:
            yield Finding(PART, True, f"ready to serve at port {settings.port}")
    elif not found:
        yield OFF


def _failure(error: Exception) -> Finding:
    if isinstance(error, UserError):
        return Finding(PART, False, str(error))
    return Finding(PART, False, f"The dashboard and the API cannot start: {cause(error)}")
