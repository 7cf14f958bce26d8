from uoplugin.practice.countryside import PLOTS


def test_a_sweep_takes_what_the_test_made_and_leaves_what_was_there(shard):
    staff = shard.staff
    place = PLOTS[-1]
    older = staff.make_at(place, "Anvil")
    stage = shard.stage(place)
    stage.lay("apple", 1, 1)
    stage.kill(stage.spawn("sheep", 0, 2))
    stage.spawn("sheep", 0, 3)
    stage.stranger()
    shard.sweep()
    left = staff.serials_near(place, 20)
    staff.order(f"Serial {older} delete")
    assert left == {older, staff.serial}
