"""A lift that goes wrong never jams what comes after it, and nothing is lost."""

from random import Random

import pytest

from tests.behaviors.errands import corpse, do, everywhere, fill, inside, last, under_a_heal
from tests.reflexes.playing import leave_out, stack
from uoplugin.game.layers import Layer
from uoplugin.practice.arena import Arena
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.shard import belongings
from uoplugin.practice.shard.species import Build
from uoplugin.protocol.from_shard.items import ContainedItem, LiftRefused, Refusal, Removed
from uoplugin.protocol.to_shard import DoubleClick, Drop, Lift

TO_THE_BAG = "move: {item: garlic, to: bag}"


@pytest.fixture(params=[True, False], ids=["batched", "unbatched"])
def arena(request):
    arena = Arena(lag=0.05, batched=request.param)
    arena.bag, arena.garlic = arena.give("bag"), arena.give("garlic", 30)
    return arena


def still_works(arena):
    arena.give("katana")
    return do(arena, "equip: katana") == "done" and arena.me.worn(Layer.ONE_HANDED)


@pytest.mark.parametrize(
    ("reason", "cause"),
    [
        (Refusal.IMMOVABLE, "it cannot be picked up"),
        (Refusal.TOO_FAR, "too far away"),
        (Refusal.OUT_OF_SIGHT, "it is out of sight"),
        (Refusal.NOT_YOURS, "it belongs to someone else"),
        (Refusal.ALREADY_HOLDING, "something else is on the cursor"),
        (Refusal.OTHER, "the shard would not let it be lifted"),
        (77, "the shard would not let it be lifted"),
    ],
)
def test_a_refused_lift_jams_nothing(arena, reason, cause):
    arena.garlic.state(belongings.Keeper).refuses = lambda me: reason
    assert do(arena, TO_THE_BAG) == cause
    assert arena.garlic.parent is arena.me.backpack
    assert still_works(arena)


def test_a_lift_that_comes_too_soon_is_only_a_wait(arena):
    arena.me.next_action = arena.now + 2.5
    assert do(arena, TO_THE_BAG) == "done"
    assert inside(arena.bag, "garlic") == 30


def test_what_was_left_on_the_cursor_unseen_goes_back_where_it_was(arena):
    ruby = arena.give("ruby", 3)
    arena.shard.receive(arena.me, Lift(ruby.serial, 3).encode(arena.me.codec.version))
    assert do(arena, "drop: garlic") == "done"
    assert (arena.count("ruby"), arena.count("garlic")) == (3, 0)


def test_a_stuck_part_that_rejoins_its_stack_is_not_taken_for_a_bounce(arena):
    arena.shard.receive(arena.me, Lift(arena.garlic.serial, 20).encode(arena.me.codec.version))
    arena.run(1)
    assert do(arena, "move: {item: garlic, amount: 5, to: bag}") == "done"
    assert (inside(arena.bag, "garlic"), arena.count("garlic")) == (5, 30)


@pytest.mark.parametrize("amount", ["", ", amount: 10"])
def test_a_silent_bounce_is_a_failure_and_not_a_wait(arena, amount):
    arena.bag.state(belongings.Keeper).refuses = lambda me: (
        Refusal.OTHER if arena.sent(Lift) else None
    )
    step = f"move: {{item: garlic, to: bag{amount}}}"
    assert do(arena, step, seconds=2) == "it was not accepted there"
    assert [each.amount for each in arena.me.backpack.contents[1:]] == [30]
    assert still_works(arena)


def test_a_full_container_says_so(arena):
    chest = arena.lay("chest", 1)
    fill(arena, chest)
    step = "move: {item: garlic, to: nearest(chest)}"
    assert do(arena, step) == "the container cannot hold more items"
    assert arena.count("garlic") == 30


@pytest.mark.parametrize("lost", [Removed, ContainedItem, (Removed, ContainedItem)])
def test_a_lost_answer_leaves_nothing_on_the_cursor(arena, lost):
    do(arena, "open: bag")
    deliver = arena.me.deliver
    leave_out(arena, lambda packet: isinstance(packet, lost))
    assert do(arena, TO_THE_BAG) == ("done" if lost is Removed else "no answer came")
    assert inside(arena.bag, "garlic") == 30
    arena.me.deliver = deliver
    assert still_works(arena)


def test_a_lost_refusal_jams_nothing(arena):
    arena.garlic.state(belongings.Keeper).refuses = lambda me: Refusal.OTHER
    leave_out(arena, lambda packet: isinstance(packet, LiftRefused))
    assert do(arena, TO_THE_BAG) not in ("done", "")
    assert still_works(arena)


