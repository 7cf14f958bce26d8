"""What `uoplugin doctor` tries: a session's own checks, and those that need no game running."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from queue import Empty, SimpleQueue

from uoplugin.errors import UserError
from uoplugin.extensions.registry import Extensions
from uoplugin.home.folders import Home
from uoplugin.home.personas import find_role
from uoplugin.home.settings import Settings
from uoplugin.home.stacks import StackStore
from uoplugin.home.watcher import Watcher
from uoplugin.hosts.classicuo import health
from uoplugin.life.character.persona import Sex
from uoplugin.remote.finding import Finding
from uoplugin.rules.verb import Verb
from uoplugin.session import checks
from uoplugin.session.web_keeper import check_api

WATCH_PATIENCE = 3.0


def examine(home: Home) -> Iterator[Finding]:
    yield checks.check_home(home)
    settings, finding = checks.check_settings(home)
    yield finding
    extensions = Extensions((home.behaviors, home.hooks), on_change=lambda: None)
    extensions.refresh()
    extensions.close()
    yield from checks.check_extensions(extensions)
    yield from _stacks(home, (settings or Settings()).stack, extensions.in_force.verbs)
    yield _live_reload(home)
    yield from _client(home)
    if settings:
        yield checks.check_game_files(settings.game_files)[1]
        yield checks.check_terrain(settings.game_files)[1]
        if settings.persona:
            yield _persona(home, settings.persona)
        yield from check_api(settings.api, home)
        mind = settings.any_mind if settings.api else settings.mind  # An agent may come.
        yield from checks.check_mind(mind, home, verbs=extensions.in_force.verbs)


def _stacks(home: Home, name: str, verbs: Mapping[str, Verb]) -> Iterator[Finding]:
    """The player's file, and whatever is in force for each character that has a copy."""
    store = StackStore(home)
    characters = ["", *store.characters(name)]
    yield from dict.fromkeys(checks.check_stack(store, name, each, verbs)[1] for each in characters)


def _persona(home: Home, wanted: str) -> Finding:
    try:
        find_role(home, wanted, "", Sex.MALE)
    except UserError as error:
        return Finding("persona", False, str(error))
    return Finding("persona", True, wanted)


def _live_reload(home: Home) -> Finding:
    """Network and shared folders may accept a watch and then never report anything."""
    part, sample = "live reload", home.instincts / f"doctor.{os.getpid()}.yaml"
    saves: SimpleQueue[set[Path]] = SimpleQueue()
    watcher = Watcher(saves.put)
    try:
        watcher.watch([home.instincts])
    except OSError as error:
        watcher.close()
        return checks.watch_failure(error)
    try:
        sample.write_bytes(b"# A test by uoplugin doctor.\n")
        saves.get(timeout=WATCH_PATIENCE)
    except OSError as error:
        return Finding(part, False, f"Cannot write in {home.instincts}: {error.strerror}.")
    except Empty:
        return Finding(part, False, "A saved file went unnoticed. Move the home to a local disk.")
    finally:
        watcher.close()
        if sample.exists():
            sample.unlink()
    return Finding(part, True, "a saved file was noticed")


def _installs(home: Home) -> Iterator[Finding]:
    try:
        installs = health.installs(home)
    except UserError as error:
        yield Finding("client", False, str(error))
        return
    for install in installs:
        problem = f": {install.problem}" if install.problem else ""
        yield Finding("client", not problem, f"{install.client}{problem}")
    if not installs:
        yield Finding("client", True, "not installed yet. Run: uoplugin install CLASSICUO_FOLDER")


def _client(home: Home) -> Iterator[Finding]:
    try:
        yield Finding("python", True, health.check_python())
    except UserError as error:
        yield Finding("python", False, str(error))
    yield from _installs(home)
    if load := health.last_load(home):
        text = f"{load.time:%Y-%m-%d %H:%M}, by {load.client}"
        yield Finding("last load", not load.failure, f"{text}\n{load.failure or ''}".rstrip())
    else:
        yield Finding("last load", True, "no client has loaded the plugin yet")
