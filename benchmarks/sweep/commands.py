"""What is typed in a terminal. Each figure includes Python's start."""

from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from typer.main import get_group

from benchmarks.sweep.inputs import INSTINCTS, LINES, Inputs, recording
from benchmarks.sweep.measure import Cost, Reading, command
from benchmarks.town_stage import staged
from uoplugin.cli import app
from uoplugin.home.folders import Home

PEOPLE = (4, 40, 400)

_HEAL = "  - {name: heal, when: me.hits_percent < 70, do: [bandage: me]}\n"
_WITHOUT_INPUT = (
    "--version",
    "--help",
    "reference drink",
    "schema",
    "doctor",
    "memory list",
    "eval --list",
    "mcp",
    "demo --fast",
)


def starts(home: Home, _: Inputs) -> Iterator[Reading]:
    for line in _WITHOUT_INPUT:
        yield Reading(f"`{line}`", None, command(home, *line.split()))
    helps = [command(home, name, "--help") for name in get_group(app).commands]
    yield Reading("The slowest `COMMAND --help`", None, max(helps))


def checks(home: Home, inputs: Inputs) -> Iterator[Reading]:
    for feature, sizes, name, write in (
        ("`check` a stack: instincts", INSTINCTS, "stack.yaml", inputs.stack),
        ("`check` a Razor script: lines", LINES, "script.razor", inputs.script),
        ("`check` a town: characters", PEOPLE, "town.yaml", inputs.town),
    ):
        for size in sizes:
            yield Reading(feature, size, command(home, "check", _saved(home, name, write(size))))


def tests(home: Home, inputs: Inputs) -> Iterator[Reading]:
    def test(feature: str, size: int, instincts: int, seconds: int, mobiles: int) -> Reading:
        stack = _saved(home, "stack.yaml", inputs.stack(instincts) + _HEAL)
        scene = _saved(home, "scene.yaml", inputs.scene(seconds, mobiles))
        return Reading(f"`test`: {feature}", size, command(home, "test", stack, scene))

    yield from (test("instincts", size, size, 60, 10) for size in INSTINCTS)
    yield from (test("seconds of play", size, 30, size, 10) for size in (6, 60, 600))
    yield from (test("mobiles", size, 30, 60, size) for size in (1, 10, 100))


def replays(home: Home, _: Inputs) -> Iterator[Reading]:
    for packets in 500, 5_000, 50_000:
        file = _saved(home, "recording.jsonl", recording(packets))
        yield Reading("`replay`: packets", packets, command(home, "replay", file))
        with_stack = command(home, "replay", file, "--stack", "survive")
        yield Reading("`replay --stack`: packets", packets, with_stack)


def towns(_: Home, __: Inputs) -> Iterator[Reading]:
    """The shard lets in a hundred a second."""
    for people in PEOPLE:
        with staged(max(1, people // 40), min(people, 40)) as stage:
            cost = Cost(stage.cpu_seconds(), perf_counter() - stage.began)
        yield Reading("`town`, until all are in: characters", people, cost)


def _saved(home: Home, name: str, text: str) -> Path:
    (path := home.path / name).write_text(text, "utf-8")
    return path
