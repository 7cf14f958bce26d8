"""Finds a scene or a stack by its path or its name."""

from collections.abc import Mapping
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.home.includes import Includes
from uoplugin.home.names import players_files, stack_key
from uoplugin.practice.scenes.parse import parse_scene
from uoplugin.practice.scenes.scene import Scene
from uoplugin.rules.document import read_source
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.problems import Unknown
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb


def scene_from(source: str | Path, *folders: Path) -> Scene:
    """From YAML of several lines, a path, or the name of one in the folders or a shipped one."""
    shipped = shipped_folder("instincts") / "scenes"
    return parse_scene(*_read(source, "scene", *folders, shipped))


def stack_from(source: str | Path, verbs: Mapping[str, Verb], *folders: Path) -> Stack:
    """The source is as for `scene_from`."""
    text, file = _read(source, "stack", *folders, shipped_folder("instincts"))
    return parse_stack(text, file, verbs, Includes(*folders))


def _read(source: str | Path, what: str, *folders: Path) -> tuple[bytes | str, str]:
    if isinstance(source, str) and "\n" in source:
        return source, f"{what}.yaml"
    file = Path(source)
    if not file.is_file() and file.name == str(file):
        named = players_files(*folders)
        if stack_key(file.name) not in named:
            raise UserError(str(Unknown(f"{what} or file", file.name, sorted(named))))
        file = named[stack_key(file.name)]
    return read_source(file), str(file)
