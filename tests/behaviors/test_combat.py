from tests.reflexes.playing import DUMMY, once, stack, trace
from uoplugin.practice.arena import Arena
from uoplugin.protocol.to_shard import Attack


def test_an_attack_is_sent_once_and_the_swinging_holds_no_channel():
    arena = Arena(lag=0.2)
    zombie = arena.spawn(DUMMY, dx=1)
    arena.play(stack("- {name: fight, when: nearest(hostiles), do: [attack: it]}"))
    arena.run(10)
    assert len(arena.sent(Attack)) == 1
    assert zombie.hits < zombie.hits_max
    assert arena.core.status().holders == {}


def test_attacking_oneself_fails():
    arena = Arena()
    arena.play(once("attack: me"))
    arena.run(1)
    assert trace(arena, "test") == ["attack me: failed (there is nobody to attack)"]
