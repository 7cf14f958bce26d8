import logging
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tests.hosts.headless.served import wait_for
from uoplugin.hosts.classicuo.logs import LOG_SIZE, LONGEST_MESSAGE, log_file, logging_to

HANDLES = Path("/proc/self/fd")

log = logging.getLogger("uoplugin")


@pytest.fixture(autouse=True)
def logging_is_put_back(monkeypatch):
    level = log.level
    for logger in (log, logging.root):
        monkeypatch.setattr(logger, "handlers", [])
    monkeypatch.setattr(log, "propagate", log.propagate)
    monkeypatch.setattr(logging, "raiseExceptions", logging.raiseExceptions)
    yield
    log.setLevel(level)


def write(home, words):
    def is_written():
        with suppress(FileNotFoundError):  # Not yet, or it is being rotated.
            return words in log_file(home).read_text("utf-8")

    log.info(words)
    wait_for(is_written)


def open_files():
    found = set()
    for handle in HANDLES.iterdir():
        with suppress(OSError):  # It has been closed since.
            found.add(handle.readlink())
    return found


def test_a_home_that_is_set_up_again_has_a_log_again(home):
    with logging_to(home):
        write(home, "before")
        shutil.rmtree(home.path)
        home.create()
        log.info("after")
    assert log_file(home).read_text("utf-8").endswith("after\n")


def test_the_log_does_not_bring_a_deleted_home_back(home):
    with logging_to(home):
        write(home, "before")
        shutil.rmtree(home.path)
        log.info("after")
    assert not home.path.exists()


def test_it_writes_to_the_file_that_another_client_has_begun(home):
    with logging_to(home):
        write(home, "before")
        older = log_file(home).rename(f"{log_file(home)}.1")
        log_file(home).write_text("theirs\n")
        log.info("after")
    theirs, ours = log_file(home).read_text("utf-8").splitlines()
    assert theirs == "theirs" and ours.endswith("after")
    assert older.read_text("utf-8").endswith("before\n")


@pytest.mark.skipif(not HANDLES.exists(), reason="it reads /proc")
@pytest.mark.parametrize("lines", [1, 10, 25], ids=["new", "just rotated", "rotated twice"])
def test_it_stays_within_two_files_and_leaves_neither_open(home, lines):
    """Windows renames no file that another client has open."""
    with logging_to(home):
        for _ in range(lines - 1):
            log.info("x" * LONGEST_MESSAGE)
        write(home, "y" * LONGEST_MESSAGE)
        files = list(log_file(home).parent.resolve().iterdir())
        wait_for(lambda: open_files().isdisjoint(files))
    assert len(files) == (1 if lines == 1 else 2)
    assert all(LONGEST_MESSAGE < file.stat().st_size <= LOG_SIZE for file in files)
