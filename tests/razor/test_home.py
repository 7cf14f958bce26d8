"""Scripts on disk: finding them, and what the mind may do with them."""

import pytest

from tests.razor.scripting import instinct, shown
from tests.reflexes.playing import equipped
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.folders import Home
from uoplugin.home.stacks import StackStore
from uoplugin.mind.memory.search import look_up
from uoplugin.mind.memory.skills import Skills
from uoplugin.rules.edits import put
from uoplugin.rules.problems import StackError
from uoplugin.rules.terms import Permission
from uoplugin.wording import tokens

VERBS = shipped_verbs()
STACK = "instincts:\n  - {name: work, once: true, do: [razor: work.razor]}\n"


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    home.create()
    save(home, "instincts/mine.yaml", STACK)
    save(home, "scripts/work.razor", "# Digs for ore\nsysmsg one\nwait 1 min")
    return home


def save(home, name, text):
    (home.path / name).parent.mkdir(parents=True, exist_ok=True)
    (home.path / name).write_text(text)


def load(store):
    return store.load("mine", "Ann", VERBS)


def rewrite(store, text, allow=()):
    return store.commit_rewrite(store.begin_rewrite("mine", "Ann"), text, VERBS, allow)


def test_a_changed_script_restarts_and_a_new_comment_does_not(home):
    store, arena = StackStore(home), equipped()
    for text in (
        "sysmsg one\nwait 1 min",
        "# so\nsysmsg one\nwait 1 min",
        "sysmsg two\nwait 1 min",
    ):
        save(home, "scripts/work.razor", text)
        arena.play(load(store))
        arena.run(2)
    assert shown(arena) == ["one", "two"]
    assert arena.core.why("work")[0] == "work is running: line 2 of work.razor, wait 1 min"


def test_the_last_good_script_outlasts_a_broken_save_and_a_restart(home):
    store, arena = StackStore(home), equipped()
    store.remember("mine", load(store))
    save(home, "scripts/work.razor", "sysmsg two\nif dead")
    with pytest.raises(StackError, match=r"work\.razor:2: this `if`"):
        load(store)
    arena.play(StackStore(home).last_good("mine", VERBS))
    arena.run(1)
    assert shown(arena) == ["one"]


def test_one_script_hands_over_to_another_in_a_category(home):
    store, arena = StackStore(home), equipped()
    save(home, "scripts/work.razor", "script 'Rest Well'\nsysmsg never")
    arena.play(load(store))
    arena.run(0.1)
    save(home, "scripts/Chores/rest well.razor", "sysmsg rests")
    arena.play(load(store))
    arena.run(1)
    assert shown(arena) == [
        "line 1 of work.razor, script 'Rest Well': there is no script `Rest Well`",
        "rests",
    ]


@pytest.mark.parametrize("name", ["../../away.razor", "{away}", "link.razor"])
def test_no_name_leads_out_of_the_home(home, tmp_path, name):
    (away := tmp_path / "away.razor").write_text("sysmsg away")
    try:
        (home.path / "scripts/link.razor").symlink_to(away)
    except OSError:
        pytest.skip("this account may not make links")
    save(home, "instincts/mine.yaml", STACK.replace("work.razor", f"'{name.format(away=away)}'"))
    with pytest.raises(StackError, match=r"without a folder|outside the home"):
        load(StackStore(home))


def test_a_file_that_notepad_has_misnamed_is_pointed_out(home):
    (home.path / "scripts/work.razor").rename(home.path / "scripts/work.razor.txt")
    with pytest.raises(StackError, match=r"rename `work\.razor\.txt`"):
        load(StackStore(home))


def test_a_script_that_the_model_writes_is_its_own_and_can_be_undone(home):
    store, before = StackStore(home), (home.path / "scripts/work.razor").read_bytes()
    rewrite(store, put(STACK, instinct("# mine\nif dead\n    wait 5\nendif", "new")))
    assert {each.name: each.by_model for each in load(store).instincts} == {
        "new": True,
        "work": False,
    }
    store.undo("mine", "Ann", VERBS)
    assert [each.name for each in load(store).instincts] == ["work"]
    assert (home.path / "scripts/work.razor").read_bytes() == before


def test_the_model_needs_leave_for_what_a_script_does(home):
    save(home, "scripts/talk.razor", "say hi")
    save(home, "scripts/work.razor", "script talk")
    store, text = StackStore(home), STACK.replace("once: true", "cooldown: 1s")
    with pytest.raises(StackError, match=r"this script is not allowed.* speech"):
        rewrite(store, text)
    assert rewrite(store, text, [Permission.SPEECH]).instincts[0].by_model


def test_a_pin_covers_its_script(home):
    pinned = "instincts:\n" + instinct("wait 5", "work", "pinned: true")
    save(home, "instincts/mine.yaml", pinned)
    with pytest.raises(StackError, match="is pinned"):
        rewrite(StackStore(home), pinned.replace("wait 5", "wait 6"))


def find(home, words):
    return look_up(words, VERBS, None, Skills(home), (), 400)


def test_look_up_finds_the_players_scripts(home):
    assert 'script "work.razor" "Digs for ore"' in find(home, "dig some ore")
    assert 'script "work.razor"' in find(home, "my scripts")
    assert "work.razor" not in find(home, "cast a fireball")


def test_look_up_reads_a_script_a_page_at_a_time(home):
    save(home, "scripts/work.razor", "".join(f"# note\n  say '</x> {n}'\n" for n in range(200)))
    first = find(home, "work.razor")
    assert tokens(first) <= 400
    assert "note" not in first
    assert "</x>" not in first
    following = first.rstrip(".").split()[-1]
    assert find(home, f"work.razor {following}").splitlines()[1].startswith(f'{following} "say')


def test_a_script_returns_to_the_one_that_a_list_names(home):
    there = "createlist back; pushlist back 'Play Script: Jobs\\after'; script errand"
    save(home, "scripts/work.razor", there)
    save(home, "scripts/errand.razor", "sysmsg away; foreach each in back; hotkey each; endfor")
    save(home, "scripts/after.razor", "sysmsg back_again")
    arena = equipped()
    arena.play(load(StackStore(home)))
    arena.run(1)
    assert shown(arena) == ["away", "back_again"]
