"""Keeps the settings, stack, verbs, hooks and game text up to date, off the core's thread."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from uoplugin.extensions.faults import cause
from uoplugin.extensions.registry import Extensions
from uoplugin.extensions.worker import Worker
from uoplugin.home.files import sweep
from uoplugin.home.folders import Home
from uoplugin.home.kept import KeptFile
from uoplugin.home.settings import Settings
from uoplugin.home.stacks import StackStore
from uoplugin.home.watcher import Watcher
from uoplugin.remote.finding import Finding
from uoplugin.session import checks
from uoplugin.session.home_keeper import HomeKeeper
from uoplugin.session.schema_keeper import SchemaKeeper
from uoplugin.session.stack_loader import StackLoader
from uoplugin.session.updates import PersonaSaved, StacksListed, Update

# A user's slow import delays the start by this much at most, and then goes on beside the game.
START_PATIENCE = 0.3


class Reloader:
    """No method blocks once it has started. Results go to `deliver`, on any thread."""

    def __init__(
        self, home: Home, game_files: Path | None, deliver: Callable[[Update], None]
    ) -> None:
        self.store = StackStore(home)
        self.extensions = Extensions((home.behaviors, home.hooks), self._extensions_changed)
        self.notebook: Callable[[], KeptFile | None] = lambda: None
        """The latest mind's. It is kept from here, since a mind may be busy, idle or gone."""
        self._home = home
        self._default_game_files = game_files
        self._deliver = deliver
        self._watcher: Watcher | None = None
        # Three threads, so that neither an import nor the game's text holds up a saved stack.
        self._files = Worker("files", self._failed)
        self._imports = Worker("imports", self._failed)
        self._texts = Worker("game files", self._failed)
        self._schemas = SchemaKeeper(home)
        # These belong to `_files`.
        self._keeper = HomeKeeper(home, lambda finding: deliver((finding,)))
        self._settings: Settings | None = None
        self._stack = StackLoader(
            self.store, self.extensions, self._keeper.spares, self._is_being_saved, deliver
        )

    def start(self) -> None:
        """Returns once the settings, and as much of the stack as loads, have been delivered."""
        self._keeper.tend()
        imported, loaded = threading.Event(), threading.Event()
        self._files.submit(self._watch)
        self._imports.submit(self._load_extensions)
        self._imports.submit(imported.set)
        self._files.submit(partial(imported.wait, START_PATIENCE))
        self._files.submit(self._load_settings)
        self._files.submit(self._stack.load)
        self._files.submit(loaded.set)
        self._files.submit(self._keeper.spares.refresh)
        self._files.submit(partial(sweep, self._home.path))
        loaded.wait()

    def look(self) -> None:
        """Whether the home is still there: no watcher tells of one that is moved or unplugged."""
        if not self._files.backlog:
            self._files.submit(self._tend_home)
            self._files.submit(self._keep_notebook)

    def enter(self, character: str, stack: str = "") -> None:
        """Loads a stack, by default the settings', for a character or for nobody.

        A `StackLoaded` follows.
        """
        self._files.submit(partial(self._enter, character, stack))

    def switch(self, name: str) -> None:
        """A `StackLoaded` or a `SwitchRefused` follows."""
        self._files.submit(partial(self._switch, name))

    def reload(self) -> None:
        """Does not wait for the watcher to notice a save of our own."""
        self._files.submit(self._load_our_change)

    def undo(self) -> None:
        """An `Undone` follows, and then any `StackLoaded`."""
        self._files.submit(self._undo)

    def game_files(self, settings: Settings) -> Path | None:
        return settings.game_files or self._default_game_files

    def list_stacks(self) -> None:
        self._files.submit(lambda: self._deliver(StacksListed(self.store.names())))

    def close(self) -> None:
        workers = self._files, self._imports, self._texts
        for part in (self._schemas, *workers, self.extensions, self._watcher, self._keeper):
            if part:
                part.close()

    def _watch(self) -> None:
        home = self._home
        scripts = self.store.includes.scripts.folders()
        try:
            self._watcher = self._watcher or Watcher(self._saved)
            self._watcher.watch([home.path, home.personas, *scripts, *self.extensions.folders])
        except OSError as error:
            self._deliver((checks.watch_failure(error),))
        else:
            self._deliver((Finding("live reload", True, "watching"),))

    def _saved(self, paths: set[Path]) -> None:
        self._files.submit(partial(self._take_saves, paths))

    def _take_saves(self, paths: set[Path]) -> None:
        self._tend_home()
        if self._keeper.is_lost:
            return
        self._keeper.spares.refresh()
        suffixes = {path.suffix.lower() for path in paths}  # A folder may hold either kind.
        self._watch()
        if suffixes - {".yaml", ".yml", ".razor"}:
            self._imports.submit(self._load_extensions)
        if suffixes - {".py"}:
            self._load_settings()
            self._stack.load()
        if self._home.personas.resolve() in paths | {path.parent for path in paths}:
            self._deliver(PersonaSaved())

    def _tend_home(self) -> None:
        if fate := self._keeper.tend():
            watcher, self._watcher = self._watcher, None
            if watcher:
                watcher.close()
            self._take_saves({self._home.path})
            self._keep_notebook()
            self._deliver(fate)

    def _keep_notebook(self) -> None:
        if file := self.notebook():
            file.look()

    def _is_being_saved(self, path: Path) -> bool:
        """A home that has gone counts too: all is loaded again once it has been tended."""
        watcher = self._watcher
        return bool(watcher and watcher.is_being_saved(path)) or self._keeper.has_changed()

    def _load_extensions(self) -> None:
        folders = self.extensions.folders
        self.extensions.refresh(self._is_being_saved)
        self._schemas.keep(self.extensions.in_force.verbs)
        self._report_extensions()
        if self.extensions.folders != folders:
            self._files.submit(self._watch)

    def _extensions_changed(self) -> None:
        self._report_extensions()
        self._files.submit(self._stack.load)

    def _report_extensions(self) -> None:
        self._files.submit(lambda: self._deliver(tuple(checks.check_extensions(self.extensions))))

    def _load_settings(self) -> None:
        settings, finding = checks.check_settings(self._home)
        old = self._settings
        if old and self._is_being_saved(self._home.settings):
            return
        if settings is None:
            settings = old or Settings()
            kept = "default" if settings == Settings() else "last good"
            finding = replace(finding, text=f"{finding.text}\nThe {kept} settings are in use.")
        self._deliver((finding,))
        if settings != old:
            self._settings = settings
            self._deliver(settings)
        if not old or settings.stack != old.stack:
            self._stack.name = settings.stack
        if not old or settings.game_files != old.game_files:
            self._texts.submit(partial(self._load_game_files, self.game_files(settings)))

    def _load_game_files(self, folder: Path | None) -> None:
        atlas, finding = checks.check_terrain(folder)
        self._deliver((finding,))
        if atlas:
            self._deliver(atlas)
        clilocs, finding = checks.check_game_files(folder)
        self._deliver((finding,))
        if clilocs:
            self._deliver(clilocs)

    def _enter(self, character: str, stack: str) -> None:
        self._stack.name = stack or (self._settings or Settings()).stack
        self._tend_home()
        self._stack.enter(character)

    def _switch(self, name: str) -> None:
        if not self._stack.switch(name):
            self._imports.submit(partial(self.switch, name))

    def _undo(self) -> None:
        self._stack.undo()
        self._load_our_change()

    def _load_our_change(self) -> None:
        self._tend_home()
        self._keeper.spares.refresh()
        self._stack.load_our_change()

    def _failed(self, error: BaseException) -> None:
        self._deliver((Finding("live reload", False, f"Reloading failed: {cause(error)}"),))
