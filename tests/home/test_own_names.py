"""A name of the user's outlives a later version's, and redefines nothing that is not theirs."""

from dataclasses import replace

import pytest
import yaml

from uoplugin.extensions.shipped import shipped_folder, shipped_verbs
from uoplugin.home.stacks import StackStore
from uoplugin.practice.arena import Arena
from uoplugin.reflexes.events import Signal
from uoplugin.rules import declarations, registry, syntax
from uoplugin.rules.parse import is_shared_file, parse_stack
from uoplugin.rules.problems import StackError
from uoplugin.rules.signature import STEP_KEYWORDS
from uoplugin.rules.stack import calls_in
from uoplugin.rules.steps import BESIDE_STEPS

VERBS = shipped_verbs()
OWN = """\
include: shared
instincts:
  - {name: heal, pinned: true, when: me.poisoned and not night, do: [bandage]}
  - {name: rest, when: me.war, do: [lurk]}
  - {name: greet, when: me.hidden, do: [say: hello]}
"""
SHARED = "routines: {lurk: {if: pets, then: hide}}"


@pytest.fixture
def load(home):
    def load(stack, **others):
        for name, text in {"cave": stack, **others}.items():
            (home.instincts / f"{name}.yaml").write_text(text)
        return StackStore(home).load("cave", "Ann", VERBS)

    return load


@pytest.fixture
def rewrite(home, load):
    load(OWN, shared=SHARED, traps="routines: {bandage: [stop]}")
    store = StackStore(home)

    def rewrite(text):
        store.commit_rewrite(store.begin_rewrite("cave", "Ann"), text, VERBS, ())
        return store.load("cave", "Ann", VERBS)

    return rewrite


def signals(stack):
    arena = Arena()
    arena.play(stack)
    arena.run(0.2)
    return {signal.text for signal in arena.events_of(Signal)}


def verbs_of(instinct):
    return [call.verb.name for call in calls_in(instinct.do)]


def test_a_stack_means_the_same_after_any_verb_has_taken_its_routines_name():
    for name in VERBS.keys() - {"signal"}:
        text = f"""
        routines: {{{name}: {{takes: {{times: 1}}, do: [signal: mine]}}}}
        instincts: [{{name: a, do: [{name}, {name}: 2, {{times: 3, {name}: }}]}}]
        """
        before, after = (
            parse_stack(text, "a.yaml", verbs).instincts[0]
            for verbs in ({"signal": VERBS["signal"]}, VERBS)
        )
        assert (after.fingerprint, verbs_of(after)) == (before.fingerprint, ["signal"] * 3)


@pytest.mark.parametrize(
    "text",
    [
        "variables: {WORD: 7}\ninstincts: [{name: a, when: WORD > 6, do: [signal: '{WORD}']}]",
        "timers: {WORD: 1s}\ninstincts: [{name: a, when: expired(WORD), do: [signal: '7']}]",
        "instincts: [{name: a, let: {WORD: 3 + 4}, do: [signal: '{WORD}']}]",
        "routines: {r: {takes: {WORD: 7}, do: [signal: '{WORD}']}}\ninstincts: [{name: a, do: r}]",
    ],
    ids=["variable", "timer", "let", "parameter"],
)
def test_a_stack_means_the_same_after_any_word_has_taken_one_of_its_names(text, monkeypatch):
    def read(word):
        return parse_stack(text.replace("WORD", word), "a.yaml", VERBS)

    words = {*registry.NAMES, *registry.FUNCTIONS} - declarations.RESERVED
    after = {word: read(word).instincts[0].fingerprint for word in words}
    assert signals(read("leader")) == signals(read("idle")) == {"7"}
    monkeypatch.setattr(registry, "NAMES", {})
    assert after == {word: read(word).instincts[0].fingerprint for word in words}


def test_a_place_keeps_its_name_when_a_new_condition_takes_it(monkeypatch):
    text = "instincts: [{name: a, do: [goto: camp]}]"
    before = parse_stack(text, "a.yaml", VERBS).instincts[0]
    monkeypatch.setitem(registry.NAMES, "camp", replace(registry.NAMES["night"], name="camp"))
    assert parse_stack(text, "a.yaml", VERBS).instincts[0].fingerprint == before.fingerprint


def test_a_shared_files_own_names_hold_in_it_and_in_all_that_include_it(load):
    stack = load(
        "include: [first, second]\ninstincts: [{name: a, do: [chat, twice]}]",
        first="variables: {hour: 7}\nroutines: {chat: [signal: '{hour}']}",
        second="include: first\nroutines: {twice: [chat, signal: 'at {hour}']}",
    )
    assert signals(stack) == {"7", "at 7"}


@pytest.mark.parametrize("where", ["stack", "other"])
def test_names_from_elsewhere_do_not_change_what_a_shared_file_means(load, where):
    names = "variables: {pets: yes}\nroutines: {hide: [stop]}\n"
    plain = load(OWN, shared=SHARED).instincts[1]
    if where == "stack":
        stack = load(names + OWN)
    else:
        stack = load(OWN.replace("shared", "[other, shared]"), other=names)
    assert (stack.instincts[1].fingerprint, verbs_of(plain)) == (plain.fingerprint, ["hide"])


def test_a_routine_cannot_call_the_verb_that_it_hides(load):
    with pytest.raises(StackError, match="it hides the verb, so rename it"):
        load("routines: {hide: [hide]}\ninstincts: []")


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("routines: {bandage: [stop]}\n" + OWN, "`heal` is pinned"),
        ("variables: {night: yes}\n" + OWN, "`heal` is pinned"),
        (OWN.replace("shared", "[shared, traps]"), "`heal` is pinned"),
        ("routines: {wait: [say: hi]}\n" + OWN + "  - {name: b, do: [wait]}", "`say` is not allow"),
        ("routines: {say: {takes: {t: text}, do: [emote: hi]}}\n" + OWN, "`emote` is not allowed"),
    ],
)
def test_the_model_gets_round_no_pin_or_permission_by_hiding_a_word(rewrite, text, refusal):
    with pytest.raises(StackError, match=refusal):
        rewrite(text)


def test_an_instinct_whose_verb_the_model_has_hidden_is_the_models(rewrite):
    stack = rewrite("routines: {say: {takes: {t: text}, do: [stop]}, hide: [stop]}\n" + OWN)
    assert [each.name for each in stack.instincts if each.by_model] == ["greet"]


def test_the_names_that_a_stack_cannot_have_never_grow():
    """Another would break each stack that has it. Add a verb, a word or a shared file instead."""
    assert " ".join([*STEP_KEYWORDS, *BESIDE_STEPS]) == (
        "try first if repeat set start then else do on_failure"
    )
    assert " ".join(sorted(declarations.RESERVED - syntax.RESERVED)) == (
        "attackers friends hostiles it me party reply"
    )
    common = (shipped_folder("instincts") / "common.yaml").read_bytes()
    assert is_shared_file(common)
    assert ", ".join(name for part in yaml.safe_load(common).values() for name in part) == (
        "last complaint, complain, check bandages, check weapon, buy bandages, stay alive, "
        "approach, engage, plunder, recall to, come back to life, lie dead"
    )
