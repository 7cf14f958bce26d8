import pytest

from tests.reflexes.playing import equipped, first, once, stack, trace
from uoplugin.game.geometry import Direction
from uoplugin.game.messages import Message
from uoplugin.practice.shard import training, view
from uoplugin.practice.shard.species import SPECIES, ZOMBIE
from uoplugin.protocol.to_shard import UseSkill


def skilled(*names, lag=0.05, value=120):
    arena = equipped(lag)
    for name in names:
        training.set_skill(arena.me, name, value)
    return arena


def bard(lag=0.05):
    arena = skilled("musicianship", "provocation", "peacemaking", "discordance", lag=lag)
    arena.give("lute")
    arena.player.use(arena.me.backpack)
    zombies = [arena.spawn(ZOMBIE, dx=11), arena.spawn(ZOMBIE, dx=12)]
    arena.run(2)
    return arena, zombies


def test_a_skill_rises_with_use_and_its_delay_is_never_a_failure():
    arena = skilled("hiding", value=30)
    arena.play(stack("- {name: train, do: [use_skill: hiding]}"))
    arena.run(300)
    assert set(trace(arena, "train")) == {"use_skill hiding: done"}
    assert arena.core.world.me.skills["hiding"].value >= 32
    assert len(arena.sent(UseSkill)) < 70


def test_a_skill_with_two_cursors_needs_two_targets():
    arena = equipped()
    arena.play(once("use_skill: {skill: poisoning, at: me}"))
    arena.run(1)
    assert trace(arena)[0].endswith("(it needs a second target: add `then_at`)")


def test_a_bandage_that_ends_is_not_taken_for_the_skills_answer():
    arena = equipped(1.0)
    arena.player.use(arena.me.backpack)
    arena.run(2)
    arena.play(once("use_skill: hiding"))
    view.message(arena.realm, arena.me, Message.BANDAGE_DONE)
    arena.run(0.8)
    assert trace(arena) == []
    arena.run(1)
    assert trace(arena, "test") == ["use_skill hiding: done"]


def test_a_zombie_passes_over_someone_hidden_until_they_move():
    arena = skilled("hiding")
    arena.play(once("hide: {}"))
    arena.run(1)
    zombie = arena.spawn(ZOMBIE, dx=3)
    arena.run(5)
    assert zombie.opponent is None
    arena.player.walk(Direction.SOUTH)
    arena.run(2)
    assert zombie.opponent is arena.me
    assert not arena.core.world.me.hidden


def test_meditating_keeps_a_weaker_instinct_from_walking_off():
    arena = skilled("meditation")
    start = arena.me.place
    arena.drain(mana=30)
    arena.run(1)
    rules = f"""
    - {{name: rest, when: me.mana_percent < 80, do: [meditate: 95]}}
    - {{name: walk, once: true, do: [goto: {list(arena.at(9, 0))}]}}
    """
    arena.play(stack(rules))
    assert arena.run_until(lambda: trace(arena, "rest")) < 17
    assert (trace(arena, "rest"), arena.me.place) == (["meditate 95: done"], start)


def test_a_blow_breaks_the_trance_and_the_weapon_is_taken_up():
    arena = skilled("meditation")
    sword = arena.wield("katana")
    arena.drain(mana=50)
    arena.run(1)
    arena.play(once("meditate: {}"))
    arena.after(3, lambda: arena.hurt(5))
    arena.run(4)
    assert trace(arena, "test") == ["meditate: failed (the trance was broken)"]
    assert sword.parent is arena.me


def test_the_instrument_is_named_only_when_the_shard_asks():
    arena, (one, other) = bard()
    arena.play(once("provoke: nearest(hostiles)", "discord: nearest(hostiles)"))
    arena.run(14)
    lute = first(arena, "lute")
    assert [cursor.target for cursor in arena.ledger.cursors] == [
        each.serial for each in (lute, one, other, one)
    ]
    assert (one.opponent, other.opponent) == (other, one)


@pytest.mark.parametrize("delay", [step / 10 for step in range(1, 18, 2)])
@pytest.mark.parametrize("upset", ["stop", "wound", "the second dies", "the player bandages"])
def test_no_cursor_of_a_provocation_is_left_open_or_answered_for_another(upset, delay):
    arena, zombies = bard(lag=0.2)
    arena.hurt(5)
    rules = """
    - {name: mend, when: me.hits < 60, once: true, do: [bandage: me]}
    - {name: song, once: true, do: [provoke: nearest(hostiles)]}
    """
    arena.play(stack(rules))
    bandages = first(arena, "bandage")
    upsets = {
        "stop": arena.core.stop,
        "wound": lambda: arena.hurt(50),
        "the second dies": lambda: arena.hurt(999, zombies[1]),
        "the player bandages": lambda: arena.player.use(bandages, arena.me),
    }
    arena.after(delay, upsets[upset])
    arena.run(12)
    for cursor in arena.ledger.cursors:
        assert (cursor.target == arena.me.serial) == (
            cursor.purpose == "bandage"
        ) or not cursor.target
    assert (arena.me.cursor, arena.client.cursor, arena.core.world.cursor) == (None, None, None)
    if upset == "wound":
        assert trace(arena, "mend") == ["bandage me: done"]
        assert trace(arena, "song") == ["provoke nearest(hostiles): done"]


def test_a_calmed_creature_stops_until_it_is_struck():
    arena, (zombie, _) = bard()
    arena.teleport(4, 0, zombie)
    arena.run_until(lambda: zombie.opponent)
    arena.play(once("peace: nearest(hostiles)"))
    arena.run(10)
    assert zombie.opponent is None
    arena.player.cast("magic arrow", at=zombie)
    arena.run(3)
    assert zombie.opponent is arena.me


def test_the_hands_are_free_while_taming_and_a_straying_animal_ends_it():
    arena = skilled("animal taming")
    horse = arena.spawn(SPECIES["horse"], dx=2)
    arena.run(1)
    rules = """
    - {name: tame, once: true, do: [tame: nearest(mobiles)]}
    - {name: light, once: true, do: [cast: night sight]}
    """
    arena.play(stack(rules))
    arena.run(4)
    assert trace(arena) == ["light: cast night sight: done"]
    arena.teleport(9, 0, horse)
    arena.run(3)
    assert trace(arena, "tame") == ["tame nearest(mobiles): failed (too far away)"]
