"""The shipped stacks do their jobs on the practice shard."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

import pytest

from tests.instincts.evenings import Evening
from tests.reflexes.playing import equipped, said
from uoplugin.game.geometry import distance
from uoplugin.practice.shard.species import SPARROW, TOWNSFOLK, ZOMBIE
from uoplugin.protocol.to_shard import Attack

BRUTE = replace(ZOMBIE, hits=(200, 200), damage=(10, 18), melee=100)


STACKS = sorted(
    file.name.removesuffix(".yaml")
    for file in files("uoplugin.instincts").iterdir()
    if file.name.endswith(".yaml") and file.name != "common.yaml"
)


@pytest.mark.parametrize(("seed", "lag"), [(1, 0), (2, (0.2, 0.5))])
@pytest.mark.parametrize("name", STACKS)
def test_each_stack_passes_the_scene_of_its_name_whatever_the_lag(name, seed, lag):
    evening = Evening(name, seed, lag)
    assert evening.play_its_scene().failures() == []
    assert len(set(evening.alerts)) == len(evening.alerts)


def shipped(name):
    return files("uoplugin.instincts").joinpath(f"{name}.yaml").read_text(encoding="utf-8")


@cache  # The fight without a stack is the same for all three.
def fight(seed, name):
    arena = equipped((0, 0.3), seed=seed)
    if name != "mage":
        arena.wield("katana")
        arena.wield("shield")
    sparrow, brute = arena.spawn(SPARROW, dy=1), arena.spawn(BRUTE, dx=6)
    arena.hurt(65)
    arena.poison()
    if name:
        arena.play(shipped(name))
    arena.happens(lambda: brute.dead or arena.me.dead, 240)
    return arena.me, brute, sparrow


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", ["survive", "warrior", "mage"])
def test_the_fighting_stacks_win_a_fight_that_is_lost_without_them(name, seed):
    me, brute, sparrow = fight(seed, name)
    assert (me.dead, brute.dead, sparrow.hits) == (False, True, sparrow.hits_max)
    assert fight(seed, None)[0].dead


def test_stroll_stays_near_greets_and_starts_no_fight():
    arena = equipped()
    start, baker = arena.me.place, arena.spawn(TOWNSFOLK, dx=-2)
    arena.play(shipped("stroll"))
    arena.after(30, lambda: arena.say(baker, "Hello there"))
    places = set()
    arena.happens(lambda: places.add(arena.me.place), 120)
    assert len(places) > 10 and max(distance(start, place) for place in places) <= 6
    assert said(arena) == ["looks around curiously", "Well met, a baker."]
    arena.spawn(ZOMBIE, dx=5)
    arena.run(60)
    assert not arena.me.dead and arena.sent(Attack) == []
