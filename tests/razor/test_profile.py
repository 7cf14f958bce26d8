"""`setvar` from one login to the next."""

import json
import threading
from queue import SimpleQueue

import pytest

from tests.razor.scripting import instinct, shown
from tests.reflexes.playing import equipped, stack
from uoplugin.home.folders import Home
from uoplugin.session.profile_keeper import ProfileKeeper


class Login:
    def __init__(self, home, character="Ann-1"):
        self.arena, self.jobs = equipped(), SimpleQueue()
        self.others, core = threading.enumerate(), self.arena.core
        self.keeper = ProfileKeeper(home, character, core.world.profile, self.jobs.put, core.tell)

    def play(self, script, by_model=False):
        """The script is in force before the file has been read, as it may be at a login."""
        self.arena.play(stack(instinct(script), by_model=by_model))
        self.arena.run(1)
        while self.arena.core.world.profile.is_loading:
            self.jobs.get(timeout=10)()
        self.arena.run(1)
        self.arena.player.target(self.arena.me.backpack)
        self.arena.run(1)
        self.keeper.close()
        for thread in threading.enumerate():
            if thread not in self.others:
                thread.join(10)
        while not self.jobs.empty():
            self.jobs.get()()
        return shown(self.arena)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("setvar bag 0x10", "16"),
        ("setvar bag 0x10; setvar! bag 5", "16"),
        ("setvar bag 0x10; unsetvar! bag", "16"),
        ("setvar bag 0x10; unsetvar bag", "bag"),
        ("setvar bag 0x10; setvar bag words", "bag"),
        ("setvar! bag 0x10", "bag"),
        ("for 300; setvar bag index; endfor", "299"),
    ],
)
def test_what_is_there_at_the_next_login(home, script, value):
    Login(home).play(script)
    assert Login(home).play("sysmsg bag") == [value]


def test_a_bag_is_targeted_only_once_for_each_character(home):
    script = "if not varexist bag; setvar bag; endif; if bag = backpack; sysmsg known; endif"
    assert Login(home).play(script)[0].startswith("Target")
    assert Login(home).play(script) == ["known"]
    assert Login(home, "Bob-2").play(script)[0].startswith("Target")


def test_the_model_reads_them_and_changes_none(home):
    Login(home).play("setvar bag 7")
    assert Login(home).play("sysmsg bag; setvar bag 8; unsetvar bag", by_model=True) == ["7"]
    assert Login(home).play("sysmsg bag") == ["7"]


@pytest.mark.parametrize(
    "content",
    [b"{", b"[]", b'{"version": 2}', b'{"version": 1, "variables": {"a": 1}}', b"[" * 9999],
    ids=range(5),
)
def test_a_bad_file_is_reported_once_and_left_as_it_is(home, content):
    home.variables.mkdir()
    path = home.variables / "variables.Ann-1.json"
    path.write_bytes(content)
    complaint, value = Login(home).play("setvar bag 7; sysmsg bag")
    assert (path.name in complaint, value, path.read_bytes()) == (True, "7", content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_has_saved_is_read(home, encoding):
    home.variables.mkdir()
    text = json.dumps({"version": 1, "variables": {"bag": "0x10"}})
    (home.variables / "variables.Ann-1.json").write_text(text, encoding)
    assert Login(home).play("sysmsg bag") == ["16"]
