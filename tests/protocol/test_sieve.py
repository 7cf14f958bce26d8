from uoplugin.protocol.filters import Filter, Pattern
from uoplugin.protocol.sieve import Sieve

CURSOR, CLICK, STEP = b"\x6c\x00", b"\x06\x00", b"\x02\x00"


def claim(**options):
    sieve = Sieve()
    sieve.set(Filter("claim", True, (Pattern.of("6c"),), **options), now=10)
    return sieve


def test_a_filter_hides_only_its_packets_in_its_direction():
    sieve = claim()
    assert [sieve.hides_incoming(one, 10) for one in (CURSOR, STEP, CURSOR)] == [True, False, True]
    assert not sieve.hides_outgoing(CURSOR, 10)


def test_once():
    sieve = claim(once=True)
    assert [sieve.hides_incoming(CURSOR, 10) for _ in range(2)] == [True, False]


def test_lifetime():
    sieve = claim(lifetime=2)
    assert [sieve.hides_incoming(CURSOR, now) for now in (11.9, 12)] == [True, False]


def test_the_player_voids_it_with_the_named_packets_only():
    sieve = claim(voided_by=(Pattern.of("06"),))
    sieve.hides_outgoing(STEP, 10)
    assert sieve.hides_incoming(CURSOR, 10)
    sieve.hides_outgoing(CLICK, 10)
    assert not sieve.hides_incoming(CURSOR, 10)


def test_a_name_is_replaced_or_cleared():
    sieve = claim()
    sieve.set(Filter("claim", True, (Pattern.of("02"),)), 10)
    assert [sieve.hides_incoming(one, 10) for one in (CURSOR, STEP)] == [False, True]
    sieve.clear("claim")
    assert not sieve.hides_incoming(STEP, 10)
