import os
from pathlib import Path

import pytest

from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_folder, shipped_verbs
from uoplugin.home.history import KEPT
from uoplugin.home.stacks import StackStore, StaleRewrite
from uoplugin.rules.problems import StackError
from uoplugin.rules.terms import Permission

VERBS = shipped_verbs()


def rule(name, do="wait: 1s", pinned=False):
    return f"  - name: {name}\n    pinned: {pinned}\n    do:\n      - {do}\n"


def stack(*rules):
    return "instincts:\n" + "".join(rules)


TOP, HEAL, CURE = rule("top"), rule("heal", pinned=True), rule("cure", pinned=True)
IDLE, NEW = rule("idle"), rule("new")
OWN = stack(TOP, HEAL, CURE, IDLE)


@pytest.fixture
def own(home):
    path = home.instincts / "cave.yaml"
    path.write_text(OWN)
    return path


@pytest.fixture
def store(home, own):
    return StackStore(home)


@pytest.fixture
def copy(home):
    return home.instincts / "cave.Ann.yaml"


def rewrite(store, text, name="cave", character="Ann", allow=()):
    store.commit_rewrite(store.begin_rewrite(name, character), text, VERBS, allow)


def authors(store, character="Ann"):
    return {each.name: each.by_model for each in store.load("cave", character, VERBS).instincts}


def save(path, text, after):
    path.write_text(text)
    later = after.stat().st_mtime + 2
    os.utime(path, (later, later))


def test_a_rewrite_goes_to_the_characters_copy(store, own, copy):
    rewrite(store, OWN + NEW)
    assert (own.read_text(), copy.read_text()) == (OWN, OWN + NEW)
    assert store.begin_rewrite("cave", "Ann").text == OWN + NEW
    assert "new" not in authors(store, "Bob")


def test_a_shipped_stacks_copy_is_in_the_home(store, home):
    shipped = (shipped_folder("instincts") / "survive.yaml").read_text()
    rewrite(store, shipped + NEW, "survive")
    assert store.load("survive", "Ann", VERBS).file == "survive.Ann.yaml"
    assert (home.instincts / "survive.Ann.yaml").exists()


def test_the_homes_file_replaces_the_shipped_one_in_any_case(store, home):
    (home.instincts / "Survive.YML").write_text(stack(NEW))
    assert store.load("SURVIVE.yaml", "Ann", VERBS).text == stack(NEW)


def test_what_differs_is_the_models_also_after_a_restart(store, home):
    rewrite(store, stack(TOP, HEAL, CURE, rule("idle", "wait: 2s"), NEW))
    expected = {"top": False, "heal": False, "cure": False, "idle": True, "new": True}
    assert authors(StackStore(home)) == expected


@pytest.mark.parametrize("gone", [True, False])
def test_without_a_readable_players_file_all_is_the_models(store, own, copy, gone):
    own.write_text("instincts: [")
    save(copy, OWN, after=own)
    if gone:
        own.unlink()
    instincts = store.load("cave", "Ann", VERBS).instincts
    assert {(each.by_model, each.pinned) for each in instincts} == {(True, False)}


def test_no_rewrite_displaces_an_edit_that_is_still_broken(store, own):
    own.write_text(OWN + "  - nam")
    with pytest.raises(UserError, match="mends their own file"):
        rewrite(store, OWN + NEW)


def test_whichever_was_saved_last_is_in_force(store, own, copy):
    rewrite(store, OWN + NEW)
    save(own, OWN, after=copy)
    assert "new" not in authors(store)
    save(copy, OWN + rule("by hand"), after=own)
    assert "by hand" in authors(store)


@pytest.mark.parametrize("offset", [0, -3600, 3600])
def test_the_order_of_saves_holds_whatever_the_clock_says(store, own, offset):
    moment = own.stat().st_mtime + offset
    os.utime(own, (moment, moment))
    rewrite(store, OWN + NEW)
    assert "new" in authors(store)
    own.write_text(OWN + rule("mine"))
    os.utime(own, (moment, moment))
    assert "mine" in authors(store)


def test_the_player_wins_a_tie_with_a_copy_edited_by_hand(store, own, copy):
    copy.write_text(OWN + NEW)
    os.utime(copy, ns=(own.stat().st_mtime_ns,) * 2)
    assert "new" not in authors(store)


VIOLATIONS = {
    "changed": (stack(TOP, rule("heal", "wait: 9s", pinned=True), CURE), "stay exactly"),
    "unpinned": (stack(TOP, rule("heal"), CURE), "stay exactly"),
    "removed": (stack(TOP, HEAL), "`cure` is pinned .* put it back"),
    "reordered": (stack(TOP, CURE, HEAL), "`heal` is pinned .* come before `cure`"),
    "outranked": (stack(TOP, HEAL, NEW, CURE), "`cure` is pinned .* come before `new`"),
    "by a moved one": (stack(IDLE, HEAL, CURE), "come before `idle`"),
    "by a changed one": (stack(rule("top", "wait: 9s"), HEAL, CURE), "come before `top`"),
    "its own pin": (OWN + rule("new", pinned=True), "only the player may pin"),
}


