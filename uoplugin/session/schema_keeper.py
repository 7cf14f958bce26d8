"""Rewrites the editors' schemas a while after the verbs have loaded, on a thread of its own."""

import logging
import threading
from collections.abc import Mapping
from functools import partial

from uoplugin.extensions.worker import Worker
from uoplugin.home.folders import Home
from uoplugin.rules.verb import Verb

DELAY = 2.0
"""By then the start, or the reload that a saved verb causes, is over."""

log = logging.getLogger(__name__)


class SchemaKeeper:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._worker = Worker("schemas")
        self._outdated = threading.Event()

    def keep(self, verbs: Mapping[str, Verb]) -> None:
        self._outdated.set()
        self._outdated = outdated = threading.Event()
        self._worker.submit(partial(self._write, verbs, outdated))

    def close(self) -> None:
        self._worker.close()
        self._outdated.set()

    def _write(self, verbs: Mapping[str, Verb], outdated: threading.Event) -> None:
        if outdated.wait(DELAY):
            return
        from uoplugin.home.schemas import write_schemas  # The start does not wait for this.

        try:
            if not outdated.is_set():
                write_schemas(self._home, verbs)
        except OSError as error:
            log.warning("The schemas for editors were not written: %s", error)
