"""One file's verbs and hooks, checked and wrapped, as a plugin for pluggy."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from types import ModuleType
from typing import Any

import pluggy

from uoplugin.errors import UserError
from uoplugin.extensions import hookspecs
from uoplugin.extensions.faults import describe, first_line
from uoplugin.extensions.guard import Guard
from uoplugin.extensions.shipped import verbs_in
from uoplugin.extensions.slices import guarded_steps
from uoplugin.extensions.sources import Source
from uoplugin.reflexes.waiting import Failed
from uoplugin.rules.problems import Mistake, Unknown, nearest_word
from uoplugin.rules.signature import parameters
from uoplugin.rules.verb import Verb

HOOK_BUDGET = 2.0
HOOKS = {
    name: tuple(inspect.signature(spec).parameters)
    for name, spec in vars(hookspecs).items()
    if name.startswith("on_")
}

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
        self._verbs = [self._wrap_verb(_checked_verb(verb)) for verb in verbs_in(module)]
        for name, function in _hooks_in(module).items():
            _check_hook(name, function)
            setattr(self, name, hookimpl(self._wrap_hook(name, function)))

    @hookimpl
    def verbs(self) -> list[Verb]:
        return self._verbs

    def set_aside(self, name: str, function: Callable[..., object], error: BaseException) -> None:
        if name not in self.faults:
            where = describe(error, self.source, first_line(function))
            fault = f"{where}. `{name}` is set aside until the file is saved again."
            if self.source.shipped and name not in HOOKS:
                fault = f"{where}. That step failed, but `{name}` stays in use."
            self.faults = self.faults | {name: fault}
            self._on_fault()

    def unload(self) -> None:
        """The last good stack may still hold these verbs."""
        self.faults = {verb.name: f"{self.source.label} is gone" for verb in self._verbs}

    def _wrap_verb(self, verb: Verb) -> Verb:
        @wraps(verb.run)
        def run(*game: Any, **arguments: Any) -> Any:
            if self.source.shipped:  # One slip in `drink` must not end the healing for the night.
                return verb.run(*game, **arguments)
            if verb.name in self.faults:
                raise Failed(self.faults[verb.name])
            return guarded_steps(partial(verb.run, *game, **arguments), self._guard)

        return replace(verb, run=run)

    def _wrap_hook(self, name: str, function: Callable[..., object]) -> Callable[..., None]:
        @wraps(function)
        def hook(*arguments: object) -> None:
            if name not in self.faults:
                try:
                    self._guard.run(partial(function, *arguments), HOOK_BUDGET)
                except BaseException as error:
                    self.set_aside(name, function, error)

        return hook


def _checked_verb(verb: Verb) -> Verb:
    try:
        parameters(verb)
    except UserError as error:
        raise Mistake(str(error), first_line(verb.run)) from error
    return verb


def _hooks_in(module: ModuleType) -> dict[str, Callable[..., object]]:
    """Also what was surely meant as one, such as `onhurt`."""
    return {
        name: value
        for name, value in vars(module).items()
        if inspect.isfunction(value)
        and value.__module__ == module.__name__
        and not name.startswith("_")
        and (name.startswith("on_") or nearest_word(name, HOOKS, likeness=0.92))
    }


def _check_hook(name: str, function: Callable[..., object]) -> None:
    line = first_line(function)
    if name not in HOOKS:
        raise Unknown("hook", name, HOOKS, line)
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise Mistake(f"`{name}` must be a plain function, without `async` or `yield`", line)
    for argument in inspect.signature(function).parameters.values():
        if argument.name not in HOOKS[name]:
            raise Unknown("argument", argument.name, HOOKS[name], line)
        if argument.kind > argument.POSITIONAL_OR_KEYWORD or argument.default is not argument.empty:
            raise Mistake(f"`{argument.name}` must be a plain argument, with no default", line)
