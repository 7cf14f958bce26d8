"""The built shim under Mono, with the test in the place of the plugin's Python."""

import re
import sys
import threading
import time

import pytest

from tests.hosts.classicuo.packets import speech, system_message
from tests.hosts.classicuo.stand_in import PATIENCE
from uoplugin.game.geometry import Direction
from uoplugin.home.hotkeys import read_key
from uoplugin.hosts.classicuo.bridge import Mail
from uoplugin.protocol.filters import Filter, Pattern
from uoplugin.protocol.in_game import OURS, Button
from uoplugin.protocol.to_shard import GumpReply, TargetAnswer
from uoplugin.protocol.version import LATEST

WOUND = bytes.fromhex("a1 00000001 0064 0014")
CURSOR = bytes.fromhex("6c 00 00000007 02") + bytes(12)
USE = bytes.fromhex("06 40000001")
ATTACK = bytes.fromhex("05 00000002")
F5, PAUSE, NUM_LOCK = 0x4000003E, 0x40000048, 0x1000
REFUSED = (Mail.STEP_REFUSED, b"")


def claim(**how):
    return Filter("claim", incoming=True, patterns=(Pattern.of("6c"),), **how)


@pytest.fixture
def playing(start_puppet):
    client, python = start_puppet()
    python.call("send_at_once")
    client.do("connect")
    client.settle()
    return client, python


def test_packets_are_copied_in_order_and_pass_untouched(playing):
    client, python = playing
    largest = b"\xdd\xff\xff" + bytes(range(256)) * 255
    client.receive(WOUND, b"\xa1", largest)
    client.send(USE)
    client.do("height -5")
    client.settle()
    assert python.mail() == [
        (Mail.FROM_SHARD, WOUND),
        (Mail.FROM_SHARD, b"\xa1"),
        (Mail.FROM_SHARD, largest),
        (Mail.TO_SHARD, USE),
        (Mail.HEIGHT, b"\xfb"),
    ]
    assert client.packets("received") == [WOUND, b"\xa1", largest]
    assert client.packets("passed") == [USE]


def test_a_step_in_the_crowd_reaches_a_waiting_python_whether_or_not_others_came_before(playing):
    client, python = playing
    step = b"\x77" + bytes(16)
    for pause in (0, 0, 0.1, 0):
        threading.Timer(pause, client.receive, [step]).start()
        started = time.monotonic()
        while not (mail := python.run("list(shim.take(60))")):
            pass
        assert mail == [(Mail.FROM_SHARD, step)]
        assert time.monotonic() - started < PATIENCE / 2


def test_the_password_never_reaches_python(start_puppet):
    client, python = start_puppet("-password", "hunter2")
    logins = [b"\x80" + b"hunter2".ljust(61, b"\0"), b"\x91" + b"hunter2".ljust(64, b"\0")]
    client.send(*logins)
    client.settle()
    assert client.packets("passed") == logins
    assert python.mail() == []
    assert "hunter2" not in python.run("repr([sys.argv, sys.orig_argv])")


def test_a_full_mailbox_loses_one_run_of_packets_but_no_command(playing):
    client, python = playing
    big = b"\xdd\xea\x60" + bytes(59_997)
    client.receive(*[big] * 20, WOUND)
    client.send(speech("@why"))
    client.settle()
    assert len(client.packets("received")) == 21
    *kept, lost, command = python.mail()
    assert kept == [(Mail.FROM_SHARD, big)] * 17
    assert lost == (Mail.LOST, b"")
    assert command == (Mail.TO_SHARD | Mail.HIDDEN, speech("@why"))

    client.receive(WOUND)
    client.settle()
    assert python.mail() == [(Mail.FROM_SHARD, WOUND)]


def test_a_claim_hides_one_cursor_which_python_still_gets(playing):
    client, python = playing
    python.call("set_filter", claim(once=True))
    client.send(CURSOR)
    client.receive(WOUND, CURSOR, CURSOR)
    client.settle()
    assert [kind for kind, _ in python.mail()] == [
        Mail.TO_SHARD,
        Mail.FROM_SHARD,
        Mail.FROM_SHARD | Mail.HIDDEN,
        Mail.FROM_SHARD,
    ]
    assert client.packets("received") == [WOUND, CURSOR]


