import pytest

from tests.behaviors.touring import do
from tests.reflexes.playing import once
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import creatures, death
from uoplugin.practice.shard.species import SPECIES
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.to_shard import PlayCharacter


def ghost(lag=0.05, dx=12):
    arena = Arena(lag=lag)
    healer = arena.spawn(SPECIES["healer"], dx)
    creatures.root(healer)
    arena.give("bandage", 7)
    arena.run(2)
    death.die(arena.realm, arena.me)
    arena.run(2)
    return arena


@pytest.mark.parametrize("lag", [0.0, 0.4])
def test_a_healer_behind_a_counter_is_not_walked_up_to(lag):
    arena = ghost(lag)
    arena.wall(*((12 + dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy))
    assert do(arena, "resurrect") == "done" and not arena.me.dead


@pytest.mark.parametrize("after", [0.5, 1.9, 2.1, 2.3, 2.5])
def test_both_verbs_carry_on_after_an_interruption(after):
    arena = ghost()
    for step, is_done in (
        ("resurrect", lambda: not arena.me.dead),
        ("recover", lambda: arena.count("bandage") == 7 and not arena.core.world.afterlife.graves),
    ):
        arena.play(once(step))
        arena.run(after)
        arena.core.stop()
        arena.run(1)
        assert is_done() or do(arena, step) == "done"
        assert is_done() and not arena.core.world.gumps


def test_a_corpse_is_remembered_through_a_reconnect_and_by_that_character_alone():
    world = ghost().core.world
    me, graves = world.me, list(world.afterlife.graves)
    assert graves
    for serial, remembered in (me.serial + 1, []), (me.serial, graves):
        world.apply(PlayCharacter(me.name), 0)
        world.apply(LoginConfirmed(serial, me.body, me.x, me.y), 0)
        assert world.afterlife.graves == remembered
