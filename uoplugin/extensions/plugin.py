"""One file's verbs and hooks, checked and wrapped, as a plugin for pluggy."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial, wraps
from types import ModuleType
from typing import Any

import pluggy

from uoplugin.errors import UserError
from uoplugin.extensions import hookspecs
from uoplugin.extensions.faults import describe, first_line
from uoplugin.extensions.guard import Guard
from uoplugin.extensions.hook_finder import HOOKS, Hook, hooks_in
from uoplugin.extensions.shipped import verbs_in
from uoplugin.extensions.slices import guarded_steps
from uoplugin.extensions.sources import Source
from uoplugin.reflexes.waiting import Failed
from uoplugin.rules.problems import Mistake
from uoplugin.rules.signature import parameters
from uoplugin.rules.verb import Verb

HOOK_BUDGET = 2.0

hookimpl = pluggy.HookimplMarker(hookspecs.PROJECT)


class Plugin:
    """Raises a `Mistake` for a verb or hook that could never be called."""

    def __init__(
        self, source: Source, module: ModuleType, guard: Guard, on_fault: Callable[[], None]
    ) -> None:
        self.source = source
        self.faults: dict[str, str] = {}
        """By the name of each verb or hook that is set aside."""
        self._guard = guard
        self._on_fault = on_fault
        verbs = verbs_in(module, source.stands_in_for)
        self.verbs = [self._wrap_verb(_checked_verb(verb, source)) for verb in verbs]
        self.hooks = hooks_in(module, source)

    def for_pluggy(self, taken: Collection[tuple[str, Hook]]) -> object:
        """Without the hooks that are `taken`, since another file imports the same ones."""
        plugin = ModuleType(self.source.label)
        vars(plugin)["verbs"] = hookimpl(lambda: self.verbs)
        for name, function in self.hooks.items():
            if (name, function) not in taken:
                vars(plugin)[name] = hookimpl(self._wrap_hook(name, function))
        return plugin

    def set_aside(self, name: str, function: Callable[..., object], error: BaseException) -> None:
        if name not in self.faults:
            where = describe(error, self.source, first_line(function, self.source))
            fault = f"{where} `{name}` is set aside until the file is saved again."
            if self.source.folder.shipped and name not in HOOKS:
                fault = f"{where} That step failed, but `{name}` stays in use."
            self.faults = self.faults | {name: fault}
            self._on_fault()

    def unload(self) -> None:
        """The last good stack may still hold these verbs."""
        self.faults = {verb.name: f"{self.source.label} is gone" for verb in self.verbs}

    def _wrap_verb(self, verb: Verb) -> Verb:
        # One slip in `drink` must not end the healing for the night.
        if self.source.folder.shipped:
            return verb

        @wraps(verb.run)
        def run(*game: Any, **arguments: Any) -> Any:
            if verb.name in self.faults:
                raise Failed(self.faults[verb.name])
            return guarded_steps(partial(verb.run, *game, **arguments), self._guard)

        return replace(verb, run=run)

    def _wrap_hook(self, name: str, function: Hook) -> Hook:
        names = list(inspect.signature(function).parameters)

        @wraps(function)
        def hook(*arguments: object) -> None:
            if name in self.faults or ("life" in names and not arguments[names.index("life")]):
                return
            try:
                if self.source.folder.shipped:
                    function(*arguments)
                else:
                    self._guard.run(partial(function, *arguments), HOOK_BUDGET)
            except BaseException as error:
                self.set_aside(name, function, error)

        return hook


def _checked_verb(verb: Verb, source: Source) -> Verb:
    try:
        parameters(verb)
    except UserError as error:
        raise Mistake(str(error), first_line(verb.run, source)) from error
    return verb
