"""Finds the files of verbs and hooks, and runs one as a fresh module."""

import importlib.util
import sys
from dataclasses import dataclass
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
from uuid import uuid4


@dataclass(frozen=True)
class Source:
    path: Path
    label: str
    """How messages name the file."""
    slot: str
    """Of two files with the same slot, the later replaces the earlier."""
    package: str = ""
    shipped: bool = False


@dataclass(frozen=True)
class Folder:
    path: Path
    package: str = ""
    shipped: bool = False
    only: str = ""
    """The name of the one file to take, if not all."""

    def sources(self) -> list[Source]:
        return [self._source(path) for path in sorted(self.path.glob("*")) if self._takes(path)]

    def _takes(self, path: Path) -> bool:
        if self.only:
            return path.name == self.only
        if path.name == "__init__.py":
            return bool(self.package)
        return path.suffix.lower() == ".py" and not path.name.startswith(("_", "."))

    def _source(self, path: Path) -> Source:
        local = f"{self.path.name}/{path.name}"
        label = Path(*self.package.split("."), path.name).as_posix()
        installed = not self.shipped and (self.package or self.only)
        return Source(
            path,
            label if self.shipped or installed else local,
            str(path) if installed else local.casefold(),
            self.package,
            self.shipped,
        )


def installed_folder(entry_point: EntryPoint) -> Folder:
    """Where an entry point's module or package is. This imports the packages above it."""
    spec = importlib.util.find_spec(entry_point.module)
    if spec and spec.submodule_search_locations:
        return Folder(Path(next(iter(spec.submodule_search_locations))), spec.name)
    if spec and spec.origin and spec.origin.endswith(".py"):
        path = Path(spec.origin)
        return Folder(path.parent, spec.parent or "", only=path.name)
    raise ModuleNotFoundError(f"there is no Python source for {entry_point.module}")


def execute(source: Source, code: bytes) -> ModuleType:
    """Not an import, which would share the module between sessions and might use old bytecode."""
    module = ModuleType(f"{source.path.stem}_{uuid4().hex}")
    module.__file__, module.__package__ = str(source.path), source.package
    sys.modules[module.__name__] = module  # Dataclasses look there while they are defined.
    try:
        exec(compile(code, source.path, "exec", dont_inherit=True), vars(module))
    finally:
        sys.modules.pop(module.__name__, None)
    return module
