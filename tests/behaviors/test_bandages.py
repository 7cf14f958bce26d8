import pytest

from tests.reflexes.playing import DUMMY, equipped, first, once, stack, trace
from uoplugin.game.messages import Message
from uoplugin.practice.shard.species import TOWNSFOLK, Build
from uoplugin.protocol.to_shard import Cast, DoubleClick, TargetAnswer

PATCH = "- {name: patch, when: me.hits_percent < 95, do: [bandage: me]}\n"


def test_the_step_lasts_until_the_bandage_ends():
    arena = equipped()
    arena.hurt(30)
    arena.run(1)
    arena.play(once("bandage"))
    assert arena.run_until(lambda: trace(arena)) == pytest.approx(6.1, abs=0.4)
    assert trace(arena) == ["test: bandage: done"]
    assert arena.me.hits > 90


def test_the_hands_are_free_once_it_is_applied():
    arena = equipped()
    arena.spawn(DUMMY, dx=5)
    arena.hurt(30)
    arena.run(1)
    arena.play(stack(PATCH + "- {name: blast, when: nearest(hostiles), do: [cast: fireball]}"))
    assert arena.run_until(lambda: arena.sent(Cast)) < 0.2
    assert arena.me.bandaging


@pytest.mark.parametrize("lag", [0, 0.3, 1.5])
def test_one_bandage_blocks_another_across_instincts_reloads_and_stops(lag):
    arena = equipped(lag)
    arena.hurt(90)
    arena.play(stack(PATCH + PATCH.replace("patch", "second")))
    arena.run_until(lambda: arena.me.bandaging)
    arena.core.load(stack(PATCH.replace("95", "90")))
    arena.run(2)
    arena.core.stop()
    arena.core.go()
    arena.run_until(lambda: arena.times_told(Message.BANDAGE_DONE))
    assert arena.count("bandage") == 9
    arena.run(5)
    assert arena.count("bandage") == 8


def test_the_players_own_bandage_blocks_ours_and_a_refused_potion_does_not_end_it():
    arena = equipped()
    arena.hurt(60)
    arena.run(1)
    arena.player.use(first(arena, "bandage"), arena.me)
    arena.play(stack(PATCH))
    arena.run(1)
    arena.poison(level=4)
    arena.player.use(first(arena, "heal potion"))
    arena.run(1.5)
    assert arena.times_told(Message.CANNOT_HEAL_SELF) == 1
    assert arena.count("bandage") == 9


@pytest.mark.parametrize("lag", [0, 0.3, 0.6])
@pytest.mark.parametrize("aiming", [0.1, 1])
def test_the_players_bandage_is_not_cancelled_before_the_shard_has_confirmed_it(lag, aiming):
    arena = equipped(lag)
    arena.hurt(60)
    arena.run(1)
    arena.player.use(first(arena, "bandage"), arena.me, after=aiming)
    arena.play(stack(PATCH))
    arena.run(5)
    assert arena.count("bandage") == 9


def test_a_patient_who_walks_off_is_a_failure():
    arena = equipped()
    baker = arena.spawn(TOWNSFOLK, dx=1)
    arena.hurt(20, baker)
    arena.run(1)
    arena.play(once("bandage: nearest(people)"))
    arena.run(1)
    arena.teleport(dx=6, who=baker)
    arena.run(5)
    assert trace(arena)[0].endswith("failed (the patient did not stay close)")


@pytest.mark.parametrize(("dx", "cause"), [(1, "not hurt"), (5, "too far away")])
def test_other_failures_give_their_cause(dx, cause):
    arena = equipped()
    arena.spawn(TOWNSFOLK, dx=dx)
    arena.run(1)
    arena.play(once("bandage: nearest(people)"))
    arena.run(1)
    assert trace(arena)[0].endswith(f"failed ({cause})")


@pytest.mark.parametrize("stall", [1, 2.9, 3.5, 5, 7, 12, 20])
@pytest.mark.parametrize("after", [DoubleClick, TargetAnswer])
def test_lag_does_not_make_one_bandage_ten(after, stall):
    arena = equipped(build=Build(dexterity=10))
    arena.player.use(arena.me.backpack)
    arena.run(1)
    arena.hurt(25)
    arena.play(stack(PATCH))
    arena.run_until(lambda: arena.sent(after, "patch"))
    deliver, held_up = arena.me.deliver, []
    arena.me.deliver = held_up.append
    arena.run(stall)
    arena.me.deliver = deliver
    for data in held_up:
        deliver(data)
    arena.run(30)
    assert (arena.count("bandage"), arena.me.hits) == (9, arena.me.hits_max)
    assert (arena.me.cursor, arena.client.cursor) == (None, None)


def test_no_bandage_is_asked_for_again_until_a_stalled_shard_has_answered():
    arena = equipped()
    arena.hurt(60)
    arena.run(3)
    arena.stall(up=12)
    arena.play(stack("- {name: mend, when: me.hits < 60, do: [bandage: me]}"))
    arena.run(11)
    assert len(arena.sent(DoubleClick, "mend")) == 1
    arena.run(25)
    assert arena.me.hits >= 60