def test_a_filter_lasts_until_it_is_replaced_cleared_or_lapses(playing):
    client, python = playing

    def hides():
        client.receive(CURSOR)
        client.settle()
        return python.mail() == [(Mail.FROM_SHARD | Mail.HIDDEN, CURSOR)]

    python.call("set_filter", claim())
    assert hides() and hides()
    python.call("set_filter", claim(once=True, lifetime=600))
    assert hides() and not hides()
    python.call("set_filter", claim())
    python.call("clear_filter", "claim")
    assert not hides()
    python.call("set_filter", claim(lifetime=0.01))
    time.sleep(0.02)
    assert not hides()


def test_only_the_players_own_packets_void_a_filter(playing):
    client, python = playing
    python.call("set_filter", claim(voided_by=(Pattern.of("06"), Pattern.of("02"))))
    python.call("send", USE, "")
    python.call("step", Direction.EAST, False, "")
    client.expect("passed")
    client.receive(USE, CURSOR)
    assert client.expect("hidden").packet == CURSOR
    client.send(USE)
    client.receive(CURSOR)
    assert client.expect("received").packet == CURSOR


def test_a_send_does_not_wait_for_a_frame(playing):
    client, python = playing
    client.do("freeze")
    client.expect("frozen")
    python.call("send", USE, "")
    assert client.expect("sent").packet == USE


def test_with_encryption_sends_wait_for_the_tick_and_keep_their_order(start_puppet):
    client, python = start_puppet("-encryption", "1")
    packets = [USE[:-1] + bytes([number]) for number in range(50)]
    python.run("[shim.send(packet, '') for packet in packets]", packets=packets)
    client.settle()
    assert client.packets("sent") == packets


def test_a_waiting_send_catches_the_flush_of_a_frame_that_brings_packets(start_puppet):
    client, python = start_puppet("-encryption", "1")
    client.do("freeze")
    client.expect("frozen")
    python.call("send", USE, "")
    client.do(f"in {WOUND.hex()}", "mark")
    client.expect("mark")
    assert client.packets("flushed") == [USE]


def test_the_latest_step_goes_out_and_is_marked_ours(playing):
    client, python = playing
    client.do("freeze")
    client.expect("frozen")
    python.call("step", Direction.NORTH, False, "")
    python.call("step", Direction.WEST, True, "")
    client.settle()
    step = bytes.fromhex("02 86 00 00000000")
    assert client.packets("passed") == [step]
    assert python.mail() == [(Mail.TO_SHARD | Mail.OURS, step)]


def test_a_step_without_a_player_or_into_a_wall_is_refused(start_puppet):
    client, python = start_puppet()
    for change in ("disconnect", "connect;block"):
        client.do(change)
        client.settle()
        python.call("step", Direction.NORTH, False, "")
        client.settle()
        assert python.mail() == [REFUSED]


def test_an_exception_on_the_clients_thread_ends_the_plugin_and_not_the_game(playing):
    client, python = playing
    python.call("set_filter", claim())
    client.do("break")
    client.settle()
    python.call("step", Direction.NORTH, False, "")
    client.expect_text("uoplugin is not running: the legs fell off")
    assert python.mail() == [(Mail.CLOSING | Mail.HALTED, b"")]
    client.receive(CURSOR)
    assert client.expect("received").packet == CURSOR


def test_injections_wait_for_the_game_scene_and_must_have_the_right_length(start_puppet):
    client, python = start_puppet()
    hello = system_message("hello")
    for wrong in (b"", b"\xae", b"\xae\0\0", hello[:-1], hello + b"\0", CURSOR + b"\0"):
        with pytest.raises(RuntimeError, match="refused SHOW"):
            python.call("show", wrong)
    python.call("show", hello)
    python.call("show", CURSOR)
    client.settle()
    client.do("connect")
    client.settle()
    assert client.packets("shown") == [hello, CURSOR]


def test_the_end_of_login_opens_the_scene_too(start_puppet):
    client, python = start_puppet()
    python.call("show", system_message("hello"))
    client.do("in 55", "connect-silently")
    client.expect_text("hello")


