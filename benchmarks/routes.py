"""Long routes on a full-size map. Run it with `python -m benchmarks.routes [SEED...]`."""

import gc
import resource
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.continents import Continents
from benchmarks.figures import percentile, print_heading, print_row
from uoplugin.game.geometry import Spot, distance
from uoplugin.practice.game_files import write_game_files
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.files import open_game_files
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import Goal, Route
from uoplugin.terrain.routes import plan

TRIPS, SEALED_ROOMS = 150, 10
APART = range(300, 1_600)


class Trial(NamedTuple):
    apart: int
    steps: int | None
    turns: int
    slices: list[float]
    """Seconds of the processor's time, which a loaded machine does not stretch."""
    sealed: bool


def prepare(seed: int, folder: Path) -> list[tuple[Spot, Spot, bool]]:
    """Writes a map. Gives starts and goals, and whether each goal is in a sealed room."""
    facet = Continents(seed)
    write_game_files(Atlas({0: facet}, facet.tile_data), folder, archived=True)
    sealed = [spot for town in facet.towns for spot in town.sealed]
    return [(*trip, trip[1] in sealed) for trip in trips(Ground(facet), sealed, Random(seed))]


def trips(ground: Ground, sealed: list[Spot], random: Random) -> Iterator[tuple[Spot, Spot]]:
    """Between any two spots on land, whether or not there is a way."""

    def anywhere() -> Spot:
        while True:
            x, y = random.randrange(ground.facet.width), random.randrange(ground.facet.height)
            if levels := ground.levels(x, y):
                return Spot(x, y, random.choice(levels))

    for goal in [anywhere() for _ in range(TRIPS)] + random.sample(sealed, SEALED_ROOMS):
        starts = (anywhere() for _ in range(10_000))
        yield next(start for start in starts if distance(start, goal) in APART), goal


def timed(folder: Path, start: Spot, goal: Spot) -> tuple[Route | None, list[float]]:
    """The files are opened afresh, so nothing is left from an earlier route."""
    ground = Ground(open_game_files(folder).facets[0])
    work = plan(ground, start, Goal(*goal))
    times = [time.thread_time()]
    try:
        while True:
            next(work)
            times.append(time.thread_time())
    except StopIteration as done:
        times.append(time.thread_time())
        return done.value, [after - before for before, after in pairwise(times)]


def trials_on(seed: int) -> Iterator[Trial]:
    with TemporaryDirectory() as name:
        with ProcessPoolExecutor(1) as elsewhere:  # so that its memory is not counted
            prepared = elsewhere.submit(prepare, seed, Path(name)).result()
        for start, goal, sealed in prepared:
            route, slices = timed(Path(name), start, goal)
            turns = sum(a.direction != b.direction for a, b in pairwise(route or ()))
            steps = None if route is None else len(route)
            yield Trial(distance(start, goal), steps, turns, slices, sealed)


def report(title: str, trials: list[Trial]) -> None:
    times = [1000 * sum(each.slices) for each in trials]
    if times:
        figures = statistics.median(times), percentile(times, 90), max(times)
        print_row(title, len(times), *map(round, figures))


def main(seeds: list[int]) -> None:
    gc.freeze()  # as a session does
    trials = [trial for seed in seeds for trial in trials_on(seed)]
    found = [each for each in trials if each.steps]
    middling = [each for each in found if 1_250 <= (each.steps or 0) < 1_750]
    print_heading("Route", "Count", "Median, ms", "90%, ms", "Worst, ms")
    report("Under 1,250 steps", [each for each in found if (each.steps or 0) < 1_250])
    report("1,250 to 1,750 steps", middling)
    detours = [each for each in middling if (each.steps or 0) > 1.5 * each.apart]
    report("Of those, half as long again as the straight line, or more", detours)
    report("1,750 to 3,000 steps", [each for each in found if 1_750 <= (each.steps or 0) < 3_000])
    report("Over 3,000 steps", [each for each in found if (each.steps or 0) >= 3_000])
    report("No way: other land", [each for each in trials if not each.steps and not each.sealed])
    report("No way: a sealed room", [each for each in trials if not each.steps and each.sealed])
    slices = sorted(1000 * each for trial in trials for each in trial.slices)
    median, rare = statistics.median(slices), percentile(slices, 99.9)
    print(f"\nA slice: median {median:.2f} ms, 99.9% {rare:.2f} ms, worst {slices[-1]:.2f} ms.")
    steps, turns = sum(each.steps or 0 for each in found), sum(each.turns for each in found)
    print(f"A turn every {steps / turns:.1f} steps.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Peak memory of the process, mapped files included: {peak:.0f} MB.")


if __name__ == "__main__":
    main([int(each) for each in sys.argv[1:]] or [101, 102, 103])
