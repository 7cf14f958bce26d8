"""`uoplugin practice`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from uoplugin.errors import UserError


def practice(
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = 2593,
    players: Annotated[int, typer.Option(min=1, max=400, help="More are told it is full.")] = 50,
    write_map: Annotated[
        Path | None,
        typer.Option(help="First write its map to this new folder, for `game_files` in settings."),
    ] = None,
) -> None:
    """Serve the practice shard on this computer, to `connect` or a real client, until Ctrl-C."""
    from uoplugin.practice.caller import LOOPBACK
    from uoplugin.practice.countryside import countryside
    from uoplugin.practice.game_files import write_game_files
    from uoplugin.practice.server import Server
    from uoplugin.text import blank_controls

    def tell(text: str) -> None:
        print(blank_controls(text), flush=True)

    if write_map and (write_map.is_file() or any(write_map.glob("*"))):
        raise UserError(f"{write_map} is not empty, and real game files must not be overwritten")
    server = Server(port, players, tell)
    if write_map:
        write_game_files(countryside(), write_map)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: server.stop())
    address = f"{LOOPBACK}:{server.port}"
    tell(f"The practice shard is listening on {address}. Ctrl-C stops it, and nothing is kept.")
    tell(f"The first login makes an account: uoplugin connect {address} --account Iolo")
    server.serve()
