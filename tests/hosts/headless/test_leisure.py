"""What a client with a `glance` leaves until later, as a town's do."""

import math
from types import SimpleNamespace

import pytest

from uoplugin.game.geometry import Direction
from uoplugin.hosts.headless.client import LONGEST_HEARING, MOST_PUT_OFF, Client
from uoplugin.protocol.from_shard.items import Removed
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.from_shard.mobiles import Hits, MobileMoved, MobileShown, MobileStatus
from uoplugin.protocol.from_shard.player import Opponent, StepAccepted
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.version import LATEST
from uoplugin.reflexes.core import Core
from uoplugin.reflexes.legs import WALKING
from uoplugin.world.things import Line

ME, OTHER, GLANCE = 1, 2, 0.5


def encoded(*packets):
    return [packet.encode(LATEST) for packet in packets]


@pytest.fixture
def client():
    events = []
    client = Client(LATEST, lambda host: Core(LATEST, host, events.append), lambda: client.now)
    client.now, client.events, client.glance = 0.0, events, GLANCE
    early = encoded(LoginConfirmed(ME, 400, 100, 100), MobileStatus(ME, "Me", 100, 100))
    client.enter(SimpleNamespace(early=early, send=lambda packet: None, close=lambda: None))
    client.think()
    return client


def heard(client):
    return [(each.time, each.text) for each in client.events if isinstance(each, Line)]


def test_a_wound_is_found_behind_speech_before_any_of_that_is_heard(client):
    assert client.take(encoded(Said("hail", OTHER, "Bo"), Hits(ME, 40, 100))) == -math.inf
    assert not heard(client)
    client.now = 0.1
    client.think()
    assert heard(client) == [(0.0, "hail")] and client.core.world.me.hits == 40


def test_talk_that_is_slow_to_hear_comes_after_a_wound_and_is_spread_over_thinks(client):
    def dawdle(packet):
        client.now += LONGEST_HEARING * 0.6

    client.on_packet = dawdle
    client.take(encoded(*(Said(text, OTHER, "Bo") for text in "abc"), Hits(ME, 40, 100)))
    assert client.think() <= client.now
    assert (client.core.world.me.hits, heard(client)) == (40, [(0.0, "a")])
    client.think()
    assert [text for _, text in heard(client)] == ["a", "b", "c"]


def test_the_talk_of_its_own_cast_can_wait_but_not_its_echo_or_a_strangers(client):
    client.core.world.fellows = {ME: "Me", OTHER: "Bo"}
    lines = (encoded(Said("hail", serial, "Bo")) for serial in (OTHER, ME, OTHER + 1))
    assert [client.take(each) for each in lines] == [GLANCE, 0, 0]


def test_what_is_put_off_keeps_its_order(client):
    step = MobileMoved(OTHER, 400, 101, 100)
    for packets, is_there in ((step, Removed(OTHER)), False), ((Removed(OTHER), step), True):
        client.take(encoded(*packets))
        client.think()
        assert (OTHER in client.core.world.mobiles) is is_there


def test_only_so_much_is_put_off(client):
    client.take(encoded(*[Said("hail", OTHER, "Bo")] * (2 * MOST_PUT_OFF)))
    assert len(heard(client)) >= MOST_PUT_OFF


def test_the_shards_last_words_are_heard(client):
    client.take(encoded(Said("goodbye")))
    client.leave()
    assert heard(client) == [(0.0, "goodbye")]


@pytest.mark.parametrize(("opponent", "due"), [(0, (WALKING, GLANCE)), (OTHER, (0, 0))])
def test_only_in_a_fight_does_a_step_need_thought_before_it_ends(client, opponent, due):
    client.take(encoded(Opponent(opponent)))
    client.step(Direction.NORTH, False, "")
    assert (client.think(), client.take(encoded(StepAccepted(0, 1)))) == due
    client.think()
    assert client.core.world.me.y == 99


def test_a_dormant_one_thinks_of_a_newcomer_only_if_it_has_to_ask_who_that_is(client):
    client.core.world.fellows = {OTHER: "Bo"}
    client.core.doze()
    fellow, stranger = (MobileShown(serial, 400, 101, 100) for serial in (OTHER, OTHER + 1))
    assert client.take(encoded(fellow, Hits(OTHER, 1, 25), Removed(OTHER))) == math.inf
    assert client.take(encoded(stranger)) == GLANCE
    assert list(client.core.world.mobiles) == [stranger.serial]
