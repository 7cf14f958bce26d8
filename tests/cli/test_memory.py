import pytest
from typer.testing import CliRunner

from tests.life.remembering import EVE, Ann
from uoplugin.cli import app
from uoplugin.errors import UserError

TOWN = """
shard: 127.0.0.1:2593
memory: yew.sqlite
towns: [{name: Yew, centre: [633, 858], population: 1}]
"""


def run(*arguments):
    result = CliRunner().invoke(app, ["memory", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("UOPLUGIN_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def ann(home):
    ann = Ann(home / "lives" / "Ann-1F.db")
    ann.hears("My dog is \x1b[31mBiscuit")
    ann.hears("Hail", by=EVE)
    yield ann
    ann.close()


def test_a_person_is_listed_shown_found_and_forgotten_while_the_character_plays(ann):
    assert "Bob (0x10)" in run("list")
    shown = run("show", "bob", "--of", "ann")
    assert "Biscuit" in shown and "\x1b" not in shown and "Hail" not in shown
    assert 'from talk with "Bob"' in run("search", "my", "DOG")
    assert "2 lines erased" in run("forget", "Bob")
    assert ann.recalls().known is None and ann.recalls(person=EVE).known
    with pytest.raises(UserError, match='Nothing is kept about "Bob"'):
        run("show", "Bob")


def test_a_town_is_named_by_its_file_and_looking_makes_no_memory(home):
    town = home / "town.yaml"
    town.write_text(TOWN)
    assert run("list", "--of", town) == run("list") == "Nobody is remembered yet.\n"
    assert list(home.iterdir()) == [town]
    Ann(home / "yew.sqlite").hears("Hail")
    assert run("list", "--of", town) == run("list", "--of", home / "yew.sqlite")
    assert "forgotten" in run("forget", "Bob", "--of", town)


def test_search_reads_the_lore_as_it_is_now_and_names_a_bad_file(home):
    (home / "lore").mkdir()
    (home / "lore" / "Yew.txt").write_text("Monks make wine.")
    assert run("search", "who makes it?") == "Lore: Yew: Monks make wine.\n"
    (home / "lore" / "war.pdf").touch()
    with pytest.raises(UserError, match=r"war\.pdf: this is not plain text"):
        run("search", "wine")


def test_a_slip_in_a_characters_name_is_mended(ann):
    with pytest.raises(UserError, match="Ann"):
        run("list", "--of", "Anne")


def test_a_broken_file_does_not_keep_the_others_from_forgetting(ann, home):
    (home / "lives" / "Abe-1.db").write_text("not a database, " * 20)
    with pytest.raises(UserError, match=r"Abe-1\.db"):
        run("forget", "Bob")
    assert ann.recalls().known is None
