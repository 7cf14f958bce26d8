"""Faults of the home that `benchmarks/endurance/faults.py` does not reach."""

import errno
import os
import shutil
from contextlib import closing

import pytest

from tests.session.table import saying, written
from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.kept import KeptFile, Spares
from uoplugin.session.home_keeper import HomeFate, HomeKeeper

HOOK = "def on_line(line): pass\n"


def test_what_could_not_be_written_at_logout_is_written_at_the_next_login(table):
    table.start(saying("hi"))
    world, home = table.session.core.world, table.home
    table.until(lambda: not world.profile.is_loading)
    home.places.rmdir()
    for folder in (home.places, home.variables):
        folder.write_text("in the way")
    table.type("@place camp")
    world.profile.keep("bag", 7)
    table.until(lambda: table.times_told("cannot be written") >= 2)
    table.arena.log_in_again()
    table.until(lambda: world.profile.serials == {"bag": 7} and world.places.named("camp"))
    for folder in (home.places, home.variables):
        folder.unlink()
    table.until(lambda: written(home.places / "places.Pupil-1.yaml", "camp"))
    table.until(lambda: written(home.variables / "variables.Pupil-1.json", "bag"))


def test_an_order_that_could_not_be_written_is_written_though_the_mind_is_idle(table):
    table.save("notebooks", "in the way")
    table.start(saying("hi"), "")
    mind = table.session.seat.mind_for_an_agent()
    mind.order("chop wood")
    table.until(lambda: mind.status.goal and mind.status.down)
    table.home.notebooks.unlink()
    table.told("The mind's notebook is back")
    assert written(table.home.notebooks / "notebook.Pupil-1.yaml", "chop wood")
    assert not mind.status.down


def test_an_api_that_could_not_store_its_token_starts_once_it_can(table):
    table.save("servers", "in the way")
    table.start(saying("hi"), "api: {port: 0}")
    table.ever_told("its token cannot be stored")
    table.arena.run(10)
    table.home.servers.unlink()
    table.told("Dashboard: ")
    assert table.times_told("its token cannot be stored") == 1


def test_a_first_start_on_a_full_disk_leaves_no_empty_settings(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    home = Home(tmp_path / "home")
    with monkeypatch.context() as disk, pytest.raises(UserError, match="Cannot set up"):
        disk.setattr("os.fsync", full)
        home.create()
    assert not home.settings.exists()
    home.create()
    assert home.settings.read_text()


def test_a_home_that_could_not_be_set_up_at_the_start_is_watched_once_it_is(table):
    table.home.path.write_text("in the way")
    table.log_in()
    table.told("Cannot set up the home")
    table.home.path.unlink()
    table.told("The home is back")
    table.save("settings.yaml", "autostart: true")
    table.until(lambda: table.session.settings.autostart)


def test_deleting_the_settings_or_the_folders_alone_does_not_count_as_deleting_the_home(tmp_path):
    (home := Home(tmp_path / "home")).create()
    home.settings.unlink()
    assert not home.was_deleted(home.identity())
    home.create()
    for folder in home.path.glob("*/"):
        folder.rmdir()
    assert not home.was_deleted(home.identity())
    home.settings.unlink()
    assert home.was_deleted(home.identity())


def test_a_home_that_cannot_be_set_up_again_plays_on_until_it_can(table):
    hook = table.save("hooks/mine.py", HOOK)
    table.start(saying("mine"))
    table.type("@stack")
    table.told("Stacks: ")
    away = table.home.path.rename(table.home.path.with_name("away"))
    table.home.path.symlink_to(away.with_name("unplugged") / "home")
    table.told("The home has gone")
    table.type("@undo")  # Like anything else that loads the stack, it finds only the shipped one.
    table.type("@stack")
    table.told("1 instinct. Stacks: ")
    table.says("mine")
    table.home.path.unlink()
    table.told("Mended: home")
    table.told("written back")
    assert hook.read_text() == HOOK
    table.save("instincts/survive.yaml", saying("later"))
    table.says("later")


def test_a_backup_that_takes_the_homes_place_is_not_overwritten(table):
    table.start(saying("mine"))
    backup = shutil.copytree(table.home.path, table.home.path.with_name("backup"))
    (backup / "instincts" / "survive.yaml").write_text(saying("older"))
    shutil.rmtree(table.home.path, ignore_errors=True)
    shutil.copytree(backup, table.home.path, dirs_exist_ok=True)
    table.says("older")
    table.save("instincts/survive.yaml", saying("later"))
    table.says("later")


def test_a_backup_is_noticed_though_the_disk_would_give_it_the_homes_inode(tmp_path):
    home = Home(tmp_path / "home")
    with closing(HomeKeeper(home, lambda _: None)) as keeper:
        keeper.tend()
        backup = shutil.copytree(home.path, tmp_path / "backup")
        shutil.rmtree(home.path)
        shutil.copytree(backup, home.path)
        assert keeper.tend() is HomeFate.REPLACED


def a_new_home(path, _):
    Home(path).create()


def a_bare_folder(path, _):
    path.mkdir()
    (path / "settings.yaml").write_text("autostart: true\n")


def an_early_backup(path, home):
    Home(path).create()
    shutil.copy(home.identity_file, path)


@pytest.mark.parametrize("make", [a_new_home, a_bare_folder, an_early_backup])
def test_another_home_that_takes_its_place_is_given_none_of_the_old_ones_files(table, make):
    hook, home = table.save("hooks/mine.py", HOOK), table.home
    table.start(saying("mine"), "autostart: true\npersona: baker\n")
    table.until(lambda: table.session.core.life)
    table.type("@place camp")
    places = home.places / "places.Pupil-1.yaml"
    table.until(lambda: written(places, "camp"))
    make(other := home.path.with_name("other"), home)
    (other / "instincts").mkdir(exist_ok=True)
    (other / "instincts" / "survive.yaml").write_text(saying("other"))
    home.path.rename(home.path.with_name("away"))
    other.rename(home.path)
    table.told("Another home")
    table.says("other")
    table.save("instincts/survive.yaml", saying("later"))
    table.says("later")
    table.close()
    assert not (hook.exists() or places.exists() or home.lives.exists())


def test_a_persona_comes_back_as_it_was_last_saved(table):
    persona = table.save("personas/wren.yaml", "name: Wren\n")
    table.start(saying("mine"), "persona: wren\n")
    table.ever_told("Persona: Wren")
    persona.write_text("name: Robin\n")
    table.told("Persona: Robin")
    table.home.path.rename(table.home.path.with_name("away"))
    table.told("written back")
    assert persona.read_text() == "name: Robin\n"


def test_a_second_client_writes_its_files_back_into_the_home_that_the_first_has_rebuilt(tmp_path):
    home = Home(tmp_path / "home")
    home.create()
    (path := home.places / "second.yaml").write_text("places: []")
    (second := KeptFile(home, path)).read()
    for _ in range(2):
        deleted = home.identity()
        shutil.rmtree(home.path)
        Spares(home).rebuild(deleted)
        home.create()
    assert second.read() == path.read_bytes() == b"places: []"


def test_a_file_that_is_put_back_by_hand_meanwhile_is_not_overwritten(tmp_path, monkeypatch):
    home = Home(tmp_path / "home")
    home.create()
    file = KeptFile(home, home.settings)
    file.read()
    shutil.rmtree(home.path)
    monkeypatch.setattr("os.fsync", lambda _: home.settings.write_text("stack: mine"))
    assert file.read() == b"stack: mine"
