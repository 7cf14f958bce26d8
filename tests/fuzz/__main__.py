"""Fuzzes the parsers for a long time, with a cap on each input: see docs/developing.md."""

import ast
import resource
import signal
import time
import traceback
from pathlib import Path
from typing import Annotated

import typer

from tests.fuzz.targets import TARGETS, feeder

MEMORY = 1 << 30
SECONDS_A_MEGABYTE = 10.0


class TooSlow(BaseException):
    """No `except Exception` may swallow it."""


class Campaign:
    def __init__(self, name, folder):
        self.name, self.target, self.folder = name, TARGETS[name], folder
        self.inputs, self.slowest, self.faults = 0, 0.0, set()

    def run(self, seconds, seed):
        end = time.process_time() + seconds
        feed = feeder(self.try_one, self.target.inputs, seed)
        while time.process_time() < end:
            feed()

    def try_one(self, given):
        literal, start = ascii(given), time.process_time()
        self.inputs += 1
        try:
            cap = self.target.seconds + SECONDS_A_MEGABYTE * len(literal) / 1e6
            signal.setitimer(signal.ITIMER_PROF, cap, 0.2)  # Again, in case a callback swallows it.
            self.target.read(given)
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            self._keep(error, literal)
        signal.setitimer(signal.ITIMER_PROF, 0)
        self.slowest = max(self.slowest, time.process_time() - start)

    def _keep(self, error, literal):
        """The first input for each kind of error and place."""
        frames = traceback.extract_tb(error.__traceback__)
        ours = [each for each in frames if "uoplugin" in Path(each.filename).parts]
        frame = (ours or frames)[-1]
        kind = f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
        if kind not in self.faults:
            self.faults.add(kind)
            self.folder.mkdir(parents=True, exist_ok=True)
            (path := self.folder / f"{self.name}-{kind}.txt").write_text(literal)
            print(f"  {path}: {ascii(str(error))[:100]}", flush=True)


def main(
    names: Annotated[list[str] | None, typer.Argument(help=", ".join(TARGETS))] = None,
    seconds: Annotated[float, typer.Option(help="For each parser.")] = 60,
    seed: int = 0,
    keep: Annotated[Path, typer.Option(help="Where faulty inputs go.")] = Path("build/fuzz"),
    again: Annotated[Path | None, typer.Option(help="Only read this kept input.")] = None,
) -> None:
    if unknown := set(names or ()) - set(TARGETS):
        raise typer.BadParameter(f"there is no parser {min(unknown)}")
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    if again:
        TARGETS[again.name.partition("-")[0]].read(ast.literal_eval(again.read_text()))
        return
    signal.signal(signal.SIGPROF, _give_up)
    campaigns = [Campaign(name, keep) for name in names or TARGETS]
    for each in campaigns:
        each.run(seconds, seed)
        tally = f"{each.inputs:,} inputs, {len(each.faults)} faults, slowest {each.slowest:.2f} s"
        print(f"{each.name}: {tally}", flush=True)
    raise typer.Exit(any(each.faults for each in campaigns))


def _give_up(*_):
    raise TooSlow


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
