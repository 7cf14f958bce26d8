import pytest

from tests.behaviors.errands import do, last, under_a_heal
from uoplugin.game.layers import Layer
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import belongings
from uoplugin.protocol.to_shard import Drop, Lift


@pytest.fixture
def arena():
    return Arena(lag=0.05, batched=False)


def worn(arena):
    return {each.name for each in arena.me.contents if each.layer != Layer.BACKPACK}


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        (["katana"], "buckler", {"katana", "buckler"}),
        (["katana", "buckler"], "mace", {"mace", "buckler"}),
        (["katana", "buckler"], "bow", {"bow"}),
        (["bow"], "katana", {"katana"}),
        (["bow"], "buckler", {"buckler"}),
        (["torch", "plate helm"], "katana", {"torch", "plate helm", "katana"}),
        (["plate helm"], "cap", {"cap"}),
    ],
)
def test_only_what_is_in_the_way_comes_off(arena, before, new, after):
    for kind in before:
        arena.wield(kind)
    arena.give(new)
    assert do(arena, f"equip: {new}") == "done"
    assert worn(arena) == after


def test_what_is_on_already_stays_on(arena):
    arena.give("katana")
    arena.wield("katana")
    assert do(arena, "dress: [katana]") == "done"
    assert not arena.sent(Lift)


def test_the_old_weapon_comes_back_if_the_new_one_is_refused(arena, monkeypatch):
    arena.wield("katana")
    heavy, layer_for = arena.give("halberd"), belongings.layer_for
    monkeypatch.setattr(
        belongings, "layer_for", lambda one: (one is not heavy and layer_for(one)) or None
    )
    assert do(arena, "equip: halberd") == "the shard would not let it be worn"
    assert worn(arena) == {"katana"}


def test_an_outfit_means_those_very_items(arena):
    arena.give("katana")
    own = arena.wield("katana")
    assert do(arena, "dress: {outfit: best}") == "no outfit has been remembered as best"
    do(arena, "remember_outfit: best")
    do(arena, "unequip: all")
    assert do(arena, "dress: {outfit: best}") == "done"
    assert arena.me.worn(Layer.ONE_HANDED) is own


def test_dressing_goes_on_after_a_heal(arena):
    arena.wield("bow")
    for kind in ("katana", "plate helm", "boots"):
        arena.give(kind)
    under_a_heal(arena, "dress: [katana, plate helm, boots]")
    arena.run_until(lambda: arena.sent(Drop))
    arena.hurt(60)
    arena.run(8)
    assert (last(arena).outcome, arena.count("heal potion")) == ("done", 4)
    assert worn(arena) == {"katana", "plate helm", "boots"}


def test_the_model_cannot_change_an_outfit(arena):
    arena.wield("katana")
    do(arena, "remember_outfit: best")
    do(arena, "unequip: all")
    refusal = do(arena, "remember_outfit: BEST", by_model=True)
    assert refusal == "the model's rules may not change an outfit"
    assert do(arena, "dress: {outfit: best}") == "done"
    assert worn(arena) == {"katana"}
