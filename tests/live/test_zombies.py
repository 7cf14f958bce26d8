"""The shipped stacks against a real server's creatures."""

from uoplugin.practice.scenes.crew import Crew
from uoplugin.practice.scenes.files import scene_from, stack_from
from uoplugin.world.events import Died, Killed

FIGHTS = 20


def test_the_warrior_wins_twenty_fights_that_kill_him_without_instincts(shard):
    scene = scene_from("zombies")
    zombies = sum(spawn.count for spawn in scene.setting)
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

    def died(stage):
        return stage.world.me.dead or Died() in stage.events

    def won(stage):
        return sum(isinstance(event, Killed) for event in stage.events) >= zombies

    start = stages[0].now
    while stages[0].now < start + scene.duration and not all(died(s) or won(s) for s in stages):
        stages[0].run(1)

    for name, group in (("with instincts", warriors), ("without", unaided)):
        print(f"\n{name}: {sum(map(won, group))} won, {sum(map(died, group))} died", end="")
    print(f", in {stages[0].now - start:.0f} s")
    assert not any(map(died, warriors))
    assert all(map(won, warriors))
    assert all(map(died, unaided))
