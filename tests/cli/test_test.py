import json

import pytest
from typer.testing import CliRunner

from tests.cli.test_check import DANCE
from uoplugin.cli import app

QUIET = "duration: 5s\nexpect:\n  - never: me.dead\n  - ran: twirl\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("UOPLUGIN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    for folder in ("behaviors", "instincts", "scenes"):
        (tmp_path / "home" / folder).mkdir(parents=True)
    return tmp_path / "home"


def run(*arguments):
    return CliRunner().invoke(app, ["test", *arguments])


def test_shipped_names_are_played_for_each_seed():
    result = run("survive", "Survive.yaml", "--runs", "3", "--lag", "200ms")
    assert result.exit_code == 0
    assert "ok      never: me.dead  (3 of 3 runs)" in result.output


def test_the_homes_verbs_routines_and_scenes_are_used(home):
    (home / "behaviors" / "dance.py").write_text(DANCE)
    (home / "instincts" / "steps.yaml").write_text("routines: {waltz: [dance: 3]}")
    (home / "instincts" / "ball.yaml").write_text(
        "include: steps\ninstincts: [{name: twirl, do: [waltz]}]"
    )
    (home / "scenes" / "quiet.yaml").write_text(QUIET, encoding="utf-16")
    assert run("ball", "quiet").exit_code == 0


def test_a_stack_switches_to_one_beside_it(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "first.yaml").write_text("instincts: [{name: leave, do: [stack: second]}]")
    (folder / "second.yaml").write_text("instincts: [{name: twirl, do: [wait: 1s]}]")
    (folder / "quiet.yaml").write_text(QUIET)
    assert run("mine/first.yaml", "mine/quiet.yaml").exit_code == 0
    assert "this is a scene" in str(run("mine/quiet.yaml", "mine/first.yaml").exception)


def test_a_failure_says_truly_how_long_ago_a_step_was(tmp_path):
    (tmp_path / "once.yaml").write_text("instincts: [{name: a, once: yes, do: [wait: 1s]}]")
    (tmp_path / "long.yaml").write_text("duration: 100s\nexpect: [eventually: me.dead]")
    assert "99 s ago" in run("once.yaml", "long.yaml").output


def test_a_failure_names_the_seed_and_shows_what_was_seen(tmp_path):
    (tmp_path / "hard.yaml").write_text("duration: 5s\nexpect: [eventually: me.hits > 500]")
    result = run("survive", "hard.yaml", "--seed", "7", "--runs", "2")
    assert result.exit_code == 1
    assert "FAILED  eventually: me.hits > 500  (0 of 2 runs)" in result.output
    assert "hard.yaml:2: eventually" in result.output
    assert "me.hits is 95" in result.output
    assert str(result.exception) == "2 of 2 failed. Play the first with --seed 7."


def test_json_has_every_verdict_and_is_the_same_each_time():
    result = run("stroll", "survive", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["version"], report["passed"]) == (1, 1, False)
    verdict = report["runs"][0]["expectations"][1]
    assert (verdict["expectation"], verdict["held"]) == ("ran: cure, within: 3s", False)
    assert verdict["trace"][-1].keys() >= {"time", "instinct", "step", "outcome"}
    assert run("stroll", "survive", "--json").stdout == result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("warrior", "warior"), "did you mean `warrior`?"),
        (("warior", "warrior"), "did you mean `warrior`?"),
        (("warrior", "no/such.yaml"), "cannot be read"),
        (("warrior", "warrior", "--lag", "100"), "--lag: `100` needs a unit"),
    ],
)
def test_bad_input_is_an_error_also_in_json(arguments, message):
    result = run(*arguments, "--json")
    assert result.exit_code == 1
    assert message in json.loads(result.stdout)["errors"][0]
