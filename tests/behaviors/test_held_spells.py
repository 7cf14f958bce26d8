import pytest

from tests.reflexes.playing import DUMMY, equipped, once, stack, trace
from uoplugin.protocol.to_shard import Cast

AMBUSH = """
- name: ambush
  once: true
  do:
    - cast: {spell: explosion, at: nearest(hostiles), hold_until: "nearest(hostiles, within=8)"}
"""


def agree_that_no_cursor_is_open(arena):
    assert (arena.me.cursor, arena.client.cursor, arena.core.world.cursor) == (None, None, None)
    assert arena.ledger.stray_answers == []


def test_the_target_is_looked_up_at_release():
    arena = equipped()
    arena.play(stack(AMBUSH))
    arena.run(5)
    arena.spawn(DUMMY, dx=14)
    arena.run(5)
    assert [cast.fate for cast in arena.ledger.casts] == ["held"]
    near = arena.spawn(DUMMY, dx=-7)
    assert arena.run_until(lambda: arena.ledger.casts[0].fate == "done") <= 0.11
    assert arena.ledger.casts[0].target == near.serial


def test_the_legs_are_free_meanwhile():
    arena = equipped()
    zombie = arena.spawn(DUMMY, dx=15)
    arena.run(1)
    arena.play(stack(AMBUSH + "- {name: close, once: true, do: [goto: nearest(hostiles)]}"))
    arena.run(10)
    assert [(cast.fate, cast.target) for cast in arena.ledger.casts] == [("done", zombie.serial)]


def test_it_is_given_up_before_the_shard_takes_the_cursor_back():
    arena = equipped(0.4)
    sword = arena.wield("katana")
    arena.run(1)
    arena.play(stack(AMBUSH))
    arena.run_until(lambda: trace(arena))
    arena.core.stop()
    arena.run(3)
    assert trace(arena)[0].endswith("(the shard lets a spell be held for only 30 s)")
    assert [cursor.fate for cursor in arena.ledger.cursors] == ["cancelled"]
    assert sword.parent is arena.me
    agree_that_no_cursor_is_open(arena)


@pytest.mark.parametrize("lag", [0.02, 0.3])
@pytest.mark.parametrize("delay", [0.1, 1.0, 2.1, 2.2, 2.5, 2.8, 6.0])
@pytest.mark.parametrize("step", ["bandage: me", "cast: heal", "drink: heal potion"])
def test_a_stronger_instinct_takes_the_hands_and_no_cursor_goes_astray(step, delay, lag):
    arena = equipped(lag)
    arena.hurt(50)
    arena.run(1)
    arena.play(stack(f"- {{name: mend, when: me.mana < 90, once: true, do: [{step}]}}{AMBUSH}"))
    arena.after(delay, lambda: arena.drain(mana=30))
    arena.run(20)
    assert trace(arena, "mend") == [f"{step.replace(':', '')}: done"]
    assert arena.ledger.cursors[0].fate == "cancelled"
    zombie = arena.spawn(DUMMY, dx=5)
    arena.run(3)
    aimed = {cursor.purpose: cursor.target for cursor in arena.ledger.cursors if cursor.target}
    assert aimed.pop("explosion") == zombie.serial
    assert set(aimed.values()) <= {arena.me.serial}
    agree_that_no_cursor_is_open(arena)


@pytest.mark.parametrize("delay", [0.5, 2.3, 5.0])
def test_stopping_cancels_it(delay):
    arena = equipped(0.2)
    arena.play(stack(AMBUSH))
    arena.after(delay, arena.core.stop)
    arena.run(8)
    assert [cursor.fate for cursor in arena.ledger.cursors] == ["cancelled"]
    agree_that_no_cursor_is_open(arena)


def test_the_players_own_spell_gets_its_own_target_and_the_held_one_is_cast_afresh():
    arena = equipped()
    arena.play(stack(AMBUSH))
    arena.run(5)
    arena.player.cast("heal", at=arena.me)
    arena.run(10)
    begun = [cast for cast in arena.ledger.casts if cast.fate != "refused"]
    assert [(cast.spell.name, cast.fate) for cast in begun] == [
        ("explosion", "abandoned"),
        ("heal", "done"),
        ("explosion", "held"),
    ]
    assert arena.client.cursor is None


def test_a_spell_without_a_cursor_cannot_be_held():
    arena = equipped()
    arena.play(once("cast: {spell: earthquake, hold_until: me.poisoned}"))
    arena.run(1)
    assert "cannot be held" in trace(arena)[0]
    assert not arena.sent(Cast)
