import logging.handlers
import sys
import threading
import time

import pytest

from uoplugin.extensions.guard import Exited, Guard, TooSlow
from uoplugin.extensions.worker import Worker

PATIENCE = 20


@pytest.fixture
def guard():
    guard = Guard(lambda filename: filename == __file__)
    yield guard
    guard.close()


def test_results_and_errors_pass_through(guard):
    assert guard.run(threading.current_thread, PATIENCE) is not threading.current_thread()
    with pytest.raises(ZeroDivisionError):
        guard.run(lambda: 1 / 0, PATIENCE)
    with pytest.raises(Exited, match=r"SystemExit\(3\)"):
        guard.run(lambda: sys.exit(3), PATIENCE)


def test_a_spinning_call_is_interrupted_and_cleans_up(guard):
    cleaned = threading.Event()

    def spin():
        try:
            while True:
                pass
        finally:
            cleaned.set()

    with pytest.raises(TooSlow):
        guard.run(spin, 0.2)
    assert cleaned.wait(PATIENCE)
    assert guard.run(lambda: "next", PATIENCE) == "next"


def test_a_blocked_call_goes_no_further_when_it_returns(guard):
    release, threads, went_on = threading.Event(), [], []

    def block():
        threads.append(threading.current_thread())
        release.wait()
        went_on.append(True)

    with pytest.raises(TooSlow):
        guard.run(block, 0.2)
    release.set()
    threads[0].join(PATIENCE)
    assert not threads[0].is_alive()
    assert not went_on


def test_a_loop_that_swallows_the_interruption_is_stopped_too(guard):
    turns = [0]

    def stubborn():
        while True:
            try:
                while True:
                    turns[0] += 1
            except BaseException:
                pass

    with pytest.raises(TooSlow):
        guard.run(stubborn, 0.2)
    wait_until_still(turns)


def wait_until_still(turns):
    deadline, seen = time.monotonic() + PATIENCE, -1
    while seen != turns[0]:
        assert time.monotonic() < deadline
        seen = turns[0]
        time.sleep(0.1)


def test_such_a_loop_is_not_stopped_inside_a_library_that_holds_a_lock(guard):
    turns, release = [0], threading.Lock()
    handler = logging.handlers.BufferingHandler(10)
    record = logging.makeLogRecord({})

    def stubborn():
        try:
            release.acquire()
            while True:
                pass
        except BaseException:
            while True:
                turns[0] += 1
                handler.handle(record)

    release.acquire()
    with pytest.raises(TooSlow):
        guard.run(stubborn, 0.2)
    release.release()
    while not turns[0]:
        time.sleep(0.01)
    wait_until_still(turns)
    assert handler.lock.acquire(timeout=1)
    handler.lock.release()


def test_a_worker_reports_a_job_that_fails_and_does_the_next():
    errors, done = [], threading.Event()
    worker = Worker("test", errors.append)
    worker.submit(sys.exit)
    worker.submit(done.set)
    assert done.wait(PATIENCE)
    worker.close()
    assert [type(error) for error in errors] == [SystemExit]
