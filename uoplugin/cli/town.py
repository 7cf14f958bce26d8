"""`uoplugin town`."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer


def town(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The town's file.")],
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="TOWN", help="Play only this town. It may be given more than once."),
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Serve a map and the status, on this computer only.")
    ] = False,
    example: Annotated[
        bool, typer.Option("--example", help="Write an example there, and stop.")
    ] = False,
) -> None:
    """Fill a shard's towns with characters who have a life. Ctrl-C logs them out."""
    if example:
        from uoplugin.town.example import copy_to

        copy_to(file)
        print(f"Start `uoplugin practice`, and then in another terminal: uoplugin town {file}")
        return

    from uoplugin.home.folders import Home
    from uoplugin.hosts.classicuo.logs import logging_to
    from uoplugin.hosts.core_thread import SWITCH_INTERVAL
    from uoplugin.hosts.headless.terminal import Screen, on_quit
    from uoplugin.town.file_reader import load_town
    from uoplugin.town.run import TownRun

    home, town_file = Home.default(), load_town(file)
    sys.setswitchinterval(SWITCH_INTERVAL)
    with ExitStack() as cleanup:
        screen = cleanup.enter_context(closing(Screen()))
        cleanup.enter_context(logging_to(home))
        run = cleanup.enter_context(closing(TownRun(home, town_file, only or (), screen.show)))
        if web:
            from uoplugin.town.web import served

            url = cleanup.enter_context(served(run.director, run.post, home))
            screen.show(f"Map and status: {url}")
        on_quit(run.quit)
        run.run()
