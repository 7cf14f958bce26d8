"""`uoplugin uninstall`."""

from pathlib import Path
from typing import Annotated

import typer


def uninstall(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of ClassicUO.exe.")],
) -> None:
    """Take the plugin out of a ClassicUO folder. Your settings and stacks are kept."""
    from uoplugin.home.folders import Home
    from uoplugin.hosts.classicuo import installer

    home = Home.default()
    client = installer.find_client(folder)
    if not installer.uninstall(client, home):
        typer.echo(f"The plugin is not installed in {client}")
        return
    typer.echo(
        f"Removed from {client}\n"
        f"Your settings and stacks are still in {home.path}\n"
        "If you added the plugin to a launcher's profile, remove it there too."
    )
