"""A town over real sockets, against the practice shard on a thread."""

import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from tests.hosts.headless.served import PATIENCE, Served, wait_for
from tests.town.company import GREETER, write_town
from uoplugin.errors import UserError
from uoplugin.game.geometry import distance
from uoplugin.home.folders import Home
from uoplugin.hosts.headless.connection import log_in
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.practice.shard import speech
from uoplugin.town.example import copy_to
from uoplugin.town.file_reader import load_town
from uoplugin.town.passwords import password_for
from uoplugin.town.run import TownRun
from uoplugin.town.socket_venue import make_room
from uoplugin.world.things import Layer

SECRET = "the owner's secret"
SETTINGS = "accounts: {password_file: secret.txt}\ndirector: {logins_a_second: 50}"
TOWNS = """towns:
  - name: Hamlet
    centre: [1170, 875]
    cast: [{name: Ann, sex: female, looks: {skin: 1030, shirt: 88}}, {name: Bob}]
  - {name: Walled, centre: [1135, 815], population: 1}
"""


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def served(cleanup):
    return cleanup.enter_context(closing(Served()))


@pytest.fixture
def file(tmp_path, served):
    (tmp_path / "secret.txt").write_text(SECRET)
    return write_town(tmp_path, SETTINGS, shard=served.address, towns=TOWNS)


@pytest.fixture
def start(tmp_path, file, cleanup):
    def start(*only):
        shown = []
        run = cleanup.enter_context(closing(TownRun(Home(tmp_path), file, only, shown.append)))
        run.shown, thread = shown, threading.Thread(target=run.run)
        thread.start()
        cleanup.callback(thread.join)
        cleanup.callback(run.quit)
        wait_for(lambda: all(each.is_in for each in run.director.members))
        return run

    return start


def answers(served, words):
    def hail_ann():
        served.do(lambda realm, bob: speech.say(realm, bob, "ahoy"), "Bob")
        return words in served.character("Ann").ledger.speech

    wait_for(hail_ann)


def test_a_character_is_made_as_its_persona_says_near_its_town(served, start):
    start("hamlet")
    ann = served.character("Ann")
    assert (ann.body, ann.hue & 0x7FFF, ann.worn(Layer.SHIRT).hue) == (401, 1030, 88)
    assert distance(ann.place, LANDMARKS["hamlet"]) == 0


def test_a_saved_stack_is_taken_up_and_a_restart_of_the_shard_is_survived(
    served, start, cleanup, tmp_path
):
    start("hamlet")
    answers(served, "Well met")
    (tmp_path / "instincts" / "own.yaml").write_text(GREETER.replace("Well met", "Good day"))
    answers(served, "Good day")
    served.close()
    again = cleanup.enter_context(closing(Served(served.address.port)))
    wait_for(lambda: again.character("Ann") and again.character("Bob"))
    answers(again, "Good day")


def test_two_processes_share_a_file_but_not_a_town(start):
    start("Hamlet")
    assert len(start("Walled").director.members) == 1
    with pytest.raises(UserError, match="another process is playing Hamlet already"):
        start()


def test_the_command_reports_logs_out_on_ctrl_c_and_tells_no_password(
    served, file, cleanup, tmp_path, monkeypatch
):
    monkeypatch.setenv("UOPLUGIN_HOME", str(tmp_path))
    command = [sys.executable, "-m", "uoplugin", "town", file.path]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    cleanup.enter_context(process)
    cleanup.callback(process.kill)
    wait_for(lambda: sum("has entered" in line for line in served.told) == 3)
    answers(served, "Well met")
    process.send_signal(signal.SIGINT)
    printed = process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == 0
    assert "Hamlet: " in printed and "have logged out." in printed

    wait_for(lambda: sum("has left" in line for line in served.told) == 3)
    password = password_for("folk1", SECRET)
    log_in(served.login("folk1", password, character="Ann")).close()
    assert password != password_for("folk2", SECRET)
    kept = (path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert not any(password.encode() in data for data in (printed.encode(), *kept))


@pytest.mark.parametrize("variable", ["UOPLUGIN_STAFF_PASSWORD", "UOPLUGIN_PASSWORD"])
def test_no_password_is_left_where_a_hook_would_find_it(tmp_path, monkeypatch, variable):
    for name in variable, "UOPLUGIN_PASSWORD":
        monkeypatch.setenv(name, SECRET)
    file = write_town(tmp_path, f"overseer: {{account: staff, password_env: {variable}}}")
    (tmp_path / "hooks").mkdir()
    seen = tmp_path / "seen.txt"
    hook = (
        f"import os, pathlib\npathlib.Path({str(seen)!r}).write_text(ascii([*os.environ.values()]))"
    )
    (tmp_path / "hooks" / "nosy.py").write_text(hook)
    TownRun(Home(tmp_path), file, (), print).close()
    assert "secret" not in seen.read_text()


def test_only_the_process_that_plays_the_overseer_needs_its_password(tmp_path):
    (tmp_path / "secret.txt").write_text(SECRET)
    file = write_town(tmp_path, f"{SETTINGS}\noverseer: {{account: staff, password_file: none}}")
    TownRun(Home(tmp_path), file, ["Elm"], print).close()
    with pytest.raises(UserError, match="the Overseer's password"):
        TownRun(Home(tmp_path), file, ["Ash"], print)


def test_the_example_plays_as_it_is_written_and_its_overseer_is_obeyed(tmp_path, served, cleanup):
    copy_to(path := tmp_path / "mine" / "town.yaml")
    file = load_town(path, Home(tmp_path))
    file = replace(file, shard=served.address, towns=file.towns[2:])
    run = cleanup.enter_context(closing(TownRun(Home(tmp_path), file, (), print)))
    assert run.director.playbook.atlas
    (thread := threading.Thread(target=run.run)).start()
    cleanup.callback(thread.join)
    cleanup.callback(run.quit)
    wait_for(lambda: run.director.society.overseer.prepare_at is None)
    assert served.character("Overseer").hidden and run.director.playbook.down == []


def test_a_cast_that_is_too_large_for_the_system_is_refused_with_the_way_out(monkeypatch):
    resource = pytest.importorskip("resource")
    ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with pytest.raises(UserError, match=r"open files.*--only TOWN"):
        make_room(ceiling if ceiling > 0 else 1 << 40)
    monkeypatch.setattr(sys, "platform", "win32")
    make_room(500)
    with pytest.raises(UserError, match=r"on Windows one process can play 500.*--only TOWN"):
        make_room(501)
