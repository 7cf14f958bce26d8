"""The `uoplugin` command."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from uoplugin.cli.check import check
from uoplugin.cli.connect import connect
from uoplugin.cli.demo import demo
from uoplugin.cli.doctor import doctor
from uoplugin.cli.eval import evaluate
from uoplugin.cli.install import install
from uoplugin.cli.mcp import mcp
from uoplugin.cli.memory import memory
from uoplugin.cli.practice import practice
from uoplugin.cli.reference import reference, schema
from uoplugin.cli.replay import replay
from uoplugin.cli.test import test
from uoplugin.cli.town import town
from uoplugin.cli.uninstall import uninstall
from uoplugin.errors import UserError

_IN_REAL_TIME = {"connect", "town", "practice"}
"""These need the garbage collector's pauses short, and so frequent."""

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (demo, install, uninstall, connect, town, practice, check, test, replay, doctor):
    app.command()(command)
app.command("eval")(evaluate)
app.command()(mcp)
app.add_typer(memory, name="memory")
app.command()(reference)
app.command()(schema)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"uoplugin {version('uoplugin')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """YAML instincts that play Ultima Online at reflex speed, supervised by an LLM."""


def _collect_less() -> None:
    """Searching the modules for garbage, as they load and at exit, is a fifth of a short run."""
    atexit.register(gc.freeze)
    if _IN_REAL_TIME.isdisjoint(sys.argv[1:2]):
        gc.set_threshold(200_000)


def main() -> None:
    _collect_less()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A path or a model's words may not fit the code page.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="uoplugin")
    except (UserError, OSError) as error:
        sys.exit(str(error))
