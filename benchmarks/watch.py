"""How often an hour of sound play wakes the mind, and what watching for that costs.

Run it with `python -m benchmarks.watch`.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from benchmarks.figures import percentile, print_heading, print_row
from tests.mind.view.sights import gists_at_work
from uoplugin.mind.attention.interrupts import Interrupt, Kind
from uoplugin.mind.attention.watch import Watch
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.scenes.crew import Crew
from uoplugin.practice.scenes.files import scene_from, stack_from
from uoplugin.practice.shard.species import TOWNSFOLK, ZOMBIE

HOUR, ROUND = 3600, 40
CROWD = 200


def begin(stage: PracticeStage, name: str) -> None:
    Crew(stage).prepare(scene_from(name).character)
    stage.play(stack_from(name, stage.verbs))


def patrol(stage: PracticeStage) -> None:
    stage.play(f"instincts: [{{name: guard, do: [patrol: {[[*stage.at(5)], [*stage.at(-5)]]}]}}]")


def add_a_zombie(stage: PracticeStage) -> None:
    if len(stage.world.mobiles) < 8:
        stage.arena.spawn(ZOMBIE, 3)


def gather_a_crowd(stage: PracticeStage) -> None:
    begin(stage, "survive")
    for number in range(CROWD):
        person = replace(TOWNSFOLK, name=f"Person{number}")
        stage.arena.spawn(person, number % 15 - 7, number // 15 - 7)


def chatter(stage: PracticeStage) -> None:
    for mobile in list(stage.world.mobiles.values()):
        stage.arena.say(stage.being(mobile), f"who has the time? it is {stage.now}")


def measure(
    name: str,
    start: Callable[[PracticeStage], None],
    each_round: Callable[[PracticeStage], None] = lambda stage: None,
) -> None:
    stage = PracticeStage.open(1, (0.05, 0.15))
    watch, times = Watch(stage.core, may_speak=True), []
    found: list[Interrupt] = []

    def timed(call: Callable[[float], list[Interrupt]]) -> None:
        began = time.thread_time()
        found.extend(call(stage.now))
        times.append(time.thread_time() - began)

    def attend() -> None:
        for event in stage.events:
            timed(partial(watch.notice, event))
        stage.events.clear()
        if stage.now >= watch.next_tick:
            timed(watch.tick)

    start(stage)
    stage.watchers.append(attend)
    for second in range(HOUR):
        if second % ROUND == 0:
            each_round(stage)
        stage.run(1)
    alarms = [str(each) for each in found if each.kind not in (Kind.SIGNAL, Kind.SPOKEN_TO)]
    costs = (f"{1e6 * percentile(times, percent):.0f} µs" for percent in (50, 99))
    print_row(name, "; ".join(alarms) or 0, *costs)


def main() -> None:
    print_heading("Play", "Alarms", "Median", "p99")
    measure(f"`hunter`, with a zombie every {ROUND} s", partial(begin, name="hunter"), add_a_zombie)
    measure("`miner`", partial(begin, name="miner"))
    measure("`stroll`", partial(begin, name="stroll"))
    measure("A patrol", patrol)
    measure(f"Idle among {CROWD} talkers", gather_a_crowd, chatter)
    print_heading("Stack", "Of 120 heartbeats, those that would call the model")
    for stack in "hunter", "stroll", "miner":
        print_row(f"`{stack}`", sum(a != b for a, b in pairwise(gists_at_work(stack, 60))))


if __name__ == "__main__":
    main()