@pytest.mark.parametrize(("text", "message"), VIOLATIONS.values(), ids=VIOLATIONS)
def test_pins_are_checked_at_commit_and_at_load(store, own, copy, text, message):
    with pytest.raises(StackError, match=message):
        rewrite(store, text)
    assert not copy.exists()
    save(copy, text, after=own)
    with pytest.raises(StackError, match=message):
        store.load("cave", "Ann", VERBS)
    assert store.last_good("cave", VERBS).text == OWN


def test_what_is_not_pinned_may_go(store):
    rewrite(store, stack(HEAL, CURE, NEW, TOP))
    assert list(authors(store)) == ["heal", "cure", "new", "top"]


@pytest.mark.parametrize("step", ["say: hi", "try: [say: hi]", "first: [wait: 1s, say: hi]"])
def test_the_model_writes_a_verb_only_with_its_permission(store, step):
    with pytest.raises(StackError, match=r"cave.Ann.yaml:21: `say` .* speech under mind.allow"):
        rewrite(store, OWN + rule("chat", step))
    rewrite(store, OWN + rule("chat", step), allow={Permission.SPEECH})
    assert authors(store)["chat"]


def test_the_model_may_keep_the_players_own_speech(store, own):
    own.write_text(stack(rule("chat", "say: hi")))
    rewrite(store, stack(rule("chat", "say: hi"), NEW))
    assert authors(store) == {"chat": False, "new": True}


@pytest.mark.parametrize("edited", ["own", "copy"])
@pytest.mark.parametrize("moment", ["while it thinks", "as it lands"])
def test_a_rewrite_never_displaces_a_later_edit(store, request, monkeypatch, edited, moment):
    path, mine = request.getfixturevalue(edited), OWN + rule("mine")
    rewrite(store, OWN + rule("earlier"))
    draft = store.begin_rewrite("cave", "Ann")
    replace = Path.replace

    def edit_then_replace(source, target):
        if source.suffix == ".tmp" and target.name == "cave.Ann.yaml":
            path.write_text(mine)
        return replace(source, target)

    if moment == "as it lands":
        monkeypatch.setattr(Path, "replace", edit_then_replace)
    else:
        path.write_text(mine)
    try:
        store.commit_rewrite(draft, OWN + NEW, VERBS, ())
    except StaleRewrite:
        assert path.read_text() == mine
    assert store.load("cave", "Ann", VERBS).text == mine


def test_history_is_bounded_and_keeps_an_edit_by_hand(store, home, own, copy):
    for number in range(KEPT + 2):
        rewrite(store, OWN + rule(f"try {number}"))
    save(copy, OWN + rule("by hand"), after=own)
    rewrite(store, OWN + NEW)
    kept = [path.read_text() for path in sorted((home.history / "cave.ann").glob("*.yaml"))]
    assert len(kept) == KEPT
    assert kept[-2:] == [OWN + rule(f"try {KEPT}"), OWN + rule("by hand")]
    assert {path.name for path in home.instincts.iterdir()} == {"cave.yaml", "cave.Ann.yaml"}


def test_any_character_gets_a_file_of_its_own_inside_the_home(store, home):
    names = ["../x", "..\\x", "a.b", "a%2Eb", "a/b", "a_b", "a b", "a:b", "Zoë", "Zoe", "a", "a "]
    for number, name in enumerate(names):
        rewrite(store, OWN + rule(f"rule {number}"), character=name)
    assert len(list(home.instincts.iterdir())) == len(names) + 1
    assert store.characters("cave") == sorted(names)
    for number, name in enumerate(names):
        assert f"rule {number}" in authors(store, name.upper())


@pytest.mark.parametrize("name", ["../settings", "cave.Ann", "", "cav"])
def test_only_a_players_stack_can_be_named(store, name):
    rewrite(store, OWN + NEW)
    with pytest.raises(UserError, match="unknown stack"):
        store.load(name, "Ann", VERBS)


def test_a_failed_write_is_an_error_in_words(store, home, copy):
    home.history.touch()
    with pytest.raises(UserError, match="Cannot write"):
        rewrite(store, OWN + NEW)
    assert [path.name for path in home.instincts.iterdir()] == ["cave.yaml"]


def test_a_rewrite_is_compiled_once_from_its_check_to_its_load(store):
    draft, text = store.begin_rewrite("cave", "Ann"), OWN + NEW
    checked = store.check_rewrite(draft, text, VERBS, ())
    store.commit_rewrite(draft, text, VERBS, ())
    assert store.load("cave", "Ann", VERBS).instincts[-1].do is checked.instincts[-1].do
