import pytest

from tests.rules.samples import (
    DUNGEON,
    fingerprints,
    instinct,
    one_instinct,
    parse,
    problem,
    problems,
)
from uoplugin.rules.instincts import MAX_INSTINCTS
from uoplugin.rules.problems import MAX_PROBLEMS
from uoplugin.rules.stack import First, Try
from uoplugin.rules.terms import Channel


def test_the_sample_stack():
    stack = parse(DUNGEON)
    survive, defend, greet, explore, muse = stack.instincts
    assert (stack.name, stack.file) == ("dungeon", "sample.yaml")
    assert (survive.name, survive.line, survive.pinned) == ("survive", 3, True)
    assert survive.until.source == "me.hits_percent > 80"
    assert [[(call.line, call.text) for call in each] for each in survive.do[0].alternatives] == [
        [(9, "drink heal potion")],
        [(10, "cast greater heal at me")],
        [(11, "flee south tiles 8")],
    ]
    assert [call.text for call in greet.do] == ["say Well met, {it.name}.", "wait 0.65s"]
    assert (greet.cooldown, muse.cooldown) == (10, 60)
    assert (explore.once, explore.when) == (True, None)
    assert (muse.when.uses_idle, defend.when.uses_idle) == (True, False)


def test_an_explicitly_empty_stack_is_named_after_its_file():
    stack = parse("version: 1\ndescription: Does nothing.\ninstincts: []")
    assert (stack.name, stack.instincts) == ("sample", ())


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("", 1, "the file is empty"),
        ("# nothing yet\n", 1, "the file is empty"),
        ("name: half", 1, "the stack has no `instincts`"),
        ("name: half\ninstincts:\n", 2, "write `instincts: []`"),
        ("instincts:\n  - name: half\n", 2, "has no `do`"),
        ("instincts:\n  - name: half\n    do:\n", 3, "at least one step"),
        ("instincts:\n  - do: stop", 2, "has no `name`"),
        ("instincts:\n  name: a\n  do: stop", 2, "each starting with `- name:`"),
        ("- name: a\n  do: stop", 1, "expected `instincts:`"),
        ("name: a\ninstinct: []", 2, "unknown key `instinct`; did you mean `instincts`?"),
        ("routines: []\nversion: 2", 2, "version 2, but this uoplugin reads version 1"),
        ("instincts:\n- {name: Go, do: stop}\n- {name: go, do: stop}", 3, "instinct on line 2"),
        ('instincts:\n- {name: "a\\e[2J", do: stop}', 2, "found `a\\x1b[2J`"),
        (one_instinct("cooldwn: 1s", "do: stop"), 3, "did you mean `cooldown`?"),
        (one_instinct("wen: heard('a')", "do: {cast: heal, at: it}"), 3, "did you mean `when`?"),
        (one_instinct("steps: stop"), 3, "did you mean `do`?"),
        (one_instinct("cooldown: 10", "do: stop"), 3, "`10` needs a unit"),
        (one_instinct("once: maybe", "do: stop"), 3, "expected true or false, found `maybe`"),
        (one_instinct("holds: leg", "do: stop"), 3, "did you mean `legs`?"),
        (one_instinct("when:", "do: stop"), 3, "found nothing"),
        (one_instinct("let: {me: opponent}", "do: stop"), 3, "has a meaning already"),
        (one_instinct("let: {2nd: opponent}", "do: stop"), 3, "is not a name"),
        (one_instinct("when: foe", "let: {foe: opponent}", "do: stop"), 3, "`let` runs after"),
        (one_instinct("let: {a: b, b: me}", "do: stop"), 3, "`b` is not set yet"),
    ],
)
def test_one_slip_gives_one_problem(source, line, message):
    found = problem(source)
    assert found.line == line
    assert message in found.message


def test_several_problems_are_reported_in_order():
    broken = DUNGEON.replace("fireball", "firebal").replace("pinned", "pined").replace("1m", "1")
    assert [found.line for found in problems(broken)] == [4, 15, 29]


def test_a_broken_when_or_let_is_not_blamed_on_the_steps_too():
    source = one_instinct("when: neerest(pets)", "let: {a: it, b: mee}", "do: {cast: heal, at: b}")
    assert [found.line for found in problems(source)] == [3, 4]


def test_problems_are_capped():
    found = problems(one_instinct("do:", *["  - stpo"] * 1000))
    assert len(found) == MAX_PROBLEMS + 1
    assert "more problems" in found[-1].message


def test_too_many_instincts():
    rows = "".join(f"- {{name: i{n}, do: stop}}\n" for n in range(MAX_INSTINCTS + 1))
    assert "limit of 500" in problem(f"instincts:\n{rows}").message


@pytest.mark.parametrize("written", ["legs, hands", "[Legs, HANDS]"])
def test_holds(written):
    assert instinct(f"holds: {written}", "do: stop").holds == {Channel.LEGS, Channel.HANDS}


def test_try_and_first_nest():
    (attempt,) = instinct("do:", "  try:", "    first:", "      - stop", "      - [bow, stop]").do
    assert isinstance(attempt, Try)
    assert isinstance(attempt.steps[0], First)
    assert [len(each) for each in attempt.steps[0].alternatives] == [1, 2]


def test_the_fingerprint_ignores_how_an_instinct_is_written():
    tidy = one_instinct(
        "when: nearest(hostiles, within=3) and not me.dead",
        "cooldown: 1m",
        "once: true",
        "do:",
        "  - cast: {spell: greater heal, at: me}",
        "  - signal: help {it.name}",
    )
    untidy = one_instinct(
        "DO: [{At: ME, Cast: Greater_Heal}, Signal: 'HELP { IT.name }']  # remark",
        "Once: Yes",
        "pinned: no",
        "cooldown: 60 seconds",
        "When: Nearest( Hostiles,within = 3 )AND NOT Me.Dead",
    )
    assert fingerprints(tidy) == fingerprints(untidy.replace("only", "Only"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("< 40", "< 41"),
        ("> 80", ">= 80"),
        ("pinned: true", "pinned: false"),
        ("once: true", "holds: legs"),
        ("10s", "10.001s"),
        ("650ms", "651ms"),
        ("Well met", "well met"),
        ("{it.name}", "{{it.name}}"),
        ("1098", "1099"),
        ("at: it", "at: me"),
        ("first:", "try:"),
        ("          - flee", "      - flee"),
        ("name: muse", "name: ponder"),
    ],
)
def test_the_fingerprint_of_just_the_changed_instinct_changes(old, new):
    pairs = zip(fingerprints(DUNGEON), fingerprints(DUNGEON.replace(old, new)), strict=True)
    assert sum(before != after for before, after in pairs) == 1
