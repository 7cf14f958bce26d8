"""What comes with the package, also for code that has no home and wants no threads."""

import importlib
import pkgutil
from pathlib import Path
from types import ModuleType

from uoplugin.rules.verb import Verb


def shipped_folder(name: str) -> Path:
    """The package's own `behaviors`, `instincts` or `hooks`."""
    return Path(importlib.import_module(f"uoplugin.{name}").__path__[0])


def shipped_verbs() -> dict[str, Verb]:
    package = importlib.import_module("uoplugin.behaviors")
    modules = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return {
        verb.name: verb
        for module in modules
        for verb in verbs_in(importlib.import_module(module.name))
    }


def verbs_in(module: ModuleType) -> list[Verb]:
    """The verbs that a module defines, without those that it only imports."""
    return [
        value.verb
        for value in vars(module).values()
        if getattr(value, "__module__", None) == module.__name__
        and isinstance(getattr(value, "verb", None), Verb)
    ]
