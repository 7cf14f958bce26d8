"""The folder of skills. A file is read again only when it has changed."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.files import content, replace_unless_edited
from uoplugin.home.names import SUFFIXES
from uoplugin.mind.memory.skill import Record, Skill, file_names, read_skill
from uoplugin.rules.document import read_source

MOST_SKILLS = 1000
MOST_VERSIONS = 3

Stamp = tuple[int, int, int]


class Shelf:
    """Call `add` and `credit` within `folder.turn_to_write`, and after a `refresh`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.skills: list[Skill] = []
        """Oldest first. It is a new list whenever a file has changed."""
        self.faults: list[str] = []
        self._files: dict[str, tuple[Stamp, Skill | str]] = {}

    def refresh(self) -> None:
        stamps = self._stamps()
        if len(stamps) > 2 * MOST_SKILLS:
            raise UserError(f"{self.path} has over {2 * MOST_SKILLS:,} skills; take some out")
        if stamps == {name: stamp for name, (stamp, _) in self._files.items()}:
            return
        self._files = {name: self._read(name, stamps[name]) for name in sorted(stamps)}
        found = [each for _, each in sorted(self._files.values(), key=lambda file: file[0])]
        self.skills = [each for each in found if isinstance(each, Skill)]
        self.faults = [each for each in found if isinstance(each, str)]

    def add(self, name: str, text: str, record: Record) -> bool:
        """False if there is no room, but for skills that have done better or were edited."""
        versions = [skill for skill in self.skills if skill.name == name]
        rivals = versions if len(versions) >= MOST_VERSIONS else self.skills
        is_full = rivals is versions or len(self._files) >= MOST_SKILLS
        loser = _worst(rivals, record) if is_full else None
        if is_full and not loser:
            return False
        paths = (self.path / file for file in file_names(name, text))
        path = next((path for path in paths if not os.path.lexists(path)), None)
        if not (path and replace_unless_edited(path, b"", text.encode())):
            return False
        if loser and content(loser.path) == loser.source:
            loser.path.unlink()
        self.refresh()
        return True

    def credit(self, skill: Skill, more: Record) -> bool:
        revised = skill.with_record(skill.record + more)
        is_written = replace_unless_edited(skill.path, skill.source, revised)
        self._files[skill.path.name] = (0, 0, 0), skill  # A coarse clock may hide the change.
        return is_written

    def _stamps(self) -> dict[str, Stamp]:
        stamps = {}
        try:
            for entry in list(os.scandir(self.path)) if self.path.exists() else ():
                if entry.name.lower().endswith(SUFFIXES) and not entry.name.startswith("."):
                    with suppress(FileNotFoundError):  # Another client has just made room.
                        status = entry.stat()
                        stamps[entry.name] = status.st_mtime_ns, status.st_size, status.st_ino
        except OSError as error:
            raise UserError(f"{self.path}: cannot be read: {error.strerror}") from error
        return stamps

    def _read(self, name: str, stamp: Stamp) -> tuple[Stamp, Skill | str]:
        if (known := self._files.get(name)) and known[0] == stamp:
            return known
        try:
            return stamp, read_skill(self.path / name, read_source(self.path / name))
        except UserError as error:
            return stamp, str(error)


def _worst(rivals: Iterable[Skill], newcomer: Record) -> Skill | None:
    """Of equals, the one that has gone unused for longest."""
    no_better = (skill for skill in rivals if skill.record.rate <= newcomer.rate)
    ranked = sorted(no_better, key=lambda skill: skill.record.rate)
    return next((skill for skill in ranked if skill.is_untouched), None)
