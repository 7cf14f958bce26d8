"""Finds a scene or a stack by its path or its name."""

from collections.abc import Callable, Mapping
from pathlib import Path

from uoplugin.extensions.shipped import shipped_folder
from uoplugin.home.includes import Includes
from uoplugin.home.names import find_file
from uoplugin.practice.scenes.parse import parse_scene
from uoplugin.practice.scenes.scene import Scene
from uoplugin.rules.document import read_source
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb


def scene_from(source: str | Path, *folders: Path) -> Scene:
    """From YAML, a path, or the name of one in the folders or a shipped one."""
    if _is_yaml(source):
        return parse_scene(str(source), "scene.yaml")
    file = find_file(Path(source), "scene", *folders, shipped_folder("instincts") / "scenes")
    return parse_scene(read_source(file), str(file))


def stack_from(source: str | Path, verbs: Mapping[str, Verb], *folders: Path) -> Stack:
    """The source is as for `scene_from`."""
    if _is_yaml(source):
        return parse_stack(str(source), "stack.yaml", verbs, Includes(*folders))
    file, includes = Includes(*folders).locate(Path(source))
    return parse_stack(read_source(file), str(file), verbs, includes)


def stacks_beside(
    source: str | Path, verbs: Mapping[str, Verb], *folders: Path
) -> Callable[[str], Stack]:
    """Finds those that a stack switches to, where it would find a file to include."""
    beside = [] if _is_yaml(source) or not Path(source).is_file() else [Path(source).parent]
    return lambda name: stack_from(Path(name), verbs, *beside, *folders)


def _is_yaml(source: str | Path) -> bool:
    return isinstance(source, str) and ("\n" in source or ": " in source)
