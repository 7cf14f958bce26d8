"""Keeps in the home what editors need to complete and check its files."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from uoplugin.home.files import write_atomically
from uoplugin.home.folders import Home
from uoplugin.home.settings_schema import settings_schema
from uoplugin.home.town_schema import persona_schema, town_schema
from uoplugin.rules.editor_schema import stack_schema
from uoplugin.rules.verb import Verb

STACKS, SETTINGS = Path("schemas/stack.json"), Path("schemas/settings.json")
TOWN, PERSONA = Path("schemas/town.json"), Path("schemas/persona.json")
MODELINE = f"# yaml-language-server: $schema=../{STACKS.as_posix()}"

_FOR_VS_CODE = {
    "extensions.json": {"recommendations": ["redhat.vscode-yaml"]},
    "settings.json": {
        "yaml.schemas": {
            f"./{STACKS.as_posix()}": ["/instincts/*.yaml", "/instincts/*.yml"],
            f"./{SETTINGS.as_posix()}": ["/settings.yaml"],
            f"./{TOWN.as_posix()}": ["town*.yaml"],
            f"./{PERSONA.as_posix()}": ["/personas/*.yaml", "/personas/*.yml"],
        }
    },
}


def write_schemas(home: Home, verbs: Mapping[str, Verb]) -> None:
    """Raises `OSError`. VS Code's own files are written only if the player has none."""
    _write(home.path / STACKS, stack_schema(verbs))
    _write(home.path / SETTINGS, settings_schema(STACKS.name))
    _write(home.path / TOWN, town_schema(SETTINGS.name))
    _write(home.path / PERSONA, persona_schema())
    for name, content in _FOR_VS_CODE.items():
        if not (path := home.path / ".vscode" / name).exists():
            _write(path, content, indent=2)


def _write(path: Path, content: object, indent: int | None = None) -> None:
    # Piece by piece, since `dumps` would keep the core's thread waiting for the whole of it.
    def pieces() -> Iterator[bytes]:
        return map(str.encode, json.JSONEncoder(indent=indent).iterencode(content))

    if not (path.is_file() and _holds(path, pieces())):
        write_atomically(path, pieces())


def _holds(path: Path, pieces: Iterator[bytes]) -> bool:
    with path.open("rb") as file:
        return all(file.read(len(piece)) == piece for piece in pieces) and not file.read(1)
