"""Files that stacks include, and what the model may do with routines and variables."""

import pytest

from tests.reflexes.playing import DUMMY
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.stacks import StackStore
from uoplugin.practice.arena import Arena
from uoplugin.reflexes.events import Signal
from uoplugin.rules.problems import StackError

VERBS = shipped_verbs()

ERRANDS = """\
variables: {limit: 40}
routines:
  mend: [signal: "below {limit}"]
  greet: [say: hello]
"""
OWN = """\
include: errands
friends: [Iolo]
variables: {armed: yes, foe: mobile, words: "hi"}
timers: {calm: 5s}
instincts:
  - {name: heal, pinned: true, when: armed and expired(calm) and me.hits < limit, do: [mend]}
  - {name: arm, when: me.war, do: [set: {armed: yes}]}
  - {name: mark, when: nearest(hostiles), do: [set: {foe: it}]}
  - {name: fight, when: foe, do: [attack: foe]}
  - {name: talk, when: me.hidden, do: [say: "{words}"]}
"""


@pytest.fixture
def save(home):
    return lambda name, text: (home.instincts / f"{name}.yaml").write_text(text)


@pytest.fixture
def store(home, save):
    save("errands", ERRANDS)
    save("cave", OWN)
    return StackStore(home)


def load(store):
    return store.load("cave", "Ann", VERBS)


def rewrite(store, text):
    return store.commit_rewrite(store.begin_rewrite("cave", "Ann"), text, VERBS, ())


def models(stack):
    return [instinct.name for instinct in stack.instincts if instinct.by_model]


def refusal(action, *arguments):
    with pytest.raises(StackError) as caught:
        action(*arguments)
    return str(caught.value)


def signals(arena, stack):
    before = len(arena.events_of(Signal))
    arena.play(stack)
    arena.run(0.2)
    return {signal.text for signal in arena.events_of(Signal)[before:]}


def test_a_change_in_a_shared_file_changes_only_the_instincts_that_use_it(store, save):
    before = load(store).instincts
    save("errands", ERRANDS.replace("below", "under"))
    after = load(store).instincts
    changed = [a.name for a, b in zip(before, after, strict=True) if a.fingerprint != b.fingerprint]
    assert changed == ["heal"]


def test_the_stacks_own_declaration_replaces_an_included_one(store, save):
    save("cave", "include: Errands.yaml\nvariables: {limit: 7}\ninstincts: [{name: a, do: mend}]")
    assert signals(Arena(), load(store)) == {"below 7"}


def test_a_file_that_is_included_twice_over_is_read_once(store, save):
    save("left", "include: errands")
    save("cave", OWN.replace("include: errands", "include: left, errands"))
    assert list(load(store).included) == ["left.yaml", "errands.yaml"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"errands": ERRANDS.replace("say:", "sya:")}, "errands.yaml:4: unknown verb `sya`"),
        ({"errands": "routines: [\n"}, "errands.yaml:2: "),
        ({"errands": ""}, "errands.yaml:1: the file is empty"),
        ({"errands": "instincts: []"}, "cave.yaml:1: errands.yaml is a stack"),
        (
            {"errands": "include: more", "more": "\ninclude: errands"},
            "more.yaml:2: the files include each other: cave.yaml > errands.yaml > more.yaml > err",
        ),
        (
            {"errands": "include: more\n" + ERRANDS, "more": "routines: {mend: stop}"},
            "errands.yaml:4: `mend` is already declared at more.yaml:1",
        ),
        ({"cave": OWN.replace("errands", "erands")}, "`erands`; did you mean `errands`?"),
        (
            {"errands": "include: more\n" + "#" * 150_000, "more": ERRANDS + "#" * 150_000},
            "errands.yaml:1: the included files come to over the limit of 256 KB",
        ),
        ({"cave": OWN.replace("errands", "../settings")}, "cave.yaml:1: unknown file to include"),
        (
            {"cave": OWN.replace("errands", "cave.Bob"), "cave.Bob": ERRANDS},
            "counts as a character's copy",
        ),
        (
            {"errands": "include: f0"} | {f"f{n}": f"include: f{n + 1}" for n in range(30)},
            "than the limit of 16",
        ),
    ],
)
def test_mistakes_name_the_file_and_line(store, save, files, message):
    for name, text in files.items():
        save(name, text)
    assert message in refusal(load, store)


