"""A favour is run again and again, with both processes killed one step later each time."""

import itertools
from contextlib import closing

import pytest

from tests.life.two_towns import BRITAIN, MINOC, REWARD, TwoTowns, purse
from tests.parcel_carrier import Carrier
from uoplugin.protocol import to_shard as out

LAG = (0.02, 0.6)
STEPS = (out.Speak, out.DoubleClick, out.Lift, out.Drop, out.MarkTrade, out.CancelTrade)
TRIES = 3


class Killer:
    """A step is a packet of the favour's as it leaves, or as the shard has dealt with it."""

    def __init__(self, towns, step):
        self.has_struck = False
        self._towns, self._step = towns, step
        self._arenas = [towns.ann, towns.bob, towns.wren]
        self._seen, self._steps = None, 0

    def happens(self, condition, limit):
        happens = self._towns.wren.happens
        if self.has_struck:
            return happens(condition, limit)
        happens(lambda: self._count() >= self._step or condition(), limit)
        if self._steps < self._step:
            return bool(condition())
        self.has_struck = True
        for town in (BRITAIN, MINOC):
            self._towns.kill(town)
        return happens(condition, limit)

    def _count(self):
        seen = [
            (len(each.sent(STEPS)), each.count("gold"), each.count("book")) for each in self._arenas
        ]
        self._steps += seen != self._seen
        self._seen = seen
        return self._steps


def tries_again(towns, killer, carrier, parcel):
    return carrier, towns.wren, "Hello"


def hands_in_a_look_alike(towns, killer, carrier, parcel):
    assert carrier.deliver(towns.wren.give("book").serial, towns.bob.me.serial, "Hello") == 0
    return carrier, towns.wren, None


def passes_it_to_a_friend(towns, killer, carrier, parcel):
    moss = towns.add_visitor("Moss", towns.bob.at(1, 1))
    friend = Carrier(moss.core.world, moss.player.send, killer.happens)
    carrier.put(parcel, moss.me.serial)
    assert carrier.happens(lambda: carrier.window and friend.offered(), 10)
    carrier.send(out.MarkTrade(carrier.window.mine, True))
    friend.accept()
    carrier.say("Here is your parcel")
    carrier.accept()
    return friend, moss, None


def play(memory, step, habit):
    """Gives whether there were so many steps."""
    with closing(TwoTowns(memory, seed=step, lag=LAG)) as towns:
        killer, wren, bob = Killer(towns, step), towns.wren, towns.bob
        carrier = Carrier(wren.core.world, wren.player.send, killer.happens)
        # The habits differ only after the parcel is taken on, so one has the kills up to there.
        taker = carrier if habit is tries_again else towns.carrier
        parcel = next(filter(None, (taker.take_on()[1] for _ in range(TRIES))))
        towns.meet(bob)
        carrier, bearer, greeting = habit(towns, killer, carrier, parcel)
        for _ in range(TRIES):
            if parcel in carrier.books():
                carrier.deliver(parcel, bob.me.serial, greeting)
        carrier.pause(5)
        has_struck, killer.has_struck = killer.has_struck, True
        carrier.say("Pay me for the parcel")
        carrier.accept()

        paid = {bearer: REWARD}
        assert [each.count("gold") for each in (wren, bearer)] == [paid.get(wren, 0), REWARD]
        assert (purse(towns.ann), purse(bob)) == ([1000, 0, 1, 1], [1000 - REWARD, 2, 1, 1])
        assert bob.realm.articles[parcel].root is bob.me
        assert [towns.regard(each, bearer) for each in (towns.ann, bob)] == [15, 15]
        assert [len(towns.praise(town)) for town in (BRITAIN, MINOC)] == [1, 1]
        return has_struck


@pytest.mark.parametrize("habit", [tries_again, hands_in_a_look_alike, passes_it_to_a_friend])
def test_killed_at_any_step_it_pays_once(tmp_path, habit):
    steps = itertools.takewhile(
        lambda step: play(tmp_path / f"{step}.db", step, habit), itertools.count(1)
    )
    assert max(steps) > (20 if habit is tries_again else 10)
