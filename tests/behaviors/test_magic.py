import pytest

from tests.reflexes.playing import DUMMY, equipped, once, stack, trace
from uoplugin.practice.arena import Arena
from uoplugin.protocol.to_shard import Cast
from uoplugin.protocol.version import ClientVersion


@pytest.mark.parametrize("version", ["5.0.9.1", "6.0.1.10", "7.0.15.1", "7.0.102.3"])
def test_without_at_a_heal_goes_to_oneself_and_a_fireball_to_it(version):
    arena = equipped(version=ClientVersion.parse(version))
    zombie = arena.spawn(DUMMY, dx=4)
    arena.hurt(20)
    rule = "- {name: a, when: nearest(hostiles), once: true, do: [cast: heal, cast: fireball]}"
    arena.play(stack(rule))
    arena.run(8)
    assert [cast.target for cast in arena.ledger.casts if cast.fate == "done"] == [
        arena.me.serial,
        zombie.serial,
    ]
    assert trace(arena, "a") == ["cast heal: done", "cast fireball: done"]


def test_a_spell_with_no_cursor_is_done_when_its_mana_is_spent():
    arena = equipped()
    arena.play(once("cast: create food", "cast: protection"))
    arena.run(8)
    assert trace(arena, "test") == ["cast create food: done", "cast protection: done"]


def test_a_target_that_dies_during_the_cast_gets_the_cursor_cancelled():
    arena = equipped()
    zombie = arena.spawn(DUMMY, dx=4)
    arena.run(1)
    arena.play(once("cast: {spell: fireball, at: nearest(hostiles)}"))
    arena.run_until(lambda: arena.me.casting)
    arena.hurt(9999, zombie)
    arena.run(3)
    assert trace(arena)[0].endswith("failed (the target has gone)")
    assert [cursor.fate for cursor in arena.ledger.cursors] == ["cancelled"]


def test_a_spell_without_reagents_is_not_tried_again_until_there_are_some():
    arena = Arena()
    arena.play(stack("- {name: test, do: [cast: heal]}"))
    arena.run(20)
    assert trace(arena, "test") == ["cast heal: failed (no reagents)"]
    assert len(arena.sent(Cast)) == 1
    arena.give_reagents()
    assert arena.run_until(lambda: "cast heal: done" in trace(arena, "test")) < 2


def test_too_little_mana_is_put_to_the_shard_only_once():
    arena = equipped()
    arena.drain(mana=65)
    arena.run(1)
    arena.play(stack("- {name: test, do: [cast: earthquake]}"))
    arena.run_until(lambda: arena.me.casting, limit=120)
    assert len(arena.sent(Cast)) == 2
    assert trace(arena, "test") == ["cast earthquake: failed (not enough mana)"]


def test_a_ghost_casts_nothing():
    arena = equipped()
    arena.hurt(999)
    arena.run(1)
    arena.play(once("cast: heal"))
    arena.run(3)
    assert arena.sent(Cast) == []
    assert "failed" in trace(arena)[0]
