"""Who answers a line, and how much of a cast one player may have."""

from itertools import product
from string import ascii_lowercase

import pytest

from tests.life.talkers import Model, Square, names, texts
from uoplugin.game.geometry import Place
from uoplugin.life.talk import floor, gist
from uoplugin.life.talk.floor import MOST_TURNS
from uoplugin.practice.countryside import countryside
from uoplugin.practice.shard import walking
from uoplugin.practice.shard.species import SPECIES
from uoplugin.world.things import LineKind


@pytest.fixture
def square():
    square = Square()
    square.member("Ann Reed", 2)
    square.member("Old Tom", 0, 3)
    square.member("Wilma", -8)
    return square


@pytest.mark.parametrize(
    ("line", "answerer"),
    [
        ("Hail!", ["Ann Reed"]),
        ("fine weather", ["Ann Reed"]),
        ("hello friend", ["Ann Reed"]),
        ("Where is the bank?", ["Ann Reed"]),
        ("news", ["Ann Reed"]),
        ("TOM, a word", ["Old Tom"]),
        ("an old story, tomorrow", ["Ann Reed"]),
        ("wilma?", ["Wilma"]),
        ("bank", []),
        ("vendor buy bank guards", []),
        ("withdraw 500", []),
        ("all follow me", []),
        ("In Vas Mani", []),
        ("goodbye", []),
    ],
)
def test_a_line_is_for_the_one_named_or_else_the_nearest(square, line, answerer):
    assert names(square.ask(line)) == answerer


def test_a_talk_stays_with_its_partner_until_a_farewell_or_a_lull(square):
    for ending in (lambda: square.ask("farewell"), lambda: square.run(floor.LULL)):
        square.ask("Wilma!")
        assert names(square.ask("yes")) == ["Wilma"]
        ending()
        assert names(square.ask("hail")) == ["Ann Reed"]


def test_nobody_answers_from_afar_or_a_whisper_from_two_tiles():
    square = Square()
    square.member("Ann", 5)
    assert square.ask("hail") == []
    assert square.ask("Ann", kind=LineKind.WHISPER) == []


def test_one_behind_a_wall_is_passed_over():
    square = Square(atlas=countryside())
    walking.teleport(square.visitor.realm, square.visitor.me, Place(1149, 810))
    square.member("Ann Reed", 2), square.member("Old Tom", 0, 3)
    assert names(square.ask("hail")) == ["Old Tom"]


def test_one_whose_stack_does_not_answer_is_passed_over(square):
    square.member("Mute", 1, stack="")
    assert names(square.ask("hail")) == ["Ann Reed"]


def test_words_for_a_nearer_player_are_left_alone(square):
    square.add_visitor("Carl", square.visitor.at(0, -1))
    square.run(1)
    assert square.ask("Carl, where were you?") == square.ask("shall we go") == []
    assert names(square.ask("hail")) == ["Ann Reed"]
    assert square.ask("Carl, look at this") == []


@pytest.mark.parametrize(
    ("line", "is_order"),
    [
        ("Rex follow me", True),
        ("please come", True),
        ("Rex is a good dog, come", False),
        ("Ann follow me", False),
    ],
)
def test_an_order_may_name_a_pet(line, is_order):
    assert gist.is_order(line, ["Rex"]) is is_order


def test_the_shards_own_and_the_cast_are_not_answered(square):
    banker = square.visitor.spawn(SPECIES["banker"], 2, 1)
    square.run(1)
    square.visitor.say(banker, "Hail, Ann!")
    square.say("Hail, Ann!", by=square.cast[1])
    square.run(15)
    assert texts(square.heard()) == ["Hail, Ann!"]


def test_in_a_crowd_one_answers_each_line_and_one_works_out_who(monkeypatch):
    rulings, rule = [], floor.Floor._rule
    monkeypatch.setattr(floor.Floor, "_rule", lambda *given: rulings.append(1) or rule(*given))
    square = Square(lag=0.05)
    for letter, (dx, dy) in zip(ascii_lowercase, product(range(-2, 3), repeat=2), strict=False):
        square.member(f"Folk{letter}", dx, dy)
    square.run(3)
    assert len(square.ask("hail", wait=12)) == 1
    square.say("hail")
    assert len(square.ask("hail", wait=12)) == 1  # both at once are answered together
    assert len(rulings) == 3


def test_a_flood_does_not_starve_another_player():
    model = Model(*({"say": f"Answer {'so ' * n}"} for n in range(0, 30, 3)))
    square = Square(model=model, thinking_time=3)
    square.member("Ann", 1), square.member("Tom", 2), square.member("Wilma", 3)
    patient = square.add_visitor("Pat", square.visitor.at(0, 2))
    for n in range(200):
        square.say(f"{('Ann', 'Tom', 'Wilma')[n % 3]}, listen to {n}")
        if n == 100:
            square.say("Ann, where is the well?", by=patient)
        square.run(0.15)
    assert any("where is the well" in prompt.user for prompt in model.prompts)
    assert square.society.muse.status.most_waiting <= 2


def test_a_talk_with_one_who_always_answers_comes_to_an_end():
    square = Square()
    square.member("Ann", 1), square.member("Tom", 2)
    turns = 0
    while square.ask(f"{('Ann', 'Tom')[turns % 2]}, do go on"):
        turns += 1
        assert turns <= MOST_TURNS
    assert turns == MOST_TURNS
    square.run(floor.REST)
    assert square.ask("hail")


def test_two_casts_that_know_nothing_of_each_other_fall_silent():
    square = Square()
    ann = square.member("Ann", 1)
    square.society, ours = square._found_society(), square.society
    square.member("Tom", 2)
    assert ours.lives.keys() == {ann.me.serial}
    square.say("Hail, Tom", by=ann)
    square.run(400)
    said = len(square.heard())
    square.run(400)
    assert 2 < said == len(square.heard()) <= 2 * MOST_TURNS + 1