def test_lifting_what_the_shard_no_longer_has_jams_nothing(arena):
    arena.run(1)
    del arena.realm.articles[arena.garlic.serial]
    assert do(arena, TO_THE_BAG) == "no answer came"
    assert still_works(arena)


def test_nothing_is_dropped_on_the_ground_on_a_guess(arena):
    leave_out(arena, lambda packet: isinstance(packet, Removed))
    assert do(arena, "drop: garlic") == "no answer came"
    assert arena.count("garlic") == 30


@pytest.mark.parametrize("interruption", ["wound", "stop"])
def test_an_interruption_in_mid_lift_waits_for_the_drop(arena, interruption):
    under_a_heal(arena, TO_THE_BAG)
    arena.run_until(lambda: arena.sent(Lift))
    arena.hurt(60) if interruption == "wound" else arena.core.stop()
    arena.run(3)
    assert (arena.me.held, inside(arena.bag, "garlic")) == (None, 30)
    if interruption == "wound":
        assert arena.sent(Drop)[0].time < arena.sent(DoubleClick, "heal")[0].time


def test_an_amount_is_not_moved_twice_when_the_step_resumes(arena):
    for _ in range(6):
        arena.give("dagger")
    under_a_heal(arena, "move: {item: dagger, to: bag, amount: 4}")
    arena.run_until(lambda: len(arena.sent(Drop)) == 2)
    arena.hurt(60)
    arena.run(8)
    assert (last(arena).outcome, arena.count("heal potion")) == ("done", 4)
    assert inside(arena.bag, "dagger") == 4


def test_what_the_player_holds_is_left_alone(arena):
    ruby = arena.give("ruby")
    arena.run(1)
    arena.player.send(Lift(ruby.serial))
    arena.play(stack(f"- {{name: test, once: true, do: [{TO_THE_BAG}]}}"))
    arena.run(10)
    assert arena.me.held is ruby
    arena.player.send(Drop(ruby.serial, arena.me.backpack.serial))
    arena.run(3)
    assert inside(arena.bag, "garlic") == 30


def test_a_container_does_not_go_into_itself(arena):
    arena.lay("chest", 1)
    assert (
        do(arena, "move: {item: nearest(chest), to: nearest(chest)}") == "it cannot go into itself"
    )


def test_move_gives_nothing_to_a_player(arena):
    Arena(build=Build(name="Ann"), beside=arena)
    assert do(arena, "move: {item: garlic, to: nearest(people)}") == "that is a player: use `trade`"
    assert arena.count("garlic") == 30
    assert not arena.core.world.commerce.trades


def test_a_group_spares_what_has_been_worn(arena):
    arena.wield("katana")
    arena.give("dagger")
    assert do(arena, "unequip: hands") == "done"
    assert do(arena, "drop: weapons") == "done"
    assert (arena.count("katana"), arena.count("dagger")) == (1, 0)


@pytest.mark.parametrize("step", ["drop: garlic", "move: {item: garlic, to: nearest(chest)}"])
def test_the_model_gives_nothing_away(arena, step):
    arena.lay("chest", 1)
    assert "mind.allow" in do(arena, step, by_model=True)
    assert not arena.sent(Lift)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_lag_and_the_wounds_all_is_looted_once(seed):
    chance = Random(seed)
    arena = Arena(seed, lag=(0.01, chance.choice([0.1, 0.4, 1.2])), batched=seed % 2 == 0)
    arena.give("gold", 7)
    corpse(arena, gold=100, garlic=5, dagger=1, ruby=2, katana=1)
    under_a_heal(arena, "loot: {}")
    arena.after(chance.uniform(0, 4), lambda: arena.hurt(55))
    arena.run(40)
    assert (arena.me.held, arena.core.world.held, last(arena).outcome) == (None, None, "done")
    for kind, amount in {"gold": 107, "garlic": 5, "dagger": 1, "ruby": 2, "katana": 1}.items():
        assert arena.count(kind) == everywhere(arena, kind) == amount


@pytest.mark.parametrize("act", [Lift, DoubleClick])
@pytest.mark.parametrize("delay", [0.01, 0.25])
def test_a_refusal_of_the_players_own_act_is_not_taken_for_ours(act, delay):
    stage = PracticeStage.open(lag=0.3)
    pouch = stage.give("pouch")
    stage.lay("ruby", 1, 0, amount=10)
    stage.arena.after(delay, lambda: stage.send(act(pouch.serial)))
    assert stage.do("pick_up: {item: ruby, amount: 4}").outcome == "done"
    assert (stage.arena.count("ruby"), stage.arena.me.held, stage.world.held) == (4, None, None)
