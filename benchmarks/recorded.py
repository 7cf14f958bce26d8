"""Recorded packets a second through the world and the `survive` stack.

Run it with `python -m benchmarks.recorded [RECORDING ...]`.
"""

import sys
import time
from itertools import groupby
from pathlib import Path

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.includes import Includes
from uoplugin.hosts.puppet import Puppet
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.reflexes.core import Core
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.stack import Stack

ROOT = Path(__file__).parents[1]
ROUNDS = 10
BATCHES = {"Each second": 1, "Each frame at 60": 60, "Each millisecond": 1000}
"""How often the core thinks, if any packet has come. Its own wake-ups are left out."""


def seconds_for(recording: Recording, batches: list[list[RecordedPacket]], stack: Stack) -> float:
    core = Core(recording.version, Puppet(0))
    core.load(stack)
    start = time.thread_time()
    for batch in batches:
        now = batch[-1].time
        for packet in batch:
            (core.receive if packet.incoming else core.observe)(packet.data, now)
        if core.world.in_game:
            core.go()
        core.think(now)
    took = time.thread_time() - start
    assert core.playing and not core.codec.malformed
    return took


def batched(packets: list[RecordedPacket], rate: int) -> list[list[RecordedPacket]]:
    return [list(batch) for _, batch in groupby(packets, lambda each: int(each.time * rate))]


def row(path: Path, stack: Stack) -> str:
    recording = Recording(path)
    packets = [entry for entry in recording if isinstance(entry, RecordedPacket)]
    cells = [path.stem, f"{len(packets):,}"]
    for rate in BATCHES.values():
        batches = batched(packets, rate)
        best = min(seconds_for(recording, batches, stack) for _ in range(ROUNDS))
        cells.append(f"{round(len(packets) / best, -3):,.0f} ({len(packets) / len(batches):.1f})")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    paths = list(map(Path, sys.argv[1:])) or sorted(ROOT.glob("tests/recordings/*.jsonl"))
    text = (ROOT / "instincts" / "survive.yaml").read_bytes()
    stack = parse_stack(text, "survive.yaml", shipped_verbs(), Includes())
    print("Packets a second of processor time, and in brackets how many share a think.")
    print(f"| Recording | Packets | {' | '.join(BATCHES)} |\n|---|---|---|---|---|")
    for path in paths:
        print(row(path, stack))


if __name__ == "__main__":
    main()
