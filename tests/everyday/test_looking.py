"""What can be seen of another player, on whichever shard the stage is on."""

from uoplugin.practice.shard.paperdolls import Renown
from uoplugin.world.events import PaperdollOpened


def test_looking_somebody_over_shows_their_titles_and_gear(stage):
    other = stage.stranger(3, 0, "Ann")
    gear = {other.wear("katana").serial, other.wear("leather chest").serial}
    if stage.is_real:
        other.command(other.world.me, "set Fame 10000 Karma 10000 Female false")
    else:
        other.being().state(Renown).heading = "The Glorious Lord {name}"
    stage.catch_up()
    ann = stage.world.mobiles[other.world.me.serial]

    assert stage.do("look_over: it", it=ann).outcome == "done"
    assert ann.paperdoll.startswith("The Glorious Lord Ann")
    (opened,) = (event for event in stage.events if isinstance(event, PaperdollOpened))
    assert gear <= {item.serial for item in opened.worn}


def test_looking_at_a_horse_does_not_mount_it(stage):
    horse = stage.spawn("horse", 1, 0, tame=True, still=True)
    assert stage.do("look_over: it", it=horse).cause == "only another person can be looked over"
    assert horse.serial in stage.world.mobiles
