"""Trying each part for real. A session and `uoplugin doctor` report with the same words."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from uoplugin.errors import UserError
from uoplugin.extensions.registry import Extensions
from uoplugin.game.clilocs import Clilocs
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings, Settings
from uoplugin.home.settings_file import load_settings
from uoplugin.home.stacks import StackStore
from uoplugin.mind.memory.folder import try_writing
from uoplugin.mind.memory.notebook import Notebook
from uoplugin.mind.memory.skills import Skills
from uoplugin.mind.models.endpoint import Endpoint
from uoplugin.mind.models.ledger import check_ledger, ledger_of
from uoplugin.mind.models.meter import Meter
from uoplugin.mind.models.probe import probe
from uoplugin.mind.models.roster import Models, Role, cast_of
from uoplugin.mind.trials import rehearsal
from uoplugin.protocol.codec import Codec
from uoplugin.remote.finding import Finding
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.files import open_game_files
from uoplugin.text import counted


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
    text = f"{stack.file}, {counted(len(stack.instincts), 'instinct')}"
    return f"{text}, {by_model} by the mind" if by_model else text


def check_extensions(extensions: Extensions) -> list[Finding]:
    part, in_force = "verbs and hooks", extensions.in_force
    working = f"{counted(len(in_force.verbs), 'verb')}, {counted(len(in_force.wanted), 'hook')}"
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
    return atlas, Finding(part, True, counted(len(atlas.facets), "facet"))


def check_mind(
    settings: MindSettings | None,
    home: Home,
    owner: str = "",
    verbs: Mapping[str, Verb] | None = None,
) -> Iterator[Finding]:
    """Every store and model, which may take minutes. Without an `owner`, everyone's notebook."""
    if not (settings and settings.model):
        yield Finding("model", True, "none set; the instincts play alone")
    if settings is None:
        return
    yield _attempt("history", partial(_check_folder, home.history))
    yield from _check_notebooks(home, owner)
    yield _attempt("skills", partial(Skills(home).check, verbs))
    if settings.rehearse:
        yield _attempt("rehearsal", rehearsal.check)
    if not settings.model:  # An agent needs no more.
        return
    yield _attempt("spend", partial(_check_spend, settings, home))
    for role, each in cast_of(settings).items():
        # A meter of its own: the player may want a diagnosis most when the allowance is spent.
        models = Models(settings, partial(Endpoint, home=home), Meter(time.monotonic))
        part = "model" if role is Role.EXECUTIVE else f"{role} model"
        yield _attempt(part, partial(probe, models, role, each))


def _check_notebooks(home: Home, owner: str) -> Iterator[Finding]:
    found = {unquote(path.name.split(".")[1]) for path in home.notebooks.glob("notebook.?*.yaml")}
    owners = [owner] if owner else sorted(found)
    for each in owners:
        yield _attempt("notebook", Notebook(home, each).check)
    if not owners:
        yield _attempt("notebook", partial(_check_folder, home.notebooks))


def _check_folder(folder: Path) -> str:
    try_writing(folder)
    return f"{folder} can be written"


def _check_spend(settings: MindSettings, home: Home) -> str:
    check_ledger(ledger_of(home))
    meter = Meter(time.monotonic, ledger_of(home))
    meter.catch_up(settings)
    return meter.summary()


def _attempt(part: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(part, True, check())
    except UserError as error:
        return Finding(part, False, str(error))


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
