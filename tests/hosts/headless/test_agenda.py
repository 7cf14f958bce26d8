"""The pump's list of who is due when."""

import math
from random import Random

from uoplugin.hosts.headless.agenda import Agenda


def test_each_is_given_out_once_when_due_and_the_soonest_first():
    chance, agenda, times = Random(0), Agenda(), {}
    for now in range(2000):
        who, time = chance.randrange(1, 9), now + chance.choice((-math.inf, 0, 3, 40, math.inf))
        if chance.random() < 0.3:
            agenda.strike_off(who)
            times.pop(who, None)
        agenda.put(who, time)
        times[who] = min(time, times.get(who, math.inf))
        assert agenda.soonest <= min(times.values())
        if chance.random() < 0.5:
            due = sorted(each for each in times.values() if each <= now)
            assert [times.pop(each) for each in iter(lambda now=now: agenda.take(now), None)] == due
