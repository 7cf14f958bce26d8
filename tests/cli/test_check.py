import pytest
import typer
from typer.testing import CliRunner

from tests.rules.samples import DUNGEON, one_instinct
from uoplugin.cli.check import check

DANCE = '''
from uoplugin.api import verb

@verb()
def dance(game, turns: int = 1):
    """Spin on the spot."""
'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("UOPLUGIN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.yaml").write_text(DUNGEON, encoding="utf-16")
    return tmp_path


def run(*files):
    app = typer.Typer()
    app.command()(check)
    return CliRunner().invoke(app, list(files))


def add_verbs(folder, code):
    (folder / "home/behaviors").mkdir(parents=True)
    (folder / "home/behaviors/dance.py").write_text(code)


def test_a_good_stack_passes_with_the_shipped_verbs_and_no_home(folder):
    result = run("good.yaml")
    assert (result.exit_code, result.output) == (0, "good.yaml: ok, 5 instincts\n")
    assert not (folder / "home").exists()


def test_it_goes_on_after_a_failure_and_exits_with_1(folder):
    (folder / "bad.yaml").write_text(one_instinct("do: {cast: '[red]fireball'}"))
    result = run("bad.yaml", "absent.yaml", ".", "good.yaml")
    assert result.exit_code == 1
    bad, absent, directory, good = result.output.splitlines()
    assert bad == "bad.yaml:3: unknown spell `[red]fireball`; did you mean `fireball`?"
    assert absent.startswith("unknown stack or file `absent.yaml`; expected adventurer, bard, ")
    assert directory.startswith(".: cannot be read")
    assert good == "good.yaml: ok, 5 instincts"


def test_the_homes_verbs_count(folder):
    (folder / "dance.yaml").write_text(one_instinct("do: {dance: 3}"))
    assert run("dance.yaml").exit_code == 1
    add_verbs(folder, DANCE)
    result = run("dance.yaml")
    assert (result.exit_code, result.output) == (0, "dance.yaml: ok, 1 instinct\n")


def test_a_broken_verb_is_named_but_fails_no_stack_that_does_without_it(folder):
    add_verbs(folder, "\n1 / 0")
    result = run("good.yaml")
    assert result.exit_code == 0
    assert "warning: behaviors/dance.py:2: ZeroDivisionError" in result.output


def test_a_stack_may_be_named_unless_a_file_has_that_name(folder):
    assert run("survive").output.startswith("survive: ok")
    (folder / "survive").write_text("nonsense")
    assert run("survive").exit_code == 1


def test_a_scene_is_checked_as_one(folder):
    (folder / "quiet.yaml").write_text("duration: 5s\nexpect: [never: me.dead]")
    (folder / "odd.yaml").write_text("duration: 5s\nexpect: [nevr: me.dead]")
    good, bad = run("quiet.yaml", "odd.yaml").output.splitlines()
    assert good == "quiet.yaml: ok, 1 expectation"
    assert bad == "odd.yaml:2: unknown key `nevr`; did you mean `never`?"
