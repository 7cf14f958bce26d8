"""A newer uoplugin's file is refused for its version alone, and is left as it is."""

import sqlite3
import time
from contextlib import closing

import pytest

from uoplugin.errors import UserError
from uoplugin.evaluation.task import load_task
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.folders import Home
from uoplugin.home.own_lines import load_own_lines
from uoplugin.home.personas import load_role
from uoplugin.home.places import PlaceFile
from uoplugin.home.settings import MindSettings
from uoplugin.home.settings_file import load_settings
from uoplugin.home.stacks import StackStore
from uoplugin.home.variables import VariableFile
from uoplugin.hosts.classicuo.installer import uninstall
from uoplugin.hosts.recording import Recording
from uoplugin.life.archive import Archive
from uoplugin.mind.memory.notebook import Notebook
from uoplugin.mind.memory.skills import Skills
from uoplugin.mind.models.ledger import check_ledger
from uoplugin.mind.models.meter import Meter
from uoplugin.practice.scenes.parse import parse_scene
from uoplugin.town.file_reader import load_town
from uoplugin.web.address import Address, published, running

NEWER = '{"version": 2, "novelty": 1}'
STACK = "instincts: [{name: own, do: [wait: 1s]}]\n"


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.create()
    return home


def rewrite(home, _):
    (home.instincts / "cave.yaml").write_text(STACK)
    store, verbs = StackStore(home), shipped_verbs()
    try:
        store.commit_rewrite(store.begin_rewrite("cave", "Ann"), STACK + "# new", verbs, ())
    finally:
        assert not (home.instincts / "cave.Ann.yaml").exists()


def include(home, _):
    (home.instincts / "cave.yaml").write_text(f"include: shared\n{STACK}")
    StackStore(home).load("cave", "", shipped_verbs())


def note(home, _):
    (notebook := Notebook(home, "Ann")).record("It rained.")
    notebook.check()


def spend(_, path):
    Meter(time.monotonic, path).reserve(10, MindSettings(model="m"))
    check_ledger(path)


USES = {
    "settings.yaml": lambda home, _: load_settings(home),
    "instincts/cave.yaml": lambda home, _: StackStore(home).load("cave", "", {}),
    "instincts/shared.yaml": include,
    "places/places.Ann.yaml": lambda home, _: PlaceFile(home, "Ann").read(),
    "variables/variables.Ann.json": lambda home, _: VariableFile(home, "Ann").write({"bag": 1}),
    "notebooks/notebook.Ann.yaml": note,
    "skills/nap.yaml": lambda home, _: Skills(home).check(),
    "personas/wren.yaml": lambda _, path: load_role(path),
    "lines.yaml": lambda _, path: load_own_lines(path),
    "town.yaml": lambda _, path: load_town(path),
    "scenes/fight.yaml": lambda _, path: parse_scene(path.read_bytes(), path.name),
    "tasks/fight.yaml": lambda _, path: load_task(path),
    "spend.json": spend,
    "installs.json": lambda home, _: uninstall(home.path, home),
    **{f"history/cave.ann/{name}.json": rewrite for name in ("origin", "order", "undo")},
}


@pytest.mark.parametrize("name", USES)
def test_yaml_and_json(home, name):
    (path := home.path / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(NEWER)
    with pytest.raises(UserError, match="version 2, but this uoplugin reads version 1") as refusal:
        USES[name](home, path)
    assert path.name in str(refusal.value) and len(str(refusal.value).splitlines()) == 1
    assert path.read_text() == NEWER


def test_a_server_counts_only_while_it_runs(home):
    file = home.path / "servers" / "9000.json"
    with published(home, Address(9000, "token")):
        file.write_text(NEWER)
        with pytest.raises(UserError, match="version 2"):
            running(home)
    file.write_text(NEWER)
    assert running(home) == []


def test_a_recording(tmp_path):
    (path := tmp_path / "fight.jsonl").write_text('{"meta": {"format": 2}}\n')
    with pytest.raises(UserError, match="upgrade"):
        Recording(path)


def test_what_characters_remember(tmp_path):
    Archive(path := tmp_path / "ann.db", time.time, threaded=False).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(UserError, match="version 2"):
        Archive(path, time.time, threaded=False)
    assert path.read_bytes() == before
