"""`uoplugin check`."""

from pathlib import Path
from typing import Annotated

import typer


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The stacks to check.")],
) -> None:
    """Check stacks without playing them, against the shipped verbs and your own."""
    from contextlib import closing

    from uoplugin.errors import UserError
    from uoplugin.extensions.registry import Extensions
    from uoplugin.home.folders import Home
    from uoplugin.rules.document import read_source
    from uoplugin.rules.parse import parse_stack

    with closing(Extensions([Home.default().behaviors], lambda: None)) as extensions:
        extensions.refresh()
    for fault in extensions.faults:
        typer.echo(f"warning: {fault}", err=True)
    failed = False
    for file in files:
        try:
            stack = parse_stack(read_source(file), str(file), extensions.in_force.verbs)
        except UserError as error:
            typer.echo(str(error), err=True)
            failed = True
        else:
            count = len(stack.instincts)
            typer.echo(f"{file}: ok, {count} instinct{'' if count == 1 else 's'}")
    if failed:
        raise typer.Exit(1)