@pytest.mark.parametrize(
    ("cause", "kind", "body"),
    [
        (f"out {speech('@Stop').hex()}", Mail.TO_SHARD | Mail.HIDDEN, speech("@Stop")),
        ("disconnect", Mail.LEFT, b""),
    ],
)
def test_stop_and_logout_hold_python_back_until_it_has_heard(start_puppet, cause, kind, body):
    client, python = start_puppet()
    client.do("connect", "freeze", cause)
    client.expect("frozen")
    python.call("send", ATTACK, "waiting for the tick")
    python.call("step", Direction.NORTH, False, "waiting for the tick")
    client.settle()
    python.call("send", ATTACK, "decided too late")
    python.call("step", Direction.NORTH, False, "decided too late")
    client.settle()
    assert python.mail() == [REFUSED, (kind | Mail.HALTED, body), REFUSED]

    python.call("resume")
    python.call("send", USE, "clean-up")
    client.settle()
    assert client.packets("sent") == [USE]
    assert client.packets("passed") == []


@pytest.mark.parametrize("suspend", ["hybrid", "preemptive"])
def test_the_client_runs_and_closes_while_a_thread_never_lets_go_of_the_gil(start_puppet, suspend):
    client, python = start_puppet(env={"MONO_THREADS_SUSPEND": suspend})
    hog = "Timer(0.05, lambda: (shim.wake(), match('(a+)+$', 'a' * 99 + 'b'))).start()"
    python.tell(f"{hog}, shim.take(60)", match=re.match, Timer=threading.Timer)
    time.sleep(0.3)
    client.do("collect")
    client.receive(WOUND)
    client.send(speech("@stop"), speech("hail"))
    client.settle()
    assert client.packets("received") == [WOUND]
    assert client.packets("passed") == [speech("hail")]
    assert client.close() < 2


def test_a_bound_key_goes_to_python_once_and_every_other_to_the_client(playing):
    client, python = playing
    python.call("bind_keys", read_key("f5")[1], ())
    press = f"press {F5} {NUM_LOCK}"
    client.do(press, press, press, "release", f"press {F5} 1", "press 104 0", press)
    client.settle()
    fates = [event.kind for event in client.events if event.kind in ("typed", "swallowed")]
    assert fates == [*["swallowed"] * 3, "typed", "typed", "swallowed"]
    assert python.mail() == [(Mail.KEY, F5.to_bytes(4) + NUM_LOCK.to_bytes(2))] * 2


@pytest.mark.parametrize(
    "stop", [f"press {PAUSE} 0", f"out {GumpReply(OURS, OURS, Button.STOP).encode(LATEST).hex()}"]
)
def test_the_stop_key_and_button_need_nothing_of_python(playing, stop):
    client, python = playing
    python.call("bind_keys", *[read_key("pause")[1]] * 2)
    client.do(stop)
    client.settle()
    python.call("send", USE, "")
    ((head, _),) = python.mail()  # In one piece, or Python might clean up while still halted.
    assert head & Mail.HALTED
    python.call("resume")
    python.call("send", ATTACK, "")
    client.settle()
    assert client.packets("sent") == [ATTACK] and client.packets("passed") == []


def test_after_a_failure_keys_are_the_clients_but_our_answers_still_stay_here(playing):
    client, python = playing
    python.call("bind_keys", read_key("f5")[1], ())
    client.do("break")
    client.settle()
    python.call("step", Direction.NORTH, False, "")
    client.expect("shown")
    answers = GumpReply(OURS, OURS, Button.UNDO), TargetAnswer(OURS), GumpReply(OURS, 1)
    packets = [each.encode(LATEST) for each in answers]
    client.send(*packets)
    client.do(f"press {F5} 0")
    client.expect("typed")
    assert (client.packets("kept"), client.packets("passed")) == (packets[:2], packets[2:])


def test_a_plugin_listed_twice_runs_once(folder, start_puppet):
    (folder / "settings.json").write_text(
        '{"plugins": ["uoplugin/uoplugin.dll", "./uoplugin/uoplugin.dll"]}'
    )
    client, python = start_puppet()
    client.receive(WOUND)
    client.settle()
    assert python.mail() == [(Mail.FROM_SHARD, WOUND)]


def test_python_ignores_an_environment_meant_for_another(start_puppet, folder):
    (folder / "struct.py").write_text("raise SystemExit")
    hostile = {
        "PYTHONHOME": "/nowhere",
        "PYTHONPATH": str(folder),
        "VIRTUAL_ENV": "/",
        "LC_ALL": "C",
    }
    _, python = start_puppet(env=hostile)
    assert python.run("sys.prefix") == sys.prefix
    assert python.run("sys.getfilesystemencoding()") == "utf-8"
    assert python.run("bridge.GameFiles") == str(folder / "game files")
