"""The types that a verb may declare, beyond plain values."""

from typing import Literal

import pytest

from tests.rules.samples import one_instinct
from tests.rules.scenes import Scene
from uoplugin.game.geometry import Place, Spot
from uoplugin.game.items import ITEM_KINDS, ItemKind
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.problems import StackError
from uoplugin.rules.signature import describe
from uoplugin.rules.terms import Condition, ItemTest, Name, Search, Seconds, SkillName
from uoplugin.rules.verb import Verb
from uoplugin.world.things import Mobile, Thing

GOLD, GARLIC, BANDAGE = (ITEM_KINDS[name] for name in ("gold", "garlic", "bandage"))


def go(game, to: Place | Spot | Thing | Name): ...
def tour(game, stops: list[Place | Spot | Thing | Name]): ...
def train(game, skill: SkillName, for_: Seconds | None = None): ...
def hold(game, until: Condition): ...
def take(game, what: list[ItemKind] | ItemTest | Literal["all"], except_: list[ItemKind] = ()): ...
def stock(game, amounts: dict[ItemKind, int], from_: Thing | None = None): ...
def fill(game, entries: dict[int, str]): ...
def aim(game, at: Search | Thing | Place): ...
def herd(game, who: list[Mobile]): ...


VERBS = {
    r.__name__: Verb(r.__name__, r) for r in (go, tour, train, hold, take, stock, fill, aim, herd)
}


def given(step, scene=None):
    stack = parse_stack(one_instinct("do:", f"  - {step}"), "sample.yaml", VERBS)
    scope = (scene or Scene()).scope
    return {name: value(scope) for name, value in stack.instincts[0].do[0].arguments.items()}


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("go: [1, 2]", {"to": Place(1, 2)}),
        ("go: 1, 2, -5", {"to": Spot(1, 2, -5)}),
        ("go: {x: 1, y: 2, z: 20}", {"to": Spot(1, 2, 20)}),
        ("go: the bank", {"to": "the bank"}),
        ("go: St. Alban's", {"to": "St. Alban's"}),
        ("go: party hall", {"to": "party hall"}),
        ("tour: [1, 2]", {"stops": [Place(1, 2)]}),
        ("tour: [[1, 2], inn, [me.x, 4, 5]]", {"stops": [Place(1, 2), "inn", Spot(100, 4, 5)]}),
        ("train: {skill: Animal_Lore, for: 2s}", {"skill": "animal lore", "for_": 2}),
        ("take: gold", {"what": [GOLD]}),
        ("take: All", {"what": "all"}),
        ("take: gold, garlic", {"what": [GOLD, GARLIC]}),
        ("take: {what: [gold], except: garlic}", {"what": [GOLD], "except_": [GARLIC]}),
        ("stock: {bandages: 100, garlic: me.x / 10}", {"amounts": {BANDAGE: 100, GARLIC: 10}}),
        ("stock: {amounts: {garlic: 3}, from: null}", {"amounts": {GARLIC: 3}, "from_": None}),
        ('fill: {0: no, 2: "I am {me.name}"}', {"entries": {0: "no", 2: "I am Dupre"}}),
    ],
)
def test_ways_of_writing_them(step, expected):
    assert given(step) == expected


def test_a_name_is_marked_as_one_and_an_expression_is_not_a_name():
    scene = Scene()
    dog = scene.mobile("Rex", 2, pet=True)
    assert type(given("go: Rex")["to"]) is Name
    assert given("go: nearest(pets)", scene)["to"] is dog
    assert given("go: ME", scene)["to"] is scene.world.me
    assert given("herd: [me, pets]", scene)["who"] == [scene.world.me, dog]


def test_a_list_of_item_names_is_any_of_them():
    (kind,) = given("take: [[gold, garlic]]")["what"]
    assert (kind.name, kind.each) == ("gold or garlic", (GOLD, GARLIC))


def test_a_search_is_evaluated_afresh_and_may_find_nothing():
    scene = Scene()
    search = given("aim: nearest(hostiles)", scene)["at"]
    assert search() is None
    assert scene.hostile("an orc", 2) is search()


def test_a_condition_is_evaluated_afresh_and_what_is_unknown_is_false():
    scene = Scene()
    until = given("hold: me.hits > 95", scene)["until"]
    assert not until()
    scene.world.me.hits = 96
    assert until()
    assert not given("hold: opponent.hits < 5", scene)["until"]()


def test_an_item_test_sees_the_candidate():
    scene = Scene()
    wanted = given("take: item.amount > 5", scene)["what"]
    assert [wanted(scene.carry("gold", amount)) for amount in (5, 6)] == [False, True]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("go: neerest(pets)", "did you mean `nearest`"),
        ("go: nearest pet", "`pet` cannot follow `nearest`"),
        ("go: 1, 99999", "y from 0 to 65535"),
        ("go: [1, 2, 300]", "z from -128 to 127"),
        ("go: pets", "try `nearest(pets)`"),
        ("train: hidding", "did you mean `hiding`"),
        ("hold: me.name", "not a condition"),
        ("hold: [1, 2]", "expected a condition"),
        ("take: [gold, garlik]", "did you mean `garlic`"),
        ("take: item.amont > 1", "did you mean `amount`"),
        ("stock: garlic", "expected {item name: whole number, ...}"),
        ("stock: {garlic: lots}", "expected a number"),
        ("stock: {bandage: 1, bandages: 2}", "given twice"),
        ("fill: {first: hello}", "expected a number"),
    ],
)
def test_mistakes(step, message):
    with pytest.raises(StackError) as caught:
        given(step)
    assert message in str(caught.value)


def test_the_model_is_shown_their_shapes():
    assert describe(VERBS["take"]) == (
        "take(what: [item name, ...] | condition on `item` | all, except?: [item name, ...])"
    )
