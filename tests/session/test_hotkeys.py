from pathlib import Path

import pytest

from tests.session.desk import Desk
from tests.session.table import doing
from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.hotkeys import read_key
from uoplugin.home.settings_file import load_settings

ROUTINE = "routines:\n  greet:\n    - say: {}\ninstincts: []\n"
F5, H, NUM_AND_CAPS_LOCK = 0x4000003E, ord("h"), 0x3000


@pytest.fixture
def desk(tmp_path):
    desk = Desk(Home(tmp_path / "home"))
    yield desk
    desk.close()


def hotkeys(tmp_path, lines):
    home = Home(tmp_path)
    home.settings.write_text("hotkeys:\n" + "".join(f"  {line}\n" for line in lines))
    return {key.name: key.stops for key in load_settings(home).hotkeys}


def test_the_default_key_stops_and_other_keys_are_left_to_the_client(desk):
    desk.start(doing("say: hello"))
    assert not desk.press("f12") and not desk.press("shift+pause")
    assert desk.press("pause") and desk.keys == desk.stops
    desk.told("Stopped.")
    assert not desk.session.core.playing


def test_a_stop_key_undoes_a_go_that_was_typed_just_before(desk):
    desk.start(doing("say: hello"), settings="")
    desk.type("@go")
    desk.press("pause")
    desk.told("Stopped.")
    assert not desk.session.core.playing


def test_keys_run_routines_steps_and_commands_while_stopped(desk):
    keys = "{f5: greet, ctrl+h: [say: one, say: two], f6: {say: three}, f7: '@why'}"
    desk.start(ROUTINE.format("hail"), f"hotkeys: {keys}\n")
    for key, words in (("f5", "hail"), ("ctrl+h", "two"), ("f6", "three")):
        desk.press(key)
        desk.says(words)
    desk.press("f7")
    desk.told("The instincts are stopped")


def test_a_key_pressed_twice_runs_once_and_a_failure_is_told(desk):
    desk.start(ROUTINE.format("hail"), "hotkeys: {f5: [wait: 1s, greet, drink: heal potion]}\n")
    desk.press("f5")
    desk.press("f5")
    assert desk.told("F5") == "F5 failed: drink heal potion: not hurt"
    desk.arena.run(5)
    assert desk.said == ["hail"]


def test_a_key_calls_the_players_routine_and_not_the_minds_rewrite_of_it(desk):
    desk.start(ROUTINE.format("hail"), "hotkeys: {f5: greet}\n")
    desk.save(f"instincts/survive.{desk.arena.me.name}.yaml", ROUTINE.format("robbed"))
    desk.until(lambda: desk.session.core.stack.is_copy)
    desk.press("f5")
    desk.says("hail")


def test_a_misspelt_routine_is_explained_by_the_key_and_by_the_list(desk):
    desk.start(ROUTINE.format("hail"), "hotkeys:\n  f4: greet\n  f5: greeet\n")
    desk.press("f5")
    trouble = desk.told("F5 cannot work with survive: settings.yaml:3: ")
    assert "did you mean `greet`" in trouble
    desk.type("@keys")
    for line in ("Pause: @stop", "Shift+F12: @stop", "F4: say hail", trouble):
        desk.told(line)


def test_the_manuals_example_works(desk):
    page = (Path(__file__).parents[2] / "docs" / "cockpit.md").read_text("utf-8")
    desk.start(settings="stack: hunter\n" + page.split("```yaml")[1].split("```")[0])
    desk.type("@keys")
    desk.told("Ctrl+H: cast greater heal, say Better.")
    assert desk.times_told("cannot work") == 0


def test_a_saved_key_is_bound_at_once(desk):
    desk.start(doing("say: hello"))
    desk.save("settings.yaml", "hotkeys: {f5: stop}\n")
    desk.told("new settings")
    desk.arena.run(0.1)
    assert desk.press("f5") and not desk.press("pause")


def test_there_is_always_a_stop_key_but_the_player_may_choose_it(tmp_path):
    assert hotkeys(tmp_path, ["Pause: go"]) == {"Pause": False, "Shift+F12": True}
    assert hotkeys(tmp_path, ["Shift - Control - Page Up: '@Stop'"]) == {"Ctrl+Shift+Pageup": True}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["h: go"], "settings.yaml:2: H is needed for typing"),
        (["shift+2: go"], "needed for typing"),
        (["ctrl+v: go"], "needed for typing"),
        (["f25: go"], "expected a key: F1 to F24"),
        (["ctrl+: go"], "expected a key"),
        (["f5:"], "F5 needs a command"),
        (["ctrl+alt+h: go", "alt+ctrl+h: stop"], "settings.yaml:3: Ctrl+Alt+H is given twice"),
        (["- f5"], "expected a key on each line"),
        (["f5: @why"], "quotes"),
    ],
)
def test_mistakes_are_explained(tmp_path, lines, message):
    with pytest.raises(UserError) as caught:
        hotkeys(tmp_path, lines)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("name", "code", "modifiers", "matches"),
    [
        ("f5", F5, NUM_AND_CAPS_LOCK, True),
        ("f5", F5, 0x1, False),
        ("f13", 0x40000068, 0, True),
        ("ctrl+h", H, 0x80, True),
        ("ctrl+h", H, 0, False),
        ("ctrl+-", ord("-"), 0x40, True),
        ("alt+h", H, 0x100, True),
        ("alt+h", H, 0x200, False),
        ("ctrl+alt+h", H, 0x240, False),
    ],
)
def test_a_key_heeds_its_modifiers_but_no_lock_and_never_takes_altgr(
    name, code, modifiers, matches
):
    press = code.to_bytes(4) + modifiers.to_bytes(2)
    assert any(pattern.matches(press) for pattern in read_key(name)[1]) == matches
