from uoplugin.mind.schedule import MOST_SIGNALS, Schedule


def call_times(schedule, until, signal_every=None, calls=1, fails=False):
    """Plays the schedule in tenths of a second, with a model that answers at once."""
    times = []
    for tick in range(until * 10):
        now = tick / 10
        if signal_every and tick % (signal_every * 10) == 0:
            schedule.cues.add_signal("loop", "again")
        if schedule.due <= now:
            schedule.take()
            times.append(now)
            if fails:
                schedule.back_off(now)
            else:
                schedule.rest(now, calls)
    return times


def test_the_heartbeat_is_steady():
    assert call_times(Schedule(30, now=0), until=100) == [30, 60, 90]


def test_a_signal_is_due_at_once_and_restarts_the_heartbeat():
    assert call_times(Schedule(30, now=0), until=100, signal_every=70) == [0, 30, 60, 70]


def test_a_looping_signal_gets_a_burst_and_then_the_rate_of_the_default_heartbeat():
    times = call_times(Schedule(600, now=0), until=3600, signal_every=0.1)
    assert times[:7] == [0, 2, 4, 6, 8, 30, 60]
    assert len(times) == 124


def test_retries_do_not_raise_the_rate():
    assert len(call_times(Schedule(30, now=0), until=3600, calls=3)) * 3 == 120
    assert len(call_times(Schedule(30, now=0), until=3600, signal_every=0.1, calls=3)) * 3 <= 126


def test_signals_that_cause_no_call_use_up_nothing():
    schedule = Schedule(30, now=0)
    assert len(call_times(schedule, until=20, signal_every=1, calls=0)) == 20


def test_signals_merge_and_only_the_latest_are_kept():
    schedule = Schedule(30, now=0)
    for number in range(1000):
        schedule.cues.add_signal("count", str(number))
    schedule.cues.add_signal("count", "999")
    signals = schedule.take().signals
    assert len(signals) == MOST_SIGNALS
    assert signals["count", "999"] == 2
    assert schedule.due == 30


def test_failures_back_off_whatever_signals_come():
    times = call_times(Schedule(30, now=0), until=1000, signal_every=1, fails=True)
    assert times == [0, 5, 15, 35, 75, 155, 315, 615, 915]


def test_a_success_ends_the_back_off():
    schedule = Schedule(30, now=0)
    for _ in range(5):
        schedule.back_off(0)
    schedule.rest(100, calls=1)
    schedule.back_off(130)
    assert schedule.due == 135


def test_retry_after_is_honoured_until_the_player_gives_an_order():
    schedule = Schedule(30, now=0)
    schedule.back_off(10, at_least=90)
    schedule.cues.add_signal("travel", "arrived")
    assert schedule.due == 100
    schedule.cues.add_order("go home")
    assert schedule.due <= 10
