"""The verbs and hooks in force: shipped ones, installed packages' and the home's, in that order."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path

import pluggy

from uoplugin.extensions import hookspecs
from uoplugin.extensions.faults import cause, describe
from uoplugin.extensions.guard import Guard
from uoplugin.extensions.hook_finder import HOOKS, Hook
from uoplugin.extensions.plugin import Plugin
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.extensions.sources import Folder, Source, execute, installed_folder
from uoplugin.rules.verb import Verb

LOAD_BUDGET = 5.0


@dataclass(frozen=True)
class _File:
    saved: tuple[int, bytes] | None = None
    plugin: Plugin | None = None
    """The last version that loaded."""
    fault: str = ""


@dataclass(frozen=True)
class InForce:
    """It is replaced whole, so any thread may read it."""

    manager: pluggy.PluginManager
    plugins: tuple[Plugin, ...]
    verbs: Mapping[str, Verb]
    wanted: Mapping[str, frozenset[str]]
    """For each hook that has listeners, the arguments that any of them takes."""
    wanted_without_life: Mapping[str, frozenset[str]]


class Extensions:
    """It starts with the shipped files alone. `refresh` is for one thread at a time.

    `on_change` is called, on any thread, when the verbs, the hooks or the faults have changed.
    """

    def __init__(self, home_folders: Iterable[Path], on_change: Callable[[], None]) -> None:
        self.started = threading.Event()
        """Set once the first `refresh` has tried every file."""
        self._guard = Guard(self._is_users)
        self._on_change = on_change
        self._shipped = [
            Folder(shipped_folder(name), f"uoplugin.{name}", shipped=True)
            for name in ("behaviors", "hooks")
        ]
        self._installed: list[Folder] | None = None
        self._home = [Folder(path) for path in home_folders]
        self._package_faults: list[str] = []
        self._files: dict[Source, _File] = {}
        self._files = {
            source: self._load(source, _File())
            for folder in self._shipped
            for source in folder.sources()
        }
        self.in_force = _register(self._files.values())

    @property
    def folders(self) -> list[Path]:
        return [folder.path for folder in self._folders()]

    @property
    def faults(self) -> list[str]:
        refused = [file.fault for file in self._files.values() if file.fault]
        aside = [fault for plugin in self.in_force.plugins for fault in plugin.faults.values()]
        return self._package_faults + refused + aside

    @property
    def may_lack_verbs(self) -> bool:
        """Whether some file or package has no version in force."""
        unloaded = any(not file.plugin for file in self._files.values())
        return not self.started.is_set() or unloaded or bool(self._package_faults)

    def refresh(self, is_being_saved: Callable[[Path], bool] = lambda path: False) -> None:
        """Loads the files that are new or were saved again, and unloads those that are gone."""
        try:
            self._refresh(is_being_saved)
        finally:
            if not self.started.is_set():
                self.started.set()
                self._on_change()

    def verb_crashed(self, name: str, error: Exception) -> None:
        in_force = self.in_force
        verb = in_force.verbs.get(name)
        for plugin in in_force.plugins:
            if verb and verb in plugin.verbs:
                plugin.set_aside(name, verb.run, error)

    def close(self) -> None:
        self._guard.close()
        self.started.set()  # Nobody is left waiting for it.

    def _refresh(self, is_being_saved: Callable[[Path], bool]) -> None:
        if self._installed is None:
            self._installed = self._find_installed()
        sources = [source for folder in self._folders() for source in folder.sources()]
        for source in self._files.keys() - set(sources):
            if is_being_saved(source.path):
                sources.append(source)
            elif plugin := self._files[source].plugin:
                plugin.unload()
        order = {folder: place for place, folder in enumerate(self.folders)}
        sources.sort(key=lambda source: (order[source.path.parent], source.path))
        self._put({source: self._files.get(source, _File()) for source in sources})
        for source in sources:
            if not is_being_saved(source.path):
                self._put(self._files | {source: self._load(source, self._files[source])})

    def _is_users(self, filename: str) -> bool:
        return any(source.label_of(filename) for source in self._files)

    def _folders(self) -> list[Folder]:
        return [*self._shipped, *(self._installed or ()), *self._home]

    def _find_installed(self) -> list[Folder]:
        folders = []
        for entry_point in sorted(entry_points(group=hookspecs.PROJECT), key=lambda e: e.name):
            try:
                folders.append(self._guard.run(partial(installed_folder, entry_point), LOAD_BUDGET))
            except Exception as error:
                self._package_faults.append(
                    f"The installed extension {entry_point.name} is not loaded: {cause(error)}"
                )
                self._on_change()
        return folders

    def _load(self, source: Source, file: _File) -> _File:
        saved = None
        try:
            saved = (source.path.stat().st_mtime_ns, source.path.read_bytes())
            if saved == file.saved:
                return file
            return _File(
                saved, self._guard.run(partial(self._build, source, saved[1]), LOAD_BUDGET)
            )
        except Exception as error:
            outcome = "Its last good version plays on" if file.plugin else "It is not loaded"
            return _File(saved, file.plugin, f"{describe(error, source)} {outcome}.")

    def _build(self, source: Source, code: bytes) -> Plugin:
        return Plugin(source, execute(source, code), self._guard, self._on_change)

    def _put(self, files: dict[Source, _File]) -> None:
        if files != self._files:
            self._files = files
            self.in_force = _register(files.values())
            self._on_change()


def _register(files: Iterable[_File]) -> InForce:
    plugins: dict[str, Plugin] = {}
    for plugin in filter(None, (file.plugin for file in files)):
        plugins.pop(plugin.source.slot, None)
        plugins[plugin.source.slot] = plugin
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    taken: set[tuple[str, Hook]] = set()
    for slot, plugin in plugins.items():
        manager.register(plugin.for_pluggy(taken), slot)
        taken |= plugin.hooks.items()
    # Pluggy calls the last one registered first.
    verbs = {verb.name: verb for some in reversed(manager.hook.verbs()) for verb in some}
    wanted = _wanted(manager), _wanted(manager, but="life")
    return InForce(manager, tuple(plugins.values()), verbs, *wanted)


def _wanted(manager: pluggy.PluginManager, but: str = "") -> dict[str, frozenset[str]]:
    wanted: dict[str, frozenset[str]] = {}
    for name in HOOKS:
        for listener in getattr(manager.hook, name).get_hookimpls():
            if but not in listener.argnames:
                wanted[name] = wanted.get(name, frozenset()).union(listener.argnames)
    return wanted
