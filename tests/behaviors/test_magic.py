import pytest

from tests.reflexes.playing import DUMMY, equipped, once, stack, trace
from uoplugin.game.spells import SPELLS_BY_ID
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import belongings, training
from uoplugin.practice.shard.casting import Devotion
from uoplugin.practice.shard.species import Build
from uoplugin.protocol.to_shard import Cast, Lift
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


@pytest.mark.parametrize(
    "spell",
    [each for each in SPELLS_BY_ID.values() if each.school != "mastery"],
    ids=lambda spell: spell.name,
)
def test_every_spell_is_seen_to_work(spell):
    arena = Arena(lag=0.05)
    training.set_skill(arena.me, spell.school, 140)
    for reagent in spell.reagents:
        arena.give(reagent)
    arena.wield("katana")
    arena.spawn(DUMMY, dx=4)
    arena.run(0.2)
    arena.play(
        stack(f"- {{name: a, when: nearest(hostiles), once: true, do: [cast: {spell.name}]}}")
    )
    arena.run_until(lambda: trace(arena))
    needs_more = {
        **dict.fromkeys(("backstab", "shadowjump", "surprise attack"), "not in stealth"),
        **dict.fromkeys(("recall", "mark", "gate travel"), "it does not work on that"),
        "sacred journey": "it does not work on that",
    }
    expected = f"failed ({needs_more[spell.name]})" if spell.name in needs_more else "done"
    assert trace(arena, "a") == [f"cast {spell.name}: {expected}"]


def test_a_paladin_without_tithing_points_asks_only_once():
    arena = equipped()
    arena.me.state(Devotion).points = 5
    arena.play(stack("- {name: test, do: [cast: close wounds]}"))
    arena.run(20)
    assert trace(arena, "test") == ["cast close wounds: failed (not enough tithing points)"]
    assert len(arena.sent(Cast)) == 1


def test_a_spell_for_mobiles_is_not_aimed_at_the_ground():
    arena = equipped()
    arena.play(once("cast: {{spell: fireball, at: [{}, {}]}}".format(*arena.at(2, 0))))
    arena.run(1)
    assert trace(arena)[0].endswith("(fireball cannot be aimed at the ground)")
    assert not arena.sent(Cast)


def test_a_fizzle_leaves_the_weapon_to_the_try_that_works():
    arena = equipped(build=Build(magery=30, intelligence=1000))
    sword = arena.wield("katana")
    arena.run(1)
    arena.play(once("cast: greater heal"))
    arena.run_until(lambda: "cast greater heal: done" in trace(arena, "test"), 120)
    assert "cast greater heal: tried again (fizzled)" in trace(arena, "test")
    assert (sword.parent, len(arena.sent(Lift))) == (arena.me, 1)


@pytest.mark.parametrize("delay", [step / 5 for step in range(1, 14)])
def test_being_preempted_neither_repeats_a_spell_nor_loses_the_weapon(delay):
    arena = equipped(0.1)
    sword, shield = arena.wield("katana"), arena.wield("buckler")
    arena.run(1)
    rules = """
    - {name: drink, when: me.hits < 60, once: true, do: [drink: heal potion]}
    - {name: bless, once: true, do: [cast: bless]}
    """
    arena.play(stack(rules))
    arena.after(delay, lambda: arena.hurt(50))
    arena.run(12)
    assert [cast.fate for cast in arena.ledger.casts].count("done") == 1
    assert (sword.parent, shield.parent, arena.count("heal potion")) == (arena.me, arena.me, 9)


def test_a_weapon_that_the_player_has_put_away_since_the_last_spell_stays_there():
    arena = equipped()
    training.set_skill(arena.me, "chivalry", 100)
    sword = arena.wield("katana")
    arena.run(1)
    arena.play(once("cast: close wounds", "wait: 3s", "cast: heal"))
    arena.run(3)
    belongings.clear_hands(arena.realm, arena.me)
    arena.run(5)
    assert (trace(arena, "test")[-1], sword.parent) == ("cast heal: done", arena.me.backpack)
