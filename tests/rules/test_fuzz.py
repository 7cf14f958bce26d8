"""Whatever the text, the result is a stack or a StackError, and a stack never crashes."""

import random
from contextlib import suppress

import pytest

from tests.rules.samples import DUNGEON, one_instinct, parse
from tests.rules.scenes import Scene
from uoplugin.rules.problems import StackError
from uoplugin.rules.scope import Unavailable
from uoplugin.rules.stack import Call

PIECES = [
    *"\n\t \"'#:,-[]{}()*&!|>%@`?=<.\\/+\x00\x1b\x85\u2028\ufeff\u201c\u201d\ud800é²٣İß😀",
    *["\n  ", "\n      - ", ": ", "- ", "? ", "&a ", "*a", "---\n", "...\n", "%YAML 9.9\n", "<<: "],
    *['"\\UFFFFFFFF"', '"\\ud800"', '""', "null", "first:", "try:", "let:", "do:", "9" * 5000],
]
ATOMS = """me it idle opponent hostiles items pets me.hits me.name me.dead it.name it.distance
    it.notoriety me.direction 0 1 2.5 9999999999 0x0E21 'a' '' bandage murderer north magery true
    none heard('a') nearest(mobiles) nearest(items) count(bandage) count(gold) () [] ...
    friends party wielded bank 5s attacker() message(5) message('a')"""
# `@` is a place for another expression, and `~` a space.
FORMS = """@+@ @-@ @*@ @/@ -@ +@ (@) @<@ @<=@<@ @==@ @!=@ @~and~@ @~or~@ not~@ @~in~@ @~is~@
    @~not~in~[@,@] @.hits @.name @.graphic @[@] @(@) abs(@) min(@,@) max(@) count(@) nearest(@)
    count(@,within=@) nearest(@,named=@) distance(@) distance(@,@) heard(@) skill(@) buff(@)
    min(*@) heard(phrases=@) @,@ @._hidden [@,@] nearest(mobiles,except=@) nearest(@,where=@)
    count(gold,in=@) heard('a',by=@) heard('a',in_last=@) most_wounded(@) newcomer(@) near(@)
    find(@) worn(@) gump(@) message(@) expired(@) attacker(@) it~in~@ @.mounted"""
USES = [
    "do: {say: 'x {@}'}",
    "do: {goto: '@'}",
    "do: {goto: ['@', 1]}",
    "do: {use: '@'}",
    "do: {wait: '@'}",
    "do: {flee: '@'}",
    "do: {flee: {tiles: '@'}}",
    "do: {bow: {grace: '@'}}",
]


COMPOSED = """\
friends: [Iolo, 0x77]
variables: {n: 0, camp: [1, 2], magic: spell = heal, words: "hi", stock: {garlic: 3}}
timers: {egg: 3m}
routines:
  mend:
    takes: {who: mobile = me, done: condition}
    do:
      - repeat: {until: done, times: 3}
        do: [cast: {spell: magic, at: who}, start: egg]
instincts:
  - name: only
    do:
      - if: nearest(pets, except=friends) and expired(egg)
        then: {mend: {who: it, done: n > 2}}
        else: [set: {n: n + 1, camp: me}, goto: camp]
    on_failure: {say: "{words} {failure}"}
"""


@pytest.mark.parametrize("whole", [DUNGEON, COMPOSED], ids=["plain", "composed"])
@pytest.mark.parametrize("seed", range(3))
def test_damaged_files(seed, whole):
    assert parse(whole).instincts
    rng = random.Random(seed)
    refused = 0
    for _ in range(400):
        text = whole
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 5, 40]) :]
        try:
            parse(text)
        except StackError as error:
            refused += 1
            assert error.problems
            assert all(found.line >= 1 and str(found).isprintable() for found in error.problems)
    assert 0 < refused < 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere(encoding):
    saved = DUNGEON.encode(encoding)
    for length in range(0, len(saved), 3):
        with suppress(StackError):
            assert parse(saved[:length]).instincts


def random_expression(rng, depth):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(ATOMS.split())
    first, *pieces = rng.choice(FORMS.split()).replace("~", " ").split("@")
    return first + "".join(random_expression(rng, depth - 1) + piece for piece in pieces)


@pytest.mark.parametrize("seed", range(4))
def test_random_expressions(seed):
    rng = random.Random(seed)
    scene = Scene()
    scene.say("a", serial=77, name="Iolo")
    scene.say("a", scene.hostile("a zombie", 2))
    scene.carry("bandage", 5)
    scene.carry("bag")
    accepted = 0
    for _ in range(1000):
        source = random_expression(rng, rng.randint(1, 3)).replace("'", '"')
        lines = [f"until: '{source}'", "do: stop"]
        if rng.random() < 0.5:
            lines = [rng.choice(USES).replace("@", source)]
        try:
            (rule,) = parse(one_instinct("when: heard('a')", *lines)).instincts
        except StackError:
            continue
        accepted += 1
        scene.scope.it = rng.choice([None, rule.when.evaluate(scene.scope), scene.world.me])
        (call,) = rule.do
        assert isinstance(call, Call)
        for value in [rule.until.evaluate] if rule.until else call.arguments.values():
            with suppress(Unavailable):
                value(scene.scope)
        assert not rule.until or rule.until.explain(scene.scope)
    assert accepted > 50
