import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.mind.memory.practised import VERBS, calling, files, models, ran, teach
from uoplugin.errors import UserError
from uoplugin.home import files as disk
from uoplugin.home.stacks import StackStore
from uoplugin.mind.memory import shelf
from uoplugin.mind.memory.skills import Skills
from uoplugin.practice.arena import Arena
from uoplugin.reflexes.trace import Finished, Outcome
from uoplugin.rules import edits

TIDY = """\
include: common
variables: {hauls: 0, unused: 0}
routines:
  tidy up:
    description: Picks up gold that lies about.
    do:
      - if: nearest(gold, within=8)  # a comment
        then:
          - approach: it
          - pick_up: it
          - set: {hauls: hauls + 1}
  never called: [wait: 1s]
instincts:
  - {name: work, when: "nearest(gold, within=8)", do: [tidy up]}
"""


@pytest.fixture
def skills(home):
    return Skills(home)


def play_among_gold(stack, piles=1):
    arena = Arena()
    for pile in range(piles):
        arena.lay("gold", 4, pile, amount=7)
    arena.play(stack)
    arena.run(15)
    return arena


def composed(skills, name):
    text = f"instincts:\n  - {{name: mine, once: true, do: [{name}]}}\n"
    return models(edits.put(text, skills.needed_by(text)))


def test_a_routine_that_worked_is_saved_with_all_it_needs_and_works_elsewhere(home, skills):
    stack = models(TIDY)
    assert skills.tally(play_among_gold(stack).events_of(Finished), stack, "x") == ["tidy_up"]
    (file,) = files(home)
    assert 'description: "Picks up gold that lies about."' in file.read_text()
    assert not re.search("unused|never called|a comment", file.read_text())

    other = Skills(home)
    stack = composed(other, "tidy up")
    arena = play_among_gold(stack)
    assert arena.count("gold") == 7
    other.tally(arena.events_of(Finished), stack, "y")
    assert "runs: 2, successes: 2" in file.read_text()