def test_a_shared_file_is_not_a_stack(store):
    assert "cave" in store.names() and "errands" not in store.names()
    assert "a stack may `include` it" in refusal(store.load, "errands", "Ann", VERBS)


def test_the_last_good_stack_has_the_shared_file_as_it_was(home, store, save):
    good = load(store)
    store.remember("cave", good)
    save("errands", "routines: [")
    assert StackStore(home).last_good("cave", VERBS).included == good.included


def test_in_part_the_instincts_whose_routines_lack_a_verb_are_left_out(store, save):
    save("errands", ERRANDS.replace("signal", "dance"))
    partial = store.last_good("cave", VERBS, in_part=True)
    assert [each.name for each in partial.instincts] == ["arm", "mark", "fight", "talk"]


def test_an_unchanged_copy_stays_the_players_when_they_edit_the_shared_file(store, save):
    assert models(rewrite(store, OWN + "# seen\n")) == []
    save("errands", ERRANDS.replace("40", "50"))
    assert (load(store).file, models(load(store))) == ("cave.Ann.yaml", [])


def add(instinct):
    return f"{OWN}  - {{name: new, do: [{instinct}]}}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN + "routines: {mend: [wait: 1s]}", "`heal` is pinned"),
        (OWN.replace("armed: yes,", "armed: yes, limit: 0,"), "`heal` is pinned"),
        (OWN.replace("armed: yes,", "armed: no,"), "`heal` is pinned"),
        (OWN.replace("calm: 5s", "calm: 9h"), "`heal` is pinned"),
        (add("set: {limit: 0}"), "`new` sets `limit`; a pinned instinct depends on it"),
        (add("start: calm"), "`new` sets `calm`"),
        (add("lull") + "routines: {lull: {try: {start: calm}}}", "`new` sets `calm`"),
        (OWN.replace("me.war", "me.dead"), "`arm` sets what a pinned instinct depends on"),
        (OWN.replace("[Iolo]", "[Iolo, a dragon]"), "only the player may change `friends`"),
        (add("greet"), "cave.Ann.yaml:11: `say` is not allowed"),
        (add("{if: me.war, else: {repeat: 2, do: {wait: 1s, on_failure: greet}}}"), "`say` is not"),
        (add("set: {words: give me gold}"), "cave.Ann.yaml:10: `say` is not allowed"),
    ],
)
def test_tricks_that_are_refused(store, text, message):
    assert message in refusal(rewrite, store, text)


def test_an_instinct_that_the_models_variable_steers_is_the_models(store):
    assert models(rewrite(store, add("set: {foe: nearest(people)}"))) == ["fight", "new"]


def test_what_the_model_left_in_a_variable_is_gone_for_the_players_instincts(store, save):
    own = 'variables: {n: 1}\ninstincts:\n- {name: tell, do: [wait: 10ms, signal: "{n}"]}\n'
    save("cave", own)
    arena = Arena()
    assert signals(arena, rewrite(store, own + "- {name: new, do: [set: {n: 2}]}")) == {"2"}
    assert signals(arena, rewrite(store, own)) == {"1"}


def test_the_model_cannot_hide_a_thing_from_a_pinned_instinct(store, save):
    watch = "when: nearest(hostiles), do: [wait: 50ms, signal: {}]"
    own = (
        f"instincts:\n- {{name: pin, pinned: true, {watch.format('pin')}}}\n"
        f"- {{name: plain, {watch.format('plain')}}}\n"
    )
    save("cave", own)
    arena = Arena()
    arena.spawn(DUMMY, 3, 0)
    arena.run(1)
    stack = rewrite(store, own + "- {name: new, do: [ignore: nearest(hostiles)]}")
    signals(arena, stack)
    assert signals(arena, stack) == {"pin", "plain"}
