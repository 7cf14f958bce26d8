"""One of each kind of fault that fuzzing has found."""

import pytest

from tests.fuzz.scene import VERBS, Scene, read_stack
from uoplugin.mind.asking.reading import understand
from uoplugin.mind.models.model import Answer
from uoplugin.protocol.from_shard import items, login
from uoplugin.protocol.to_shard import Lift, TargetAnswer
from uoplugin.protocol.version import LATEST
from uoplugin.rules import registry
from uoplugin.rules.problems import StackError
from uoplugin.rules.scope import Scope


def receive(scene, *packets):
    for packet in packets:
        scene.core.receive(packet.encode(LATEST), scene.arena.now)


def test_a_function_may_have_no_parameters(monkeypatch):
    monkeypatch.setattr(registry, "FUNCTIONS", dict(registry.FUNCTIONS))

    @registry.function()
    def lucky(scope: Scope) -> bool:
        return True

    assert read_stack("instincts: [{name: it, when: lucky(), do: stop}]").instincts
    with pytest.raises(StackError, match=r"does not fit `lucky\(\)`"):
        read_stack("instincts: [{name: it, when: lucky(1), do: stop}]")


@pytest.mark.parametrize(("sent", "taken"), [(-5, -5), (251, -5), (0x7705, 5)])
def test_a_height_of_two_bytes_is_read_as_the_client_reads_it(sent, taken):
    scene = Scene()
    world = scene.core.world
    me = world.me
    receive(scene, items.ShipMoved(0x4FFF_FFFF, 1, 2, 0, (items.Aboard(me.serial, 3, 4, sent),)))
    assert world.me.z == taken
    receive(scene, login.LoginConfirmed(me.serial, me.body, 3, 4, sent))
    assert world.me.z == taken


def test_a_recording_does_without_what_fits_no_packet():
    scene = Scene()
    scene.core.world.me.x = -1  # A shard has allowed a step off the edge of the map.
    assert '"truth"' in scene.look_over()


def test_a_script_can_answer_the_cursor_that_its_last_pass_left():
    scene = Scene()
    script = "hotkey 'Target Closest Non-Friendly Monster'; skill anatomy; wft"
    scene.play(f'instincts: [{{name: it, do: [razor: "{script}"]}}]', 3)
    assert scene.foe.serial in [each.packet.serial for each in scene.arena.sent(TargetAnswer)]


@pytest.mark.parametrize(
    ("word", "lifts"), [("0", True), ("-1", True), ("65535", False), ("self", True), ("x", False)]
)
def test_a_lone_word_after_lifttype_is_a_hue_or_else_a_source(word, lifts):
    scene = Scene()
    script = f"lifttype bandage 1 {word}"
    scene.play(f'instincts: [{{name: it, once: true, do: [razor: "{script}"]}}]', 3)
    assert bool(scene.arena.sent(Lift)) == lifts


def test_an_answer_of_endless_comments_is_read_in_one_pass():
    """Reading on from each of its lines would take many minutes."""
    assert not understand(Answer("#\n" * 300_000), VERBS).calls
