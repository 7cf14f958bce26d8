import threading
from queue import SimpleQueue

from uoplugin.session.standby import Standby


def thread_of_a_job(standby):
    found = SimpleQueue()
    standby.start(lambda: found.put(threading.current_thread()))
    thread = found.get(timeout=30)
    while thread.is_alive() and thread.name == "uoplugin chore":
        thread.join(0.001)
    return thread


def test_jobs_in_turn_share_a_thread_which_ends_at_closing():
    standby = Standby("chore")
    (thread,) = {thread_of_a_job(standby) for _ in range(5)}
    standby.close()
    thread.join(30)
    assert not thread.is_alive()


def test_no_job_waits_for_another_or_is_lost_to_closing():
    standby, all_running = Standby("chore"), threading.Barrier(4, timeout=30)
    standby.start(all_running.wait)
    standby.start(all_running.wait)
    standby.close()
    standby.start(all_running.wait)
    assert all_running.wait() in range(4)
