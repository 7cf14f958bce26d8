"""`uoplugin check`."""

from pathlib import Path
from typing import Annotated

import typer


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Files, or names of stacks.")
    ],
) -> None:
    """Check stacks without playing them, against the shipped verbs and your own."""
    from uoplugin.cli.stack_files import known_verbs, read_stack
    from uoplugin.errors import UserError

    verbs = known_verbs()
    failed = False
    for file in files:
        try:
            stack = read_stack(file, verbs)
        except UserError as error:
            typer.echo(str(error), err=True)
            failed = True
        else:
            count = len(stack.instincts)
            typer.echo(f"{file}: ok, {count} instinct{'' if count == 1 else 's'}")
    if failed:
        raise typer.Exit(1)
