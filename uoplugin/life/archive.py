"""The SQLite file that holds all that characters keep, and the one thread that works on it."""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import wraps
from importlib import resources
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from uoplugin.errors import UserError
from uoplugin.life.people import Person

VERSION = 1
APPLICATION_ID = int.from_bytes(b"uopl")
MOST_WAITING = 20_000
MOST_OWED = 1000
LOG_PAGES, LOG_SIZE = 100, 500_000
"""SQLite's log is begun again at so many pages of 4 kB, and then cut to so many bytes."""
LOCK_PATIENCE = 10.0
"""Seconds to wait for another process to finish its transaction."""

Db = sqlite3.Connection
P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound="Store")


class ArchiveError(UserError):
    """The transaction has changed nothing."""


def archive_thread() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "uoplugin archive")


class Archive:
    """Any thread may use it. Opening and closing wait for the disk, and nothing else does."""

    def __init__(
        self,
        path: Path | None,
        now: Callable[[], float],
        *,
        threaded: bool,
        lent: ThreadPoolExecutor | None = None,
    ) -> None:
        """With no path it is in memory. Unless `threaded`, each job is done before `do` returns.

        `lent` has one thread, which is used in place of a new one and is left running.
        """
        self.path = path
        self.now = now
        self.stores: list[Store] = []
        self.trouble = ""
        """Why the latest write failed, if it did."""
        self._lent = lent
        self._worker = (lent or archive_thread()) if threaded else None
        self._room = threading.Semaphore(MOST_WAITING)
        self._turn = threading.RLock()
        self._inside = threading.local()
        self._owed: deque[Callable[[Db], object]] = deque(maxlen=MOST_OWED)
        try:
            self._db = _open(path)
        except (sqlite3.Error, OSError) as error:
            raise ArchiveError(f"cannot open {path}: {error}") from error

    def do(
        self, job: Callable[[Db], T], *, in_transaction: bool = True, insists: bool = False
    ) -> Future[T]:
        """The result comes after the commit. A job inside another joins its transaction.

        If the disk refuses one that `insists`, it fails, but each later job tries it first.
        """
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()  # Whoever stops waiting does not undo a write.
        if getattr(self._inside, "job", False):
            outcome.set_result(job(self._db))
        elif not self._room.acquire(blocking=False):
            outcome.set_exception(self._failure("it cannot keep up"))
        elif not self._worker:
            self._work(job, in_transaction, insists, outcome)
        else:
            try:
                self._worker.submit(self._work, job, in_transaction, insists, outcome)
            except RuntimeError:
                outcome.set_exception(self._failure("it is closed"))
        return outcome

    def retry(self) -> None:
        """What is owed, without waiting for another job."""
        if self._owed:
            self.do(lambda db: None, in_transaction=False)

    def write_back(self) -> None:
        """If the file has been deleted, makes it anew from the open one. Close it afterwards."""

        def copy(db: Db) -> None:
            if self.path and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                db.execute("VACUUM INTO ?", [str(self.path)])

        self.do(copy, in_transaction=False)

    def close(self) -> None:
        """The jobs that are waiting are done first."""
        self.retry()
        if self._lent:
            with suppress(RuntimeError):  # Python is exiting, and has finished the jobs itself.
                self._lent.submit(lambda: None).result()
        elif self._worker:
            self._worker.shutdown()
        with self._turn:
            self._db.close()

    def _work(
        self, job: Callable[[Db], T], in_transaction: bool, insists: bool, outcome: Future[T]
    ) -> None:
        try:
            self._pay_what_is_owed()
            result = self._commit(job, in_transaction)
        except sqlite3.Error as error:
            if insists and isinstance(error, sqlite3.OperationalError):
                self._owed.append(job)
            outcome.set_exception(self._failure(str(error)))
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)
        finally:
            self._room.release()

    def _pay_what_is_owed(self) -> None:
        with self._turn, suppress(sqlite3.Error):
            while self._owed:
                job = self._owed.popleft()
                try:
                    self._commit(job, in_transaction=True)
                except sqlite3.OperationalError:
                    self._owed.appendleft(job)
                    return

    def _commit(self, job: Callable[[Db], T], in_transaction: bool) -> T:
        with self._turn:
            changes, self._inside.job = self._db.total_changes, True
            try:
                with self._db as db:
                    if in_transaction:
                        # At once, so that no other process writes between our read and our write.
                        db.execute("BEGIN IMMEDIATE")
                    result = job(db)
            finally:
                self._inside.job = False
            if self._db.total_changes > changes:
                self.trouble = ""
            return result

    def _failure(self, cause: str) -> ArchiveError:
        self.trouble = f"nothing can be kept in {self.path}: {cause}"
        return ArchiveError(self.trouble)


class Store:
    """One topic's tables, which are in `tables/`."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.now = archive.now
        archive.stores.append(self)

    def people(self, db: Db) -> list[Person]:
        """Those whom it keeps anything about, under each name that it has for them."""
        return []

    def about(self, db: Db, person: Person) -> list[str]:
        """All that it keeps about them, a line for each thing."""
        return []

    def erase(self, db: Db, person: Person) -> None:
        """Forgets all that."""


def transaction(
    method: Callable[Concatenate[S, Db, P], T], *, insists: bool = False
) -> Callable[Concatenate[S, P], Future[T]]:
    """Makes a method of a `Store` a job of the archive's. Its callers leave out `db`."""

    @wraps(method)
    def submit(store: S, /, *arguments: P.args, **options: P.kwargs) -> Future[T]:
        def job(db: Db) -> T:
            return method(store, db, *arguments, **options)

        return store.archive.do(job, insists=insists)

    return submit


def insistent_transaction(
    method: Callable[Concatenate[S, Db, P], T],
) -> Callable[Concatenate[S, P], Future[T]]:
    """For what has happened whether or not it can be written just now."""
    return transaction(method, insists=True)


def _open(path: Path | None) -> Db:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(
        path or ":memory:", LOCK_PATIENCE, isolation_level=None, check_same_thread=False
    )
    try:
        _check_format(db, path)
        db.row_factory = sqlite3.Row
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            f"PRAGMA wal_autocheckpoint = {LOG_PAGES}; PRAGMA journal_size_limit = {LOG_SIZE};"
            f"PRAGMA foreign_keys = ON; BEGIN IMMEDIATE; {_tables()}"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT;"
        )
    except BaseException:
        db.close()
        raise
    return db


def _check_format(db: Db, path: Path | None) -> None:
    kind, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and kind != APPLICATION_ID:
        raise ArchiveError(f"{path} is another program's database")
    if version > VERSION:
        raise ArchiveError(f"{path} has version {version}, which needs a newer uoplugin")


def _tables() -> str:
    files = (resources.files(__package__) / "tables").iterdir()
    scripts = sorted((each for each in files if each.name.endswith(".sql")), key=str)
    return "\n".join(each.read_text(encoding="utf-8") for each in scripts) + "\n"
