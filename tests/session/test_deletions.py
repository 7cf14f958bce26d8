"""A character's own files, when they or the home are deleted, in the game or out of it."""

import os
import shutil
import threading
from contextlib import suppress
from unittest.mock import patch

import pytest

from tests.mind.scripted import ScriptedEndpoint, hang
from tests.session.table import saying, written
from uoplugin.home.folders import Home
from uoplugin.home.kept import KeptDatabase, Spares

PLACES = "places/places.Pupil-1.yaml"
VARIABLES = "variables/variables.Pupil-1.json"
NOTEBOOK = "notebooks/notebook.Pupil-1.yaml"
MEMORY = "lives/Pupil-1.db"
BAKER = "autostart: true\npersona: baker\n"


@pytest.fixture
def played(table):
    """The character has one of each, and its model is in the middle of a call."""
    with ScriptedEndpoint(otherwise=hang()) as endpoint:
        table.start(saying("mine"), f"{BAKER}mind: {{model: m, base_url: '{endpoint.url}'}}")
        core, home = table.session.core, table.home.path
        table.until(lambda: core.life and not core.world.profile.is_loading)
        table.type("@place camp")
        core.world.profile.keep("bag", 7)
        table.type("@ chop wood")
        remember(table, "Biscuit")
        table.until(lambda: has_all(home) and endpoint.requests)
        yield table
        table.close()


def has_all(home):
    wanted = {PLACES: "camp", VARIABLES: "bag", NOTEBOOK: "chop wood"}
    return all(written(home / name, words) for name, words in wanted.items())


def in_memory(table, sql):
    table.until(lambda: table.session.core.life)
    archive = table.session.core.life.society.archive
    return archive.do(lambda db: [row[0] for row in db.execute(sql)]).result()


def remember(table, word):
    in_memory(table, f"CREATE TABLE dog_{word} (name)")


def remembered(table):
    return in_memory(table, "SELECT substr(name, 5) FROM sqlite_master WHERE name GLOB 'dog_*'")


def log_out(table):
    """Returns once the memory has been closed and read, of which there is no outward sign."""
    read, was_read = KeptDatabase.read, threading.Event()
    with patch.object(KeptDatabase, "read", lambda kept: (read(kept), was_read.set())):
        table.session.core.leave()
        table.until(was_read.is_set)


def restart(table):
    table.close()
    table.log_in()
    table.told("Stack: ")


def take_away(path):
    """At one stroke, unlike `rmtree`, which the session's threads could catch half done."""
    aside = path.parent.parent / "aside"
    path.rename(aside)
    shutil.rmtree(aside) if aside.is_dir() else aside.unlink()


def test_a_home_that_is_deleted_during_a_call_gets_the_notebook_back_at_once(played):
    played.home.path.rename(played.home.path.with_name("away"))
    played.told("written back")
    assert written(played.home.path / NOTEBOOK, "chop wood")


def test_the_last_characters_files_outlast_a_home_that_is_deleted_after_logout(played):
    home = played.home.path
    log_out(played)
    home.rename(home.with_name("away"))
    played.until(lambda: has_all(home) and (home / MEMORY).exists())
    played.arena.log_in_again()
    played.ever_told("written back")
    assert remembered(played) == ["Biscuit"]


def test_files_that_are_deleted_after_logout_stay_deleted(played):
    home, world = played.home.path, played.session.core.world
    log_out(played)
    for name in (PLACES, VARIABLES, MEMORY):
        (home / name).unlink()
    played.arena.run(10)
    played.arena.log_in_again()
    assert remembered(played) == []
    played.until(lambda: not world.profile.is_loading)
    assert not (world.profile.serials or world.places.named("camp"))


def test_an_emptied_home_is_written_back(played):
    home, aside = played.home.path, played.home.path.with_name("aside")
    aside.mkdir()
    for path in sorted(home.glob("[!.]*")):
        with suppress(FileNotFoundError):  # A lock's file comes and goes.
            path.rename(aside / path.name)
    played.told("The home was deleted")
    played.until(lambda: has_all(home))
    assert written(home / "instincts" / "survive.yaml", "mine")
    restart(played)
    assert remembered(played) == ["Biscuit"]


@pytest.mark.parametrize("has_old_sqlite", [False, True])
@pytest.mark.parametrize("name", ["lives", MEMORY])
def test_a_memory_that_is_deleted_in_play_is_written_back_and_added_to(
    table, monkeypatch, name, has_old_sqlite
):
    if has_old_sqlite:
        monkeypatch.setattr("uoplugin.session.life_keeper.CAN_SERIALIZE", False)
    table.start(saying("mine"), BAKER)
    remember(table, "Biscuit")
    take_away(table.home.path / name)
    table.told("memory was deleted while in use")
    remember(table, "Rex")
    restart(table)
    assert sorted(remembered(table)) == ["Biscuit", "Rex"]


def test_another_memory_that_is_put_in_its_place_is_in_force(table):
    table.start(saying("mine"), BAKER)
    remember(table, "Biscuit")
    (other := table.home.path / "other").mkdir()
    archive = table.session.core.life.society.archive
    copy = "VACUUM INTO ?", [str(other / "Pupil-1.db")]
    archive.do(lambda db: db.execute(*copy), in_transaction=False).result()
    remember(table, "Rex")
    take_away(table.home.lives)
    other.rename(table.home.lives)
    table.told("persona's memory")
    assert remembered(table) == ["Biscuit"]


@pytest.mark.parametrize("edit", [b"forgotten", None])
def test_a_closed_memory_comes_back_as_the_player_left_it(tmp_path, monkeypatch, edit):
    (home := Home(tmp_path / "home")).create()
    (path := home.path / "a.db").write_bytes(b"remembered")
    os.utime(path, (1, 1))
    (kept := KeptDatabase(home, path)).look()
    path.write_bytes(edit) if edit else path.unlink()
    kept.look()
    monkeypatch.setattr("uoplugin.home.kept.LONGEST_DELETION", -1)
    deleted = home.identity()
    shutil.rmtree(home.path)
    Spares(home).rebuild(deleted)
    home.create()
    kept.look()
    assert (path.read_bytes() if path.exists() else None) == edit


def test_hand_edits_are_noticed_in_a_places_folder_that_has_come_back(table):
    table.start(saying("mine"))
    places = table.session.core.world.places
    table.type("@place camp")
    table.until(lambda: written(table.home.path / PLACES, "camp"))
    take_away(table.home.places)
    table.until(lambda: not places.named("camp"))
    for name in ("well", "mill"):
        table.save(PLACES, f"places: [{{name: {name}, facet: trammel, at: [1, 2]}}]")
        table.until(lambda name=name: places.named(name))


@pytest.mark.parametrize(
    ("file", "text", "news"),
    [
        ("instincts/survive.yaml", "instincts: [{name: a, do: [%s]}]", "%s"),
        ("personas/me.yaml", "name: %s", "Persona: %s"),
        ("hooks/mine.py", "raise ValueError('%s')", "%s"),
        ("behaviors/mine.py", "raise ValueError('%s')", "%s"),
    ],
)
def test_saves_are_noticed_in_any_other_folder_that_has_come_back(table, file, text, news):
    table.save("personas/me.yaml", "name: Jay")
    table.start(saying("mine"), "persona: me\n")
    table.ever_told("Persona: Jay")
    take_away((table.home.path / file).parent)
    for word in ("Wren", "Robin"):
        table.save(file, text % word)
        table.told(news % word)
