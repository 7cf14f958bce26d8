"""Finds a file's hooks, and refuses what was meant as one but would never be called."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from types import ModuleType

from uoplugin.extensions import hookspecs
from uoplugin.extensions.faults import first_line
from uoplugin.extensions.sources import Source
from uoplugin.rules.problems import Mistake, Unknown, nearest_word

Hook = Callable[..., object]

HOOKS = {
    name: tuple(inspect.signature(spec).parameters)
    for name, spec in vars(hookspecs).items()
    if name.startswith("on_")
}


def hooks_in(module: ModuleType, source: Source) -> dict[str, Hook]:
    """Raises a `Mistake`."""
    hooks: dict[str, Hook] = {}
    for name, value in vars(module).items():
        origin = str(getattr(value, "__module__", ""))
        is_own = origin == module.__name__ or source.stands_in_for(origin)
        if is_own and inspect.isfunction(value) and _is_meant_as_hook(name):
            _check(name, value, first_line(value, source))
            hooks[name] = value
        elif name in HOOKS and (is_own or not source.is_packaged_with(origin)):
            wanted = "a plain function of this file or its package: no cache, method or object"
            raise Mistake(f"`{name}` must be {wanted}", first_line(value, source))
        elif origin == module.__name__ and inspect.isclass(value):
            # A hook may well pass its work on to a method of the same name.
            for method in sorted(HOOKS.keys() & vars(value).keys() - vars(module).keys()):
                line = first_line(vars(value)[method], source)
                raise Mistake(f"`{method}` is never called inside a class; move it out", line)
    return hooks


@lru_cache(maxsize=4096)
def _is_meant_as_hook(name: str) -> bool:
    """`onhurt` surely is."""
    is_near = name.startswith("on_") or nearest_word(name, HOOKS, likeness=0.92)
    return bool(is_near) and not name.startswith("_")


def _check(name: str, function: Hook, line: int) -> None:
    if name not in HOOKS:
        raise Unknown("hook", name, HOOKS, line)
    defers = (inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction)
    if any(test(function) for test in defers):
        raise Mistake(f"`{name}` must be a plain function, without `async` or `yield`", line)
    for argument in inspect.signature(function).parameters.values():
        if argument.name not in HOOKS[name]:
            raise Unknown("argument", argument.name, HOOKS[name], line)
        if argument.kind > argument.POSITIONAL_OR_KEYWORD or argument.default is not argument.empty:
            raise Mistake(f"`{argument.name}` must be a plain argument, with no default", line)
