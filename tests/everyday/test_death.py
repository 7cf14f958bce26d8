import pytest

from uoplugin.reflexes.trace import Outcome
from uoplugin.world.things import Notoriety

DONE = (Outcome.DONE, "")


def ended(entry):
    return entry.outcome, entry.cause


def test_a_ghost_walks_to_a_healer_and_then_back_for_its_things(stage):
    stage.wear("katana")
    stage.give("bandage", 7)
    stage.spawn("healer", dx=12, still=True)
    grave = stage.at()
    stage.kill()
    assert ended(stage.do("recover")) == (Outcome.FAILED, "a ghost cannot do that")
    assert ended(stage.do("resurrect")) == DONE
    assert not stage.world.me.dead
    assert stage.at().x > grave.x + 8
    assert stage.count("bandage") == 0

    assert ended(stage.do("recover")) == DONE
    assert stage.count("bandage") == 7
    assert stage.world.worn(1)
    assert ended(stage.do("recover")) == (Outcome.FAILED, "there is no corpse to recover")


def test_a_ghost_that_fell_beside_the_healer_steps_back_to_be_noticed(stage):
    stage.spawn("healer", dx=1, still=True)
    stage.kill()
    assert ended(stage.do("resurrect")) == DONE
    assert ended(stage.do("resurrect")) == (Outcome.FAILED, "not dead")


def test_a_ghost_finds_a_healer_that_is_out_of_sight_and_indoors(stage):
    stage.visit("healer")
    stage.do("wait: 2s")
    stage.teleport(dx=40, dy=-5)
    stage.kill()
    assert ended(stage.do("resurrect", limit=60)) == DONE


def test_a_ghost_is_raised_by_a_healer_who_wanders(stage):
    stage.spawn("healer", dx=7)
    stage.kill()
    assert ended(stage.do("resurrect", limit=60)) == DONE


def test_a_ghost_is_raised_at_an_ankh(stage):
    if not stage.is_real:
        pytest.skip("the practice shard has no ankhs")
    stage.lay("AnkhNorth", dx=9)
    stage.kill()
    assert ended(stage.do("resurrect", limit=60)) == DONE
    stage.kill()  # beside it this time
    assert ended(stage.do("resurrect", limit=60)) == DONE


def test_a_healer_refuses_a_murderer(stage):
    stage.spawn("healer", dx=6, still=True)
    stage.kill()
    if stage.is_real:
        stage.command(stage.world.me, "set Kills 10")
    else:
        stage.arena.me.notoriety = Notoriety.MURDERER
    entry = stage.do("resurrect", limit=120)
    assert ended(entry) == (Outcome.FAILED, "the healer refuses a murderer")
