"""Chatter and hails."""

from collections import Counter

from tests.life.talkers import CHATS, HAILS, Model, Square, names, texts
from uoplugin.life.character.persona import Kind
from uoplugin.life.days.plans import Pursuit
from uoplugin.life.talk.floor import HAILED_EVERY
from uoplugin.life.talk.small_talk import QUIET_BETWEEN_CHATS
from uoplugin.protocol.to_shard import Speak
from uoplugin.world.things import LineKind

CHAT = {"say": "Flour is dear.", "reply": "So is ale."}


def test_a_chat_is_a_remark_and_its_answer_from_one_call():
    model = Model(CHAT)
    square = Square(model=model)
    square.member("Ann", 3, stack=CHATS), square.member("Tom", 5, stack=CHATS)
    assert square.happens(square.heard, 60)
    square.run(10)
    assert texts(square.heard()) == ["Flour is dear.", "So is ale."]
    assert (set(names(square.heard())), model.purposes) == ({"Ann", "Tom"}, ["chatter"])


def test_a_chat_that_no_player_hears_costs_no_call():
    model = Model(CHAT)
    square = Square(model=model)
    pair = square.member("Ann", 17, stack=CHATS), square.member("Tom", 18, stack=CHATS)
    square.run(200)
    assert all(each.sent(Speak) for each in pair)
    assert model.prompts == []


def test_a_crowd_has_one_chat_at_a_time():
    square = Square()
    for n in range(12):
        square.member(f"Folk{'abcdefghijkl'[n]}", n % 4, 1 + n // 4, stack=CHATS)
    square.run(200)
    assert 4 <= len(square.heard()) <= 2 * (200 / QUIET_BETWEEN_CHATS + 1)


def test_nobody_turns_from_a_player_to_chat():
    square = Square()
    square.member("Ann", 1, stack=CHATS), square.member("Tom", 2, stack=CHATS)
    answers = [names(square.ask("Ann, a word")) for _ in range(15)]
    assert answers[1:] == [["Ann"]] * 14


def test_a_town_does_not_go_over_the_same_topic_at_once():
    square = Square()
    first, second = (square.member(name, 1).core.life.small_talk for name in ("Ann", "Tom"))
    assert len({each.opener("").topic for each in (first, second) * 4}) == 8


def test_those_who_rest_at_home_do_not_chat():
    square = Square()
    square.member("Ann", 1, stack=CHATS).core.life.day.pursuit = Pursuit.HOME
    square.member("Tom", 2, stack=CHATS)
    square.run(300)
    assert square.heard() == []


def test_monsters_banter_only_with_their_own_kind():
    square = Square()
    kinds = {"Grub": Kind.OGRE, "Mog": Kind.OGRE, "Ann": Kind.HUMAN, "Skrit": Kind.RATMAN}
    for dx, (name, kind) in zip((1, 4, 2, 3), kinds.items(), strict=True):
        square.member(name, dx, stack=CHATS, kind=kind)
    square.run(400)
    assert set(names(square.heard())) == {"Grub", "Mog"}


def test_a_player_is_hailed_rarely_and_by_one_who_then_has_the_talk():
    square = Square()
    for dx, name in enumerate(("Ann", "Tom", "Wilma")):
        square.member(name, 5 - dx, stack="")
    for each in square.cast:
        each.play(HAILS)
    square.say("*yawns*", kind=LineKind.EMOTE)
    square.run(15)
    (hailer,) = names(square.heard())
    assert names(square.ask("and to you")) == [hailer]
    for _ in range(8):
        square.ask("*yawns*", kind=LineKind.EMOTE, wait=HAILED_EVERY / 10)
    assert Counter(names(square.heard())) == {hailer: 2}
    square.run(HAILED_EVERY / 5)
    square.ask("*yawns*", kind=LineKind.EMOTE)
    assert len(square.heard()) == 3
