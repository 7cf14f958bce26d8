"""Times every feature at three sizes: `python -m benchmarks.sweep [PART ...] [--seed N]`."""

import argparse
import gc
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import print_heading, print_row
from benchmarks.sweep import commands, memories, playing, served
from benchmarks.sweep.inputs import Inputs
from benchmarks.sweep.measure import Cost, Reading, python, typical
from uoplugin.home.folders import Home

PARTS = {
    "start": commands.starts,
    "check": commands.checks,
    "test": commands.tests,
    "replay": commands.replays,
    "reload": playing.reloads,
    "rehearsal": playing.rehearsals,
    "razor": playing.scripts,
    "routes": playing.trips,
    "rest": served.rest,
    "mcp": served.mcp,
    "mind": memories.minds,
    "memory": memories.lives,
    "town": commands.towns,
}
COLUMNS = (
    *("Part", "Feature: what grows", "Sizes", "Small", "Usual", "Ten times"),
    *("Growth", "Usual, on the clock", "Usual, in bare starts"),
)


def print_rows(part: str, readings: Iterable[Reading], bare: Cost) -> None:
    features: dict[str, list[Reading]] = {}
    for reading in readings:
        features.setdefault(reading.feature, []).append(reading)
    for feature, row in features.items():
        usual, costs = row[len(row) // 2].cost, [_ms(each.cost.cpu) for each in row]
        if len(row) == 1:
            cells = ["", "", *costs, "", ""]
        else:
            sizes = " / ".join(f"{each.size:,}" for each in row)
            cells = [sizes, *costs, f"{row[-1].cost.cpu / usual.cpu:.1f}"]
        print_row(part, feature, *cells, _ms(usual.elapsed), f"{usual.cpu / bare.cpu:.2f}")


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{(seconds < 0.01) + (seconds < 0.001)}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seed", type=int, default=0, help="Another gives other inputs.")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}; there are {', '.join(PARTS)}")
    gc.freeze()  # As every host does once it has started.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        run = partial(python, Home(Path(folder, "bare")))
        run("-m", "uoplugin", "doctor")  # So that no round has to write the bytecode.
        bare = typical(partial(run, "-c", "pass"))
        print(f"Milliseconds of the processor's time. Bare Python starts in {_ms(bare.cpu)}.")
        print_heading(*COLUMNS)
        for part in options.parts or PARTS:
            home = Home(Path(folder, part))
            home.create()
            print_rows(part, PARTS[part](home, Inputs(f"{part} {options.seed}")), bare)


if __name__ == "__main__":
    main()
