"""Keeps the archive in step with the owner's folder of lore, and its passages embedded."""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.life.archive import Archive, ArchiveError
from uoplugin.life.lore.embedding import Embedder, Embedding
from uoplugin.life.lore.lore_files import lore_files, read_passages
from uoplugin.life.lore.shelves import Shelves
from uoplugin.life.lore.vectors import Meaning
from uoplugin.text import blank_controls

LOOK_EVERY = 5.0
MOST_TROUBLES_SHOWN = 5
BETWEEN = "\n"
"""A file is kept under its folder's path, then this, then its own path from there."""


class Lore:
    def __init__(self, archive: Archive) -> None:
        self.shelves = Shelves(archive)
        self.troubles: list[str] = []
        """What is wrong with each file that is."""
        self._embedding: Embedding | None = None
        self._refused: dict[tuple[str, str], UserError] = {}
        """By name and stamp, so that a bad file is not read again at every look."""
        self._closed = threading.Event()

    @property
    def down(self) -> dict[str, str]:
        """The cause, for each part that is."""
        shown, more = self.troubles[:MOST_TROUBLES_SHOWN], len(self.troubles) - MOST_TROUBLES_SHOWN
        trouble = self._embedding and self._embedding.trouble
        causes = {
            "lore": "\n".join(shown + [f"...and {more} more."] * (more > 0)),
            "embeddings": trouble and f"{trouble} Until then, lore is found by its words.",
        }
        return {part: cause for part, cause in causes.items() if cause}

    def read(self, folder: Path | None, embedder: Embedder | None = None) -> None:
        """Brings all up to date once, and waits until it is."""
        self._embedding = self._embedding_by(embedder)
        self._read_changes(folder, self._closed)
        while self._embedding and self._embedding.embed_more():
            pass

    def watch(self, folder: Path | None, embedder: Embedder | None = None) -> None:
        """Keeps all up to date on a thread, in place of any earlier watch."""
        self.close()
        closed = self._closed = threading.Event()
        embedding = self._embedding = self._embedding_by(embedder)

        def keep_up() -> None:
            while not closed.is_set():
                self._read_changes(folder, closed)
                due = time.monotonic() + LOOK_EVERY
                while embedding and not closed.is_set() and time.monotonic() < due:
                    if not embedding.embed_more():
                        break
                closed.wait(due - time.monotonic())

        threading.Thread(target=keep_up, name="uoplugin lore", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def understand(self, question: str, then: Callable[[Meaning | None], None]) -> None:
        if self._embedding:
            self._embedding.ask(question, then)
        else:
            then(None)

    def _embedding_by(self, embedder: Embedder | None) -> Embedding | None:
        return Embedding(embedder, self.shelves.vectors) if embedder else None

    def _read_changes(self, folder: Path | None, closed: threading.Event) -> None:
        """A folder that is not there is an empty one."""
        ours = (blank_controls(os.path.realpath(folder)) if folder else "") + BETWEEN
        self.shelves.vectors.folder = ours
        try:
            files = lore_files(folder) if folder and folder.exists() else {}
            stamps = self.shelves.archive.do(self.shelves.stamps, in_transaction=False).result()
        except (UserError, OSError) as error:
            self.troubles = [_trouble(folder, error)]
            return
        for key in stamps.keys() - {ours + name for name in files}:
            # Another folder may be another process's, for as long as it is there.
            if key.startswith(ours) or not os.path.lexists(key.partition(BETWEEN)[0]):
                self.shelves.drop(key)
                self._refused.clear()
        troubles = []
        for name, path in files.items():
            if closed.is_set():
                return
            try:
                status = path.stat()
                if stamps.get(ours + name) != (stamp := f"{status.st_mtime_ns} {status.st_size}"):
                    self._read_file(ours + name, stamp, path)
            except (UserError, OSError) as error:  # What it last held stays in use.
                troubles.append(_trouble(path, error))
        self.troubles = troubles

    def _read_file(self, name: str, stamp: str, path: Path) -> None:
        if refusal := self._refused.get((name, stamp)):
            raise refusal.with_traceback(None)
        try:
            self.shelves.put(name, stamp, *read_passages(name.partition(BETWEEN)[2], path)).result()
        except ArchiveError:
            raise
        except UserError as error:
            self._refused[name, stamp] = error
            raise
        self._refused.clear()  # There may be room for them now.


def _trouble(path: Path | None, error: UserError | OSError) -> str:
    cause = f"it cannot be read: {error.strerror}" if isinstance(error, OSError) else error
    return f"{path}: {cause}"
