"""ServUO often sends a cursor first, and then the question that goes with it."""

from functools import partial

import pytest

from tests.reflexes.playing import DUMMY, equipped, once, trace
from uoplugin.protocol.from_shard.dialogs import TargetRequest
from uoplugin.protocol.from_shard.talk import Localized

WHOM_TO_EXAMINE = 500321


@pytest.mark.parametrize(
    "step",
    [
        'use_skill: {skill: anatomy, at: "nearest(mobiles)"}',
        'use: {item: bandage, on: "nearest(mobiles)"}',
    ],
)
def test_the_question_does_not_pass_for_the_outcome(step):
    arena = equipped()
    arena.spawn(DUMMY, dx=15)
    deliver, codec = arena.me.deliver, arena.me.codec

    def ask_after_each_cursor(data):
        deliver(data)
        if isinstance(codec.from_shard(data), TargetRequest):
            arena.timeline.after(0.005, partial(arena.me.send, Localized(WHOM_TO_EXAMINE)))

    arena.me.deliver = ask_after_each_cursor
    arena.run(1)
    arena.play(once(step))
    arena.run_until(lambda: trace(arena))
    assert trace(arena)[0].endswith("failed (too far away)")
