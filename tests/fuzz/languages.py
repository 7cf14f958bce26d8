"""Stacks, expressions, templates, steps and Razor scripts. Whatever is accepted is also played."""

import json
import re
from contextlib import suppress
from functools import cache
from textwrap import indent
from typing import get_args

from hypothesis import strategies as st

from tests.fuzz.damage import ODD_NUMBERS, ODD_TEXT, Target, damaged_text, texts_of
from tests.fuzz.scene import VERBS, Scene, read_stack
from tests.rules.test_fuzz import ATOMS, COMPOSED, FORMS
from uoplugin.practice.countryside import countryside
from uoplugin.razor.compiler import compile_script
from uoplugin.razor.vocabulary import vocabulary
from uoplugin.rules import registry
from uoplugin.rules.arguments import read_argument
from uoplugin.rules.context import Context
from uoplugin.rules.fragments import read_text
from uoplugin.rules.kinds import is_choice
from uoplugin.rules.problems import Mistake, StackError
from uoplugin.rules.signature import Parameter, parameters
from uoplugin.world.things import Mobile

STACKS = [COMPOSED, *texts_of("instincts/*.yaml")]
SCRIPTS = texts_of("instincts/*.razor", "tests/razor/traffic/*.razor")


def play_stack(text):
    try:
        stack = read_stack(text)
    except StackError as error:
        assert error.problems
        assert all(each.line >= 1 and str(each).isprintable() for each in error.problems)
        return
    scene = Scene()
    scene.play(stack, 3)
    scene.look_over()


def _as_yaml(value):
    return json.dumps(value, ensure_ascii=False)


def _instinct(**keys):
    return _as_yaml({"instincts": [{"name": "it", **keys}]})


# Expressions and steps

_ATOMS = st.sampled_from(ATOMS.split()) | st.sampled_from(ODD_NUMBERS)
_FORMS = [form.replace("~", " ") for form in FORMS.split()]
_FORMS += [f"{name}({places})" for name in registry.FUNCTIONS for places in ("", "@", "@,@")]


@st.composite
def _expressions(draw, depth=2):
    if not depth or not draw(st.integers(0, 3)):
        return draw(_ATOMS)
    first, *rest = draw(st.sampled_from(_FORMS)).split("@")
    return first + "".join(draw(_expressions(depth - 1)) + piece for piece in rest)


_NUMBERS = st.recursive(
    st.sampled_from((*ODD_NUMBERS[:6], "9999999999", "me.hits", "me.x", "count(gold)")),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-**/"), inner),
    max_leaves=4,
)
_WORDS_OF_STEPS = """me it opponent backpack nearest(hostiles) nearest(items) find(bag) pets items
    gold bandage katana bag spellbook 0xFFFF 0xFFFFFFFF heal harm recall anatomy hiding north on off
    true item.amount>1 hello bank {it.name} é😀 [ . @ 0 1 3 -1 256 65536 4294967296 0.5 1s 0s
    999999999h me.x-9999 me.x*9999 me.hits/0 me.hits/999999999 me.hits*9999999999 9999999999"""
_PLAIN = [*_WORDS_OF_STEPS.split(), "😀" * 1000]
_VALUES = [*_PLAIN, *([each, each] for each in _PLAIN)]
_VALUES += [{key: each} for key in ("gold", "1", "65536") for each in _PLAIN[-20:]]
_VALUES += [["me.x", "me.y", each] for each in _PLAIN[-20:]]


@cache
def _values_for(kinds):
    """Those that are accepted as it loads, since they are the ones that get played."""
    parameter, accepted = Parameter("it", kinds, True, None, False), []
    choices = [each for kind in kinds if is_choice(kind) for each in get_args(kind)]
    for value in (*choices, *_VALUES):
        with suppress(Mistake):
            read_argument(read_text(_as_yaml(value)).root, parameter, Context(it=Mobile))
            accepted.append(value)
    return st.sampled_from(accepted or _VALUES)


_VERBS = st.sampled_from(sorted(VERBS))


@st.composite
def _steps(draw):
    verb = VERBS[draw(_VERBS)]
    given = [each for each in parameters(verb) if each.required or draw(st.booleans())]
    return {verb.name: {each.name: draw(_values_for(each.kinds)) for each in given}}


def _either(texts):
    return texts | damaged_text(texts)


