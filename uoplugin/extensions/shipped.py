"""What comes with the package, also for code that has no home and wants no threads."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

from uoplugin.rules.verb import Verb


def shipped_folder(name: str) -> Path:
    """The package's own `behaviors`, `instincts` or `hooks`."""
    return Path(importlib.import_module(f"uoplugin.{name}").__path__[0])


def shipped_verbs() -> dict[str, Verb]:
    """A copy, which the caller may add to."""
    return dict(_shipped_verbs())


@cache
def _shipped_verbs() -> dict[str, Verb]:
    package = importlib.import_module("uoplugin.behaviors")
    modules = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return {
        verb.name: verb
        for module in modules
        for verb in verbs_in(importlib.import_module(module.name))
    }


def verbs_in(module: ModuleType, adopts: Callable[[str], bool] = lambda name: False) -> list[Verb]:
    """The verbs that a module defines, or imports from a module whose name it `adopts`."""
    return [
        value.verb
        for value in vars(module).values()
        if isinstance(origin := getattr(value, "__module__", None), str)
        and (origin == module.__name__ or adopts(origin))
        and isinstance(getattr(value, "verb", None), Verb)
    ]
