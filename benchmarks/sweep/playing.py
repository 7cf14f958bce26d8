"""What happens inside a running session: reloads, rehearsals, Razor scripts and routes."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice

import yaml

from benchmarks import razor_searches, rehearsal, routes
from benchmarks.continents import Continents
from benchmarks.sweep.inputs import INSTINCTS, LINES, Inputs
from benchmarks.sweep.measure import ROUNDS, Cost, Reading, median, typical
from tests.web.served import Served
from uoplugin.game.geometry import Spot
from uoplugin.home.folders import Home
from uoplugin.mind.trials.rehearsal import rehearse
from uoplugin.practice.countryside import countryside
from uoplugin.practice.game_files import write_game_files
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.ground import Ground

TRIPS = 9
_THE_END = "the end"
_FLEE = "{name: flee, when: me.hits_percent < 30, do: [flee: {toward: south, tiles: 8}]}"


def reloads(home: Home, inputs: Inputs) -> Iterator[Reading]:
    def save(texts: list[str]) -> None:
        served.save("instincts/survive.yaml", text := texts.pop())
        while served.arena.core.stack.text != text:
            time.sleep(0.002)

    with closing(Served(home)) as served:
        served.start(inputs.stack(1))
        for size in INSTINCTS:
            texts = [inputs.stack(size) for _ in range(ROUNDS)]
            cost = served.in_real_time(typical, partial(save, texts))
            yield Reading("A save, until it is in force: instincts", size, cost)


def rehearsals(home: Home, inputs: Inputs) -> Iterator[Reading]:
    write_game_files(countryside(), maps := home.path / "maps")
    for size in INSTINCTS:
        (home.instincts / "made.yaml").write_text(inputs.stack(size), "utf-8")
        for place in "town", "melee":
            trial = rehearsal.trial_of({"of": "made", "put": _FLEE, "in": place}, home, maps)
            cost = typical(partial(rehearse, trial, threading.Event()))
            yield Reading(f"A rehearsal in a {place}: instincts", size, cost)


def scripts(_: Home, inputs: Inputs) -> Iterator[Reading]:
    arena = razor_searches.crowded()

    def stack_of(lines: int) -> str:
        script = f"{inputs.script(lines)}\nsysmsg '{_THE_END}'"
        return yaml.safe_dump({"instincts": [{"name": inputs.name(), "do": [{"razor": script}]}]})

    def play(stacks: list[str]) -> None:
        arena.shown.clear()
        arena.play(stacks.pop())
        assert arena.happens(lambda: arena.shown[-1:] == [_THE_END], 600)

    for lines in LINES:
        cost = typical(partial(play, [stack_of(lines) for _ in range(ROUNDS)]))
        yield Reading("A Razor script in a crowd, to its end: lines", lines, cost)


def trips(home: Home, inputs: Inputs) -> Iterator[Reading]:
    """On a full-size map, whose files are opened afresh for each."""
    facet = Continents(inputs.randrange(10**6))
    write_game_files(Atlas({0: facet}, facet.tile_data), home.path, archived=True)
    ground = Ground(facet)

    def found(apart: int) -> Iterator[Cost]:
        while True:
            x, y = inputs.randrange(facet.width - apart), inputs.randrange(facet.height)
            ends = (x, y), (x + apart, min(y + inputs.randrange(apart // 2), facet.height - 1))
            spots = [Spot(*end, z) for end in ends for z in ground.levels(*end)[:1]]
            if len(spots) == 2:
                began = time.perf_counter()
                route, slices = routes.timed(home.path, *spots)
                if route:
                    yield Cost(sum(slices), time.perf_counter() - began)

    for apart in 20, 200, 2_000:
        yield Reading("A route: tiles apart", apart, median(list(islice(found(apart), TRIPS))))
