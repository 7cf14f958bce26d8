"""Plays every public Razor script that passes `check`, and sees that none crashes, spins or floods.

`python -m benchmarks.razor_play FOLDER`, with the folder of `razor_collection`. The scripts are
for other shards, so this does not show that they do their jobs.
"""

import argparse
import re
import time
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.figures import percentile, print_heading, print_row
from benchmarks.razor_collection import distinct_scripts
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK, ZOMBIE
from uoplugin.protocol.packet import Packet
from uoplugin.reflexes.events import Notice, VerbCrashed
from uoplugin.reflexes.trace import Entry, Finished, Outcome
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.problems import Mistake, StackError

FILE = "public.razor"
SCRIPT = f"{{name: script, once: true, do: [razor: {FILE}]}}"
RIVAL = "{name: rival, cooldown: 1300ms, do: [cast: {spell: cunning, at: me}]}"
KIT = (
    "heal potion", "cure potion", "refresh potion", "strength potion", "bandage", "gold", "ingot",
    "log", "ore", "kindling", "lockpick", "bag", "pouch", "pickaxe", "hatchet", "scissors", "lute",
    "tongs", "sewing kit", "mortar and pestle", "spellbook", "runebook", "recall rune",
)  # fmt: skip


@dataclass(frozen=True)
class Play:
    path: Path
    crash: str
    error: str
    """What ended the script, if it was not meant to end."""
    packets: int
    """The most in any one second."""
    lines: int
    """Shown to the player in all."""
    thoughts: int
    busy: float
    """Seconds of processor time, the practice shard's included."""


def staged() -> Arena:
    arena = Arena(lag=0.05)
    for kind in KIT:
        arena.give(kind)
    arena.give_reagents()
    arena.wield("dagger")
    arena.lay("chest", 1)
    arena.spawn(replace(ZOMBIE, hunts_within=0), 3)
    arena.spawn(TOWNSFOLK, 0, 2)
    arena.hurt(10)
    arena.catch_up()
    return arena


def play(path: Path, stack_text: str, seconds: int) -> Play:
    """Raises `StackError` if the script does not pass."""

    def find(name: str) -> tuple[str, bytes]:
        if name != FILE:
            raise Mistake("there is no such script")
        return name, path.read_bytes()

    stack, arena = parse_stack(stack_text, "stack.yaml", shipped_verbs(), find), staged()
    arena.play(stack)
    think, thoughts = arena.core.think, []

    def counted(now: float) -> float:
        thoughts.append(now)
        return think(now)

    arena.core.think = counted  # type: ignore[method-assign]
    start = time.process_time()
    for _ in range(seconds):
        arena.run(1)
        arena.player.target(arena.me.backpack)  # Many begin by asking the player for a bag.
    busy = time.process_time() - start
    sent = [each.time for each in arena.sent(Packet, "script")]
    has_failed = any(each.outcome is Outcome.FAILED for each in arena.events_of(Finished))
    error = arena.events_of(Entry)[-1].cause if has_failed else ""
    return Play(
        path,
        next((repr(each.error) for each in arena.events_of(VerbCrashed)), ""),
        re.sub(r"`[^`]*`|\d+", "…", error),
        max((bisect_left(sent, time + 1) - at for at, time in enumerate(sent)), default=0),
        len(arena.events_of(Notice)),
        len(thoughts),
        busy,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=int, default=20, help="of simulated time for each")
    parser.add_argument("--rival", action="store_true", help="a stronger instinct keeps casting")
    options = parser.parse_args()
    stack = f"instincts: [{RIVAL}, {SCRIPT}]" if options.rival else f"instincts: [{SCRIPT}]"
    plays, seconds = [], options.seconds
    for path in distinct_scripts(options.folder):
        try:
            plays.append(play(path, stack, seconds))
        except StackError:
            continue
    crashed = [each for each in plays if each.crash]
    print(f"{len(plays):,} scripts played for {seconds} s each, and {len(crashed)} crashed.")
    print(f"{sum(each.packets > 0 for each in plays):,} sent something to the shard.")
    for each in crashed:
        print(f"- {each.path.name}: {each.crash}")

    print_heading("Each second", "Median", "Most", "By")
    for title, values in {
        "Packets, in its busiest": [each.packets for each in plays],
        "Lines for the player": [each.lines / seconds for each in plays],
        "Rounds of thinking": [each.thoughts / seconds for each in plays],
        "Milliseconds of processor": [1000 * each.busy / seconds for each in plays],
    }.items():
        median, most = percentile(values, 50), max(values)
        print_row(title, f"{median:.1f}", f"{most:.1f}", plays[values.index(most)].path.name)

    print_heading("What ended a script", "Scripts")
    for error, count in Counter(each.error for each in plays if each.error).most_common():
        print_row(error, count)


if __name__ == "__main__":
    main()
