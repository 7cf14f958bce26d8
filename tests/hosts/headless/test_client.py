"""The headless client against the served practice shard, over real sockets."""

import math
import socket
import threading
from contextlib import closing
from itertools import pairwise
from time import perf_counter

import pytest

from tests.hosts.headless.served import PASSWORD, PATIENCE, answering, wait_for
from uoplugin.errors import UserError
from uoplugin.game.geometry import Direction
from uoplugin.hosts.headless.client import Client
from uoplugin.hosts.headless.connection import Connection, Lost, log_in
from uoplugin.hosts.headless.errors import Refused, Unavailable
from uoplugin.hosts.headless.login import Address, Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.hosts.headless.pump import Pump, pump
from uoplugin.practice import grounds
from uoplugin.practice.accounts import Accounts
from uoplugin.practice.caller import Caller
from uoplugin.practice.shard import death, walking, wounds
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.framing import Framer
from uoplugin.protocol.from_shard import login as answers
from uoplugin.protocol.from_shard.mobiles import MobileMoved
from uoplugin.protocol.huffman import Decompressor
from uoplugin.protocol.version import LATEST, ClientVersion
from uoplugin.reflexes.core import Core


@pytest.fixture
def enter(cleanup):
    def enter(login):
        version, sent = login.version, []
        codec = Codec(version)

        def tap(data, incoming):
            if not incoming:
                sent.append((perf_counter(), codec.to_shard(data)))

        client = cleanup.enter_context(closing(Client(version, lambda host: Core(version, host))))
        client.sent = lambda kind: [each for each in sent if isinstance(each[1], kind)]
        client.enter(log_in(login, tap=tap))
        until(client, lambda world: world.me.skills)
        return client

    return enter


def until(client, condition):
    assert pump([client], PATIENCE, lambda: condition(client.core.world))


def hang_up(served, client):
    told = len(served.told)
    client.leave()
    wait_for(lambda: any(line.endswith("has left.") for line in served.told[told:]))


@pytest.mark.parametrize("version", ["5.0.9.1", "6.0.1.10", "6.0.14.2", "7.0.9.0", "7.0.102.3"])
def test_each_client_version_enters_and_learns_what_a_client_would(served, enter, version):
    client = enter(served.login(version=ClientVersion.parse(version)))
    until(client, lambda world: all(each.hits_max for each in world.mobiles.values()))
    world = client.core.world
    assert (world.me.name, world.me.x, world.me.y) == ("Ann", *grounds.START)
    assert [each.name for each in world.mobiles.values()] == ["a zombie"] * 3
    client.act(to_shard.DoubleClick(world.backpack.serial))
    until(client, lambda world: len(world.carried()) > 10)
    assert client.core.codec.malformed == 0


def test_several_characters_share_a_process_and_see_each_other_come_and_go(served, enter):
    ann, bob = enter(served.login()), enter(served.login("Bob"))
    bob.act(to_shard.Speak("Grüß dich"))
    journal = ann.core.world.journal
    assert pump([ann, bob], PATIENCE, lambda: journal[-1].text == "Grüß dich")
    serial = bob.core.world.me.serial
    assert ann.core.world.mobiles[serial].name == "Bob"
    bob.leave()
    until(ann, lambda world: serial not in world.mobiles)


def test_a_character_is_made_on_request_and_kept_as_it_was(served, enter):
    client = enter(served.login(character="Iolo", create=Profession.MAGE))
    served.do(death.die, "Iolo")
    hang_up(served, client)
    with pytest.raises(Refused, match="has Ann, Iolo"):
        log_in(served.login())
    assert enter(served.login(character="iolo")).core.world.me.dead


def test_steps_that_are_asked_for_too_soon_keep_the_pace(served, enter):
    client = enter(served.login())
    goal = grounds.START.x - 3

    def hurry(world):
        client.step(Direction.WEST, True, "")
        client.wake()
        return world.me.x == goal

    until(client, hurry)
    _turn, *times = (time for time, _ in client.sent(to_shard.Step))
    assert times[-1] - times[0] > 0.3 and all(a < b for a, b in pairwise(times))


