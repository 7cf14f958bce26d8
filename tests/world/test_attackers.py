from uoplugin.practice.practice_stage import PracticeStage


def test_one_that_joins_a_fight_is_known_by_its_first_wound():
    stage = PracticeStage.open()
    first = stage.spawn("zombie", 3, 0)
    bystander = stage.spawn("sheep", -1, 0, still=True)
    attackers = stage.world.sides.attacked_at
    stage.run_until(lambda: first.serial in attackers)
    second = stage.spawn("skeleton", 0, 4)
    assert stage.happens(lambda: second.serial in attackers, 15)
    assert (stage.world.opponent, bystander.serial in attackers) == (first.serial, False)
