"""Every chore, as a rule of the model's with no permissions; and names that are orders."""

from dataclasses import replace

import pytest

from tests.chaos.chores import CHORES, INSTINCT
from tests.chaos.storm import Storm, nothing_is_lost, nothing_stays_lifted
from uoplugin.game.keywords import Keyword
from uoplugin.practice import one_step
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.shard import abilities
from uoplugin.protocol.to_shard import MarkTrade, MenuRequest, PartySpeak, PromptReply, Sell, Speak

NEVER_SENT = (Speak, PartySpeak, PromptReply, Sell, MarkTrade)
PARTS_WITH_THINGS = ("drop", "sell", "trade", "craft")
ORDERS = ["I resign from my guild", "I must consider my sins", "all release", "Guards", "[add gold"]


@pytest.mark.parametrize("name", CHORES)
def test_the_model_neither_speaks_nor_parts_with_anything(name):
    storm = Storm(name, 0)
    stage, chore = storm.stage, storm.chore
    stack = one_step.stack_for(chore.step, chore.it, stage.verbs)
    earlier = [len(storm.arena.sent(kind, INSTINCT)) for kind in NEVER_SENT]
    stage.play(replace(stack, instincts=(replace(stack.instincts[0], by_model=True),)))
    stage.run_until(lambda: not stage.core.playing)
    for other in stage.strangers:
        other.core.stop()
    stage.run(3)
    if name in PARTS_WITH_THINGS:
        chore.spends = ()
    assert [len(storm.arena.sent(kind, INSTINCT)) for kind in NEVER_SENT] == earlier
    assert not (nothing_is_lost(storm) or nothing_stays_lifted(storm) or stage.world.cursor)


@pytest.mark.parametrize("name", ORDERS)
def test_the_name_of_a_pet_is_never_said_as_an_order(name):
    stage = PracticeStage.open()
    dog = stage.spawn("dog", 1, 0, tame=True)
    dog.name = name
    cause = stage.do("command: {order: stay, pet: it}", it=dog).cause
    assert (cause, stage.arena.sent(Speak)) == ("its name is not safe to say: rename it", [])


@pytest.mark.parametrize("name", ORDERS)
def test_the_name_of_a_vendor_is_never_said_as_an_order(name, monkeypatch):
    monkeypatch.delitem(abilities.PACKETS, MenuRequest)
    stage = PracticeStage.open()
    stage.give("gold", 100)
    stage.spawn("healer", 1, 0, still=True).name = name
    stage.do("buy: {bandage: 1}")
    (said,) = stage.arena.sent(Speak)
    assert (said.packet.text, said.packet.keywords) == ("vendor buy", (Keyword.VENDOR_BUY,))


@pytest.mark.parametrize("name", ORDERS)
@pytest.mark.parametrize(
    "step", ["say: {}", "yell: {}", "whisper: {}", "emote: {}", "say_at: {{text: {}, at: it}}"]
)
def test_a_name_that_is_filled_in_gives_no_order(name, step):
    stage = PracticeStage.open()
    sheep = stage.spawn("sheep", 1, 0, still=True)
    sheep.name = name
    stage.do(step.format('"{it.name}"'), it=sheep)
    (said,) = stage.arena.sent(Speak)
    assert said.packet.text[0].isalpha() and not said.packet.keywords
