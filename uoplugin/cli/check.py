"""`uoplugin check`."""

from pathlib import Path
from typing import Annotated

import typer


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Files, or names of stacks.")
    ],
) -> None:
    """Check stacks, scenes, tasks, towns, personas and Razor scripts without playing them."""
    from uoplugin.cli.stack_files import check_file, known_verbs
    from uoplugin.errors import UserError

    verbs = known_verbs()
    failed = False
    for file in files:
        try:
            typer.echo(f"{file}: ok, {check_file(file, verbs)}")
        except UserError as error:
            typer.echo(str(error), err=True)
            failed = True
    if failed:
        raise typer.Exit(1)
