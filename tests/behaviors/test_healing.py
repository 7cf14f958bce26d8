from tests.reflexes.playing import DUMMY, equipped, once, stack, trace
from uoplugin.game.geometry import Direction
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import training
from uoplugin.practice.shard.species import TOWNSFOLK, Build
from uoplugin.protocol.to_shard import Cast


def test_a_potion_cures_while_the_player_runs():
    arena = equipped()
    arena.player.use(arena.me.backpack)
    arena.run(2)
    arena.poison(1)
    for step in range(12):
        arena.after(0.2 * step, lambda: arena.player.walk(Direction.SOUTH))
    arena.run(0.5)
    arena.play(once("cure: me"))
    assert arena.run_until(lambda: arena.me.poison is None) < 1.2


def test_a_cure_that_does_not_take_is_a_failure():
    arena = equipped(build=Build(magery=30))
    arena.poison(4)
    arena.run(0.2)
    arena.play(once("cure: {by: spell}"))
    arena.run_until(lambda: trace(arena))
    assert trace(arena)[0].endswith("failed (the poison was too strong)")


def test_a_paladin_heals_and_cures_by_chivalry():
    arena = Arena(lag=0.05, build=Build(magery=0))
    training.set_skill(arena.me, "chivalry", 100)
    arena.hurt(50)
    arena.poison(0)
    arena.run(0.2)
    arena.play(once("heal: me", "heal: me"))
    arena.run(8)
    assert [(cast.spell.name, cast.fate) for cast in arena.ledger.casts] == [
        ("cleanse by fire", "done"),
        ("close wounds", "done"),
    ]


def test_a_spell_heals_while_a_bandage_is_running():
    arena = equipped()
    baker = arena.spawn(TOWNSFOLK, dx=1)
    arena.hurt(50)
    arena.hurt(40, baker)
    arena.run(1)
    rules = """
    - {name: self, once: true, do: [heal: me]}
    - {name: other, when: nearest(people), once: true, do: [heal: {}]}
    """
    arena.play(stack(rules))
    arena.run(9)
    assert [(cast.fate, cast.target) for cast in arena.ledger.casts] == [("done", baker.serial)]
    assert (arena.count("bandage"), len(trace(arena))) == (9, 2)


def test_a_hostile_it_is_not_healed_by_default():
    arena = equipped()
    arena.hurt(100, arena.spawn(DUMMY, dx=1))
    arena.run(1)
    arena.play(stack("- {name: a, when: nearest(hostiles), do: [heal: {}]}"))
    arena.run(2)
    assert (trace(arena, "a"), arena.sent(Cast)) == (["heal: failed (not hurt)"], [])
