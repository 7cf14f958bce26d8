"""What becomes of a cursor or an item that one step has left for another."""

from dataclasses import replace

import pytest

from tests.everyday.test_moves import ask, serial
from uoplugin.practice import one_step
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.protocol.to_shard import Lift
from uoplugin.reflexes.keeper import LONGEST_KEPT
from uoplugin.reflexes.trace import Entry
from uoplugin.rules.terms import Permission
from uoplugin.rules.verb import for_model

STACK = """
instincts:
  - {name: survive, pinned: true, when: me.hits_percent < 50, do: [drink: heal potion]}
  - {name: snack, when: me.mana < 10, once: true, do: [use: apple]}
"""


@pytest.fixture(params=["cursor", "item"])
def keeping(request):
    stage = PracticeStage.open()
    stage.give("heal potion", 2)
    stage.give("apple", 2)
    rubies = stage.give("ruby", 3)
    stage.play(STACK)
    step = "begin_skill: anatomy" if request.param == "cursor" else f"lift: {serial(rubies)}"
    assert ask(stage, step) == "done"
    return stage


def is_kept(stage):
    """By the shard's own account."""
    return bool(stage.arena.me.held or stage.arena.me.cursor)


def is_tidy(stage):
    stage.run(2)
    return not (is_kept(stage) or stage.core.status().holders) and stage.count("ruby") == 3


def test_a_weaker_instinct_waits_until_it_lapses(keeping):
    keeping.set(mana=0, intelligence=5)
    keeping.run(LONGEST_KEPT - 2)
    assert is_kept(keeping) and keeping.count("apple") == 2
    keeping.run(5)
    assert is_tidy(keeping) and keeping.count("apple") == 1


def test_a_heal_takes_the_hands_at_once(keeping):
    keeping.run(1)
    keeping.hurt(60)
    assert keeping.happens(lambda: keeping.count("heal potion") == 1, 0.3)
    assert is_tidy(keeping)
    assert ask(keeping, "aim: me") == "no step has left a cursor open"


def test_stopping_lets_it_go(keeping):
    keeping.core.stop()
    assert is_tidy(keeping)


def test_another_errand_of_the_hands_lets_it_go(keeping):
    assert ask(keeping, "use: apple") == "done"
    assert is_tidy(keeping)


def test_walking_and_talking_leave_it_alone(keeping):
    assert ask(keeping, "say: hello") == ask(keeping, f"goto: {list(keeping.at(3, 0))}") == "done"
    assert is_kept(keeping)


def test_the_players_own_use_lets_it_go(keeping):
    keeping.run(1)
    keeping.look_in(keeping.world.backpack)
    assert is_tidy(keeping)


def test_the_model_is_neither_offered_the_moves_nor_let_use_them():
    stage = PracticeStage.open()
    assert {"aim", "lift", "take_step"}.isdisjoint(for_model(stage.verbs, list(Permission)))
    stack = one_step.stack_for("lift: it", stage.give("ruby"), stage.verbs)
    stage.play(replace(stack, instincts=(replace(stack.instincts[0], by_model=True),)))
    stage.run(2)
    assert stage.arena.events_of(Entry)[0].cause == "this verb is only for the player's own steps"
    assert stage.arena.sent(Lift) == []
