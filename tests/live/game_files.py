"""Writes the map files for a test server: `python -m tests.live.game_files FOLDER`."""

from pathlib import Path

import typer

from uoplugin.practice.countryside import countryside
from uoplugin.practice.game_files import write_game_files


def main(folder: Path) -> None:
    write_game_files(countryside(), folder)


if __name__ == "__main__":
    typer.run(main)
