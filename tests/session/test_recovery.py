"""Faults of the home that `benchmarks/endurance/faults.py` does not reach."""

import shutil

from tests.session.table import saying

HOOK = "def on_line(line): pass\n"


def written(path, words):
    return path.is_file() and words in path.read_text()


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


def test_a_home_that_cannot_be_set_up_again_plays_on_until_it_can(table):
    hook = table.save("hooks/mine.py", HOOK)
    table.start(saying("mine"))
    table.type("@stack")
    table.told("Stacks: ")
    away = table.home.path.rename(table.home.path.with_name("away"))
    table.home.path.symlink_to(away.with_name("unplugged") / "home")
    table.told("The home has gone")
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
