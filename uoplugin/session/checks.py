"""Trying each part for real. A session and `uoplugin doctor` report with the same words."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.registry import Extensions
from uoplugin.game.clilocs import Clilocs
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings, Settings, load_settings
from uoplugin.home.stacks import StackStore
from uoplugin.mind.endpoint import probe
from uoplugin.protocol.codec import Codec
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.files import open_game_files


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    text: str
    """What works, or what is wrong and how to mend it. It may have several lines."""


def check_home(home: Home) -> Finding:
    try:
        home.create()
    except UserError as error:
        return Finding("home", False, str(error))
    return Finding("home", True, str(home.path))


def check_settings(home: Home) -> tuple[Settings | None, Finding]:
    try:
        return load_settings(home), Finding("settings", True, "no mistakes")
    except UserError as error:
        return None, Finding("settings", False, str(error))


def check_stack(
    store: StackStore, name: str, character: str, verbs: Mapping[str, Verb]
) -> tuple[Stack | None, Finding]:
    try:
        stack = store.load(name, character, verbs)
    except UserError as error:
        return None, Finding("stack", False, str(error))
    return stack, Finding("stack", True, describe_stack(stack))


def describe_stack(stack: Stack) -> str:
    by_model = sum(instinct.by_model for instinct in stack.instincts)
    text = f"{stack.file}, {_count(len(stack.instincts), 'instinct')}"
    return f"{text}, {by_model} by the mind" if by_model else text


def check_extensions(extensions: Extensions) -> list[Finding]:
    part, in_force = "verbs and hooks", extensions.in_force
    working = f"{_count(len(in_force.verbs), 'verb')}, {_count(len(in_force.wanted), 'hook')}"
    faults = [Finding(part, False, fault) for fault in extensions.faults]
    return faults or [Finding(part, True, working)]


def check_game_files(folder: Path | None) -> tuple[Clilocs | None, Finding]:
    part = "game files"
    if folder is None:
        return None, Finding(part, True, "none set; inside the client, its own are used")
    try:
        return Clilocs.load(folder), Finding(part, True, str(folder))
    except UserError as error:
        advice = "The shard's messages show as numbers, unless `game_files` has the game's text."
        return None, Finding(part, False, f"{error}\n{advice}")


def check_terrain(folder: Path | None) -> tuple[Atlas | None, Finding]:
    part, without = "terrain", "walls are learned from the steps that they refuse"
    if folder is None or not folder.is_dir():
        return None, Finding(part, True, f"without game files, {without}")
    try:
        atlas = open_game_files(folder)
    except UserError as error:
        return None, Finding(part, False, f"{error}\nThere is no map, so {without}.")
    if atlas.problems:
        lines = *atlas.problems, f"Where the map falls short, {without}."
        return atlas, Finding(part, False, "\n".join(lines))
    return atlas, Finding(part, True, _count(len(atlas.facets), "facet"))


def check_model(settings: MindSettings | None, home: Home) -> Finding:
    if settings is None:
        return Finding("model", True, "none set; the instincts play alone")
    try:
        return Finding("model", True, probe(settings, home))
    except UserError as error:
        return Finding("model", False, str(error))


def check_packets(codec: Codec) -> Finding:
    """Unknown packets are normal: the client reads many that the instincts have no use for."""
    text = f"{codec.unknown} unknown, {codec.malformed} malformed"
    return Finding("packets", not codec.malformed, text)


def watch_failure(error: OSError) -> Finding:
    return Finding(
        "live reload",
        False,
        f"Cannot watch for saved files: {error.strerror or error}. Type @stack NAME after a save. "
        "On Linux, raise fs.inotify.max_user_instances and fs.inotify.max_user_watches.",
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
