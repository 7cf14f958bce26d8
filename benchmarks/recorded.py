"""Recorded packets a second through the world and the `survive` stack.

Run it with `python -m benchmarks.recorded [RECORDING ...]`.
"""

import sys
from itertools import groupby
from pathlib import Path

from benchmarks.figures import print_heading, print_row, seconds_for
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.includes import Includes
from uoplugin.hosts.puppet import Puppet
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.reflexes.core import Core
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.stack import Stack

ROOT = Path(__file__).parents[1]
ROUNDS = 10
THINKS_A_SECOND = {"At 60 frames a second": 60, "At a 1 ms tick": 1000}
"""How often the core thinks, if any packet has come. Its own wake-ups are left out."""


def play(recording: Recording, batches: list[list[RecordedPacket]], stack: Stack) -> float:
    """The seconds that it takes."""

    def feed() -> None:
        for batch in batches:
            now = batch[-1].time
            for packet in batch:
                (core.receive if packet.incoming else core.observe)(packet.data, now)
            if core.world.in_game:
                core.go()
            core.think(now)

    core = Core(recording.version, Puppet(0))
    core.load(stack)
    took = seconds_for(feed)
    assert core.playing and not core.codec.malformed
    return took


def batched(packets: list[RecordedPacket], rate: int) -> list[list[RecordedPacket]]:
    return [list(batch) for _, batch in groupby(packets, lambda each: int(each.time * rate))]


def cells_for(path: Path, stack: Stack) -> list[str]:
    recording = Recording(path)
    packets = [entry for entry in recording if isinstance(entry, RecordedPacket)]
    cells = [f"`{path.stem}`", f"{len(packets):,}"]
    for rate in THINKS_A_SECOND.values():
        batches = batched(packets, rate)
        best = min(play(recording, batches, stack) for _ in range(ROUNDS))
        cells += f"{round(len(packets) / best, -3):,.0f}", f"{len(packets) / len(batches):.1f}"
    return cells


def main() -> None:
    paths = list(map(Path, sys.argv[1:])) or sorted(ROOT.glob("tests/recordings/*.jsonl"))
    text = (ROOT / "instincts" / "survive.yaml").read_bytes()
    stack = parse_stack(text, "survive.yaml", shipped_verbs(), Includes())
    columns = (each for title in THINKS_A_SECOND for each in (title, "Packets a think"))
    print_heading("Recording", "Packets", *columns)
    for path in paths:
        print_row(*cells_for(path, stack))


if __name__ == "__main__":
    main()
