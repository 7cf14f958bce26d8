"""Finds the files that a stack includes."""

from collections.abc import Mapping
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.home.names import find_file, misnamed, players_files, stack_key
from uoplugin.rules.document import read_source
from uoplugin.rules.problems import Mistake, Unknown, quote


class Includes:
    """Looks in these folders in order, and then among the shipped files."""

    def __init__(self, *folders: Path) -> None:
        self._folders = (*folders, shipped_folder("instincts"))

    def path(self, name: str) -> Path | None:
        return players_files(*self._folders).get(stack_key(name))

    def locate(self, file: Path) -> tuple[Path, "Includes"]:
        """A stack by its path or name, and where to look for the files that it names in turn."""
        if file.is_file():
            return file, Includes(file.parent, *self._folders[:-1])
        return find_file(file, "stack", *self._folders), self

    def are_unchanged(self, included: Mapping[str, bytes]) -> bool:
        try:
            return all(self(file) == (file, data) for file, data in included.items())
        except (Mistake, UserError):
            return False

    def __call__(self, name: str) -> tuple[str, bytes]:
        """The file's name and contents."""
        if path := self.path(name):
            return path.name, read_source(path)
        if cause := misnamed(self._folders[0], name):
            raise Mistake(f"cannot include {quote(name)}: {cause}")
        raise Unknown("file to include:", name, players_files(*self._folders))
