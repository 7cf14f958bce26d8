import shutil
from queue import SimpleQueue

import pytest

from uoplugin.home import watcher as watching
from uoplugin.home.watcher import Watcher

PATIENCE = 20


class Scene:
    """A watched file, and what it held each time that it was reported."""

    def __init__(self, root):
        self.root, self.folder = root, root / "instincts"
        self.elsewhere = root / "far" / "away"
        self.elsewhere.mkdir(parents=True)
        self.folder.mkdir()
        self.path = self.folder / "cave.yaml"
        self.path.write_text("old")
        self.reports = SimpleQueue()
        self.watcher = Watcher(self._saved)
        self.watch()

    def watch(self):
        self.watcher.watch([self.root, self.folder])

    def _saved(self, paths):
        self.watch()
        self.reports.put((paths, self.path.read_text() if self.path.exists() else None))

    def next(self, path=None):
        while True:
            paths, text = self.reports.get(timeout=PATIENCE)
            if (path or self.path) in paths:
                return text

    def catch_up(self):
        """Returns what was reported before a later, unrelated save."""
        marker, seen = self.folder / "marker.yaml", set()
        marker.write_text("x")
        while marker not in seen:
            seen |= self.reports.get(timeout=PATIENCE)[0]
        return seen - {marker}


@pytest.fixture
def scene(tmp_path):
    scene = Scene(tmp_path.resolve())
    yield scene
    scene.watcher.close()


@pytest.fixture
def patient(monkeypatch):
    """A loaded machine may pause a test for longer than any editor pauses."""
    monkeypatch.setattr(watching, "EMPTY_OR_MISSING", PATIENCE * 2)
    monkeypatch.setattr(watching, "LEFT_OPEN", PATIENCE * 2)


def in_place(scene):
    with scene.path.open("r+") as file:
        file.write("new")
    scene.path.chmod(0o600)


def truncate_then_write(scene):
    scene.path.write_text("")
    assert scene.path not in scene.catch_up()
    scene.path.write_text("new")


def rename_over(scene, folder=None):
    temporary = (folder or scene.folder) / "cave.yaml.tmp"
    temporary.write_text("new")
    temporary.replace(scene.path)


def rename_in_from_elsewhere(scene):
    rename_over(scene, scene.elsewhere)


def rename_away_then_create(scene):
    scene.path.rename(scene.elsewhere / "cave.yaml~")
    scene.path.write_text("new")


def rename_away_then_rename_in(scene):
    scene.path.rename(scene.elsewhere / "cave.yaml~")
    rename_in_from_elsewhere(scene)


def delete_then_create(scene):
    scene.path.unlink()
    assert scene.path not in scene.catch_up()
    scene.path.write_text("new")


EDITORS = [
    in_place,
    truncate_then_write,
    rename_over,
    rename_in_from_elsewhere,
    rename_away_then_create,
    rename_away_then_rename_in,
    delete_then_create,
]


@pytest.mark.parametrize("save", EDITORS)
def test_only_the_finished_save_is_reported(scene, patient, save):
    save(scene)
    assert scene.next() == "new"


@pytest.mark.skipif(not watching.TELLS_CLOSE, reason="only Linux tells when a file is closed")
def test_a_file_is_not_reported_while_it_is_open_for_writing(scene, patient):
    with scene.path.open("w") as file:
        file.write("half")
        file.flush()
        assert scene.path not in scene.catch_up()
        assert scene.watcher.is_being_saved(scene.path)
        file.write(" and half")
    assert scene.next() == "half and half"


def test_a_deletion_is_reported_in_the_end(scene):
    scene.path.unlink()
    assert scene.next() is None


def test_an_editors_own_files_are_not_reported(scene):
    for name in (".cave.yaml.swp", "cave.yaml~", ".#cave.yaml", "4913"):
        (scene.folder / name).write_text("x")
    assert scene.catch_up() == set()


def test_a_save_to_a_links_target_is_reported_as_the_link(scene):
    target, link = scene.elsewhere / "shared.txt", scene.folder / "link.yaml"
    target.write_text("old")
    link.symlink_to(target)
    scene.next(link)
    target.write_text("new")
    assert link in scene.reports.get(timeout=PATIENCE)[0]


def test_a_folder_that_is_made_again_is_watched_again(scene):
    shutil.rmtree(scene.folder)
    scene.next(scene.folder)
    scene.folder.mkdir()
    scene.next(scene.folder)
    scene.path.write_text("new")
    while scene.next() != "new":
        pass
    assert not scene.watcher.is_being_saved(scene.folder)


def test_a_write_counts_as_under_way_before_the_news_of_it_has_come(tmp_path):
    class Late(Watcher):
        def on_any_event(self, event):
            pass

    file = tmp_path / "survive.yaml"
    file.write_text("whole")
    watcher = Late(lambda paths: None)
    watcher.watch([tmp_path])
    assert not watcher.is_being_saved(file)
    file.write_text("half")
    assert watcher.is_being_saved(file)
    watcher.close()
