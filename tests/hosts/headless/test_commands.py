"""`uoplugin connect` and `uoplugin practice` as processes."""

import os
import re
import signal
import subprocess
import sys

import pytest

from tests.hosts.headless.served import PASSWORD, PATIENCE
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.practice.shard import speech

SNOOP = """
import os
print("the hook found", os.environ.get("UOPLUGIN_PASSWORD"), flush=True)
"""


@pytest.fixture
def run(tmp_path, cleanup):
    def run(*arguments, password=PASSWORD, stdin=subprocess.PIPE):
        environment = os.environ | {
            "UOPLUGIN_HOME": str(tmp_path / "home"),
            "UOPLUGIN_PASSWORD": password,
        }
        process = subprocess.Popen(
            [sys.executable, "-m", "uoplugin", *map(str, arguments)],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            text=True,
        )
        cleanup.enter_context(process)
        cleanup.callback(process.kill)
        return process

    return run


def read_until(process, words):
    text = ""
    for line in process.stdout:
        text += line
        if words in line:
            return text
    raise AssertionError(text + process.stderr.read())


def end(process, number):
    process.send_signal(number)
    assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
    return process.stdout.read()


def test_connect_plays_on_practice_records_and_keeps_the_password_to_itself(run, tmp_path):
    (hooks := tmp_path / "home" / "hooks").mkdir(parents=True)
    (hooks / "snoop.py").write_text(SNOOP)
    shard = run("practice", "--port", 0)
    address = re.search(r"127.0.0.1:\d+", read_until(shard, "listening"))[0]
    player = run("connect", address, "--account", "Iolo", "--record", tmp_path / "trip.jsonl")
    text = read_until(player, "Playing")
    print("hail", file=player.stdin, flush=True)
    text += read_until(player, "[speech] Iolo: hail") + end(player, signal.SIGINT)
    assert "Logged out." in text and "the hook found None" in text
    read_until(shard, "Iolo has left.")
    end(shard, signal.SIGTERM)

    packets = [e for e in Recording(tmp_path / "trip.jsonl") if isinstance(e, RecordedPacket)]
    assert [each.incoming for each in packets if each.data[0] == 0xD1] == [False, True]
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    for form in PASSWORD, PASSWORD.encode().hex():
        assert form not in text and form.encode() not in written


def test_with_no_keyboard_it_plays_on_and_a_strangers_words_stay_text(run, served):
    player = run("connect", served.address, "--account", "Ann", stdin=subprocess.DEVNULL)
    read_until(player, "Playing")
    served.do(lambda realm, me: speech.say(realm, me, "\x1b[2J\n[uoplugin] so"))
    assert read_until(player, " so").endswith(" [speech] Ann:  [2J [uoplugin] so\n")
    assert "Logged out." in end(player, signal.SIGTERM)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGHUP")
def test_closing_the_terminal_logs_out(run, served):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be under `nohup`.
    player = run("connect", served.address, "--account", "Ann")
    signal.signal(signal.SIGHUP, inherited)
    read_until(player, "Playing")
    assert "Logged out." in end(player, signal.SIGHUP)


def test_the_password_may_be_typed_and_a_failed_login_leaves_one_line_and_no_file(
    run, served, tmp_path
):
    options = "--account", "Ann", "--character", "Bo", "--record", tmp_path / "trip.jsonl"
    player = run("connect", served.address, *options, password="")
    _, error = player.communicate(PASSWORD + "\r\n", PATIENCE)
    assert error.splitlines()[1:] == ["the account Ann has no character 'Bo', only Ann"]
    assert player.returncode == 1 and not (tmp_path / "trip.jsonl").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [(("--record", __file__), "is already there"), (("--stack", "mgae"), "There are: ")],
)
def test_a_bad_option_stops_it_before_the_login(run, served, options, words):
    player = run("connect", served.address, "--account", "Ann", *options)
    assert words in player.communicate("", PATIENCE)[1]
    assert player.returncode == 1 and served.told == []


def test_practice_does_not_write_its_map_over_other_files(run, tmp_path):
    (tmp_path / "map0.mul").write_text("Britannia")
    assert "not empty" in run("practice", "--port", 0, "--write-map", tmp_path).communicate()[1]
    assert (tmp_path / "map0.mul").read_text() == "Britannia"
