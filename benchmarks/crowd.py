"""What one round of thinking costs in a crowd. Run it with `python -m benchmarks.crowd`."""

import statistics
import time
from dataclasses import replace
from random import Random

from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK, ZOMBIE
from uoplugin.protocol.from_shard.mobiles import MobileMoved

ROUNDS = 300
CONDITIONS = (
    "me.hits_percent < 40",
    "nearest(hostiles, within=1)",
    'heard("hail")',
    "count(mobiles, within=2) > 20",
    "me.poisoned and count(bandages) > 0",
)


def seconds_a_round(instincts: int, mobiles: int) -> float:
    """The median for one mobile's step and the thinking after it. No instinct has cause to act."""
    arena, chance = Arena(), Random(0)
    for number in range(mobiles):
        species = TOWNSFOLK if number % 10 else replace(ZOMBIE, hunts_within=0)
        dx, dy = (chance.choice((-1, 1)) * chance.randint(3, 15) for _ in range(2))
        walker = arena.spawn(species, dx, dy)
    rules = (
        f"- name: rule {number}\n  when: {CONDITIONS[number % len(CONDITIONS)]}\n  do: [stop]\n"
        for number in range(instincts)
    )
    arena.play("instincts:\n" + "".join(rules))
    arena.run(1)
    core, times = arena.core, []
    step = MobileMoved(walker.serial, walker.body, *walker.place).encode(core.codec.version)
    for _ in range(ROUNDS):
        start = time.perf_counter()
        core.receive(step, arena.now)
        core.think(arena.now)
        times.append(time.perf_counter() - start)
    assert core.playing
    return statistics.median(times)


def main() -> None:
    print("| Instincts | Mobiles | µs | Times the smallest |\n|---|---|---|---|")
    sizes = ((5, 5), (5, 200), (100, 5), (100, 200), (500, 200))
    results = [seconds_a_round(*size) for size in sizes]
    for (instincts, mobiles), seconds in zip(sizes, results, strict=True):
        print(f"| {instincts} | {mobiles} | {seconds * 1e6:.0f} | {seconds / results[0]:.1f} |")


if __name__ == "__main__":
    main()
