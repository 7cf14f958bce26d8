"""Whatever a model sends."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uoplugin.game.gestures import EMOTES
from uoplugin.life.talk.replies import Reply, read_reply

LONG = "The mill has stood empty since the flood took the wheel and the miller went off to sea"


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ('{"say": "Hail.", "gesture": "shake_head"}', Reply("Hail.", "shake_head")),
        ('Sure!\n```json\n{"say": "Hail.", "gesture": "Bow"}\n```', Reply("Hail.", "bow")),
        ('{"say": "Hail.", "gesture": "dance", "choice": "rob"}', Reply("Hail.")),
        ('{"say": "Hail.", "gesture": ["bow"], "choice": "ask"}', Reply("Hail.", None, "ask")),
        ('Ann: "Hail."\nBob: "Hello."', Reply("Hail.")),
        ("*waves* Mark this: it rains. (draws a sword)", Reply("Mark this: it rains.", "wave")),
        (f"{LONG}. {LONG}.", Reply(f"{LONG}.")),
        (f"{LONG}, {LONG}.", Reply(f"{LONG}.")),
        (f"Oh! {LONG}, {LONG}.", Reply(f"Oh! {LONG}.")),
        (f"Oh! {LONG} {LONG}.", Reply("Oh!")),
        (f"{LONG} {LONG}.", Reply()),
        ('{"say": "Hail', Reply()),
        ('{"say": 7, "choice": "ask"}', Reply()),
        (".kill me", Reply()),
        ("Ann: /party", Reply()),
        ("Hail, [name].", Reply()),
        ("See gold4u.com today", Reply()),
        ("Visit freeshard.io now", Reply()),
        ("Visit FreeShard.COM now", Reply()),
        ("Visit freeshard dot com now", Reply()),
        ("It is 3.50, or... well, i.e. four.", Reply("It is 3.50, or... well, i.e. four.")),
        ('{"a":' * 5000, Reply()),
        (None, Reply()),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_kept(answer, reply):
    assert read_reply(answer, "Ann Reed", ["ask"]) == reply


@given(st.text(), st.text())
def test_what_is_kept_fits_one_packet_and_is_no_command(said, gesture):
    for answer in (said, json.dumps({"say": said, "gesture": gesture})):
        reply = read_reply(answer, "Ann")
        assert len(reply.line.encode("utf-16-le")) <= 256
        assert reply.line.isprintable()
        assert not reply.line.startswith(("[", ".", "@", " "))
        assert reply.gesture in (None, *EMOTES)
