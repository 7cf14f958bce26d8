import pytest

from tests.reflexes.playing import once, said, trace
from uoplugin.practice.arena import Arena
from uoplugin.protocol.to_shard import Speak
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
