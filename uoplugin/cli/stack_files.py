"""Reading the stacks that are named on the command line."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import typer

from uoplugin.extensions.registry import Extensions
from uoplugin.home.folders import Home
from uoplugin.home.stacks import StackStore
from uoplugin.rules.document import read_source
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb


def known_verbs() -> Mapping[str, Verb]:
    """The shipped verbs, those of installed packages, and the home's."""
    with closing(Extensions([Home.default().behaviors], lambda: None)) as extensions:
        extensions.refresh()
    for fault in extensions.faults:
        typer.echo(f"warning: {fault}", err=True)
    return extensions.in_force.verbs


def read_stack(file: Path, verbs: Mapping[str, Verb]) -> Stack:
    """If there is no such file, it may be the name of a stack of the home's, or a shipped one."""
    if not file.is_file():
        file = StackStore(Home.default()).files(str(file), "")[0] or file
    return parse_stack(read_source(file), str(file), verbs)
