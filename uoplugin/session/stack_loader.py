"""Loads the chosen stack, and finds what can play instead while that does not load."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.registry import Extensions
from uoplugin.home.kept import Spares
from uoplugin.home.names import stack_key
from uoplugin.home.stacks import StackStore, Verbs
from uoplugin.remote.finding import Finding
from uoplugin.rules.stack import Stack
from uoplugin.session.checks import check_stack
from uoplugin.session.updates import StackLoaded, SwitchRefused, Undone, Update


class StackLoader:
    """For one thread, which is not the core's."""

    def __init__(
        self,
        store: StackStore,
        extensions: Extensions,
        spares: Spares,
        is_being_saved: Callable[[Path], bool],
        deliver: Callable[[Update], None],
    ) -> None:
        self.name = ""
        """Of the stack that `load` loads. Until the settings give one, it loads nothing."""
        self._store, self._extensions, self._spares = store, extensions, spares
        self._is_being_saved, self._deliver = is_being_saved, deliver
        self._character = ""
        self._loaded: StackLoaded | None = None
        self._is_partial = False
        self._files_in_force: tuple[Path | None, ...] = ()
        self._copy_in_force: Path | None = None

    def enter(self, character: str) -> None:
        self._character, self._loaded = character, None
        self.load()

    def load(self) -> None:
        if not self.name:
            return
        started, verbs = self._extensions.started.is_set(), self._extensions.in_force.verbs
        files = self._store.files(self.name, self._character)
        stack, finding = check_stack(self._store, self.name, self._character, verbs)
        watched = filter(None, [*files, *self._files_in_force, self._copy_in_force])
        if self._loaded and any(map(self._is_being_saved, watched)):
            return  # The watcher calls again when the save has finished.
        if stack:
            self._put_in_force(stack, finding)
            return
        self._loaded, outcome = self._make_do(verbs)
        if started:  # Until then, a verb that is unknown may only be slow to load.
            self._deliver((replace(finding, text=f"{finding.text}\n{outcome}"),))
        if started or self._loaded.stack:
            self._deliver(self._loaded)

    def load_our_change(self) -> None:
        """A copy that we have put away is in no editor's hands, so it gets no time to come back."""
        self._copy_in_force = None
        self.load()

    def switch(self, name: str) -> bool:
        """False if it cannot tell yet, since the stack's verbs may be still to come."""
        started, verbs = self._extensions.started.is_set(), self._extensions.in_force.verbs
        stack, finding = check_stack(self._store, name, self._character, verbs)
        if stack:
            self.name = name
            self._put_in_force(stack, finding)
        elif started:
            self._deliver(SwitchRefused(finding.text))
        return bool(stack) or started

    def undo(self) -> None:
        try:
            words = self._store.undo(self.name, self._character, self._extensions.in_force.verbs)
        except UserError as error:
            words = str(error)
        self._deliver(Undone(words))

    def _put_in_force(self, stack: Stack, finding: Finding) -> None:
        name = stack_key(self.name)
        self._loaded, self._is_partial = StackLoaded(name, self._character, stack), False
        self._deliver((finding,))
        self._deliver(self._loaded)
        included = map(self._store.includes.path, stack.included)
        players, self._copy_in_force = self._store.files(name, self._character)
        self._files_in_force = (players, *included)
        self._spares.add(self._files_in_force)
        self._store.remember(name, stack)
        self._store.note_order(name, self._character)

    def _make_do(self, verbs: Verbs) -> tuple[StackLoaded, str]:
        """What plays while the stack does not load, and words for that."""
        name = stack_key(self.name)
        loaded = self._loaded or StackLoaded(name, self._character, None)
        if not loaded.stack or self._is_partial:
            whole = stack = self._store.last_good(name, verbs)
            if not whole and self._extensions.may_lack_verbs:
                stack = self._store.last_good(name, verbs, in_part=True)
            if stack:
                loaded, self._is_partial = StackLoaded(name, self._character, stack), not whole
        if not loaded.stack:
            return loaded, "No stack is in force."
        if self._is_partial:
            return loaded, "The instincts that do load are in force."
        return loaded, "The last good stack stays in force."
