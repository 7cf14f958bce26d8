import errno
import os

import pytest

from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.history import KEPT
from uoplugin.home.stacks import StackStore, StaleRewrite
from uoplugin.rules.problems import StackError

VERBS = shipped_verbs()
OWN = "instincts:\n  - {name: own, do: [wait: 1s]}\n"


def version(name):
    return OWN + f"  - {{name: {name}, do: [wait: 2s]}}\n"


@pytest.fixture(autouse=True)
def own(home):
    path = home.instincts / "cave.yaml"
    path.write_text(OWN)
    return path


@pytest.fixture
def copy(home):
    return home.instincts / "cave.Ann.yaml"


# Each call makes a new store, as after a restart.


def rewrite(home, *names):
    for name in names:
        store = StackStore(home)
        store.commit_rewrite(store.begin_rewrite("cave", "Ann"), version(name), VERBS, ())


def undo(home, only=None):
    return StackStore(home).undo("cave", "Ann", VERBS, only)


def in_force(home):
    return StackStore(home).load("cave", "Ann", VERBS).instincts[-1].name


def on_disk(home):
    return {path.read_text() for path in home.path.rglob("*.yaml")}


def save(path, text, after):
    path.write_text(text)
    later = after.stat().st_mtime + 2
    os.utime(path, (later, later))


def test_checking_a_rewrite_marks_the_models_part_and_writes_nothing(home):
    store, before = StackStore(home), set(home.path.rglob("*"))
    draft = store.begin_rewrite("cave", "Ann")
    stack = store.check_rewrite(draft, version("a"), VERBS, ())
    assert [each.by_model for each in stack.instincts] == [False, True]
    with pytest.raises(StackError, match="not allowed"):
        store.check_rewrite(draft, OWN + "  - {name: a, do: [say: hi]}\n", VERBS, ())
    assert set(home.path.rglob("*")) == before


def test_each_undo_goes_back_one_rewrite_and_loses_none(home, own):
    rewrite(home, "a", "b", "c")
    for expected in ("b", "a", "own"):
        words = undo(home)
        assert in_force(home) == expected
    assert "your own file" in words
    assert on_disk(home) >= {version(name) for name in "abc"}
    assert own.read_text() == OWN
    with pytest.raises(UserError, match="no rewrite to undo"):
        undo(home)


def test_what_was_undone_does_not_come_back(home):
    rewrite(home, "a", "b")
    undo(home)
    rewrite(home, "c")
    undo(home)
    assert in_force(home) == "a"


def test_an_amendment_is_undone_with_the_rewrite_that_it_amends(home):
    rewrite(home, "a", "b")
    store = StackStore(home)
    store.commit_rewrite(store.begin_rewrite("cave", "Ann"), version("c"), VERBS, (), amends=True)
    undo(home)
    assert in_force(home) == "a"


def test_it_goes_no_further_back_than_the_players_latest_save(home, own):
    rewrite(home, "a", "b")
    own.write_text(version("mine"))
    with pytest.raises(UserError, match="your own file is in force"):
        undo(home)
    rewrite(home, "c")
    undo(home)
    assert in_force(home) == "mine"


def test_an_edit_by_hand_is_come_back_to_and_never_pruned(home, own, copy):
    rewrite(home, "a")
    save(copy, version("by hand"), after=own)
    rewrite(home, "b")
    undo(home)
    assert in_force(home) == "by hand"
    rewrite(home, *(f"r{number}" for number in range(KEPT + 2)))
    assert version("by hand") in on_disk(home)


def test_undoing_an_edited_copy_says_where_the_edit_went(home, own, copy):
    rewrite(home, "a", "b")
    save(copy, version("by hand"), after=own)
    words = undo(home)
    (kept,) = home.history.rglob("*-by-hand.yaml")
    assert "your edit" in words and kept.name in words
    assert (kept.read_text(), in_force(home)) == (version("by hand"), "a")


def test_a_version_that_breaks_todays_pins_is_passed_over(home, own, copy):
    rewrite(home, "a", "b")
    pinned = "instincts:\n  - {name: own, pinned: true, do: [wait: 1s]}\n"
    own.write_text(pinned)
    save(copy, pinned + "  - {name: by hand, do: [wait: 2s]}\n", after=own)
    assert "is pinned" in undo(home)
    assert in_force(home) == "own"
    assert version("a") in on_disk(home)


def test_a_rollback_takes_only_the_rewrite_that_it_names(home, own, copy):
    rewrite(home, "a", "b")
    with pytest.raises(StaleRewrite):
        undo(home, only=version("a"))
    undo(home, only=version("b"))
    save(copy, version("a") + "# mine\n", after=own)
    with pytest.raises(StaleRewrite):
        undo(home, only=version("a"))
    assert in_force(home) == "a"


@pytest.mark.parametrize("record", ["", "[]", '{"version": 1, "earlier": ["../../settings.yaml"]}'])
def test_with_a_damaged_record_it_goes_to_the_players_file(home, record):
    rewrite(home, "a", "b")
    next(home.history.rglob("undo.json")).write_text(record)
    undo(home)
    assert in_force(home) == "own"


def test_a_copy_that_is_the_only_file_stays(home, own):
    rewrite(home, "a")
    own.unlink()
    with pytest.raises(UserError, match="nothing to go back to"):
        undo(home)
    assert in_force(home) == "a"


def test_an_undo_that_has_happened_is_not_told_as_failed(home, monkeypatch):
    def full_disk(path, **fields):
        raise OSError(errno.ENOSPC, "No space left on device")

    rewrite(home, "a")
    monkeypatch.setattr("uoplugin.home.history.write_json", full_disk)
    assert "Back to your own file" in undo(home)
    assert in_force(home) == "own"
