"""Times uoplugin beside other ClassicUO plugins. Run it with `python -m benchmarks.race`."""

import argparse
import math
import os
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median

from benchmarks.figures import percentile, print_heading, print_row
from benchmarks.race.contestants import Contestant, Foreign, razor
from benchmarks.race.heat import Samples, run_heat
from benchmarks.race.ours import CASES


def p99(values: list[float]) -> float:
    return percentile(values, 99)


def unanswered(reactions: list[float]) -> float:
    return reactions.count(math.inf)


# A title, which samples, how they are summed up, and the unit.
ROWS: list[tuple[str, str, Callable[[list[float]], float], float]] = [
    ("Wound to action, median, ms", "reactions", median, 1e-3),
    ("The same, p99, ms", "reactions", p99, 1e-3),
    ("Wounds not answered", "reactions", unanswered, 1),
    ("Wound to flush at 60 frames a second, median, ms", "flushed_reactions", median, 1e-3),
    ("The same, worst, ms", "flushed_reactions", max, 1e-3),
    ("Client's thread, mean a frame, µs", "fight_frames", fmean, 1e-6),
    ("The same, p99, µs", "fight_frames", p99, 1e-6),
    ("Worst frame, login included, ms", "all_frames", max, 1e-3),
    ("Start-up delayed by, ms", "loading", median, 1e-3),
    ("Instincts ready after, s", "ready", median, 1),
    ("Memory of the whole host, MB", "memory", median, 1e6),
    ("Nothing happening, % of a core", "idle_share", median, 0.01),
    ("In the crowd, % of a core", "fight_share", median, 0.01),
]


def print_table(results: dict[str, Samples], rivals: list[str]) -> None:
    first = next(iter(results))
    print_heading("", *results, *(f"{first} ÷ {rival}" for rival in rivals))
    for title, which, sum_up, unit in ROWS:
        figures = {
            name: sum_up(values) / unit
            for name, samples in results.items()
            if (values := getattr(samples, which))
        }
        cells = [f"{figures[name]:.4g}" if name in figures else "" for name in results]
        cells += [
            f"{figures[first] / figures[rival]:.2g}" if 0 < figures.get(rival, 0) < math.inf else ""
            for rival in rivals
        ]
        print_row(title, *cells)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.race", description=__doc__)
    add = parser.add_argument
    add("--ours", nargs="+", choices=CASES, default=["plain", "loaded"], help="our own cases")
    add("--razor", type=Path, metavar="Razor.exe", help="Razor CE; it needs a DISPLAY")
    add(
        "--plugin",
        nargs=2,
        action="append",
        default=[],
        metavar=("DLL", "WORDS"),
        help="any plugin, and what the player says to start its script",
    )
    add("--game-files", type=Path, metavar="FOLDER", help="for all alike; Razor needs them")
    add("--rounds", type=int, default=4, help="starts of each contestant, in turn")
    add("--wounds", type=int, default=50, help="in each round")
    arguments = parser.parse_args()
    if arguments.razor and not (arguments.game_files and os.environ.get("DISPLAY")):
        parser.error("Razor needs --game-files and a DISPLAY")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    rivals: list[Contestant] = [
        Foreign(Path(dll).name, dll=Path(dll), start=words) for dll, words in arguments.plugin
    ]
    if arguments.razor:
        rivals += [razor(arguments.razor, delay=delay) for delay in (True, False)]
    contestants = [*(CASES[case] for case in arguments.ours), *rivals]
    results = {contestant.name: Samples() for contestant in contestants}
    for seed in range(arguments.rounds):
        for each in contestants:
            run_heat(each, results[each.name], arguments.wounds, seed, arguments.game_files)
    print_table(results, [rival.name for rival in rivals])
    wounds = arguments.rounds * arguments.wounds
    print(f"\n{wounds} wounds each. Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