def test_a_tooltip_is_asked_for_once_for_each_revision(served, enter):
    client = enter(served.login())
    backpack = client.core.world.backpack
    for number, revision in enumerate((1, 1, 2), 1):
        news = answers.TooltipRevision(backpack.serial, revision), answers.Restrictions(number)
        served.do(lambda realm, me, news=news: me.send(*news))
        until(client, lambda world, mask=number: world.restrictions == mask and backpack.tooltip)
    assert len(client.sent(to_shard.TooltipRequest)) == 2


def test_the_restriction_mask_is_acknowledged_and_obeyed(served, enter):
    client = enter(served.login())
    client.core.go()
    served.do(lambda realm, me: me.send(answers.Restrictions(1 << 8)))
    until(client, lambda world: client.sent(to_shard.RestrictionsHeeded))
    assert not client.core.playing


def test_a_ping_that_is_not_answered_ends_the_connection(served):
    with closing(Client(LATEST, lambda host: Core(LATEST, host))) as client:
        client.enter(log_in(served.login()))
        client.silence, frozen, thaw = 0.1, threading.Event(), threading.Event()
        served.do(lambda realm, me: realm.timeline.after(0, lambda: (frozen.set(), thaw.wait())))
        frozen.wait()
        while client.connection.receive():
            pass
        try:
            with pytest.raises(Lost, match="silent"):
                pump([client], PATIENCE)
        finally:
            thaw.set()


def test_a_packet_of_unknown_length_ends_the_connection_with_its_id(served, enter):
    client = enter(served.login())
    served.do(lambda realm, me: me.deliver(b"\xfc\x00\x03"))
    with pytest.raises(Lost, match="packet 0xFC, whose length is unknown"):
        pump([client], PATIENCE)


def test_the_shard_checks_passwords_accounts_in_use_and_room(serve, enter):
    served = serve(players=1)
    client = enter(served.login())
    with pytest.raises(Refused, match="wrong password"):
        log_in(served.login("ANN", "guess"))
    with pytest.raises(Unavailable, match="in use"):
        log_in(served.login())
    with pytest.raises(Unavailable, match="full"):
        log_in(served.login("Bob"))
    hang_up(served, client)
    assert enter(served.login("Bob")).core.world.me.name == "Bob"


@pytest.mark.parametrize(
    "junk",
    [
        b"GET / HTTP/1.1\r\n\r\n" + bytes(200),
        b"seed\xff",
        b"seed" + to_shard.game_login(7, "Ann", PASSWORD),
        b"seed" + to_shard.PlayCharacter("Ann").encode(LATEST),
    ],
)
def test_the_shard_hangs_up_on_what_is_no_login_and_serves_on(served, enter, junk):
    with socket.create_connection(served.address, PATIENCE) as link:
        link.sendall(junk)
        assert link.recv(100) == b""
    assert enter(served.login()).core.world.in_game


def test_the_shard_takes_a_login_that_comes_a_byte_at_a_time(served):
    with closing(Connection(served.address, LATEST, compressed=False)) as connection:
        for byte in to_shard.Seed(1, LATEST).encode(LATEST) + to_shard.account_login("Ann", "x"):
            connection.greet(bytes([byte]))
        packets = []
        wait_for(lambda: packets.extend(connection.receive()) or packets)
    assert Codec(LATEST).from_shard(packets[0]).shards[0].name == "Practice"


def test_a_real_client_gets_its_paperdoll(served, enter):
    client, shown = enter(served.login()), []
    client.on_packet = lambda data: shown.append(client.core.codec.from_shard(data))
    serial = client.core.world.me.serial
    client.act(to_shard.DoubleClick(serial | 0x8000_0000))
    until(client, lambda world: answers.Paperdoll(serial, "Ann") in shown)


def test_a_character_can_be_deleted_at_the_list():
    caller = Caller(accounts := Accounts(Shard(Timeline()), 1), 0)
    login = to_shard.game_login(accounts.issue_key(LATEST), "Ann", PASSWORD)
    caller.feed(b"seed" + login + to_shard.DeleteCharacter(0).encode(LATEST))
    stream = Framer(LATEST).feed(Decompressor().feed(caller.unsent))
    _, before, after = map(Codec(LATEST).from_shard, stream)
    assert (before.names[0], before.flags, any(after.names)) == ("Ann", 0x28, False)


