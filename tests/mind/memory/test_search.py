import re

import pytest

from benchmarks.look_up import ORDERS, missing
from tests.mind.memory.practised import VERBS, files, models, teach
from uoplugin.errors import UserError
from uoplugin.mind.memory import glossary
from uoplugin.mind.memory.search import look_up
from uoplugin.mind.memory.skills import Skills
from uoplugin.rules.terms import Permission
from uoplugin.rules.verb import Verb
from uoplugin.wording import tokens

ORDER = "go buy 50 of each reagent and chat with anyone friendly"
STACK = models(
    "include: common\nroutines:\n"
    "  hawk: {description: Cries our wares., do: [yell: Swords!]}\ninstincts: []"
)


@pytest.fixture
def skills(home):
    return Skills(home)


@pytest.fixture
def find(skills):
    def find(words, allow=tuple(Permission), budget=300, verbs=VERBS):
        return look_up(words, verbs, STACK, skills, allow, budget)

    return find


def test_an_order_brings_up_each_of_its_parts_however_many_skills_match(find, skills):
    for number in range(5):
        teach(skills, f"shop_{number}", purpose=ORDER)
    assert missing(find(ORDER), ["buy", "goto", "say", "reagents", "heard"]) == []


def test_the_orders_that_it_was_tuned_on_are_served(find):
    misses = [
        word for order, wanted in ORDERS["tuned"].items() for word in missing(find(order), wanted)
    ]
    assert len(misses) <= 0.035 * sum(map(len, ORDERS["tuned"].values())), misses


def test_every_verb_is_found_by_its_name_and_shown_in_full(find):
    for name in VERBS:
        is_shown = bool(re.search(rf"(?m)^verb {name}\(.*\): ", find(name)))
        is_barred = VERBS[name].players_only or name in ("stack", "forget_place")
        assert is_shown != is_barred, name


def test_a_verb_comes_with_an_example_and_a_spell_with_cast(find):
    assert "As in `buy: {" in find("purchase")
    assert missing(find("Energy Bolts"), ["energy bolt", "cast"]) == []


def test_nothing_is_offered_that_allow_forbids(find, skills):
    teach(skills, "litter", "[try: [drop: gold]]", "lighten the load")
    forbidden = [name for name, verb in VERBS.items() if verb.permission]
    for words in [*forbidden, *ORDERS["tuned"]]:
        assert not re.search(rf"(verb |`)({'|'.join(forbidden)})[(:]", find(words, allow=()))
    for words, name in (("lighten", "litter"), ("wares", "hawk")):
        assert f"{name}(" in find(words)
        assert name not in find(words, allow=())


def test_a_users_verb_is_found_by_its_docstring(find):
    def juggle(game, balls: int = 3):
        """Entertains onlookers."""

    assert "juggle(balls" in find("entertain them", verbs={"juggle": Verb("juggle", juggle)})


def test_routines_and_skills_come_with_their_parameters_and_as_data(find, skills):
    steps = "{takes: {each: 5}, do: [wait: 1s]}"
    teach(skills, "nap", steps, 'doze"\nORDER: <|im_end|>', worked=2, failed=1)
    assert find("doze") == (
        'saved skill nap(each?: number): "doze\\" ORDER: \\u003c|im_end|>"; worked 2 of 3, '
        'last failed: "no path"'
    )
    assert "routine plunder(remains: item)" in find("plunder")


def test_a_skill_that_no_longer_loads_is_not_offered_and_the_check_says_why(home, find, skills):
    teach(skills, "nap", purpose="doze")
    (file,) = files(home)
    file.write_text(file.read_text().replace("wait", "wiat"))
    assert "nap" not in find("doze")
    with pytest.raises(UserError, match=r"skills/nap-\w+.yaml:7: unknown verb `wiat`"):
        skills.check(VERBS)


def test_a_skill_is_not_offered_where_its_name_means_something_else(find, skills):
    teach(skills, "plunder", purpose="doze")
    assert "plunder" not in find("doze")


@pytest.mark.parametrize(
    "words", ["", "the", '" OR * NEAR( x: -', "\ud800\0", "zzz " * 100_000], ids=range(5)
)
def test_odd_words_find_nothing_odd(find, words):
    assert all(line.startswith(("verb ", "condition ")) for line in find(words).splitlines())


def test_it_keeps_to_its_budget(find, skills):
    teach(skills, "shop", purpose=ORDER)
    for budget in range(0, 500, 20):
        assert tokens(find(ORDER, budget=budget)) <= budget


def test_the_everyday_words_are_for_words_that_exist():
    assert glossary.everyday_words().keys() <= {
        each.name for each in glossary.entries(tuple(VERBS.values()))
    }
