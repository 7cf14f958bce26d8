"""Finds the files of verbs and hooks, and runs one as a fresh module."""

import importlib.util
import sys
from dataclasses import dataclass
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint
from pathlib import Path
from types import CodeType, ModuleType
from uuid import uuid4

from uoplugin.rules.problems import Mistake


@dataclass(frozen=True)
class Source:
    path: Path
    label: str
    """How messages name the file."""
    slot: str
    """Of two files with the same slot, the later replaces the earlier."""
    folder: "Folder"

    def label_of(self, filename: str) -> str | None:
        """How messages name this file or another of its package. None for any other code."""
        if filename == str(self.path):
            return self.label
        if self.folder.package and Path(filename).is_relative_to(self.folder.path):
            inside = Path(filename).relative_to(self.folder.path)
            return Path(*self.folder.package.split("."), inside).as_posix()
        return None

    def is_packaged_with(self, module: str) -> bool:
        package = self.folder.package.partition(".")[0]
        return bool(package) and module.partition(".")[0] == package

    def stands_in_for(self, module: str) -> bool:
        """Whether that module is of this file's package, and is not loaded by itself."""
        if not self.is_packaged_with(module):
            return False
        return not _is_loaded(getattr(sys.modules.get(module), "__file__", None) or "", self.folder)


@dataclass(frozen=True)
class Folder:
    path: Path
    package: str = ""
    shipped: bool = False
    only: str = ""
    """The name of the one file to take, if not all."""

    def sources(self) -> list[Source]:
        return [self._source(path) for path in sorted(self.path.glob("*")) if self.takes(path)]

    def takes(self, path: Path) -> bool:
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
            self,
        )


@lru_cache(maxsize=1024)  # It is asked for every name that a file imports.
def _is_loaded(filename: str, folder: Folder) -> bool:
    file = Path(filename)
    return file.parent == folder.path and folder.takes(file)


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
    """Not an import, which would share the module between sessions."""
    if b"\0" in code:  # As in UTF-16, which PowerShell writes.
        raise Mistake("this is not UTF-8 text; save it as UTF-8")
    module = ModuleType(f"{source.path.stem}_{uuid4().hex}")
    module.__file__, module.__package__ = str(source.path), source.folder.package
    sys.modules[module.__name__] = module  # Dataclasses look there while they are defined.
    try:
        exec(_compiled(source, code), vars(module))
    finally:
        sys.modules.pop(module.__name__, None)
    return module


def _compiled(source: Source, code: bytes) -> CodeType:
    """Bytecode goes by whole seconds, so it may be out of date for a file that people edit."""
    loader = SourceFileLoader(source.label, str(source.path))
    kept = loader.get_code(source.label) if source.folder.shipped else None
    return kept or compile(code, source.path, "exec", dont_inherit=True)
