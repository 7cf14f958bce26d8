"""`uoplugin demo`."""

import time
from importlib import import_module
from typing import Annotated

import typer

# The demo ends within 40 s. The rest is for Python's start and the last lines.
LONGEST_WAIT = 30.0
LONGEST_DAY = 51.0
"""The town's demo ends within a minute."""


def demo(
    town: Annotated[bool, typer.Option("--town", help="Watch a day in a town instead.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Do not slow it down to watch.")] = False,
    seed: Annotated[int, typer.Option(help="Another seed gives another fight, or day.")] = 0,
    web: Annotated[
        bool, typer.Option("--web", help="Show it in the dashboard, until Ctrl-C.")
    ] = False,
) -> None:
    """Watch a zombie fight at a model's pace, then with instincts. It needs no game or key."""
    deadline = time.monotonic() + (LONGEST_DAY if town else LONGEST_WAIT)

    from rich.console import Console

    from uoplugin.home.folders import Home

    package = "uoplugin.town.demo" if town else "uoplugin.practice.demo"
    if web:
        import_module(f"{package}.web").show_on_the_web(Console(), Home.default(), seed=seed)
    else:
        show = import_module(f"{package}.show").show
        show(Console(), Home.default(), seed=seed, paced=not fast, deadline=deadline)
