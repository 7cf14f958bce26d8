"""`uoplugin test`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from uoplugin.errors import UserError
from uoplugin.text import blank_controls

if TYPE_CHECKING:
    from uoplugin.practice.scenes.performance import Report, Verdict

MOST_RUNS = 1_000


def test(
    stack: Annotated[Path, typer.Argument(help="A file, or the name of a stack.")],
    scene: Annotated[Path, typer.Argument(help="A file, or the name of a scene.")],
    seed: Annotated[int, typer.Option(min=0, help="It decides all chance in the first run.")] = 0,
    runs: Annotated[int, typer.Option(min=1, max=MOST_RUNS, help="Each takes the next seed.")] = 1,
    lag: Annotated[
        str | None, typer.Option(metavar="TIME", help="A round trip such as 150ms.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play a stack in a scene on the practice shard, and check what the scene expects."""
    try:
        reports = _play(stack, scene, range(seed, seed + runs), lag)
    except UserError as error:
        if as_json:
            print(json.dumps({"version": 1, "passed": False, "errors": str(error).splitlines()}))
        raise
    failed = [seed for seed, report in reports.items() if not report.passed]
    if as_json:
        played = [_run_as_json(*each) for each in reports.items()]
        print(json.dumps({"version": 1, "passed": not failed, "runs": played}))
    else:
        _print_report(reports, failed)
    if failed:
        raise UserError(f"{len(failed)} of {runs} failed. Play the first with --seed {failed[0]}.")


def _play(stack_file: Path, scene_file: Path, seeds: range, lag: str | None) -> dict[int, "Report"]:
    from uoplugin.cli.stack_files import known_verbs
    from uoplugin.home.folders import Home
    from uoplugin.practice.practice_stage import PracticeStage
    from uoplugin.practice.scenes.files import scene_from, stack_from, stacks_beside
    from uoplugin.practice.scenes.parse import parse_lag
    from uoplugin.practice.scenes.performance import perform
    from uoplugin.rules.problems import Mistake

    verbs, home = known_verbs(), Home.default()
    stack = stack_from(stack_file, verbs, home.instincts)
    others = stacks_beside(stack_file, verbs, home.instincts)
    scene = scene_from(scene_file, home.scenes)
    try:
        round_trip = scene.lag if lag is None else parse_lag(lag)
    except Mistake as mistake:
        raise UserError(f"--lag: {mistake}") from mistake
    return {s: perform(PracticeStage.open(s, round_trip), stack, scene, others) for s in seeds}


def _print_report(reports: dict[int, "Report"], failed: list[int]) -> None:
    for verdicts in zip(*(report.verdicts for report in reports.values()), strict=True):
        held = sum(verdict.held for verdict in verdicts)
        tally = f"  ({held} of {len(reports)} runs)" if len(reports) > 1 else ""
        mark = "ok" if held == len(reports) else "FAILED"
        print(f"{mark:6}  {blank_controls(verdicts[0].expectation)}{tally}")
    if failed:
        print(f"\nWith seed {failed[0]}:", *reports[failed[0]].failures(), sep="\n")
    else:
        print(f"All held, in {sum(each.seconds for each in reports.values()):.0f} s of play.")


def _run_as_json(seed: int, report: "Report") -> dict[str, Any]:
    return {
        "seed": seed,
        "passed": report.passed,
        "seconds": round(report.seconds, 3),
        "faults": report.faults,
        "expectations": [_verdict_as_json(verdict) for verdict in report.verdicts],
    }


def _verdict_as_json(verdict: "Verdict") -> dict[str, Any]:
    from dataclasses import asdict

    trace = [asdict(entry) | {"time": round(entry.time, 3)} for entry in verdict.trace]
    return asdict(verdict) | {"time": round(verdict.time, 3), "trace": trace}
