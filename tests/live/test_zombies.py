"""The shipped warrior against a real server's zombies, beside the same man with no instincts."""

from uoplugin.practice.scenes.crew import Crew
from uoplugin.practice.scenes.files import scene_from, stack_from
from uoplugin.world.events import Died, Killed

FIGHTS = 20


def deaths(stages):
    return sum(Died() in stage.events for stage in stages)


def kills(stages):
    return sum(isinstance(event, Killed) for stage in stages for event in stage.events)


def test_the_warrior_survives_twenty_fights_that_kill_him_without_instincts(shard):
    scene = scene_from("zombies")
    stages = [shard.stage() for _ in range(2 * FIGHTS)]
    warriors, unaided = stages[:FIGHTS], stages[FIGHTS:]
    crews = [Crew(stage) for stage in stages]
    for crew in crews:
        crew.prepare(scene.character)
    for stage in warriors:
        stage.play(stack_from("warrior", stage.verbs))
    for crew in crews:
        for spawn in scene.setting:
            crew.carry_out(spawn)
    stages[0].run(scene.duration)

    for name, group in (("With instincts", warriors), ("Without", unaided)):
        print(f"\n{name}: {deaths(group)} of {FIGHTS} died, and {kills(group)} zombies were slain")
    assert (deaths(warriors), deaths(unaided)) == (0, FIGHTS)
    assert kills(warriors) > kills(unaided)
