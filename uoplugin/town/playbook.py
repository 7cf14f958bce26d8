"""What a whole cast plays by: the home's stacks, verbs and hooks, and the game's files."""

import threading
from collections.abc import Callable
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.listeners import Listeners
from uoplugin.extensions.registry import Extensions
from uoplugin.extensions.worker import Worker
from uoplugin.game.clilocs import Clilocs
from uoplugin.home.folders import Home
from uoplugin.home.names import stack_key
from uoplugin.home.stacks import StackStore
from uoplugin.home.watcher import Watcher
from uoplugin.practice.countryside import countryside
from uoplugin.rules.stack import Stack
from uoplugin.session import checks
from uoplugin.terrain.atlas import Atlas
from uoplugin.town.file import PRACTICE_MAP

MOST_STACKS = 64


class Playbook:
    """Each stack is compiled once for all. Any thread may read it.

    If it is `live`, saves are taken up and hooks are called on threads of its own.
    """

    def __init__(self, home: Home, tell: Callable[[str], None], *, live: bool = False) -> None:
        self.atlas: Atlas | None = None
        self.clilocs = Clilocs()
        self.edition = 0
        """It goes up whenever a stack may have changed."""
        self.extensions = Extensions((home.behaviors, home.hooks), lambda: None)
        self.listeners = Listeners(self.extensions, tell, lambda text: None, threaded=live)
        self._home, self._tell = home, tell
        self._store = StackStore(home)
        self._stacks: dict[str, Stack | None] = {}
        self._troubles: dict[str, str] = {}
        self._loading = threading.Lock()
        self._worker = Worker("playbook") if live else None
        self._watcher: Watcher | None = None
        self.extensions.refresh()
        self._do(self._watch)

    @property
    def down(self) -> list[str]:
        missed = self.listeners.dropped
        slow_hooks = [f"hooks: too slow, they missed {missed} events"] * bool(missed)
        troubles = [f"{part}: {cause}" for part, cause in self._troubles.copy().items()]
        return [*troubles, *self.extensions.faults, *slow_hooks]

    def open_game_files(self, folder: Path | None) -> None:
        """Call it before anybody logs in."""
        if folder == PRACTICE_MAP:
            self.atlas = countryside()
            return
        self.atlas, terrain = checks.check_terrain(folder)
        clilocs, text = checks.check_game_files(folder)
        self.clilocs = clilocs or self.clilocs
        if not terrain.ok:
            self._troubles[terrain.part] = terrain.text
        if not text.ok:  # Little of a townsperson's life hangs on the shard's messages.
            self._tell(text.text.splitlines()[0])

    def require(self, name: str) -> None:
        """Loads a stack now, or raises `UserError`."""
        with self._loading:
            verbs = self.extensions.in_force.verbs
            self._stacks[stack_key(name)] = self._store.load(name, "", verbs)

    def stack(self, name: str) -> Stack | None:
        """None until it has loaded."""
        key = stack_key(name)
        if key not in self._stacks and len(self._stacks) < MOST_STACKS:
            self._stacks[key] = None
            self._do(self.reload)
        return self._stacks.get(key)

    def reload(self) -> None:
        """What no longer loads stays in force as it was."""
        with self._loading:
            self.extensions.refresh(self._is_being_saved)
            for name in list(self._stacks):
                if not any(map(self._is_being_saved, self._store.files(name, ""))):
                    self._reload_stack(name)
            self.edition += 1

    def close(self) -> None:
        for part in self._worker, self._watcher, self.listeners, self.extensions:
            if part:
                part.close()

    def _reload_stack(self, name: str) -> None:
        old = self._stacks[name]
        try:
            new = self._stacks[name] = self._store.load(name, "", self.extensions.in_force.verbs)
        except UserError as error:
            self._troubles[f"stack {name}"] = f"{error}\nThe last good stack stays in force."
            return
        self._troubles.pop(f"stack {name}", None)
        if old and old.text != new.text:
            self._tell(f"In force: {checks.describe_stack(new)}.")

    def _do(self, job: Callable[[], None]) -> None:
        if self._worker:
            self._worker.submit(job)
        else:
            job()

    def _watch(self) -> None:
        if not self._worker:
            return
        try:
            self._watcher = self._watcher or Watcher(self._saved)
            scripts = self._store.includes.scripts.folders()
            self._watcher.watch([self._home.path, *scripts, *self.extensions.folders])
        except OSError as error:
            self._troubles["live reload"] = checks.watch_failure(error).text

    def _saved(self, paths: set[Path]) -> None:
        self._do(self._watch)
        self._do(self.reload)

    def _is_being_saved(self, path: Path | None) -> bool:
        return bool(path and self._watcher and self._watcher.is_being_saved(path))