_CONDITIONS = _either(_expressions(3) | st.builds("{} > {}".format, _NUMBERS, _NUMBERS))
_TEMPLATES = _either(st.builds("x {{{}}} {{{}}}".format, _NUMBERS | _expressions(), _ATOMS))
_SEEN = "nearest(mobiles)"


def play_steps(steps):
    scene = Scene(atlas=countryside() if len(steps) % 2 else None)
    for step in steps:
        with suppress(StackError):
            scene.play(read_stack(_instinct(when=_SEEN, do=[step])), 2)
    scene.look_over()


# Razor

_WORDS = st.one_of(
    st.sampled_from(("0", "1", "2", "500", "-1", "0xEED", "0xE21", "0x40000002", "true", "a", "b")),
    st.sampled_from(("self", "backpack", "ground", "last", "'heal'", "'anatomy'", "north", "''")),
    st.sampled_from(("'{{a}}'", "'gold'", "any", "lefthand", "'['", *ODD_NUMBERS)),
    st.sampled_from(ODD_TEXT),
)


@st.composite
def _uses(draw, words):
    name = draw(st.sampled_from(sorted(words)))
    declared = words[name].parameters
    count = draw(st.integers(sum(each.required for each in declared), len(declared)))
    choices = ("|".join(reads.noun for reads in each.readers) for each in declared[:count])
    given = (draw(st.sampled_from(c.split("|")) | _WORDS if "|" in c else _WORDS) for c in choices)
    return " ".join((name, *given))


_COMMANDS = _uses(vocabulary().commands)
_HOTKEYS = st.sampled_from(sorted(vocabulary().hotkeys)).map("hotkey '{}'".format)
_COMMAND_LINE = re.compile(rf"^ *((?:{'|'.join(vocabulary().commands)}) .*)", re.M)
_ENDINGS = st.sampled_from(("", "", " as a", " > {}", " = {}", " in {}"))
_TESTS = st.builds(
    lambda use, end, word: use + end.format(word), _uses(vocabulary().expressions), _ENDINGS, _WORDS
)
_STATEMENTS = st.one_of(
    _COMMANDS,
    st.sampled_from(("skill anatomy; wft", "cast heal", "dclicktype 0xE21", "lifttype 0xE21")),
    st.sampled_from([line for script in SCRIPTS for line in _COMMAND_LINE.findall(script)]),
    _HOTKEYS,
    st.builds("if {}\n  {}\nendif".format, _TESTS, st.just("sysmsg a") | _COMMANDS),
    st.builds("while not {}\n  {}\nendwhile".format, _TESTS, _COMMANDS),
    st.builds("for {}\n  {}\nendfor".format, _WORDS, _COMMANDS),
    st.builds("foreach a in b\n  {}\nendfor".format, _COMMANDS),
    st.builds("@setvar! a {}".format, _WORDS),
    st.builds("pushlist b {}".format, _WORDS),
)
_PRELUDE = "@setvar! a 1\ncreatelist b\npushlist b 2\n"


def _as_a_stack(script):
    return f"instincts:\n- name: it\n  do:\n  - razor: |\n{indent(script, ' ' * 6)}\n"


def play_script(script):
    with suppress(StackError):
        compile_script(script, "fuzz.razor")
        play_stack(_as_a_stack(script))


def play_statements(statements):
    """A few to a script, since an error ends one. Each script has what the last one left."""
    scene = Scene()
    for at in range(0, len(statements), 2):
        with suppress(StackError):
            scene.play(read_stack(_as_a_stack(_PRELUDE + "\n".join(statements[at : at + 3]))), 2)
    scene.look_over()


TARGETS = {
    "stack": Target(damaged_text(st.sampled_from(STACKS)), play_stack),
    "expression": Target(
        _CONDITIONS.map(lambda text: _instinct(when=_SEEN, until=text, do="war")), play_stack
    ),
    "template": Target(
        _TEMPLATES.map(lambda text: _instinct(when=_SEEN, do={"say": text})), play_stack
    ),
    # The search for a route may go on, a slice at a time, for as long as the steps are played.
    "steps": Target(st.lists(_steps(), min_size=3, max_size=10), play_steps, seconds=20),
    "script": Target(damaged_text(st.sampled_from(SCRIPTS), ";", "if ", "\nif a\n"), play_script),
    "statements": Target(st.lists(_STATEMENTS, min_size=3, max_size=10), play_statements),
}