@pytest.mark.parametrize(
    ("instinct", "gold"),
    [
        ("do: [goto: 'nearest(gold)', pick_up: 'nearest(gold)']", 7),
        ("when: nearest(gold)\n    do:\n    - goto: it\n    - pick_up: it", 7),
        ("until: count(gold) > 9\n    do: [goto: 'nearest(gold)', pick_up: 'nearest(gold)']", 14),
    ],
)
def test_a_once_instinct_that_did_its_errand_becomes_a_routine(home, skills, instinct, gold):
    stack = models(f"instincts:\n  - name: Loot!\n    once: true\n    {instinct}\n")
    skills.tally(play_among_gold(stack, gold // 7).events_of(Finished), stack, "fetch the coins")
    assert 'description: "fetch the coins"' in files(home)[0].read_text()
    assert play_among_gold(composed(skills, "loot errand"), gold // 7).count("gold") == gold


def test_an_instinct_that_cannot_stand_alone_is_not_saved(skills):
    stack = models("instincts: [{name: a, once: true, let: {g: nearest(gold)}, do: [goto: g]}]")
    assert skills.tally(ran("", worked=1), stack, "") == []


def test_nothing_is_saved_that_failed_or_was_cut_short_or_is_the_players(home, skills):
    home.create()
    (home.instincts / "work.yaml").write_text(TIDY)
    cut_short = [Finished(0, "a", "nap", Outcome.PREEMPTED, "", True)]
    skills.tally(ran("nap", failed=3) + cut_short, calling("nap"), "")
    skills.tally(ran("tidy_up", worked=1) + ran("approach", worked=1), models(TIDY), "")
    assert skills.names() == []
    teach(skills, "nap")
    assert "runs: 4, successes: 1" in files(home)[0].read_text()
    assert 'last failure: "no path"' in files(home)[0].read_text()


def test_a_better_version_is_not_lost_to_worse_ones(home, skills):
    teach(skills, "nap", "[wait: 1s]", worked=9, failed=1)
    skills.tally(ran("nap", worked=1), calling("nap", "{description: new, do: [wait: 1s]}"), "")
    assert len(files(home)) == 1
    for seconds in range(2, 9):
        teach(skills, "nap", f"[wait: {seconds}s]")
    assert len(files(home)) == shelf.MOST_VERSIONS
    assert "wait: 1s" in skills.needed_by("- nap")
    teach(skills, "nap", "[wait: 9s]", worked=30)
    assert "wait: 9s" in skills.needed_by("- nap")


def test_one_that_keeps_failing_sinks_and_can_rise_again(skills):
    def found():
        return [skill.name for skill, _ in skills.search("rest")]

    teach(skills, "doze", purpose="rest", worked=100)
    teach(skills, "nap", purpose="rest", worked=2)
    assert found() == ["doze", "nap"]
    teach(skills, "doze", worked=0, failed=3)
    assert found() == ["nap", "doze"]
    teach(skills, "doze")
    assert found() == ["doze", "nap"]


def test_direct_control_adds_to_a_skills_record(home, skills):
    teach(skills, "nap")
    skills.tally(ran("nap", failed=1), calling("other"), "")
    assert "runs: 2, successes: 1" in files(home)[0].read_text()


@pytest.mark.parametrize(
    ("text", "stack", "needed"),
    [
        ("- try: [Nap]\n- doze", "", {"nap", "doze"}),
        ("name: x\ndo: [nap]", "", {"nap"}),
        ("```yaml\n- name: x\n  do: [nap]\n```", "", {"nap"}),
        ("routines: {lie down: [nap]}\ninstincts: []", "", {"nap"}),
        ("- say: nap", "", set()),
        ("instincts: [{name: nap, do: [hide]}]", "", set()),
        ("routines: {nap: [hide]}\ninstincts: [{name: x, do: [nap]}]", "", set()),
        ("- nap", "routines: {nap: [hide]}\ninstincts: []", set()),
        ("- approach: me", "include: common\ninstincts: []", set()),
        ("- [", "", set()),
    ],
)
def test_only_what_is_called_and_not_defined_is_supplied(skills, text, stack, needed):
    for name in ("nap", "doze", "approach"):
        teach(skills, name)
    assert set(re.findall(r'(?m)^  "(\w+)":', skills.needed_by(text, stack))) == needed


def test_a_skill_never_replaces_a_routine_of_the_players(skills):
    skills.tally(ran("tidy_up", worked=1), models(TIDY), "")
    assert "approach:\n" in skills.needed_by("- tidy up")
    assert "approach:\n" not in skills.needed_by("- tidy up", "include: common\ninstincts: []")


def test_a_skill_counts_as_the_models_and_needs_its_permissions(home, skills):
    teach(skills, "litter", "[drop: gold]")
    store = StackStore(home)
    draft = store.begin_rewrite("survive", "Ada")
    text = draft.text + "  - {name: mess, do: [litter]}\n"
    with pytest.raises(UserError, match="`drop` is not allowed"):
        store.commit_rewrite(draft, edits.put(text, skills.needed_by(text)), VERBS, ())


@pytest.mark.parametrize("included", ["{stem}", "../skills/{stem}", "'{path}'", "copied"])
def test_the_players_stack_cannot_include_a_skill(home, skills, included):
    home.create()
    teach(skills, "nap")
    (file,) = files(home)
    (home.instincts / "copied.yaml").write_bytes(file.read_bytes())
    name = included.format(stem=file.stem, path=file)
    (home.instincts / "own.yaml").write_text(f"include: {name}\ninstincts: [{{name: a, do: nap}}]")
    with pytest.raises(UserError, match=r"unknown (file to include|key `skill`)"):
        StackStore(home).load("own", "Ada", VERBS)


def test_file_names_are_safe_and_distinct_everywhere(home, skills):
    names = ["con", "nul", "com1", "_con", "größe", "grüße", "买药", "卖药", "x" * 60]
    for name in names:
        assert teach(skills, name.casefold()) == [name.casefold()]
    saved = [path.name for path in files(home)]
    assert len(saved) == len(names)
    assert all(re.fullmatch(r"[a-z0-9_]{1,40}-[0-9a-f]{8}\.yaml", name) for name in saved)


def test_a_name_too_long_for_a_prompt_is_not_saved(skills):
    assert teach(skills, "obey_" * 30 + "me") == []


def test_a_full_library_drops_its_worst_but_never_an_edited_one(monkeypatch, home, skills):
    monkeypatch.setattr(shelf, "MOST_SKILLS", 3)
    teach(skills, "edited", failed=9)
    files(home)[0].write_text(files(home)[0].read_text() + "# mine\n")
    teach(skills, "poor", failed=3)
    teach(skills, "good", worked=5)
    teach(skills, "new", worked=2)
    teach(skills, "newer")
    assert skills.names() == ["good", "new", "edited"]


def test_writes_are_few_and_logout_loses_no_run(monkeypatch, home, skills):
    writes, staged, stack = [], disk.staged, calling("nap")
    monkeypatch.setattr(disk, "staged", lambda *both: writes.append(1) or staged(*both))
    for _ in range(1000):
        skills.tally(ran("nap", worked=1), stack, "")
    skills.flush()
    assert len(writes) < 35
    assert "runs: 1000" in files(home)[0].read_text()


def test_two_clients_add_up(home):
    def play(_):
        skills = Skills(home)
        for _ in range(20):
            teach(skills, "nap")
        skills.flush()

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, "ab"))
    (file,) = files(home)
    assert "runs: 40" in file.read_text()


def test_a_hand_edit_is_used_and_kept(home, skills):
    teach(skills, "nap")
    (file,) = files(home)
    edited = file.read_text().replace("1s]", "22s]  # longer").replace("1}", "1}  # so far")
    file.write_text(edited)
    assert "22s" in skills.needed_by("- nap")
    teach(skills, "nap", "[wait: 22s]")
    teach(skills, "nap", "[wait: 1s]")
    assert re.search(r"(?s)# so far.*runs: 2.*22s\]  # longer", file.read_text())
    assert len(files(home)) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 1", "version: 2", "upgrade"),
        ("runs: 1", "runs: many", "expected a number"),
        ("runs: 1", "runs: -2", "as many successes as runs"),
        ('skill: "nap"', "skill: nip", "did you mean `nap`"),
        ("routines:", "variables: 3\nroutines:", "expected the variables"),
        ("routines:", "include: common\nroutines:", "unknown key `include`"),
        ("1s]", "1s", r"skills/nap-\w+.yaml:\d"),
    ],
)
def test_a_broken_skill_is_named_and_left_alone_and_the_rest_work(home, skills, old, new, cause):
    teach(skills, "nap")
    (file,) = files(home)
    file.write_text(broken := file.read_text().replace(old, new))
    teach(skills, "doze")
    assert skills.names() == ["doze"]
    with pytest.raises(UserError, match=cause):
        skills.check()
    teach(skills, "nap")
    assert file.read_text() == broken


def test_a_skill_waits_while_the_home_cannot_be_written(home, skills):
    home.path.write_text("in the way")
    assert teach(skills, "nap") == []
    assert "cannot be written" in skills.trouble
    home.path.unlink()
    skills.flush()
    assert (skills.names(), skills.trouble) == (["nap"], "")
