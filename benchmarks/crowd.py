"""What one round of thinking costs in a crowd. Run it with `python -m benchmarks.crowd`."""

from dataclasses import replace
from random import Random

from benchmarks.figures import median_seconds, print_heading, print_row
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK, ZOMBIE
from uoplugin.protocol.from_shard.mobiles import Hits, MobileMoved
from uoplugin.protocol.packet import Packet

ROUNDS = 300
CONDITIONS = (
    "me.hits_percent < 40",
    "nearest(hostiles, within=1)",
    'heard("hail")',
    "count(mobiles, within=2) > 20",
    "me.poisoned and count(bandages) > 0",
)


def seconds_for_rounds(instincts: int, mobiles: int) -> list[float]:
    """After a step far off, a step nearby, and a change in health. No instinct has cause to act."""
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
    packets = (
        MobileMoved(walker.serial, walker.body, *arena.at(9)),
        MobileMoved(walker.serial, walker.body, *arena.at(2)),
        Hits(walker.serial, 20, 25),
    )
    return [seconds_a_round(arena, packet) for packet in packets]


def seconds_a_round(arena: Arena, packet: Packet) -> float:
    def think_about_it() -> None:
        core.receive(data, arena.now)
        core.think(arena.now)

    core, data = arena.core, packet.encode(arena.core.codec.version)
    seconds = median_seconds(think_about_it, ROUNDS)
    assert core.playing
    return seconds


def main() -> None:
    print_heading("Instincts", "Mobiles", "Far step, µs", "Near step, µs", "Any other change, µs")
    for size in (5, 5), (5, 200), (100, 5), (100, 200), (500, 200):
        print_row(*size, *(round(seconds * 1e6) for seconds in seconds_for_rounds(*size)))


if __name__ == "__main__":
    main()
