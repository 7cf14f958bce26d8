"""What a script's search costs in a crowd. Run it with `python -m benchmarks.razor_searches`."""

from random import Random

from benchmarks.figures import median_seconds, print_heading, print_row
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK
from uoplugin.protocol.from_shard.items import ContainedItem, GroundItem

MOBILES, ITEMS, GRAPHICS = 200, 2_000, 300
ROUNDS = 100
SEARCHES = (
    "hidden",
    "findtype 'yellow potion' backpack",
    "findtype 'yellow potion'",
    "findtype 'lute|drum|lap harp|3740' self",
    "findtype 'a wolf|a drake|a dragon|a wisp' ground -1 -1 12",
    "findtype 400 ground -1 -1 2",
    "find 0x410007CE ground -1 -1 18",
    "counttype 0x3001 backpack > 9999",
)


def crowded() -> Arena:
    """Half of the items are on the ground, and half in the backpack."""
    arena, chance = Arena(), Random(0)
    arena.player.use(arena.me.backpack)
    arena.catch_up()
    for _ in range(MOBILES):
        arena.spawn(TOWNSFOLK, chance.randint(-15, 15), chance.randint(3, 15))
    for number in range(ITEMS):
        x, y = arena.at(chance.randint(-15, 15), chance.randint(-15, 15))
        item = {"serial": 0x4100_0000 + number, "graphic": 0x3000 + number % GRAPHICS, "amount": 1}
        if number % 2:
            arena.me.send(ContainedItem(**item, x=1, y=1, container=arena.me.backpack.serial))
        else:
            arena.me.send(GroundItem(**item, x=x, y=y, z=0))
    arena.run(30)
    return arena


def seconds_a_round(arena: Arena, search: str) -> float:
    """The median for a round of a loop that makes the search once."""
    script = f"if {search}; endif; wait 100; loop"
    arena.play(f'instincts: [{{name: "{search}", do: [razor: "{script}"]}}]')
    arena.run(2)

    def go_round() -> None:
        arena.timeline.now += 0.11
        arena.core.think(arena.now)

    seconds = median_seconds(go_round, ROUNDS)
    assert len(arena.core.world.items) >= ITEMS
    return seconds


def main() -> None:
    arena = crowded()
    results = [seconds_a_round(arena, search) for search in SEARCHES]
    print_heading("A round of a loop with", "µs", "Times the first")
    for search, seconds in zip(SEARCHES, results, strict=True):
        print_row(f"`{search}`", f"{seconds * 1e6:.0f}", f"{seconds / results[0]:.1f}")


if __name__ == "__main__":
    main()