def test_a_port_in_use_is_explained(served, serve):
    with pytest.raises(UserError, match="--port"):
        serve(port=served.address.port)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "is not an Ultima Online login server"),
        (b"SSH-2.0-OpenSSH_9.2\r\n", "is not an Ultima Online login server"),
        (b"\xff\xfd\x18", "is not an Ultima Online login server"),
        (b"", "hung up when asked to log in; it may want encryption"),
    ],
)
def test_a_server_of_another_kind_is_named_as_such(reply, words):
    with answering(reply) as address, pytest.raises(Unavailable, match=words):
        log_in(Login(address, "Ann", PASSWORD))


def test_a_server_that_says_nothing_is_given_up_on():
    with answering(None) as address, pytest.raises(Unavailable, match=r"no answer for 0\.1 s"):
        log_in(Login(address, "Ann", PASSWORD), patience=0.1)


def test_a_closed_port_and_an_unknown_host_are_told_apart(monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Unavailable, match="refused the connection"):
            log_in(Login(Address(*unused.getsockname()), "Ann", PASSWORD))

    def no_such_host(*arguments):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    with pytest.raises(Unavailable, match="the host nowhere is unknown"):
        log_in(Login(Address("nowhere", 1), "Ann", PASSWORD))


def test_a_dormant_character_that_lets_bustle_gather_misses_none_of_it(served, enter):
    ann, bob = enter(served.login()), enter(served.login("Bob"))
    until(ann, lambda world: bob.core.world.me.serial in world.mobiles)
    ann.core.doze()
    ann.glance = ann.nap = 0.05
    seen = ann.core.world.mobiles[bob.core.world.me.serial]
    for _ in range(3):
        served.do(lambda realm, bob: wounds.hurt(realm, bob, 20), "Bob")
        before = seen.hits_percent
        until(ann, lambda world, before=before: seen.hits_percent < before)
        served.do(lambda realm, ann: wounds.hurt(realm, ann, 20))
        until(ann, lambda world, before=ann.core.world.me.hits: world.me.hits < before)


def test_a_dormant_character_gives_no_thought_to_steps_and_misses_none(served, enter):
    def stroll(realm, bob):
        walking.teleport(realm, bob, bob.place.toward(Direction.EAST))

    ann, bob = enter(served.login()), enter(served.login("Bob"))
    until(ann, lambda world: bob.core.world.me.serial in world.mobiles)
    ann.core.doze()
    ann.glance = ann.nap = 0.02
    seen = ann.core.world.mobiles[bob.core.world.me.serial]
    start, cues = seen.x, iter([stroll] * 3 + [lambda realm, _: wounds.hurt(realm, me, 20)])
    me = served.character()

    def is_wounded(world):
        if cue := next(cues, None):
            served.do(cue, "Bob")
        return world.me.hits < world.me.hits_max

    until(ann, is_wounded)
    assert seen.x == start + 3
    known, new = (MobileMoved(serial, 400, *me.place) for serial in (seen.serial, 999))
    assert ann.take([known.encode(LATEST), new.encode(LATEST)]) == math.inf
    assert new.serial in ann.core.world.mobiles


def test_a_nap_of_any_length_ends_when_the_character_is_woken(served, enter, cleanup):
    def turn_until(condition):
        wait_for(lambda: driver.turn(0) or condition())

    ann, driver = enter(served.login()), cleanup.enter_context(closing(Pump()))
    cleanup.callback(ann.close)
    ann.core.doze()
    ann.driver, ann.glance, ann.nap, me = driver, 3600, 3600, ann.core.world.me
    driver.serve(ann)
    step = MobileMoved(999, 400, me.x, me.y)
    turn_until(lambda: served.do(lambda realm, me: me.send(step)) or ann.has_unheeded_steps)
    served.do(lambda realm, me: wounds.hurt(realm, me, 50))
    ann.nap = 0
    ann.wake()
    turn_until(lambda: me.hits < me.hits_max)
