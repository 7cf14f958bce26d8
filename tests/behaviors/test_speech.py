from functools import partial

import pytest

from tests.reflexes.playing import leave_out, once, said, trace
from uoplugin.game.keywords import keywords_in
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.to_shard import Speak
from uoplugin.rules.terms import Permission
from uoplugin.world.things import LineKind


@pytest.mark.parametrize("text", ["no", "12:30", "007", "null", "Grüße, 世界"])
def test_text_stays_text(text):
    arena = Arena()
    arena.play(once(f"say: {text}"))
    arena.run(1)
    assert arena.ledger.speech == [text]
    assert trace(arena)[0].endswith("done")


def test_an_emote_goes_out_as_one():
    arena = Arena()
    arena.play(once("emote: bows"))
    arena.run(1)
    assert [sent.packet.kind for sent in arena.sent(Speak)] == [LineKind.EMOTE]
    assert trace(arena, "test") == ["emote bows: done"]


def test_a_speech_too_long_for_the_shard_is_said_in_parts():
    arena = Arena()
    text = " ".join(f"word{number}" for number in range(30))
    arena.play(once(f"say: {text}"))
    arena.run(5)
    assert " ".join(arena.ledger.speech) == text
    assert len(said(arena)) == 2


def test_speech_that_the_shard_does_not_repeat_times_out_and_the_steps_go_on():
    arena = Arena()
    arena.me.online = False
    arena.play(once("say: anyone?", "signal: next"))
    arena.run(5)
    assert trace(arena, "test") == [
        "say anyone?: timed out (the shard did not repeat it)",
        "signal next: done",
    ]


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        ("bank", [0x02]),
        ("Withdraw 500", [0x00]),
        ("Vendor buy me a BANK, guards!", [0x02, 0x07, 0x3C, 0x171]),
        ("all follow me", [0x163, 0x16C]),
        ("Rex kill", [0x15D]),
        ("we all kill for love", []),
        ("embankment bankér", []),
        ("banker, 2bank", [0x02]),
    ],
)
def test_keywords_are_found_as_the_client_finds_them(text, keywords):
    assert list(keywords_in(text)) == keywords


@pytest.mark.parametrize(
    ("step", "keywords"),
    [
        ("whisper: bank", (2,)),
        ("yell: guards", (7,)),
        ("emote: points at the bank", ()),
        ("say_guild: bank", ()),
        ('say: "{me.name} bank"', ()),
        (f"say: {'la ' * 42}to the bank", (2,)),
    ],
)
def test_only_typed_words_that_are_spoken_aloud_carry_keywords(step, keywords):
    arena = Arena()
    arena.play(once(step))
    arena.run(3)
    assert arena.sent(Speak)[-1].packet.keywords == keywords


def test_a_model_that_may_only_talk_can_use_the_words_of_an_order_but_not_give_it():
    arena = Arena()
    arena.core.model_limits.allow = frozenset({Permission.SPEECH})
    arena.play(once("say: The guards are kind", "say: Guards!", by_model=True))
    arena.run(3)
    assert [(sent.packet.text, sent.packet.keywords) for sent in arena.sent(Speak)] == [
        ("The guards are kind", ())
    ]


def test_a_squelch_in_plain_words_is_known_only_from_the_shard():
    arena = Arena(lag=0.05)
    words = "You can not say anything, you have been squelched."
    leave_out(arena, lambda packet: isinstance(packet, Said) and packet.text == "hail")
    for speaker, outcome in (arena.spawn(TOWNSFOLK, dx=1).serial, "timed out"), (0, "failed"):
        arena.core.stop()
        arena.play(once("say: hail"))
        arena.after(0.3, partial(arena.me.send, Said(words, speaker or 0xFFFF_FFFF)))
        arena.run(3)
        assert f"say hail: {outcome}" in trace(arena)[-1]
